/* A replay lights only lines that ran. The oracle is gcov, on a build of each textbook source. */
#include "method.h"
#include "replay_log.h"
#include "scenes.h"
#include "shell.h"
#include "source_listing.h"
#include "testing.h"

#include <dlfcn.h>

enum { MAX_LINES = 400 };

static ui gui = {.theme = &dark_theme};

/* Sets steps[line] to the number of steps that the call on that line made. */
static void run_covered_build(const method_info *method, bp_options options, const world *boxes,
                              long *steps) {
    succeed("rm -f *.gcda");
    void *library = dlopen(format("./%s.so", method->name).text, RTLD_NOW);
    require(library, "%s", dlerror());
    textbook book = *method->textbook;
    void *symbol = dlsym(library, "find_pairs");
    memcpy(&book.find_pairs, &symbol, sizeof symbol);
    method_info covered = *method;
    covered.textbook = &book;
    method_instance instance = {.config = {&covered, options}};
    replay_log log = {0};
    assert_int_equal(record_replay(&log, &instance, boxes), BP_OK);
    assert_true(log.steps > boxes->count);
    for (size_t step = 1; step <= log.steps; step++) {
        play_to(&log, step);
        assert_in_range(log.playhead.step->line, 1, MAX_LINES - 1);
        steps[log.playhead.step->line]++;
    }
    replay_log_free(&log);
    dlclose(library); /* this writes the counts */
}

/* Sets runs[line] to how often the line ran, or to -1 if it has no code of its own. */
static void read_coverage(const method_info *method, long *runs) {
    succeed("gcov -t %s.o >coverage.txt", method->name);
    FILE *file = fopen("coverage.txt", "r");
    assert_non_null(file);
    char text[512];
    int sources = 0;
    while (fgets(text, sizeof text, file)) {
        if (strstr(text, ":Source:")) {
            sources = strstr(text, method->textbook->file) != NULL;
        }
        const char *colon = strchr(text, ':');
        const long line = colon ? strtol(colon + 1, NULL, 10) : 0;
        if (sources && line > 0 && line < MAX_LINES) {
            runs[line] = colon[-1] == '-' ? -1 : strtol(text, NULL, 10);
        }
    }
    assert_int_equal(fclose(file), 0);
}

/* A lit row begins with a bar in the accent colour, and then has its line's number. */
static void check_lit_lines(const textbook *book, int call, long steps, const long *runs) {
    const rect area = {0, 0, 900, 2000};
    ui_begin(&gui, area);
    add_step_listing(&gui, area, book->source, call);
    int with_code = 0;
    for (size_t i = 0; i + 1 < gui.list.count; i++) {
        if (gui.list.shapes[i].paint != gui.theme->accent) {
            continue;
        }
        const long line = strtol(gui.list.shapes[i + 1].text, NULL, 10);
        if (runs[line] >= 0) {
            require(runs[line] >= steps, "%s:%ld ran %ld times, but line %d lights it in %ld steps",
                    book->file, line, runs[line], call, steps);
            with_code++;
        }
    }
    require(with_code > 0, "%s:%d lights no code", book->file, call);
}

TEST(a_line_is_lit_no_more_often_than_it_ran) {
    static const bp_options settings[] = {
        {.grid_columns = 4, .grid_rows = 4, .capacity = 4, .axis = BP_AXIS_X},
        {.grid_columns = 9, .grid_rows = 2, .capacity = 1, .max_depth = 3, .axis = BP_AXIS_Y}};
    static const char *const scenes[] = {"uniform", "giants", "pile"};
    for (size_t i = 0; method_at(i); i++) {
        const method_info *method = method_at(i);
        succeed("gcc --coverage -fPIC -c \"$SOURCE/src/textbook/%s\" -o %s.o && "
                "gcc --coverage -shared %s.o -o %s.so",
                method->textbook->file, method->name, method->name, method->name);
        for (size_t run = 0; run < 2 * COUNT_OF(scenes); run++) {
            world boxes;
            assert_true(
                scene_make(&(scene_options){scene_named(scenes[run / 2]), 30, run, 80}, &boxes));
            long steps[MAX_LINES] = {0};
            long runs[MAX_LINES] = {0};
            run_covered_build(method, settings[run % 2], &boxes, steps);
            read_coverage(method, runs);
            for (int call = 1; call < MAX_LINES; call++) {
                if (steps[call] > 0) {
                    check_lit_lines(method->textbook, call, steps[call], runs);
                }
            }
            world_free(&boxes);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_line_is_lit_no_more_often_than_it_ran)};
    gui.glyphs = glyph_cache_open(&(message){""});
    const int failures = cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
    glyph_cache_close(gui.glyphs);
    return failures;
}
