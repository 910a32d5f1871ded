#include "box_file.h"
#include "host.h"
#include "output.h"
#include "subcommands.h"

#include <signal.h>

enum { EXIT_OK, EXIT_FAILED, EXIT_BAD_USAGE };

void tell(const char *text) {
    if (text[0]) {
        (void)fprintf(stderr, "broadphase: %s\n", text);
    }
}

bool obtain_boxes(const options *given, world *boxes, message *error) {
    if (!given->file) {
        return scene_make(&given->recipe, boxes) ||
               fail(error, "out of memory for %s boxes", with_commas(given->recipe.boxes).text);
    }
    if (!load_boxes(given->file, given->has_columns ? &given->file_columns : NULL, boxes, error)) {
        return false;
    }
    tell(error->text);
    return true;
}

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
        tell(error.text);
    }
    script_free(&given.actions);
    return status;
}
