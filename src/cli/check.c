/* `broadphase check`: marks a C file or a plug-in. */
#include "box_file.h"
#include "mark_sheet.h"
#include "output.h"
#include "scenes.h"
#include "subcommands.h"
#include "timing.h"

bool fail_with_diagnosis(const marks *all, size_t index, const diagnosis *why, message *error) {
    const size_t count = why->boxes.count;
    short_string kind = {""};
    if (why->kind != MISTAKE_NONE) {
        kind = format("%s: ", mistake_name(why->kind));
    }
    short_string shrunk = {""};
    if (count < why->boxes_at_first) {
        shrunk = format(", shrunk from %zu", why->boxes_at_first);
    }
    short_string setting = {""};
    if (why->setting.text[0]) {
        setting = format("\n  setting: %s", why->setting.text);
    }
    const char *caveat = why->is_minimal ? "" : "; fewer may fail too";
    return fail(error, "%s%s\n  %.600s\n  case: %s%s\n  input: %s%s%s", kind.text,
                why->headline.text, why->detail.text, mark_name(all, index).text, setting.text,
                format_count(count, "box", "boxes").text, shrunk.text, caveat);
}

/* Prints the boxes of the first case that fails, and puts the diagnosis in `error`. */
static bool print_failure(const submission *marked, message *error) {
    const diagnosis *why = &marked->why;
    if (!marked->is_explained) {
        return fail(error, "out of memory");
    }
    if (why->kind != MISTAKE_NONE && !write_boxes(stdout, &why->boxes, /*view=*/"")) {
        return fail(error, "out of memory");
    }
    if (!flush_stdout(error)) {
        return false;
    }
    return fail_with_diagnosis(&marked->marks, marked->selected, why, error);
}

static short_string checks_of(const method_config *config, const world *boxes) {
    method_instance method = {0};
    const timed_run result =
        time_method(&method, config, boxes, (timing_options){.budget = FRAME_BUDGET});
    instance_free(&method);
    if (result.status != BP_OK) {
        return format("-");
    }
    return format_number(result.counts.checks);
}

/* The plug-in, `mine`, is compared with its "rivals", which are the built-in exact methods. They
 * come before the plug-in in the table of methods, so each loop over them ends at `mine`. */
static void print_rival_settings(const method_info *mine, const bp_options *library) {
    short_string settings = {""};
    for (size_t i = 0; exact_method_at(i) != mine; i++) {
        const method_config rival = {exact_method_at(i), *library};
        if (rival.method->setting) {
            add_to_list(&settings, describe_method(&rival).text);
        }
    }
    printf("\n\nSettings: %s.\n", settings.text);
}

/* Prints one scene's checks for the plug-in and each rival. Returns the plug-in's counts. */
static bp_counts print_scene_row(const options *given, const char *name, const world *boxes) {
    const method_info *mine = given->methods[0];
    test_run test = {.plugin = mine->textbook->plugin, .options = given->library, .boxes = boxes};
    run_test(&test);
    printf("\n%-9s %9s", name, format_number(test.call.counts.checks).text);
    for (size_t i = 0; exact_method_at(i) != mine; i++) {
        const method_config rival = {exact_method_at(i), given->library};
        printf(" %9s", checks_of(&rival, boxes).text);
    }
    return test.call.counts;
}

static bool print_checks(const options *given, message *error) {
    const method_info *mine = given->methods[0];
    scene_options scene = DEFAULT_SCENE;
    printf("%s is exact in all %zu cases. Checks on %s boxes (fewer is better):\n\n%-9s %9s",
           mine->name, mark_count(/*goal=*/NULL), format_number(scene.boxes).text, "scene",
           mine->name);
    for (size_t i = 0; exact_method_at(i) != mine; i++) {
        printf(" %9s", exact_method_at(i)->name);
    }
    bool skips_checks = false;
    for (scene.scene = 0; scene.scene < scene_count(); scene.scene++) {
        world boxes;
        if (!scene_make(&scene, &boxes)) {
            return fail(error, "out of memory");
        }
        const bp_counts counts = print_scene_row(given, scene_name(scene.scene), &boxes);
        if (counts.checks < counts.pairs) {
            skips_checks = true;
        }
        world_free(&boxes);
    }
    print_rival_settings(mine, &given->library);
    if (skips_checks) {
        puts("It reports pairs that it never passed to check, so its counts are too low.");
    }
    return true;
}

static bool print_result(const options *given, submission *marked, message *error) {
    const marks *all = &marked->marks;
    explain_submission(marked);
    if (stop_requested()) {
        return fail(error, "stopped before it was marked");
    }
    if (!marked->is_marked) {
        return fail(error, "%s %.700s", printable(given->exercise).text,
                    describe_unmarked(marked).text);
    }
    if (all->passed < all->count) {
        /* A plug-in's marking stops at its first failure, so it has no score. */
        if (given->case_seed != 0 && !given->plugin) {
            log_message(
                format("with this seed, %zu of %zu cases pass", all->passed, all->count).text);
        }
        return print_failure(marked, error);
    }
    if (!print_checks(given, error)) {
        return false;
    }
    if (all->task) {
        printf("The task %s is met. %s\nWith ten times the boxes, it takes %.0f times as long.\n",
               all->task->name, describe_cost(all).text, all->growth);
    } else {
        puts(NO_GOAL_JUDGED);
    }
    return true;
}

static bool check_plugin(const options *given, submission *marked, message *error) {
    const bool stops_at_failure = true;
    if (!mark_plugin(&marked->marks, stops_at_failure, error)) {
        return false;
    }
    marked->is_marked = true;
    marked->selected = first_failure(&marked->marks);
    return print_result(given, marked, error);
}

static bool check_source(const options *given, submission *marked, message *error) {
    text_buffer text = {0};
    const bool is_read = read_source(given->exercise, &text, error);
    marked->source = text.text;
    compiler tools = {0};
    bool ok = false;
    catch_stop_signals(true); /* so that the temporary files are removed */
    if (is_read && compiler_open(&tools, given->exercise, error)) {
        mark_submission(marked, &tools);
        if (marked->compiler_output) {
            (void)fputs(marked->compiler_output, stderr);
        }
        ok = print_result(given, marked, error);
    }
    stop_plugin(marked->marks.plugin);
    compiler_close(&tools);
    catch_stop_signals(false);
    return ok;
}

bool run_check(const options *given, message *error) {
    submission marked = {.marks = {.plugin = given->methods[0]->textbook->plugin,
                                   .task = given->task,
                                   .seed = given->case_seed}};
    bool ok;
    if (given->plugin) {
        ok = check_plugin(given, &marked, error);
    } else {
        ok = check_source(given, &marked, error);
    }
    submission_clear(&marked);
    return ok;
}
