/* Parses the command line and runs the subcommand that it names. */
#include "output.h"
#include "plugin.h"
#include "subcommands.h"
#include "tool_list.h"

#include <assert.h>
#include <string.h>

enum { EXIT_OK, EXIT_FAILED, EXIT_BAD_USAGE };

/* Loads any script file. The files that the script drops on the window count as inputs from the
 * start, so that an output such as --stats cannot overwrite one before it is read. */
static bool obtain_script(options *given, message *error) {
    if (given->script_file && !script_load(given->script_file, &given->actions, error)) {
        return false;
    }
    for (size_t i = 0; i < given->actions.count; i++) {
        const action *scripted = &given->actions.actions[i];
        if (scripted->kind == ACTION_DROP && !guard_input(scripted->text, READS_BOXES, error)) {
            return false;
        }
    }
    if (given->script_file) {
        return guard_input(given->script_file, READS_OTHER, error);
    }
    return true;
}

static bool run_subcommand(options *given, const thread_pool *pool, message *error) {
    if (given->is_try) {
        return run_try(given, pool, error);
    }
    switch (given->run) {
    case DEMO:
        return run_demo(given, pool, error);
    case PAIRS:
        return run_pairs(given, error);
    case CHECK:
        return run_check(given, error);
    default:
        assert(given->run == COMPARE);
        return run_compare(given, error);
    }
}

static bool run(options *given, message *error) {
    if (given->help) {
        print_help(stdout, given->run);
        return true;
    }
    if (given->version) {
        printf("broadphase %s\n", bp_version());
        return true;
    }
    if (given->run == NEW) {
        return run_new(given, error);
    }
    if (!obtain_script(given, error)) {
        return false;
    }
    if (!check_outputs(error)) {
        return false;
    }
    if (given->run == MARK) {
        return run_mark(given, error);
    }
    if (given->plugin && !plugin_load(given->plugin, &given->library, error)) {
        return false;
    }
    thread_pool pool;
    if (!thread_pool_open(&pool, given->threads, error)) {
        return false;
    }
    given->library = with_threads(given->library, &pool);
    const bool ok = run_subcommand(given, &pool, error);
    thread_pool_close(&pool);
    return ok;
}

static bool run_and_flush(options *given, message *error) {
    if (!run(given, error)) {
        return false;
    }
    return flush_stdout(error);
}

int main(int argc, char **argv) {
    prepare_process();
    /* The program starts a copy of itself to run a plug-in. In that copy, serve_plugin never
     * returns. */
    if (argc == 3 && strcmp(argv[1], SERVE_PLUGIN_ARGUMENT) == 0) {
        serve_plugin(argv[2]);
    }

    register_tools();
    options given;
    message error;
    int status = EXIT_OK;
    if (!parse_options(argc, argv, &given, &error)) {
        status = EXIT_BAD_USAGE;
    } else if (!run_and_flush(&given, &error)) {
        status = EXIT_FAILED;
    }
    if (status != EXIT_OK) {
        log_message(error.text);
    }
    script_free(&given.actions);
    free(given.files);
    plugin_unload();
    return status;
}
