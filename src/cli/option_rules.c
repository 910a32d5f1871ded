#include "option_rules.h"

#include <string.h>

bool is_source_name(const char *path) {
    return ends_with(path, ".c") || ends_with(path, ".js");
}

static bool validate_reading(const read_options *reading, message *error) {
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

static bool validate_new(const options *parsed, message *error) {
    if (!parsed->task && !parsed->is_bare) {
        return true; /* `new` alone lists the tasks */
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

static bool validate_check(const options *parsed, message *error) {
    const bool has_plugin = parsed->plugin != NULL;
    const bool has_source = parsed->exercise != NULL;
    if (has_plugin == has_source) {
        return fail(error,
                    "check needs --plugin FILE, a compiled exercise, or else FILE.c, but not both");
    }
    if (has_source && !ends_with(parsed->exercise, ".c")) {
        return fail(error,
                    "check takes FILE.c, but got '%s'; name a compiled exercise with --plugin",
                    printable(parsed->exercise).text);
    }
    return true;
}

static bool validate_mark(const options *parsed, message *error) {
    if (!parsed->task || parsed->file_count == 0) {
        return fail(error, "mark needs a task and files, as in: %s mark --task quadtree *.c",
                    command_name());
    }
    return true;
}

static bool validate_try(const options *parsed, message *error) {
    if (!parsed->exercise || parsed->plugin) {
        return fail(error,
                    "try needs a C file, and takes no --plugin. To begin: %s new quadtree mine.c",
                    command_name());
    }
    return true;
}

static bool validate_demo(const options *parsed, message *error) {
    if (parsed->file && ends_with(parsed->file, ".c")) {
        const short_string file = printable(parsed->file);
        return fail(error, "FILE must hold boxes, but '%s' is C. To mark it: %s try %s", file.text,
                    command_name(), file.text);
    }
    if (parsed->task) {
        return fail(error, "--task needs a file to mark, as in: %s try --task %s mine.c",
                    command_name(), parsed->task->name);
    }
    return true;
}

static bool validate_subcommand(const options *parsed, message *error) {
    if (parsed->exercise && ends_with(parsed->exercise, ".js")) {
        return refuse_javascript(parsed, error);
    }
    if (parsed->is_try) {
        return validate_try(parsed, error);
    }
    switch (parsed->run) {
    case DEMO:
        return validate_demo(parsed, error);
    case NEW:
        return validate_new(parsed, error);
    case CHECK:
        return validate_check(parsed, error);
    case MARK:
        return validate_mark(parsed, error);
    default:
        return true;
    }
}

bool check_option_rules(const options *parsed, const option_row *scene_option,
                        const option_row *file_option, message *error) {
    if (!validate_reading(&parsed->reading, error)) {
        return false;
    }
    if (parsed->file && scene_option) {
        return fail(error, "--%s describes a generated scene, so it cannot go with the file '%s'",
                    scene_option->name, printable(parsed->file).text);
    }
    if (!validate_subcommand(parsed, error)) {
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
