#include "output.h"
#include "plugin.h"
#include "subcommands.h"
#include "tool_list.h"

#include <string.h>

enum { EXIT_OK, EXIT_FAILED, EXIT_BAD_USAGE };

/* The files that a script will drop are inputs from the start, or a log could empty one first. */
static bool obtain_script(options *given, message *error) {
    bool ok = !given->script_file || script_load(given->script_file, &given->actions, error);
    for (size_t i = 0; ok && i < given->actions.count; i++) {
        const action *scripted = &given->actions.actions[i];
        ok = scripted->kind != ACTION_DROP || guard_input(scripted->text, READS_BOXES, error);
    }
    return ok && (!given->script_file || guard_input(given->script_file, READS_OTHER, error));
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
    thread_pool pool;
    if (!obtain_script(given, error) || !check_outputs(error) ||
        (given->plugin && !plugin_load(given->plugin, &given->library, error)) ||
        !thread_pool_open(&pool, given->threads, error)) {
        return false;
    }
    given->library = with_threads(given->library, &pool);
    bool ok = given->exercise       ? run_try(given, &pool, error)
              : given->run == DEMO  ? run_demo(given, &pool, error)
              : given->run == PAIRS ? run_pairs(given, error)
              : given->run == CHECK ? run_check(given, error)
                                    : run_compare(given, error);
    thread_pool_close(&pool);
    return ok;
}

int main(int argc, char **argv) {
    prepare_process();
    if (argc == 3 && strcmp(argv[1], SERVE_PLUGIN_ARGUMENT) == 0) {
        serve_plugin(argv[2]);
    }

    register_tools();
    options given;
    message error;
    int status = EXIT_OK;
    if (!parse_options(argc, argv, &given, &error)) {
        status = EXIT_BAD_USAGE;
    } else if (!run(&given, &error) || !flush_stdout(&error)) {
        status = EXIT_FAILED;
    }
    if (status != EXIT_OK) {
        log_message(error.text);
    }
    script_free(&given.actions);
    plugin_unload();
    return status;
}
