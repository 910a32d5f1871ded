/* `broadphase check`: marks a plug-in. */
#include "box_file.h"
#include "output.h"
#include "scenes.h"
#include "subcommands.h"
#include "test_cases.h"
#include "timing.h"

bool fail_with_diagnosis(const marks *all, size_t index, const diagnosis *why, message *error) {
    const size_t count = why->boxes.count;
    return fail(
        error, "%s%s\n  %.600s\n  case: %s\n  input: %s%s%s",
        why->kind ? format("%s: ", mistake_name(why->kind)).text : "", why->headline.text,
        why->detail.text, mark_name(all, index).text, format_count(count, "box", "boxes").text,
        count < why->boxes_at_first ? format(", shrunk from %zu", why->boxes_at_first).text : "",
        why->is_minimal ? "" : "; fewer may fail too");
}

/* Prints the boxes that fail. Always false. */
static bool explain(const marks *all, message *error) {
    diagnosis why;
    bool ok = explain_mark(all, first_failure(all), &why);
    ok = (ok && (!why.kind || write_boxes(stdout, &why.boxes, ""))) || fail(error, "out of memory");
    ok = ok && flush_stdout(error) && fail_with_diagnosis(all, first_failure(all), &why, error);
    diagnosis_free(&why);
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
        test_run tried = {mine->textbook->plugin, given->library, &boxes, .is_brief = false};
        run_test(&tried);
        const bp_counts own = tried.call.counts;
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
    marks all = {given->methods[0]->textbook->plugin, given->task, given->library, .count = 0};
    const bool ok = mark_plugin(&all, true, error) &&
                    (all.passed == all.count || explain(&all, error)) && print_checks(given, error);
    if (ok && all.task) {
        printf("The task %s is met. %s\nWith ten times the boxes, it takes %.0f times as long.\n",
               all.task->name, describe_cost(&all).text, all.growth);
    }
    return ok;
}
