/* `broadphase check`: marks a plug-in. */
#include "box_file.h"
#include "output.h"
#include "scenes.h"
#include "shrink.h"
#include "subcommands.h"
#include "traps.h"
#include "trial.h"

#include <string.h>

static attempt attempt_on(const options *given, const world *boxes) {
    attempt tried = {.find_pairs = given->methods[0]->textbook->find_pairs,
                     .options = &given->library,
                     .boxes = boxes};
    make_attempt(&tried);
    return tried;
}

/* Always false. */
static bool explain(attempt *failed, world *boxes, const char *name, const host *on,
                    message *error) {
    if (failed->kind == MISTAKE_UNTRIED) {
        return fail(error, "%s", failed->detail.text);
    }
    const size_t before = boxes->count;
    const bool is_least = shrink(failed, boxes, on);
    /* Once more, so that the student's own printing is seen for these boxes alone. */
    if (failed->kind < MISTAKE_ENDLESS_LOOP) {
        attempt aloud = *failed;
        aloud.is_heard = true;
        make_attempt(&aloud);
    }
    if (!write_boxes(stdout, boxes)) {
        return fail(error, "out of memory");
    }
    const char *kind = mistake_name(failed->kind);
    const phrase heading = strstr(failed->detail.text, kind) ? (phrase){""} : say("%s: ", kind);
    const phrase input = counted(boxes->count, "box", "boxes");
    return flush_stdout(error) &&
           fail(error, "%s%s\n  case: %s\n  input: %s%s%s%s", heading.text, failed->detail.text,
                name, input.text,
                boxes->count < before ? say(", shrunk from %zu", before).text : "",
                is_least ? "" : "; fewer may fail too",
                failed->kind >= MISTAKE_CRASH
                    ? "\n  This may stop the demo too; without --plugin it shows the boxes safely."
                    : "");
}

static bool mark(const options *given, const host *on, message *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < case_count(); i++) {
        world boxes;
        phrase name;
        if (!case_make(i, &boxes, &name)) {
            return fail(error, "out of memory");
        }
        attempt tried = attempt_on(given, &boxes);
        ok = tried.kind == MISTAKE_NONE || explain(&tried, &boxes, name.text, on, error);
        world_free(&boxes);
    }
    return ok;
}

static phrase checks_of(const settings *chosen, const world *boxes, const host *on) {
    finder method = {0};
    const trial result = run_trial(on, &method, chosen, boxes, FRAME_BUDGET);
    finder_free(&method);
    return result.status == BP_OK ? with_commas(result.counts.checks) : say("-");
}

static bool print_checks(const options *given, const host *on, message *error) {
    const method_row *mine = given->methods[0];
    scene_recipe recipe = DEFAULT_RECIPE;
    printf("%s is exact in all %zu cases. Checks on %s boxes (fewer is better):\n\n%-9s %9s",
           mine->name, case_count(), with_commas(recipe.boxes).text, "scene", mine->name);
    for (size_t i = 0; contender_at(i) != mine; i++) {
        printf(" %9s", contender_at(i)->name);
    }
    bool skips_checks = false;
    for (recipe.scene = 0; recipe.scene < scene_count(); recipe.scene++) {
        world boxes;
        if (!scene_make(&recipe, &boxes)) {
            return fail(error, "out of memory");
        }
        const bp_counts own = attempt_on(given, &boxes).counts;
        skips_checks = skips_checks || own.checks < own.pairs;
        printf("\n%-9s %9s", scene_name(recipe.scene), with_commas(own.checks).text);
        for (size_t i = 0; contender_at(i) != mine; i++) {
            printf(" %9s",
                   checks_of(&(settings){contender_at(i), given->library}, &boxes, on).text);
        }
        world_free(&boxes);
    }
    phrase rivals = {""};
    for (size_t i = 0; contender_at(i) != mine; i++) {
        if (contender_at(i)->setting) {
            add_to_list(&rivals,
                        describe_method(&(settings){contender_at(i), given->library}).text);
        }
    }
    printf("\n\nSettings: %s.\n", rivals.text);
    if (skips_checks) {
        puts("It reports pairs that it never passed to check, so its counts are too low.");
    }
    return true;
}

bool run_check(const options *given, const host *on, message *error) {
    return mark(given, on, error) && print_checks(given, on, error);
}
