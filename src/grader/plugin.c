#include "plugin.h"

#include "os.h"
#include "scenes.h"
#include "test_run.h"

#include <stdlib.h>
#include <string.h>

enum { PROBE_BOXES = 24 };

static textbook loaded;

static method_info row = {.name = PLUGIN_NAME,
                          .key = PLUGIN_KEY,
                          .title = "Mine",
                          .summary = "Your own method.",
                          .textbook = &loaded,
                          .is_plugin = true};

const method_info *plugin_register(void) {
    method_append(&row);
    return &row;
}

static void try_loading(any_function *unused, void *path) {
    (void)unused;
    message ignored;
    load_function(path, "find_pairs", &ignored);
}

bool plugin_load(const char *path, message *error) {
    /* Loading runs the file's own code, and a file that is cut short crashes the loader. */
    const child_limits limits = {.cpu_seconds = 1, .bytes = (size_t)1 << 30};
    message cause = {"it does not survive being loaded; compile it again"};
    const child_job trial_load = {
        .job = try_loading, .data = strdup(path), .size = strlen(path) + 1};
    const child_status how =
        trial_load.data ? run_in_child(&trial_load, &limits) : CHILD_NOT_STARTED;
    free(trial_load.data);
    if (how == CHILD_OK || how == CHILD_NOT_STARTED) {
        loaded.find_pairs = (exercise_fn *)load_function(path, "find_pairs", &cause);
    }
    return loaded.find_pairs || fail(error, "%s: %.700s", printable(path).text, cause.text);
}

bool plugin_probe(const bp_options *options, message *error) {
    scene_options recipe = DEFAULT_SCENE;
    recipe.boxes = PROBE_BOXES;
    world boxes;
    if (!scene_make(&recipe, &boxes)) {
        return fail(error, "out of memory");
    }
    test_run probe = {.find_pairs = loaded.find_pairs, .options = options, .boxes = &boxes};
    run_test(&probe);
    world_free(&boxes);
    row.setting = probe.setting_read;
    return probe.kind < MISTAKE_CRASH ||
           fail(error, "%s cannot run even on %d boxes (%s: %s); the command check says more",
                row.name, PROBE_BOXES, mistake_name(probe.kind), probe.detail.text);
}
