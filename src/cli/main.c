#include "host.h"
#include "output.h"
#include "subcommands.h"

#include <signal.h>

enum { EXIT_OK, EXIT_FAILED, EXIT_BAD_USAGE };

static bool run(const options *given, message *error) {
    if (given->help) {
        print_help(stdout, given->run);
        return true;
    }
    if (given->version) {
        printf("broadphase %s\n", bp_version());
        return true;
    }
    host on;
    if (!host_open(&on, given->threads, error)) {
        return false;
    }
    bool ok = given->run == DEMO    ? run_demo(given, &on, error)
              : given->run == PAIRS ? run_pairs(given, &on, error)
                                    : run_compare(given, &on, error);
    host_close(&on);
    return ok;
}

int main(int argc, char **argv) {
    /* A closed pipe or a size limit is then a failed write, which is reported and cleaned up. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    options given;
    message error;
    int status = EXIT_OK;
    if (!parse_options(argc, argv, &given, &error)) {
        status = EXIT_BAD_USAGE;
    } else if ((given.script_file && !script_load(given.script_file, &given.actions, &error)) ||
               !run(&given, &error) || !check_written(stdout, "-", &error)) {
        status = EXIT_FAILED;
    }
    if (status != EXIT_OK) {
        announce(error.text);
    }
    script_free(&given.actions);
    return status;
}
