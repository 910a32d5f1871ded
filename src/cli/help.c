/* The text of --help. */
#include "option_table.h"

#include "command_list.h"

static short_string list_choices(const option_row *row, subcommand run) {
    if (row->choices) {
        return row->choices(run);
    }
    if (row->field && row->field->type->list_choices) {
        return row->field->type->list_choices();
    }
    return (short_string){""};
}

static void print_usage(FILE *stream) {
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
}

static void print_options(FILE *stream, subcommand run) {
    (void)fprintf(stream, "Options of %s (defaults in brackets):\n", subcommand_name(run));
    for (const option_row *row = all_options(); row->name; row++) {
        if (!(row->commands & run)) {
            continue;
        }
        const short_string usage = format("--%s %s", row->name, row->value ? row->value : "");
        (void)fprintf(stream, "  %-24s %s\n", usage.text, row->help);
        const short_string choices = list_choices(row, run);
        if (choices.text[0]) {
            const int indent = 29; /* a little further in than the help above it */
            (void)fprintf(stream, "%*s%s\n", indent, "", choices.text);
        }
    }
}

static void print_keys(FILE *stream) {
    const int key_column_width = 10;
    (void)fputs("\nKeys:\n", stream);
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.name && each.key) {
            const int padding = key_column_width - text_length(each.key);
            (void)fprintf(stream, "  %s%*s%s\n", each.key, padding, "", each.title);
        }
    }
}

void print_help(FILE *stream, subcommand run) {
    print_usage(stream);
    print_options(stream, run);
    if (run == DEMO) {
        print_keys(stream);
    }
}
