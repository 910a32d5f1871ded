#include "replay_parts.h"

#include <string.h>

enum { GUTTER = 4, TAB = 4 };

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* Of a call on several lines, GCC gives the first and Clang the last. */
static int start_of_call(const char *source, int given) {
    int start = given ? 1 : 0;
    int number = 1;
    for (const char *line = source; *line && number < given; line = next_line(line)) {
        const size_t length = strcspn(line, "\r\n");
        number++;
        start = length > 0 && strchr(",(\"?:", line[length - 1]) ? start : number;
    }
    return start;
}

/* The first line to show: that of the function around the lit one, with its comment, if both fit.
 * Then the text holds still for as long as the steps stay in that function. */
static int first_line_for(const char *source, int lit, int rows) {
    int total = 0;
    int start = 1;
    bool is_after_gap = false;
    for (const char *line = source; *line; line = next_line(line)) {
        start = ++total <= lit && is_after_gap && !strchr(" \t\r\n}", *line) ? total : start;
        is_after_gap = line[strspn(line, " \t\r")] == '\n';
    }
    while (lit >= start + rows - 1) {
        start += max_int(rows / 2, 1);
    }
    return max_int(min_int(start, total - rows + 1), 1);
}

/* Comments are grey. *in_comment carries from line to line. */
static void write_code(const painter *brush, int x, int y, const char *line, bool *in_comment,
                       bool is_shown) {
    bool to_end = false;
    int column = 0;
    for (const char *at = line; *at && *at != '\n' && *at != '\r'; column++) {
        to_end |= !*in_comment && strncmp(at, "//", 2) == 0;
        *in_comment |= !to_end && strncmp(at, "/*", 2) == 0;
        const char *start = at;
        decode_character(&at);
        column += *start == '\t' ? TAB - 1 - column % TAB : 0;
        if (is_shown && (unsigned char)*start > ' ') {
            write_text(brush, x + column * brush->cell, y, *in_comment || to_end ? MUTED : INK,
                       format("%.*s", (int)(at - start), start).text);
        }
        *in_comment &= !(start > line && strncmp(start - 1, "*/", 2) == 0);
    }
}

static void draw_listing(const painter *brush, const char *source, int lit) {
    const int rows = max_int(brush->page.height / brush->line, 2);
    const int first = first_line_for(source, lit, rows);
    bool in_comment = false;
    int number = 1;
    for (const char *line = source; *line && number < first + rows;
         line = next_line(line), number++) {
        int y = (number - first) * brush->line;
        if (number == lit) {
            fill(&brush->page, (rect){0, y, brush->page.width, brush->line}, VISITED);
        }
        if (number >= first) {
            write_right(brush, (GUTTER - 1) * brush->cell, y, number == lit ? INK : FRAME,
                        format("%d", number).text);
        }
        write_code(brush, GUTTER * brush->cell, y, line, &in_comment, number >= first);
    }
}

void draw_source(const painter *brush, rect area, const replay_log *played,
                 const method_info *method) {
    const painter part = painter_part(brush, area);
    if (played->source) {
        const painter quiet = painter_quiet(&part);
        const painter small = painter_fitting(&quiet, SOURCE_COLUMNS, 0, area.w, 0);
        draw_listing(
            &small, played->source,
            start_of_call(played->source, played->now.step ? (int)played->now.step->line : 0));
        return;
    }
    write_wrapped(&part, 0, 0, area.w / brush->cell, INK,
                  method->story ? method->story
                                : "Its source is not where it was when it was compiled. Compile it "
                                  "by its full path to see it here.");
}
