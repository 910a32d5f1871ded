/* `broadphase check`: marks a plug-in. */
#include "box_file.h"
#include "output.h"
#include "scenes.h"
#include "shrink.h"
#include "subcommands.h"
#include "test_cases.h"
#include "timing.h"

#include <string.h>

static test_run test_on(const options *given, const world *boxes) {
    test_run tried = {.find_pairs = given->methods[0]->textbook->find_pairs,
                      .options = &given->library,
                      .boxes = boxes};
    run_test(&tried);
    return tried;
}

/* Always false. */
static bool explain(test_run *failed, world *boxes, const char *name, message *error) {
    if (failed->kind == MISTAKE_UNTRIED) {
        return fail(error, "%s", failed->detail.text);
    }
    const size_t before = boxes->count;
    const bool is_least = shrink(failed, boxes);
    /* Once more, so that the student's own printing is seen for these boxes alone. */
    if (failed->kind < MISTAKE_ENDLESS_LOOP) {
        test_run aloud = *failed;
        aloud.shows_output = true;
        run_test(&aloud);
    }
    if (!write_boxes(stdout, boxes, "")) {
        return fail(error, "out of memory");
    }
    const char *kind = mistake_name(failed->kind);
    const short_string heading =
        strstr(failed->detail.text, kind) ? (short_string){""} : format("%s: ", kind);
    const short_string input = format_count(boxes->count, "box", "boxes");
    return flush_stdout(error) &&
           fail(error, "%s%s\n  case: %s\n  input: %s%s%s%s", heading.text, failed->detail.text,
                name, input.text,
                boxes->count < before ? format(", shrunk from %zu", before).text : "",
                is_least ? "" : "; fewer may fail too",
                failed->kind >= MISTAKE_CRASH
                    ? "\n  This may stop the demo too; without --plugin it shows the boxes safely."
                    : "");
}

static bool mark(const options *given, message *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < case_count(); i++) {
        world boxes;
        short_string name;
        if (!case_make(i, &boxes, &name)) {
            return fail(error, "out of memory");
        }
        test_run tried = test_on(given, &boxes);
        ok = tried.kind == MISTAKE_NONE || explain(&tried, &boxes, name.text, error);
        world_free(&boxes);
    }
    return ok;
}

static short_string checks_of(const method_config *config, const world *boxes) {
    method_instance method = {0};
    const timed_run result =
        time_method(&method, config, boxes, (timing_options){.budget = FRAME_BUDGET});
    instance_free(&method);
    return result.status == BP_OK ? format_number(result.counts.checks) : format("-");
}

static bool print_checks(const options *given, message *error) {
    const method_info *mine = given->methods[0];
    scene_options scene = DEFAULT_SCENE;
    printf("%s is exact in all %zu cases. Checks on %s boxes (fewer is better):\n\n%-9s %9s",
           mine->name, case_count(), format_number(scene.boxes).text, "scene", mine->name);
    for (size_t i = 0; exact_method_at(i) != mine; i++) {
        printf(" %9s", exact_method_at(i)->name);
    }
    bool skips_checks = false;
    for (scene.scene = 0; scene.scene < scene_count(); scene.scene++) {
        world boxes;
        if (!scene_make(&scene, &boxes)) {
            return fail(error, "out of memory");
        }
        const bp_counts own = test_on(given, &boxes).counts;
        skips_checks = skips_checks || own.checks < own.pairs;
        printf("\n%-9s %9s", scene_name(scene.scene), format_number(own.checks).text);
        for (size_t i = 0; exact_method_at(i) != mine; i++) {
            printf(" %9s",
                   checks_of(&(method_config){exact_method_at(i), given->library}, &boxes).text);
        }
        world_free(&boxes);
    }
    short_string rivals = {""};
    for (size_t i = 0; exact_method_at(i) != mine; i++) {
        if (exact_method_at(i)->setting) {
            add_to_list(&rivals,
                        describe_method(&(method_config){exact_method_at(i), given->library}).text);
        }
    }
    printf("\n\nSettings: %s.\n", rivals.text);
    if (skips_checks) {
        puts("It reports pairs that it never passed to check, so its counts are too low.");
    }
    return true;
}

bool run_check(const options *given, message *error) {
    return mark(given, error) && print_checks(given, error);
}
