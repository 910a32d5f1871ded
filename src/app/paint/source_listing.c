#include "source_listing.h"

#include "source_parser.h"

enum { MAX_NESTING = 32, MAX_LINE_BYTES = 250, TAB_WIDTH = 4, BAR_WIDTH = 3, BAND_TINT = 28 };

/* The part of a file to show. */
typedef struct excerpt {
    statement before; /* the one that it follows */
    line_range lit;
    int focus_row; /* which must be in view; the excerpt's first row is 0 */
} excerpt;

static bool is_hidden(const statement *one, bool is_step) {
    return is_step && (one->kind == STATEMENT_NARRATE || one->kind == STATEMENT_DRAW);
}

static bool is_between_functions(const statement *one) {
    return one->kind == STATEMENT_BLANK && one->depth == 0;
}

/* It starts at the function around the line, so it holds still while the steps stay in that. */
static excerpt find_excerpt(const char *source, int line, bool is_step) {
    const excerpt whole = {.before = {.end = source}};
    excerpt found = whole;
    line_range heads[MAX_NESTING] = {{0}};
    line_range run = {0};
    int rows = 0;
    for (statement now = whole.before; line > 0 && next_statement(&now);) {
        line_range *head = &heads[min_int(now.depth, MAX_NESTING - 1)];
        if (line <= now.lines.last) {
            const bool hides = is_hidden(&now, is_step);
            found.lit = !hides ? now.lines : run.first ? run : *head;
            found.focus_row = hides ? rows - 1 : rows + line - now.lines.first;
            return found;
        }
        rows += is_hidden(&now, is_step) ? 0 : now.lines.last - now.lines.first + 1;
        *head = now.ending == '{' ? now.lines : *head;
        if (now.kind == STATEMENT_PLAIN) {
            run = (line_range){run.first ? run.first : now.lines.first, now.lines.last};
        } else if (now.kind != STATEMENT_DRAW) {
            run.first = 0;
        }
        if (is_between_functions(&now)) {
            found.before = now;
            rows = 0;
        }
    }
    return whole;
}

/* Gathers a line's characters, and adds it as a row when it ends. */
typedef struct printer {
    ui *gui;
    rect room;
    line_range lit;
    int rows_to_skip, number_width;
    int number, length;
    char text[MAX_LINE_BYTES];
    colour paints[MAX_LINE_BYTES];
} printer;

/* ui_label would round each piece to a whole unit, and the columns would waver. */
static void add_code(printer *self, rect row) {
    ui *gui = self->gui;
    const font type = gui->theme->fonts[TEXT_CODE];
    const int columns = (int)(row.w / text_width(gui->glyphs, type, " ", 1));
    const short_string line = format("%.*s", self->length, self->text);
    const bool is_cut = text_length(line.text) > columns || self->length == MAX_LINE_BYTES;
    const char *end = line.text;
    for (int column = is_cut; *end && column < columns; column++) {
        decode_character(&end);
    }
    point at = {row.x, centre_of(row).y};
    for (int from = 0, to = 0; line.text + from < end; from = to) {
        while (line.text + to < end && self->paints[to] == self->paints[from]) {
            to++;
        }
        const short_string piece = format("%.*s", to - from, line.text + from);
        const double width = text_width(gui->glyphs, type, piece.text, SIZE_MAX);
        const rect area = {(int)at.x, row.y, (int)width, row.h};
        add_shape(
            &gui->list,
            (shape){SHAPE_TEXT, self->paints[from], area, {at}, .text = piece.text, .type = type});
        at.x += width;
    }
    if (is_cut) {
        row.x = (int)at.x;
        ui_label(gui, row, ALIGN_LEFT, TEXT_CODE, gui->theme->dim, "…");
    }
}

static void end_line(printer *self) {
    ui *gui = self->gui;
    const theme *look = gui->theme;
    if (self->rows_to_skip-- <= 0 && self->room.h >= look->line_heights[TEXT_CODE]) {
        rect row = cut_top(&self->room, look->line_heights[TEXT_CODE]);
        if (self->number >= self->lit.first && self->number <= self->lit.last) {
            ui_rect(gui, row, 0, mix(look->panel, look->accent, BAND_TINT));
            ui_rect(gui, (rect){row.x, row.y, BAR_WIDTH, row.h}, 0, look->accent);
        }
        ui_label(gui, cut_left(&row, self->number_width), ALIGN_RIGHT, TEXT_CODE, look->dim,
                 format("%d", self->number).text);
        cut_left(&row, look->gap * 3 / 2);
        cut_right(&row, look->gap);
        add_code(self, row);
    }
    self->number++;
    self->length = 0;
}

/* Control characters other than tabs take no room. */
static void print_byte(printer *self, char byte, colour paint) {
    int count = byte == '\t' ? TAB_WIDTH - self->length % TAB_WIDTH : (unsigned char)byte >= ' ';
    for (; count > 0 && self->length < MAX_LINE_BYTES; count--) {
        self->text[self->length] = (char)(byte == '\t' ? ' ' : byte);
        self->paints[self->length++] = paint;
    }
    if (byte == '\n') {
        end_line(self);
    }
}

static void print_statement(printer *self, const statement *one) {
    const theme *look = self->gui->theme;
    self->number = one->lines.first;
    for (const char *at = one->begin; at < one->end;) {
        const colour paint = is_comment(at)   ? look->dim
                             : is_keyword(at) ? look->keyword
                             : is_call(at)    ? look->call
                                              : look->text;
        for (const char *end = token_end(at); at < end; at++) {
            print_byte(self, *at, paint);
        }
    }
    if (one->end[-1] != '\n') {
        end_line(self);
    }
}

static void add_listing(ui *gui, rect area, const char *source, int line, bool is_step) {
    const excerpt shown = find_excerpt(source, line, is_step);
    const int height = gui->theme->line_heights[TEXT_CODE];
    const int rows = area.h / height;
    const int widest = max_int(shown.lit.last + rows, 100);
    printer out = {gui, area, shown.lit,
                   .number_width = ui_text_width(gui, TEXT_CODE, format(" %d", widest).text)};
    while (shown.focus_row >= out.rows_to_skip + rows) {
        out.rows_to_skip += max_int(rows / 2, 1);
    }
    for (statement now = shown.before; out.room.h >= height && next_statement(&now);) {
        if (is_step && line > 0 && now.lines.first > line && is_between_functions(&now)) {
            break;
        }
        if (!is_hidden(&now, is_step)) {
            print_statement(&out, &now);
        }
    }
}

void add_source_listing(ui *gui, rect area, const char *source, int line) {
    add_listing(gui, area, source, line, false);
}

void add_step_listing(ui *gui, rect area, const char *source, int line) {
    add_listing(gui, area, source, line, true);
}
