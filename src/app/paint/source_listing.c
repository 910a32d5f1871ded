#include "source_listing.h"

#include "source_parser.h"

#include <assert.h>
#include <string.h>

enum {
    MAX_NESTING = 32,
    MAX_LINE_BYTES = 250,
    TAB_WIDTH = 4,         /* in columns */
    MIN_LAST_NUMBER = 100, /* the line numbers have room for three digits at least */
    BAR_WIDTH = 3,         /* of the mark beside a lit line */
    GAP_AFTER_NUMBER = 12,
    WRAP_INDENT = 4,   /* in columns, of the rows that continue a line */
    ROOMY_COLUMNS = 72 /* with fewer, a source that is indented by four is shown indented by two */
};

/* The part of a file to show. */
typedef struct excerpt {
    statement before; /* the statement just before the excerpt */
    line_range lit;
    int focus_line; /* the line that must be in view, even if not all of `lit` fits */
} excerpt;

typedef enum listing_kind { WHOLE_SOURCE, REPLAY_STEP } listing_kind;

static bool is_hidden(const statement *code, listing_kind kind) {
    return kind == REPLAY_STEP && (code->kind == STATEMENT_NARRATE || code->kind == STATEMENT_DRAW);
}

static bool is_between_functions(const statement *code) {
    return code->kind == STATEMENT_BLANK && code->depth == 0;
}

/* Updates `run`, which holds the lines of the latest unbroken run of plain statements. Its `first`
 * is 0 while there is no run. A call that draws does not break a run, but a statement that may have
 * been skipped does. So every line of a run has been executed when control reaches the end of the
 * run. */
static void update_plain_run(line_range *run, const statement *next) {
    if (next->kind == STATEMENT_PLAIN && !next->branches) {
        if (run->first == 0 || next->has_label) {
            run->first = next->lines.first;
        }
        run->last = next->lines.last;
    } else if (next->kind != STATEMENT_DRAW) {
        run->first = 0;
    }
}

/* The excerpt starts at the function around the line, so that it does not scroll while a replay
 * steps through that function. */
static excerpt find_excerpt(const char *source, int line, listing_kind kind) {
    const excerpt from_top = {.before = {.end = source}};
    if (line <= 0) {
        return from_top;
    }
    excerpt found = from_top;
    line_range block_heads[MAX_NESTING] = {{0}}; /* the latest at each depth */
    line_range plain_run = {0};
    statement current = from_top.before;
    while (next_statement(&current)) {
        assert(current.depth >= 0);
        line_range *block_head = &block_heads[min_int(current.depth, MAX_NESTING - 1)];
        if (line <= current.lines.last) {
            if (is_hidden(&current, kind)) {
                found.lit = plain_run.first > 0 ? plain_run : *block_head;
                found.focus_line = found.lit.last;
            } else {
                found.lit = current.lines;
                found.focus_line = line;
            }
            return found;
        }
        if (current.ending == '{') {
            *block_head = current.lines;
        }
        update_plain_run(&plain_run, &current);
        if (is_between_functions(&current)) {
            found.before = current;
        }
    }
    return from_top;
}

/* Gathers a line's characters, and adds it as one row or more when it ends. */
typedef struct printer {
    ui *gui;
    rect room; /* if it is empty, the rows are only counted */
    excerpt shown;
    int rows_to_skip, number_width;
    int columns; /* in a row */
    bool halves_indent;

    int rows; /* so far, with those that were skipped */
    int first_lit_row, last_lit_row, focus_row;

    int number; /* of the line */
    int length; /* of `text` and `paints` */
    char text[MAX_LINE_BYTES + sizeof "…"];
    colour paints[MAX_LINE_BYTES + sizeof "…"];
} printer;

/* The part of a line that one row shows. */
typedef struct line_part {
    int from, to; /* in bytes */
    int column;   /* where it starts in the row */
    bool is_first;
} line_part;

/* How many bytes the first characters of a text take. */
static int bytes_of_characters(const char *text, int characters) {
    const char *end = text;
    for (int i = 0; i < characters && *end; i++) {
        decode_character(&end);
    }
    return (int)(end - text);
}

/* Adds text of one colour, and returns its width. It does not use ui_label, which would round `x`
 * to a whole unit and so put the columns out of line. */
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

static double column_width(const ui *gui) {
    return text_width(gui->glyphs, gui->theme->fonts[TEXT_CODE], " ", 1);
}

static void add_code(const printer *self, rect row, line_part part) {
    double x = row.x + part.column * column_width(self->gui);
    int from = part.from;
    while (from < part.to) {
        const colour paint = self->paints[from];
        int to = from + 1;
        while (to < part.to && self->paints[to] == paint) {
            to++;
        }
        const short_string piece = format("%.*s", to - from, self->text + from);
        x += add_piece(self->gui, row, x, paint, piece.text);
        from = to;
    }
}

static bool has_room_for_row(const printer *self) {
    return self->room.h >= self->gui->theme->line_heights[TEXT_CODE];
}

static bool is_line_lit(const printer *self) {
    return self->number >= self->shown.lit.first && self->number <= self->shown.lit.last;
}

/* A screen reader gets the whole line with its first row. */
static short_string line_to_read(const printer *self) {
    const char *kind = is_line_lit(self) ? "Marked line" : "Line";
    const char *unindented = self->text + strspn(self->text, " ");
    return format("%s %d: %.220s", kind, self->number, unindented);
}

static void add_row(printer *self, line_part part) {
    ui *gui = self->gui;
    const theme *look = gui->theme;
    rect row = cut_top(&self->room, look->line_heights[TEXT_CODE]);
    if (is_line_lit(self)) {
        ui_rect(gui, row, /*radius=*/0, mix(look->panel, look->accent, look->tints.lit_source));
        ui_rect(gui, (rect){row.x, row.y, BAR_WIDTH, row.h}, /*radius=*/0, look->accent);
    }
    const rect number_area = cut_left(&row, self->number_width);
    ui_begin_passage(gui);
    if (part.is_first) {
        const short_string number = format("%d", self->number);
        ui_label(gui, number_area, ALIGN_RIGHT, TEXT_CODE, look->dim, number.text);
    }
    cut_left(&row, GAP_AFTER_NUMBER);
    add_code(self, row, part);
    ui_end_passage(gui, PASSAGE_PARAGRAPH, part.is_first ? line_to_read(self).text : "");
}

/* A row ends after the last word that fits. A word that is too long for a row is split. */
static int end_of_part(const printer *self, line_part part) {
    const int columns = max_int(self->columns - part.column, 1);
    const int limit = part.from + bytes_of_characters(self->text + part.from, columns);
    for (int end = limit; end > part.from; end--) {
        if (self->text[end] == ' ' || self->text[end] == '\0') {
            return end;
        }
    }
    return limit;
}

static int skip_spaces(const printer *self, int from) {
    return from + (int)strspn(self->text + from, " ");
}

static void add_rows_of_line(printer *self) {
    line_part part = {.from = skip_spaces(self, 0), .is_first = true};
    const int full_indent = self->halves_indent ? (part.from + 1) / 2 : part.from;
    const int indent = min_int(full_indent, self->columns / 2);
    part.column = indent;
    do {
        part.to = end_of_part(self, part);
        if (self->rows >= self->rows_to_skip && has_room_for_row(self)) {
            add_row(self, part);
        }
        self->rows++;
        part = (line_part){.from = skip_spaces(self, part.to), .column = indent + WRAP_INDENT};
    } while (part.from < self->length);
}

static void append_ellipsis(printer *self) {
    for (const char *byte = "…"; *byte; byte++) {
        self->text[self->length] = *byte;
        self->paints[self->length] = self->gui->theme->dim;
        self->length++;
    }
}

static void end_line(printer *self) {
    if (self->length == MAX_LINE_BYTES) {
        append_ellipsis(self);
    }
    self->text[self->length] = '\0';
    if (self->number == self->shown.lit.first) {
        self->first_lit_row = self->rows;
    }
    if (self->number == self->shown.focus_line) {
        self->focus_row = self->rows;
    }
    add_rows_of_line(self);
    if (is_line_lit(self)) {
        self->last_lit_row = self->rows - 1;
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

/* Finding a token's colour is slow, so it is skipped for lines that will not be seen. A line has at
 * most a row for each byte. */
static bool may_be_in_view(const printer *self) {
    return has_room_for_row(self) && self->rows + MAX_LINE_BYTES >= self->rows_to_skip;
}

static void print_statement(printer *self, const statement *code) {
    assert(code->begin < code->end);
    self->number = code->lines.first;
    const char *token = code->begin;
    while (token < code->end) {
        const char *end = token_end(token);
        colour paint = self->gui->theme->dim; /* right for a comment that runs on into view */
        if (may_be_in_view(self)) {
            paint = token_colour(self->gui->theme, token);
        }
        for (const char *byte = token; byte < end; byte++) {
            print_byte(self, *byte, paint);
        }
        token = end;
    }
    /* A file's last line may have no newline. */
    if (code->end[-1] != '\n') {
        end_line(self);
    }
}

/* The row on which a lit statement begins: the earliest that is at `least_row` or later, or else
 * that of the last lit statement. `blank` is a printer that has printed nothing. */
static int start_of_lit_statement(const printer *blank, listing_kind kind, int least_row) {
    printer counter = *blank;
    counter.room = (rect){0}; /* with no room, a printer only counts rows */
    int start = 0;
    statement current = counter.shown.before;
    while (next_statement(&current) && current.lines.first <= counter.shown.lit.last) {
        if (is_hidden(&current, kind)) {
            continue;
        }
        start = counter.rows;
        if (current.lines.first >= counter.shown.lit.first && start >= least_row) {
            break;
        }
        print_statement(&counter, &current);
    }
    return start;
}

/* Scrolls by half a page at a time, so that the listing does not move at every step, and then back
 * as far as the first lit row. If the lit statements do not all fit, the last ones are shown whole.
 */
static int rows_to_scroll(const printer *blank, listing_kind kind, int rows_in_view) {
    printer counter = *blank;
    counter.room = (rect){0}; /* with no room, a printer only counts rows */
    statement current = counter.shown.before;
    while (next_statement(&current) && current.lines.first <= counter.shown.lit.last) {
        if (!is_hidden(&current, kind)) {
            print_statement(&counter, &current);
        }
    }
    const int half_page = max_int(rows_in_view / 2, 1);
    int skipped = 0;
    while (counter.last_lit_row >= skipped + rows_in_view) {
        skipped += half_page;
    }
    skipped = min_int(skipped, counter.first_lit_row);
    if (counter.last_lit_row >= skipped + rows_in_view) {
        skipped = start_of_lit_statement(blank, kind, counter.last_lit_row - rows_in_view + 1);
    }
    if (counter.focus_row >= skipped + rows_in_view) {
        return counter.focus_row - rows_in_view / 2;
    }
    return skipped;
}

static bool is_indented_by_four(const char *source) {
    const char *first_block = strstr(source, "{\n ");
    return first_block && strspn(first_block + strlen("{\n"), " ") == 4;
}

static void add_listing(ui *gui, rect area, const char *source, int line, listing_kind kind) {
    const excerpt shown = find_excerpt(source, line, kind);
    const int rows = area.h / gui->theme->line_heights[TEXT_CODE];
    const int last_number = max_int(shown.lit.last + rows, MIN_LAST_NUMBER);
    const int number_width = ui_text_width(gui, TEXT_CODE, format(" %d", last_number).text);
    const int code_width = area.w - number_width - GAP_AFTER_NUMBER - gui->theme->gap;
    const int columns = (int)(code_width / column_width(gui));
    printer out = {.gui = gui,
                   .room = area,
                   .shown = shown,
                   .number_width = number_width,
                   .columns = columns,
                   .halves_indent = columns < ROOMY_COLUMNS && is_indented_by_four(source)};
    out.rows_to_skip = rows_to_scroll(&out, kind, rows);
    const bool shows_one_function = kind == REPLAY_STEP && line > 0;
    statement current = shown.before;
    while (next_statement(&current)) {
        const bool is_past_function = current.lines.first > line && is_between_functions(&current);
        if (shows_one_function && is_past_function) {
            return;
        }
        if (!has_room_for_row(&out)) {
            return;
        }
        if (!is_hidden(&current, kind)) {
            print_statement(&out, &current);
        }
    }
}

void add_source_listing(ui *gui, rect area, const char *source, int line) {
    add_listing(gui, area, source, line, WHOLE_SOURCE);
}

void add_step_listing(ui *gui, rect area, const char *source, int line) {
    add_listing(gui, area, source, line, REPLAY_STEP);
}
