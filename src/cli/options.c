/* Reads the arguments into an `options`, by the rows of option_table.c. */
#include "option_rules.h"

#include "plugin.h"
#include "views.h"

#include <string.h>

/* `plugin_method` is NULL without a plug-in. */
static void set_defaults(options *parsed, subcommand run, const method_info *plugin_method) {
    *parsed =
        (options){.run = run, .shown = default_view(), .threads = 1, .width = 1280, .height = 720};
    if (run == PAIRS || run == COMPARE) {
        parsed->shown.panes[0].options = (bp_options){0}; /* the library's own defaults */
    }
    if (run == MARK) {
        parsed->threads = core_count();
    }
    if (plugin_method) {
        parsed->shown.panes[0].method = plugin_method;
    }
    if (run == COMPARE) {
        for (size_t i = 0; exact_method_at(i); i++) {
            parsed->methods[parsed->method_count++] = exact_method_at(i);
        }
        return;
    }
    parsed->methods[0] = plugin_method ? plugin_method : method_named("bands");
    parsed->method_count = 1;
}

static bool refuse_option(const char *argument, subcommand run, message *error) {
    char names[800] = "";
    for (const option_row *row = all_options(); row->name; row++) {
        if (row->commands & run) {
            const size_t length = strlen(names);
            (void)snprintf(names + length, sizeof names - length, " --%s", row->name);
        }
    }
    return fail(error, "%s has no option %s; choose from%s", subcommand_name(run),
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
    memcpy(field, &value, sizeof value); /* copies the pointer: the field is a `const char *` */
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
    const bool takes_exercise = parsed->is_try || parsed->run == CHECK;
    if (takes_exercise && !parsed->exercise) {
        parsed->exercise = argument;
        return true;
    }
    /* The second file of `try` is the demo's box file. */
    const bool is_box_file_of_try = parsed->is_try && !parsed->file && !is_source_name(argument);
    if (takes_exercise && !is_box_file_of_try) {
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

/* If `row` is an option that names an output file, returns the path that the user gave. Returns
 * NULL if the user gave none, or if `row` is another kind of option. */
static const char *output_path(const option_row *row, const options *parsed) {
    const bool is_stored_at_offset = !row->parse && !row->field;
    const bool is_output = is_stored_at_offset && row->value != NULL;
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
        if (strcmp(word, subcommand_name(named[i])) == 0) {
            return named[i];
        }
    }
    return DEMO;
}

/* Returns NULL if the command has no such option. Unlike getopt_long, this accepts no
 * abbreviations, because a script that used one would break when a new option began with the same
 * letters. */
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

/* The value of the option at argv[*index], from "--name=value" or "--name value", or NULL if it has
 * none. Advances to the option's last argument. */
static const char *read_value(const option_row *row, char **argv, int *index) {
    const char *equals = strchr(argv[*index], '=');
    if (equals) {
        return equals + 1;
    }
    if (!row->value) {
        return NULL;
    }
    *index += 1;
    return argv[*index];
}

/* Whether --plugin is given. This must be known before the other options are read, because an
 * option that comes before --plugin may name the plug-in's method or its key. */
static bool has_plugin(int argc, char **argv, subcommand run) {
    for (int index = 1; index < argc && strcmp(argv[index], "--") != 0; index++) {
        const option_row *row = find_option(argv[index], run);
        if (!row) {
            continue;
        }
        const char *value = read_value(row, argv, &index);
        if (value && strcmp(row->name, "plugin") == 0) {
            return true;
        }
    }
    return false;
}

typedef struct argument_reader {
    char **argv;
    int index;
    bool only_files;                /* "--" has been read */
    const option_row *scene_option; /* the last option that excludes a FILE */
    const option_row *file_option;  /* the last option that needs a FILE */
} argument_reader;

/* Reads one file name or option. `self->index` is left at the last argument that was used. */
static bool read_argument(argument_reader *self, options *parsed, message *error) {
    const char *argument = self->argv[self->index];
    const bool looks_like_option = argument[0] == '-' && strcmp(argument, "-") != 0;
    if (self->only_files || !looks_like_option) {
        return take_file(parsed, argument, error);
    }
    if (strcmp(argument, "--") == 0) {
        self->only_files = true;
        return true;
    }
    if (strcmp(argument, "-h") == 0 || strcmp(argument, "-help") == 0) {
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
    const char *value = read_value(row, self->argv, &self->index);
    return apply(row, value, parsed, error);
}

static bool read_given_view(options *parsed, message *error) {
    view *shown = &parsed->shown;
    read_view_words(&parsed->words, shown);
    message cause;
    if (!check_view(shown, &cause)) {
        /* The cause begins with a field's name, which "--" turns into the option's. */
        return fail(error, "--%.1000s", cause.text);
    }
    parsed->scene = shown->scene;
    parsed->library = shown->panes[0].options;
    parsed->theme = &dark_theme;
    if (shown->theme.text[0]) {
        parsed->theme = theme_named(shown->theme.text);
    }
    return true;
}

bool parse_options(int argc, char **argv, options *parsed, message *error) {
    const char *first_word = argc > 1 ? argv[1] : "";
    const subcommand run = subcommand_named(first_word);
    const method_info *plugin_method = NULL;
    if (run == CHECK || has_plugin(argc, argv, run)) {
        plugin_method = plugin_register();
    }
    set_defaults(parsed, run, plugin_method);
    parsed->files = calloc((size_t)argc, sizeof *parsed->files);
    if (!parsed->files) {
        return fail(error, "out of memory");
    }
    parsed->is_try = strcmp(first_word, "try") == 0;
    if (parsed->is_try) {
        plugin_register();
    }

    const bool names_command = run != DEMO || parsed->is_try;
    argument_reader reader = {.argv = argv, .index = names_command ? 2 : 1};
    for (; reader.index < argc; reader.index++) {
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
    if (!check_option_rules(parsed, reader.scene_option, reader.file_option, error)) {
        return false;
    }
    return guard_files(parsed, error);
}
