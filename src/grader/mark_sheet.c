#include "mark_sheet.h"

#include "box_file.h"

#include <inttypes.h>

bool meets_task(const submission *marked) {
    return marked->is_marked && marked->marks.passed == marked->marks.count;
}

message describe_unmarked(const submission *self) {
    short_string place = {""};
    if (self->error_line) {
        place = format(", on line %d", self->error_line);
    }
    message words;
    set_message(&words, "%s%s: %.900s", why_unmarked(self), place.text, self->error.text);
    return words;
}

static void write_message(FILE *stream, const submission *marked) {
    const diagnosis *why = &marked->why;
    char words[sizeof why->headline + sizeof why->detail + sizeof why->setting] = "";
    if (!marked->is_marked) {
        (void)snprintf(words, sizeof words, "It %s", describe_unmarked(marked).text);
    } else if (marked->is_explained) {
        const char *space = why->detail.text[0] ? " " : "";
        short_string setting = {""};
        if (why->setting.text[0]) {
            setting = format(" Setting: %s.", why->setting.text);
        }
        (void)snprintf(words, sizeof words, "%s%s%s%s", why->headline.text, space, why->detail.text,
                       setting.text);
    }
    write_text_field(stream, words);
}

void write_mark_header(FILE *stream) {
    (void)fputs("file,task,passed,cases,met,checks,message\n", stream);
}

void write_mark_row(FILE *stream, const char *path, const submission *marked) {
    const marks *all = &marked->marks;
    const size_t passed = marked->is_marked ? all->passed : 0;
    write_text_field(stream, path);
    (void)fprintf(stream, ",%s,%zu,%zu,%d,", all->task->name, passed, mark_count(all->task),
                  meets_task(marked));
    /* The number of checks is left blank for a method that finds the wrong pairs, as it would mean
     * nothing. */
    if (marked->is_marked && all->is_exact) {
        (void)fprintf(stream, "%" PRIu64, all->goal_checks);
    }
    (void)fputc(',', stream);
    write_message(stream, marked);
    (void)fputc('\n', stream);
}
