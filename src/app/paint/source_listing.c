#include "source_listing.h"

#include "source_parser.h"

#include <assert.h>

enum {
    MAX_NESTING = 32,
    MAX_LINE_BYTES = 250,
    TAB_WIDTH = 4,         /* in columns */
    MIN_LAST_NUMBER = 100, /* the line numbers have room for three digits at least */
    BAR_WIDTH = 3,         /* of the mark beside a lit line */
    GAP_AFTER_NUMBER = 12
};

/* The part of a file to show. */
typedef struct excerpt {
    statement before; /* the statement just before its first */
    line_range lit;
    int focus_row; /* the row that must be in view, counting from 0 */
} excerpt;

static bool is_hidden(const statement *one, bool is_step) {
    return is_step && (one->kind == STATEMENT_NARRATE || one->kind == STATEMENT_DRAW);
}

static bool is_between_functions(const statement *one) {
    return one->kind == STATEMENT_BLANK && one->depth == 0;
}

/* Keeps `run` as the lines of the latest unbroken run of plain statements. Its `first` is 0 while
 * there is none. Calls that draw do not break a run. */
static void update_plain_run(line_range *run, const statement *next) {
    if (next->kind == STATEMENT_PLAIN) {
        if (run->first == 0) {
            run->first = next->lines.first;
        }
        run->last = next->lines.last;
    } else if (next->kind != STATEMENT_DRAW) {
        run->first = 0;
    }
}

/* The excerpt starts at the function around the line, so that it does not scroll while a replay
 * steps through that function. */
static excerpt find_excerpt(const char *source, int line, bool is_step) {
    const excerpt from_top = {.before = {.end = source}};
    if (line <= 0) {
        return from_top;
    }
    excerpt found = from_top;
    line_range block_heads[MAX_NESTING] = {{0}}; /* the latest at each depth */
    line_range plain_run = {0};
    int rows = 0; /* that the excerpt has before `now` */
    statement now = from_top.before;
    while (next_statement(&now)) {
        assert(now.depth >= 0);
        line_range *block_head = &block_heads[min_int(now.depth, MAX_NESTING - 1)];
        if (line <= now.lines.last) {
            if (is_hidden(&now, is_step)) {
                found.lit = plain_run.first > 0 ? plain_run : *block_head;
                found.focus_row = rows - 1;
            } else {
                found.lit = now.lines;
                found.focus_row = rows + line - now.lines.first;
            }
            return found;
        }
        if (!is_hidden(&now, is_step)) {
            rows += now.lines.last - now.lines.first + 1;
        }
        if (now.ending == '{') {
            *block_head = now.lines;
        }
        update_plain_run(&plain_run, &now);
        if (is_between_functions(&now)) {
            found.before = now;
            rows = 0;
        }
    }
    return from_top;
}

/* Gathers a line's characters, and adds it as a row when it ends. */
typedef struct printer {
    ui *gui;
    rect room;
    line_range lit;
    int rows_to_skip, number_width;
    int number; /* of the line */
    int length; /* of `text` and `paints` */
    char text[MAX_LINE_BYTES];
    colour paints[MAX_LINE_BYTES];
} printer;

/* How many bytes the first characters of a text take. */
static int bytes_of_characters(const char *text, int characters) {
    const char *end = text;
    for (int i = 0; i < characters && *end; i++) {
        decode_character(&end);
    }
    return (int)(end - text);
}

/* Adds text of one colour, and returns its width. ui_label would round `x` to a whole unit, and the
 * columns would not line up. */
static double add_piece(ui *gui, rect row, double x, colour paint, const char *text) {
    const font type = gui->theme->fonts[TEXT_CODE];
    const double width = text_width(gui->glyphs, type, text, SIZE_MAX);
    const shape piece = {.kind = SHAPE_TEXT,
                         .paint = paint,
                         .area = {(int)x, row.y, (int)width, row.h},
                         .points = {{x, centre_of(row).y}},
                         .text = text,
                         .type = type};
    add_shape(&gui->list, piece);
    return width;
}

static void add_code(const printer *self, rect row) {
    ui *gui = self->gui;
    const double column_width = text_width(gui->glyphs, gui->theme->fonts[TEXT_CODE], " ", 1);
    int columns = (int)(row.w / column_width);
    const short_string line = format("%.*s", self->length, self->text);
    const bool is_cut = text_length(line.text) > columns || self->length == MAX_LINE_BYTES;
    if (is_cut) {
        columns--; /* for the ellipsis */
    }
    const int end = bytes_of_characters(line.text, columns);
    double x = row.x;
    int from = 0;
    while (from < end) {
        const colour paint = self->paints[from];
        int to = from + 1;
        while (to < end && self->paints[to] == paint) {
            to++;
        }
        const short_string piece = format("%.*s", to - from, line.text + from);
        x += add_piece(gui, row, x, paint, piece.text);
        from = to;
    }
    if (is_cut) {
        row.x = (int)x;
        ui_label(gui, row, ALIGN_LEFT, TEXT_CODE, gui->theme->dim, "…");
    }
}

static bool has_room_for_row(const printer *self) {
    return self->room.h >= self->gui->theme->line_heights[TEXT_CODE];
}

static void add_row(printer *self) {
    ui *gui = self->gui;
    const theme *look = gui->theme;
    rect row = cut_top(&self->room, look->line_heights[TEXT_CODE]);
    if (self->number >= self->lit.first && self->number <= self->lit.last) {
        ui_rect(gui, row, 0, mix(look->panel, look->accent, look->tints.lit_source));
        ui_rect(gui, (rect){row.x, row.y, BAR_WIDTH, row.h}, 0, look->accent);
    }
    const rect number_area = cut_left(&row, self->number_width);
    ui_label(gui, number_area, ALIGN_RIGHT, TEXT_CODE, look->dim, format("%d", self->number).text);
    cut_left(&row, GAP_AFTER_NUMBER);
    cut_right(&row, look->gap);
    add_code(self, row);
}

static void end_line(printer *self) {
    if (self->rows_to_skip > 0) {
        self->rows_to_skip--;
    } else if (has_room_for_row(self)) {
        add_row(self);
    }
    self->number++;
    self->length = 0;
}

/* The end of a very long line is dropped. */
static void append_byte(printer *self, char byte, colour paint) {
    if (self->length < MAX_LINE_BYTES) {
        self->text[self->length] = byte;
        self->paints[self->length] = paint;
        self->length++;
    }
}

/* Control characters other than tabs take no room. */
static void print_byte(printer *self, char byte, colour paint) {
    if (byte == '\n') {
        end_line(self);
    } else if (byte == '\t') {
        const int spaces = TAB_WIDTH - self->length % TAB_WIDTH;
        for (int i = 0; i < spaces; i++) {
            append_byte(self, ' ', paint);
        }
    } else if ((unsigned char)byte >= ' ') {
        append_byte(self, byte, paint);
    }
}

static colour token_colour(const theme *look, const char *token) {
    if (is_comment(token)) {
        return look->dim;
    }
    if (is_keyword(token)) {
        return look->keyword;
    }
    if (is_call(token)) {
        return look->call;
    }
    return look->text;
}

static void print_statement(printer *self, const statement *one) {
    assert(one->begin < one->end);
    self->number = one->lines.first;
    const char *token = one->begin;
    while (token < one->end) {
        const colour paint = token_colour(self->gui->theme, token);
        const char *end = token_end(token);
        for (const char *at = token; at < end; at++) {
            print_byte(self, *at, paint);
        }
        token = end;
    }
    /* A file's last line may have no newline. */
    if (one->end[-1] != '\n') {
        end_line(self);
    }
}

/* Scrolls by half a page at a time, so that the listing does not move at every step. */
static int rows_to_scroll(int focus_row, int rows_in_view) {
    const int half_page = max_int(rows_in_view / 2, 1);
    int skipped = 0;
    while (focus_row >= skipped + rows_in_view) {
        skipped += half_page;
    }
    return skipped;
}

static void add_listing(ui *gui, rect area, const char *source, int line, bool is_step) {
    const excerpt shown = find_excerpt(source, line, is_step);
    const int rows = area.h / gui->theme->line_heights[TEXT_CODE];
    const int last_number = max_int(shown.lit.last + rows, MIN_LAST_NUMBER);
    printer out = {.gui = gui,
                   .room = area,
                   .lit = shown.lit,
                   .rows_to_skip = rows_to_scroll(shown.focus_row, rows),
                   .number_width = ui_text_width(gui, TEXT_CODE, format(" %d", last_number).text)};
    const bool shows_one_function = is_step && line > 0;
    statement now = shown.before;
    while (next_statement(&now)) {
        const bool is_past_function = now.lines.first > line && is_between_functions(&now);
        if (shows_one_function && is_past_function) {
            return;
        }
        if (!has_room_for_row(&out)) {
            return;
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
