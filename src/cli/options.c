#include "option_table.h"

#include "command_list.h"
#include "plugin.h"
#include "views.h"

#include <string.h>

static const char *const command_names[] = {
    [DEMO] = "the demo", [PAIRS] = "pairs", [COMPARE] = "compare",
    [CHECK] = "check",   [NEW] = "new",     [MARK] = "mark"};

/* `mine` is NULL without a plug-in. */
static void set_defaults(options *parsed, subcommand run, const method_info *mine) {
    *parsed =
        (options){.run = run, .shown = default_view(), .threads = 1, .width = 1280, .height = 720};
    if (run == PAIRS || run == COMPARE) {
        parsed->shown.panes[0].options = (bp_options){0}; /* the library's own defaults */
    }
    if (run == MARK) {
        parsed->threads = core_count();
    }
    if (mine) {
        parsed->shown.panes[0].method = mine;
    }
    if (run == COMPARE) {
        for (size_t i = 0; exact_method_at(i); i++) {
            parsed->methods[parsed->method_count++] = exact_method_at(i);
        }
        return;
    }
    parsed->methods[0] = mine ? mine : method_named("bands");
    parsed->method_count = 1;
}

static bool refuse_option(const char *argument, subcommand run, message *error) {
    char names[800] = "";
    for (const option_row *row = all_options(); row->name; row++) {
        if (row->commands & run) {
            size_t used = strlen(names);
            (void)snprintf(names + used, sizeof names - used, " --%s", row->name);
        }
    }
    return fail(error, "%s has no option %s; choose from%s", command_names[run],
                printable(argument).text, names);
}

static bool store_view_word(const view_field *field, const char *value, options *parsed,
                            message *expected) {
    if (set_view_word(&parsed->words, field, value, expected)) {
        return true;
    }
    if (field->group == FIELD_OF_PANES && strcmp(value, PLUGIN_NAME) == 0) {
        return fail(expected, "%s is the plug-in, so it needs --plugin FILE", value);
    }
    return false;
}

/* Sets the row's field in `parsed`. On failure, says what was expected. */
static bool store(const option_row *row, const char *value, options *parsed, message *expected) {
    if (row->field) {
        return store_view_word(row->field, value, parsed, expected);
    }
    if (row->parse) {
        return row->parse(parsed, value, expected);
    }
    char *field = (char *)parsed + row->offset;
    const bool is_flag = !row->value;
    if (is_flag) {
        *(bool *)field = true;
        return true;
    }
    if (value[0] == '\0') {
        return fail(expected, "expected a file name");
    }
    memcpy(field, &value, sizeof value);
    return true;
}

/* `value` is NULL if none was given. */
static bool apply(const option_row *row, const char *value, options *parsed, message *error) {
    if (row->value && !value) {
        return fail(error, "--%s needs a value", row->name);
    }
    if (!row->value && value) {
        return fail(error, "--%s takes no value", row->name);
    }
    const char *text = value ? value : "";
    message expected;
    if (!store(row, text, parsed, &expected)) {
        return fail(error, "--%s '%s': %.740s", row->name, printable(text).text, expected.text);
    }
    return true;
}

static bool is_source_name(const char *path) {
    return ends_with(path, ".c") || ends_with(path, ".js");
}

static bool refuse_second_exercise(const options *parsed, const char *second, message *error) {
    return fail(
        error,
        "%s takes one C file, but got '%s' and '%s'. To mark several: %s mark --task TASK FILE...",
        parsed->is_try ? "try" : "check", printable(parsed->exercise).text, printable(second).text,
        command_name());
}

static bool take_file(options *parsed, const char *argument, message *error) {
    message expected;
    if (parsed->run == NEW && !parsed->task) {
        if (parse_task(parsed, argument, &expected)) {
            return true;
        }
        return fail(error, "there is no task '%s'; %.300s", printable(argument).text,
                    expected.text);
    }
    if (parsed->run == MARK) {
        parsed->files[parsed->file_count++] = argument;
        return true;
    }
    if ((parsed->is_try || parsed->run == CHECK) && !parsed->exercise) {
        parsed->exercise = argument;
        return true;
    }
    /* The second file of `try` is the demo's box file. */
    if (parsed->run == CHECK || (parsed->is_try && (is_source_name(argument) || parsed->file))) {
        return refuse_second_exercise(parsed, argument, error);
    }
    if (parsed->file) {
        return fail(error,
                    "expected one FILE, but got '%s' and '%s'; the commands are pairs, "
                    "compare, new, try, check and mark, and come first",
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

static bool check_new(const options *parsed, message *error) {
    if (!parsed->task && !parsed->is_bare) {
        return true; /* it lists the tasks */
    }
    if (!parsed->task || !parsed->file) {
        return fail(error, "new needs a file to write, as in: %s new %s%s mine.c", command_name(),
                    parsed->is_bare ? "--bare " : "",
                    parsed->task ? parsed->task->name : "quadtree");
    }
    if (!is_source_name(parsed->file)) {
        return fail(error,
                    "new writes C or JavaScript, so the file's name must end in .c or .js, which "
                    "'%s' does not",
                    printable(parsed->file).text);
    }
    if (ends_with(parsed->file, ".js") && !parsed->task->js_skeleton) {
        return fail(error, "the task %s is only in C; for a .js file, choose from %s",
                    parsed->task->name, js_task_names().text);
    }
    return true;
}

static bool refuse_javascript(const options *parsed, message *error) {
    return fail(error,
                "%s takes C, but '%s' is JavaScript. Open it in the web page's editor, or mark it "
                "in a clone with: ./run mark --task TASK FILE.js",
                parsed->is_try ? "try" : "check", printable(parsed->exercise).text);
}

static bool check_exercise_options(const options *parsed, message *error) {
    if (parsed->run == NEW) {
        return check_new(parsed, error);
    }
    if (parsed->exercise && ends_with(parsed->exercise, ".js")) {
        return refuse_javascript(parsed, error);
    }
    const bool has_one_form = (parsed->plugin != NULL) != (parsed->exercise != NULL);
    if (parsed->run == CHECK && !has_one_form) {
        return fail(error,
                    "check needs --plugin FILE, a compiled exercise, or else FILE.c, but not both");
    }
    if (parsed->run == CHECK && parsed->exercise && !ends_with(parsed->exercise, ".c")) {
        return fail(error,
                    "check takes FILE.c, but got '%s'; name a compiled exercise with --plugin",
                    printable(parsed->exercise).text);
    }
    if (parsed->run == MARK && (!parsed->task || parsed->file_count == 0)) {
        return fail(error, "mark needs a task and files, as in: %s mark --task quadtree *.c",
                    command_name());
    }
    if (parsed->is_try && (!parsed->exercise || parsed->plugin)) {
        return fail(error,
                    "try needs a C file, and takes no --plugin. To begin: %s new quadtree mine.c",
                    command_name());
    }
    if (parsed->run == DEMO && !parsed->is_try && parsed->file && ends_with(parsed->file, ".c")) {
        const short_string file = printable(parsed->file);
        return fail(error, "FILE must hold boxes, but '%s' is C. To mark it: %s try %s", file.text,
                    command_name(), file.text);
    }
    if (parsed->run == DEMO && parsed->task && !parsed->is_try) {
        return fail(error, "--task needs a file to mark, as in: %s try --task %s mine.c",
                    command_name(), parsed->task->name);
    }
    return true;
}

static bool check_together(const options *parsed, const option_row *scene_option,
                           const option_row *file_option, message *error) {
    if (parsed->file && scene_option) {
        return fail(error, "--%s describes a generated scene, so it cannot go with the file '%s'",
                    scene_option->name, printable(parsed->file).text);
    }
    if (!check_exercise_options(parsed, error)) {
        return false;
    }
    if (file_option && !parsed->file) {
        return fail(error, "--%s needs a FILE", file_option->name);
    }
    if (parsed->plot && strcmp(parsed->plot, "-") == 0) {
        return fail(error, "--plot needs a file, as the table goes to standard output");
    }
    return true;
}

/* The path that was given for an output's option. NULL if there is none, or for another option. */
static const char *output_path(const option_row *row, const options *parsed) {
    const bool is_output = row->value && !row->parse && !row->field;
    if (!is_output || !(row->commands & parsed->run)) {
        return NULL;
    }
    const char *path;
    memcpy(&path, (const char *)parsed + row->offset, sizeof path);
    return path;
}

static bool guard_files(const options *parsed, message *error) {
    if (parsed->file && !guard_input(parsed->file, READS_BOXES, error)) {
        return false;
    }
    if (parsed->plugin && !guard_input(parsed->plugin, READS_OTHER, error)) {
        return false;
    }
    if (parsed->exercise && !guard_input(parsed->exercise, READS_OTHER, error)) {
        return false;
    }
    for (size_t i = 0; i < parsed->file_count; i++) {
        if (!guard_input(parsed->files[i], READS_OTHER, error)) {
            return false;
        }
    }
    const bool prints_results = parsed->run != DEMO;
    if (prints_results && !guard_output("-", WRITES_LOG, error)) {
        return false;
    }
    for (const option_row *row = all_options(); row->name; row++) {
        const char *path = output_path(row, parsed);
        if (path && !guard_output(path, row->use, error)) {
            return false;
        }
    }
    return true;
}

static subcommand subcommand_named(const char *word) {
    static const subcommand named[] = {PAIRS, COMPARE, CHECK, NEW, MARK};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strcmp(word, command_names[named[i]]) == 0) {
            return named[i];
        }
    }
    return DEMO;
}

/* NULL if the command has no such option. Unlike getopt_long it takes no prefix of a name, as a
 * script that used one would break when a new option came to share it. */
static const option_row *find_option(const char *argument, subcommand run) {
    if (strncmp(argument, "--", 2) != 0) {
        return NULL;
    }
    const char *name = argument + 2;
    const size_t length = strcspn(name, "=");
    for (const option_row *row = all_options(); row->name; row++) {
        const bool has_name = strlen(row->name) == length && strncmp(name, row->name, length) == 0;
        if (has_name && (row->commands & run)) {
            return row;
        }
    }
    return NULL;
}

/* The value of the option at argv[*at], from "--name=value" or "--name value", or NULL if it has
 * none. Advances to the option's last argument. */
static const char *read_value(const option_row *row, char **argv, int *at) {
    const char *equals = strchr(argv[*at], '=');
    if (equals) {
        return equals + 1;
    }
    if (!row->value) {
        return NULL;
    }
    *at += 1;
    return argv[*at];
}

/* This is found out first, as options before --plugin may name its method or its key. */
static bool has_plugin(int argc, char **argv, subcommand run) {
    for (int at = 1; at < argc && strcmp(argv[at], "--") != 0; at++) {
        const option_row *row = find_option(argv[at], run);
        if (!row) {
            continue;
        }
        const char *value = read_value(row, argv, &at);
        if (value && strcmp(row->name, "plugin") == 0) {
            return true;
        }
    }
    return false;
}

typedef struct argument_reader {
    char **argv;
    int at;
    bool only_files;                /* "--" has been read */
    const option_row *scene_option; /* the last that excludes a FILE */
    const option_row *file_option;  /* the last that needs one */
} argument_reader;

/* Reads one file name or option. `self->at` is left at the last argument that was used. */
static bool read_argument(argument_reader *self, options *parsed, message *error) {
    const char *argument = self->argv[self->at];
    if (self->only_files || argument[0] != '-' || strcmp(argument, "-") == 0) {
        return take_file(parsed, argument, error);
    }
    if (strcmp(argument, "--") == 0) {
        self->only_files = true;
        return true;
    }
    if (argument[1] == 'h') { /* -h, or -help */
        parsed->help = true;
        return true;
    }
    const option_row *row = find_option(argument, parsed->run);
    if (!row) {
        return refuse_option(argument, parsed->run, error);
    }
    if (row->commands & SCENE_ONLY) {
        self->scene_option = row;
    }
    if (row->commands & FILE_ONLY) {
        self->file_option = row;
    }
    const char *value = read_value(row, self->argv, &self->at);
    return apply(row, value, parsed, error);
}

static bool read_given_view(options *parsed, message *error) {
    view *shown = &parsed->shown;
    read_view_words(&parsed->words, shown);
    message cause;
    if (!check_view(shown, &cause)) {
        return fail(error, "--%.1000s", cause.text);
    }
    parsed->scene = shown->scene;
    parsed->library = shown->panes[0].options;
    parsed->theme = shown->theme.text[0] ? theme_named(shown->theme.text) : &dark_theme;
    return true;
}

bool parse_options(int argc, char **argv, options *parsed, message *error) {
    const char *first_word = argc > 1 ? argv[1] : "";
    const subcommand run = subcommand_named(first_word);
    const method_info *mine = NULL;
    if (run == CHECK || has_plugin(argc, argv, run)) {
        mine = plugin_register();
    }
    set_defaults(parsed, run, mine);
    parsed->files = calloc((size_t)argc, sizeof *parsed->files);
    if (!parsed->files) {
        return fail(error, "out of memory");
    }
    parsed->is_try = strcmp(first_word, "try") == 0;
    if (parsed->is_try) {
        plugin_register();
    }

    const bool names_command = run != DEMO || parsed->is_try;
    argument_reader reader = {.argv = argv, .at = names_command ? 2 : 1};
    for (; reader.at < argc; reader.at++) {
        if (!read_argument(&reader, parsed, error)) {
            return false;
        }
        if (parsed->help || parsed->version) {
            return true;
        }
    }
    if (!read_given_view(parsed, error)) {
        return false;
    }
    if (!check_reading(&parsed->reading, error)) {
        return false;
    }
    if (!check_together(parsed, reader.scene_option, reader.file_option, error)) {
        return false;
    }
    return guard_files(parsed, error);
}

static short_string list_choices(const option_row *row, subcommand run) {
    if (row->choices) {
        return row->choices(run);
    }
    if (row->field && row->field->type->list_choices) {
        return row->field->type->list_choices();
    }
    return (short_string){""};
}

void print_help(FILE *stream, subcommand run) {
    (void)fputs(
        "usage: broadphase [options] [FILE]          watch collision detection in a window\n"
        "       broadphase pairs [options] [FILE]    print the colliding pairs as CSV\n"
        "       broadphase compare [options] [FILE]  time every method and recommend one\n"
        "       broadphase new [TASK FILE]           list the tasks, or start one in a .c or .js "
        "file\n"
        "       broadphase try FILE.c [options]      mark your method in the window, on every "
        "save\n"
        "       broadphase check FILE.c [options]    mark it once, and compare its checks with "
        "others'\n"
        "       broadphase mark --task TASK FILE...  mark a class's files, as CSV\n\n"
        "FILE is a CSV of boxes with a header such as x,y,w,h, or - for standard input.\n"
        "Without it a scene is generated.\n\n",
        stream);
    (void)fprintf(stream, "Options of %s (defaults in brackets):\n", command_names[run]);
    for (const option_row *row = all_options(); row->name; row++) {
        if (!(row->commands & run)) {
            continue;
        }
        const short_string usage = format("--%s %s", row->name, row->value ? row->value : "");
        (void)fprintf(stream, "  %-24s %s\n", usage.text, row->help);
        const short_string choices = list_choices(row, run);
        if (choices.text[0]) {
            (void)fprintf(stream, "%29s%s\n", "", choices.text);
        }
    }
    if (run != DEMO) {
        return;
    }
    (void)fputs("\nKeys:\n", stream);
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.name && each.key) {
            (void)fprintf(stream, "  %s%*s%s\n", each.key, 10 - text_length(each.key), "",
                          each.title);
        }
    }
}
