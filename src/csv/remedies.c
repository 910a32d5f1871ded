#include "remedies.h"

#include <string.h>

const char *on_command_line(const read_options *options, const char *text) {
    return options->in_window ? "" : text;
}

short_string or_ignore(const read_options *options, const char *title) {
    if (options->in_window) {
        return (short_string){""};
    }
    return format(", or add --ignore %s", as_argument(printable(title).text).text);
}

short_string as_argument(const char *title) {
    if (!strpbrk(title, "\"$`\\!")) {
        const char *quote = strpbrk(title, " ()[]{}#'&;|<>*?~") ? "\"" : "";
        return format("%s%s%s", quote, title, quote);
    }
    /* A shell expands those characters even in double quotes. So this uses single quotes, within
     * which an apostrophe is written as '\''. */
    short_string inside = {""};
    for (const char *at = title; *at; at++) {
        if (*at == '\'') {
            inside = format("%s'\\''", inside.text);
        } else {
            inside = format("%s%c", inside.text, *at);
        }
    }
    return format("'%s'", inside.text);
}
