#include "option_table.h"

#include "commands.h"
#include "plugin.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_CODE = 256, NOT_AN_OPTION = 1, A_PREFIX = 2 };

static const char *const command_names[] = {
    [DEMO] = "the demo", [PAIRS] = "pairs", [COMPARE] = "compare", [CHECK] = "check"};

/* `mine` is NULL without a plug-in. */
static void set_defaults(options *parsed, subcommand run, const method_info *mine) {
    *parsed =
        (options){.run = run, .recipe = DEFAULT_SCENE, .threads = 1, .width = 1280, .height = 720};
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

static const option_row *row_for(int code) {
    return code >= FIRST_CODE ? &option_table[code - FIRST_CODE] : NULL;
}

/* `named` is the option that was given with or without a value when it should not be, or NULL. */
static bool refuse_option(const char *argument, const option_row *named, subcommand run,
                          message *error) {
    if (named) {
        return fail(error, "--%s %s", named->name,
                    named->value ? "needs a value" : "takes no value");
    }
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

static bool apply(const option_row *row, const char *value, options *parsed, message *error) {
    message expected = {"expected a file name"};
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
    if (parsed->run == CHECK) {
        return fail(error, "check takes no FILE, but got '%s'; name the exercise with --plugin",
                    printable(argument).text);
    }
    if (parsed->file) {
        return fail(error,
                    "expected one FILE, but got '%s' and '%s'; the commands are pairs, "
                    "compare and check, and come first",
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
    return !(reading->needs_layers && reading->no_layers) ||
           fail(error, "--layers and --no-layers cannot go together");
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

typedef struct getopt_list {
    struct option known[2 * MAX_OPTIONS];
    short_string twins[MAX_OPTIONS];
} getopt_list;

/* getopt_long takes any prefix that is not ambiguous, and a script that used one would break when a
 * new option came to share it. So each option has a twin, with a name that cannot be typed. */
static void list_for_getopt(subcommand run, getopt_list *list) {
    struct option *next = list->known;
    for (int i = 0; option_table[i].name; i++) {
        const option_row *row = &option_table[i];
        if (row->commands & run) {
            list->twins[i] = format("%s=", row->name);
            *next++ = (struct option){row->name, row->value ? required_argument : no_argument, NULL,
                                      FIRST_CODE + i};
            *next++ = (struct option){list->twins[i].text, no_argument, NULL, A_PREFIX};
        }
    }
    *next = (struct option){0};
}

/* Asked first, as options before --plugin may name its method or its key. */
static bool has_plugin(int argc, char **argv, subcommand run, const getopt_list *list) {
    bool found = false;
    optind = run == DEMO ? 1 : 2;
    for (int code; (code = getopt_long(argc, argv, "-h", list->known, NULL)) != -1;) {
        found = found || (row_for(code) && strcmp(row_for(code)->name, "plugin") == 0);
    }
    return found;
}

bool parse_options(int argc, char **argv, options *parsed, message *error) {
    subcommand run = subcommand_named(argc > 1 ? argv[1] : "");
    getopt_list list;
    list_for_getopt(run, &list);
    const option_row *scene_option = NULL;
    const option_row *file_option = NULL;
    bool ok = true;
    opterr = 0;
    set_defaults(parsed, run, has_plugin(argc, argv, run, &list) ? plugin_register() : NULL);
    optind = run == DEMO ? 1 : 2;
    /* The leading "-" keeps the arguments in order, so `at` is always the one being read. */
    for (int at = optind, code;
         ok && (code = getopt_long(argc, argv, "-h", list.known, NULL)) != -1; at = optind) {
        const option_row *row = row_for(code);
        if (row) {
            ok = apply(row, optarg ? optarg : "", parsed, error);
            scene_option = row->commands & SCENE_ONLY ? row : scene_option;
            file_option = row->commands & FILE_ONLY ? row : file_option;
        } else if (code == 'h') {
            parsed->help = true;
        } else {
            ok = code == NOT_AN_OPTION ? take_file(parsed, optarg, error)
                                       : refuse_option(argv[at], row_for(optopt), run, error);
        }
        if (parsed->help || parsed->version) {
            return true;
        }
    }
    for (; ok && optind < argc; optind++) {
        ok = take_file(parsed, argv[optind], error);
    }
    return ok && check_reading(&parsed->reading, error) &&
           check_together(parsed, scene_option, file_option, error) && guard_files(parsed, error);
}

void print_help(FILE *stream, subcommand run) {
    (void)fputs(
        "usage: broadphase [options] [FILE]          watch collision detection in a window\n"
        "       broadphase pairs [options] [FILE]    print the colliding pairs as CSV\n"
        "       broadphase compare [options] [FILE]  time every method and recommend one\n"
        "       broadphase check --plugin FILE       mark a method of your own\n\n"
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
