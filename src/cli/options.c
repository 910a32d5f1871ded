#include "option_table.h"

#include "command_list.h"
#include "plugin.h"

#include <string.h>

static const char *const command_names[] = {[DEMO] = "the demo",
                                            [PAIRS] = "pairs",
                                            [COMPARE] = "compare",
                                            [CHECK] = "check",
                                            [NEW] = "new"};

/* `mine` is NULL without a plug-in. */
static void set_defaults(options *parsed, subcommand run, const method_info *mine) {
    *parsed = (options){.run = run,
                        .scene = DEFAULT_SCENE,
                        .threads = 1,
                        .theme = &dark_theme,
                        .width = 1280,
                        .height = 720};
    if (run == DEMO || run == CHECK) {
        parsed->library.grid_columns = parsed->library.grid_rows = 4;
        parsed->library.axis = BP_AXIS_X; /* so that the column scene shows the failure */
    }
    if (run != COMPARE) {
        parsed->methods[parsed->method_count++] =
            mine ? mine : method_named(run == DEMO ? "grid" : "bands");
    }
    for (size_t i = 0; run == COMPARE && exact_method_at(i); i++) {
        parsed->methods[parsed->method_count++] = exact_method_at(i);
    }
}

static bool refuse_option(const char *argument, subcommand run, message *error) {
    char names[512] = "";
    for (const option_row *row = option_table; row->name; row++) {
        if (row->commands & run) {
            size_t used = strlen(names);
            (void)snprintf(names + used, sizeof names - used, " --%s", row->name);
        }
    }
    return fail(error, "%s has no option %s; choose from%s", command_names[run],
                printable(argument).text, names);
}

/* `value` is NULL if none was given. */
static bool apply(const option_row *row, const char *value, options *parsed, message *error) {
    if (!row->value != !value) {
        return fail(error, "--%s %s", row->name, value ? "takes no value" : "needs a value");
    }
    message expected = {"expected a file name"};
    value = value ? value : "";
    char *target = (char *)parsed + row->offset;
    if (row->parse ? !row->parse(parsed, value, &expected) : row->value && !value[0]) {
        return fail(error, "--%s '%s': %.740s", row->name, printable(value).text, expected.text);
    }
    if (!row->parse && row->value) {
        memcpy(target, &value, sizeof value);
    } else if (!row->parse) {
        *(bool *)target = true;
    }
    return true;
}

static bool take_file(options *parsed, const char *argument, message *error) {
    message expected;
    if (parsed->run == NEW && !parsed->task) {
        return parse_task(parsed, argument, &expected) ||
               fail(error, "there is no task '%s'; %.300s", printable(argument).text,
                    expected.text);
    }
    if (parsed->is_try && !parsed->exercise) {
        parsed->exercise = argument;
        return true;
    }
    if (parsed->run == CHECK) {
        return fail(error, "check takes no FILE, but got '%s'; name the exercise with --plugin",
                    printable(argument).text);
    }
    if (parsed->file) {
        return fail(error,
                    "expected one FILE, but got '%s' and '%s'; the commands are pairs, "
                    "compare, new, try and check, and come first",
                    printable(parsed->file).text, printable(argument).text);
    }
    parsed->file = argument;
    return true;
}

static bool check_reading(const read_options *reading, message *error) {
    message expected;
    if (reading->columns && !check_column_list(reading, &expected)) {
        return fail(error, "--columns '%s': %.740s", printable(reading->columns).text,
                    expected.text);
    }
    if (reading->no_group && reading->group_count > 0) {
        return fail(error, "--group and --no-group cannot go together");
    }
    if (reading->needs_layers && reading->no_layers) {
        return fail(error, "--layers and --no-layers cannot go together");
    }
    if (reading->layer_is != LAYER_UNSTATED && reading->no_layers) {
        return fail(error, "--layer-is and --no-layers cannot go together");
    }
    return true;
}

static bool check_together(const options *parsed, const option_row *scene_option,
                           const option_row *file_option, message *error) {
    if (parsed->file && scene_option) {
        return fail(error, "--%s describes a generated scene, so it cannot go with the file '%s'",
                    scene_option->name, printable(parsed->file).text);
    }
    if (parsed->run == CHECK && !parsed->plugin) {
        return fail(error, "check needs --plugin FILE, a compiled exercise");
    }
    if (parsed->run == NEW && parsed->task && !parsed->file) {
        return fail(error, "new needs a file to write, as in: %s new %s mine.c", command_name(),
                    parsed->task->name);
    }
    if (parsed->is_try && (!parsed->exercise || parsed->plugin)) {
        return fail(error,
                    "try needs a C file, and takes no --plugin. To begin: %s new quadtree mine.c",
                    command_name());
    }
    if (file_option && !parsed->file) {
        return fail(error, "--%s needs a FILE", file_option->name);
    }
    if (parsed->plot && strcmp(parsed->plot, "-") == 0) {
        return fail(error, "--plot needs a file, as the table goes to standard output");
    }
    return true;
}

static bool guard_files(const options *parsed, message *error) {
    bool ok = (!parsed->file || guard_input(parsed->file, READS_BOXES, error)) &&
              (!parsed->plugin || guard_input(parsed->plugin, READS_OTHER, error)) &&
              (!parsed->exercise || guard_input(parsed->exercise, READS_OTHER, error)) &&
              (parsed->run == DEMO || guard_output("-", WRITES_LOG, error));
    for (const option_row *row = option_table; ok && row->name; row++) {
        const char *path = NULL;
        if (row->commands & parsed->run && !row->parse && row->value) {
            memcpy(&path, (const char *)parsed + row->offset, sizeof path);
        }
        ok = !path || guard_output(path, row->use, error);
    }
    return ok;
}

static subcommand subcommand_named(const char *word) {
    for (unsigned run = PAIRS; run < COUNT_OF(command_names); run *= 2) {
        if (strcmp(word, command_names[run]) == 0) {
            return (subcommand)run;
        }
    }
    return DEMO;
}

/* Reads the option at argv[*at], as "--name", "--name=value" or "--name value", and advances to its
 * last argument. NULL if the command has no such option. Unlike getopt_long it takes no prefix of a
 * name, as a script that used one would break when a new option came to share it. */
static const option_row *read_option(char **argv, int *at, subcommand run, const char **value) {
    const char *argument = argv[*at];
    const size_t length = strcspn(argument, "=");
    for (const option_row *row = option_table; row->name; row++) {
        if (row->commands & run && length == strlen(row->name) + 2 &&
            strncmp(argument, "--", 2) == 0 && strncmp(argument + 2, row->name, length - 2) == 0) {
            *value = argument[length] ? argument + length + 1 : row->value ? argv[++*at] : NULL;
            return row;
        }
    }
    return NULL;
}

/* This is found out first, as options before --plugin may name its method or its key. */
static bool has_plugin(int argc, char **argv, subcommand run) {
    for (int at = 1; at < argc && strcmp(argv[at], "--") != 0; at++) {
        const char *value;
        const option_row *row = read_option(argv, &at, run, &value);
        if (row && value && strcmp(row->name, "plugin") == 0) {
            return true;
        }
    }
    return false;
}

bool parse_options(int argc, char **argv, options *parsed, message *error) {
    subcommand run = subcommand_named(argc > 1 ? argv[1] : "");
    const option_row *scene_option = NULL;
    const option_row *file_option = NULL;
    bool ok = true;
    bool only_files = false;
    set_defaults(parsed, run, has_plugin(argc, argv, run) ? plugin_register() : NULL);
    parsed->is_try = argc > 1 && strcmp(argv[1], "try") == 0;
    if (parsed->is_try) {
        plugin_register();
    }
    for (int at = run == DEMO && !parsed->is_try ? 1 : 2; ok && at < argc; at++) {
        const char *value;
        const option_row *row = only_files ? NULL : read_option(argv, &at, run, &value);
        if (row) {
            ok = apply(row, value, parsed, error);
            scene_option = row->commands & SCENE_ONLY ? row : scene_option;
            file_option = row->commands & FILE_ONLY ? row : file_option;
        } else if (only_files || argv[at][0] != '-' || !argv[at][1]) {
            ok = take_file(parsed, argv[at], error);
        } else {
            only_files = strcmp(argv[at], "--") == 0;
            parsed->help = argv[at][1] == 'h';
            ok = only_files || parsed->help || refuse_option(argv[at], run, error);
        }
        if (parsed->help || parsed->version) {
            return true;
        }
    }
    return ok && check_reading(&parsed->reading, error) &&
           check_together(parsed, scene_option, file_option, error) && guard_files(parsed, error);
}

void print_help(FILE *stream, subcommand run) {
    (void)fputs(
        "usage: broadphase [options] [FILE]          watch collision detection in a window\n"
        "       broadphase pairs [options] [FILE]    print the colliding pairs as CSV\n"
        "       broadphase compare [options] [FILE]  time every method and recommend one\n"
        "       broadphase new [TASK FILE.c]         list the tasks, or start one\n"
        "       broadphase try FILE.c [options]      mark your method in the window, on every "
        "save\n"
        "       broadphase check --plugin FILE       mark one that you have compiled\n\n"
        "FILE is a CSV of boxes with a header such as x,y,w,h, or - for standard input.\n"
        "Without it a scene is generated.\n\n",
        stream);
    (void)fprintf(stream, "Options of %s (defaults in brackets):\n", command_names[run]);
    for (const option_row *row = option_table; row->name; row++) {
        if (!(row->commands & run)) {
            continue;
        }
        (void)fprintf(stream, "  %-20s %s\n",
                      format("--%s %s", row->name, row->value ? row->value : "").text, row->help);
        if (row->choices) {
            (void)fprintf(stream, "%25s%s\n", "", row->choices(run).text);
        }
    }
    if (run == DEMO) {
        (void)fputs("\nKeys:\n", stream);
    }
    command each;
    for (size_t i = 0; run == DEMO && command_at(i, &each); i++) {
        if (each.name && each.key) {
            (void)fprintf(stream, "  %s%*s%s\n", each.key, 10 - text_length(each.key), "",
                          each.title);
        }
    }
}
