#include "source_listing.h"

#include <string.h>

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

void add_source_listing(ui *gui, rect area, const char *source, int line) {
    const theme *look = gui->theme;
    const int height = look->line_heights[TEXT_CODE];
    const int lit = start_of_call(source, line);
    const int first = first_line_for(source, lit, max_int(area.h / height, 2));
    int number = 1;
    for (; *source && area.h >= height; source = next_line(source), number++) {
        if (number >= first) {
            rect row = cut_top(&area, height);
            if (number == lit) {
                ui_rect(gui, row, 0, mix(look->panel, look->accent, 36));
            }
            ui_label(gui, cut_left(&row, 28), ALIGN_RIGHT, TEXT_CODE, look->dim,
                     format("%d", number).text);
            cut_left(&row, look->gap);
            ui_label(gui, row, ALIGN_LEFT, TEXT_CODE, look->text,
                     format("%.*s", (int)strcspn(source, "\r\n"), source).text);
        }
    }
}
