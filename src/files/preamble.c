#include "preamble.h"

#include "comments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_PREAMBLE_LINES = 10000, MOST_JOINS = 20 };

/* Least likely to appear by accident first. */
static const char all_separators[] = "\t;,| ";

typedef struct preamble {
    record *row;
    const columns *given;
    const char *group;
    table_shape *shape;
    doubts *unsure;
    char separators[sizeof all_separators]; /* those still possible */
    bool header_is_plain;                   /* not in a comment, and so not to be replaced by one */
    size_t near_miss_line, near_miss_known; /* the line that came closest to being a header */
    message near_miss;
} preamble;

bool is_blank_line(const char *line) {
    return line[strspn(line, " \t,;|\"")] == '\0';
}

/* A number, or what stands where one is missing: a row of these is a bad row, never a title. */
static bool is_numeric(const char *text) {
    static const char *const missing[] = {"nan", "-nan", "inf",  "-inf", "na",
                                          "n/a", "#n/a", "null", "none"};
    decimal number;
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (strcasecmp(text, missing[i]) == 0) {
            return true;
        }
    }
    return read_decimal(text, &number);
}

static bool holds_numbers(const record *row) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = 0; i < row->filled; i++) {
        bool numeric = is_numeric(row->cells[i].text);
        numbers += numeric;
        words += !numeric && row->cells[i].text[0];
    }
    /* A sentence of a title may well hold a few numbers between its spaces. */
    bool enough = numbers >= 4 && (row->separator != ' ' || numbers > words);
    return enough || (numbers >= 2 && words == 0);
}

static bool take_header(preamble *self, const char *line, size_t number, bool in_comment) {
    for (const char *separator = self->separators; *separator; separator++) {
        columns meaning;
        message why;
        if (!record_try_split(self->row, line, *separator)) {
            continue;
        }
        if (columns_from_header(self->row, self->group, &meaning, &why)) {
            /* Of two comments, the one with more strange words is prose that mentions some columns.
             */
            const columns *earlier = &self->shape->meaning;
            if (in_comment && self->shape->has_header &&
                meaning.count - meaning.known > earlier->count - earlier->known) {
                return false;
            }
            self->header_is_plain = !in_comment;
            self->shape->quoted_header = self->row->cells[0].quoted;
            self->shape->meaning = meaning;
            self->shape->separator = *separator;
            self->shape->header_line = number;
            self->shape->has_header = true;
            return true;
        }
        if (meaning.known >= 2 && meaning.known >= self->near_miss_known) {
            self->near_miss = why;
            self->near_miss_line = number;
            self->near_miss_known = meaning.known;
        }
    }
    return false;
}

/* The separator under which the line is most like a row of boxes, or 0 if it is like none. */
static char row_separator(const preamble *self, const char *line) {
    char best = 0;
    size_t best_score = 0;
    for (const char *separator = self->separators; *separator; separator++) {
        if (!record_try_split(self->row, line, *separator)) {
            continue;
        }
        size_t score = holds_numbers(self->row);
        for (size_t i = 0;
             self->given && self->row->count >= self->given->count && i < self->given->numbers;
             i++) {
            bool telling = *separator != ' ' || score > 0 || self->row->count == self->given->count;
            const char *text = self->row->cells[self->given->at[i]].text;
            score += telling && (is_numeric(text) || starts_like_number(text) || text[0] == '#');
        }
        if (score > best_score) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

/* Whether the cells from `first` on are 0, 1, 2 ..., as pandas names columns that have no names. */
static bool counts_from_zero(const record *row, size_t first) {
    for (size_t i = first; i < row->count; i++) {
        if (strcmp(row->cells[i].text, say("%zu", i - first).text) != 0) {
            return false;
        }
    }
    return row->count >= first + 4;
}

/* A list for --columns, or "" unless exactly four cells hold numbers. R quotes its row names. */
static phrase suggest_columns(const record *row, const char *const names[4]) {
    phrase list = {""};
    size_t named = 0;
    for (size_t i = 0; i < row->filled; i++) {
        bool row_name = i == 0 && row->cells[0].quoted && !row->cells[row->filled - 1].quoted;
        bool is_number = !row_name && is_numeric(row->cells[i].text);
        list =
            say("%s%s%s", list.text, i > 0 ? "," : "", is_number && named < 4 ? names[named] : "_");
        named += is_number;
    }
    return named == 4 && row->filled <= 40 ? list : (phrase){""};
}

static bool refuse_unnamed(preamble *self, bool has_row, message *error) {
    if (self->near_miss_line) {
        self->shape->blamed_line = self->near_miss_line;
        return fail(error,
                    "%.800s; rename them, or name each in order with --columns, _ to skip one",
                    self->near_miss.text);
    }
    if (!has_row) {
        self->shape->blamed_line = 1;
        return fail(error,
                    "no boxes here: expected a header such as x,y,w,h and a row for each box");
    }
    phrase sizes = suggest_columns(self->row, (const char *[]){"x", "y", "w", "h"});
    if (!sizes.text[0]) {
        return fail(
            error,
            "no header names these %zu cells; add one, or name each in order with --columns, "
            "using x,y,w,h or minx,miny,maxx,maxy or cx,cy,w,h for the box and _ for the rest%s",
            self->row->filled, self->row->filled == 5 ? ". YOLO's labels are _,cx,cy,w,h" : "");
    }
    return fail(
        error,
        "no header names these numbers, and they could be a corner and a size, two corners, or a "
        "centre and a size; add one, or use --columns %s or --columns %s or --columns %s",
        sizes.text,
        suggest_columns(self->row, (const char *[]){"minx", "miny", "maxx", "maxy"}).text,
        suggest_columns(self->row, (const char *[]){"cx", "cy", "w", "h"}).text);
}

/* Takes Excel's "sep=;". */
static bool take_separator_line(preamble *self, const char *line) {
    line += *line == '"';
    if (strncasecmp(line, "sep=", 4) != 0 || !line[4] || !is_blank_line(line + 5)) {
        return false;
    }
    self->separators[0] = line[4];
    self->separators[1] = '\0';
    return true;
}

/* A spreadsheet pads the line with separators. Anything else that begins so is only prose. */
static bool take_world(preamble *self, const char *comment) {
    static const char word[] = " world ";
    if (strncmp(comment, word, strlen(word)) != 0) {
        return false;
    }
    float edges[4];
    const char *at = comment + strlen(word);
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        char *end;
        edges[i] = (float)strtod(at, &end);
        if (end == at || !isfinite(edges[i]) || (i >= 2 && edges[i] < edges[i - 2])) {
            return false;
        }
        at = end;
    }
    if (!is_blank_line(at)) {
        return false;
    }
    self->shape->has_world = true;
    self->shape->world = (bp_box){edges[0], edges[1], edges[2], edges[3]};
    return true;
}

/* Warns if it is a comment that holds a row. */
static bool is_row_despite_mark(preamble *self, const char *line, size_t number) {
    table_shape *shape = self->shape;
    if (!self->given && !shape->has_header) {
        return false;
    }
    columns meaning = self->given ? *self->given : shape->meaning;
    meaning.width = self->given ? MOST_COLUMNS : meaning.width;
    bool holds_row = false;
    for (const char *separator = self->separators; *separator; separator++) {
        bool expected = self->given || *separator == shape->separator;
        line_kind kind = expected || !self->header_is_plain
                             ? classify_line(line, &meaning, *separator, self->row)
                             : COMMENT;
        if (expected && kind == MARKED_ROW) {
            shape->separator = *separator;
            return true;
        }
        holds_row |= kind != COMMENT;
    }
    if (holds_row) {
        note_warning(self->unsure, number, WARN_COMMENTED_ROW);
    }
    return false;
}

/* numpy writes its header as a comment, and not always with the rows' separator. */
static void take_comment(preamble *self, const char *line, const char *comment, size_t number) {
    const char *colon = strrchr(comment, ':');
    bool mark_is_a_title = comment[0] && strchr(",;\t|", comment[0]);
    if (!self->header_is_plain && !(colon && take_header(self, colon + 1, number, true))) {
        take_header(self, mark_is_a_title ? line : comment, number, true);
    }
}

/* Whether this is the first row of boxes. Sets the separator if no header gives it. */
static bool begins_rows(preamble *self, const char *line, size_t number) {
    if (is_blank_line(line) || take_separator_line(self, line)) {
        return false;
    }
    const char *comment = comment_in(line);
    if (comment && take_world(self, comment)) {
        return false;
    }
    if (comment && is_row_despite_mark(self, line, number)) {
        return true;
    }
    if (comment) {
        take_comment(self, line, comment, number);
        return false;
    }
    /* Of several headers the last counts. */
    if (take_header(self, line, number, false)) {
        return false;
    }
    if (self->header_is_plain && !self->given) {
        return true;
    }
    char separator = row_separator(self, line);
    if (!separator || !record_try_split(self->row, line, separator)) {
        return self->shape->has_header;
    }
    if (!self->row->cells[0].text[0] && counts_from_zero(self->row, 1) && self->given) {
        return false;
    }
    if (!self->shape->has_header && counts_from_zero(self->row, 0)) {
        note_warning(self->unsure, number, WARN_NUMBERED_COLUMNS);
    }
    self->shape->separator = separator;
    return true;
}

static bool ends_inside_quotes(const preamble *self, const char *line) {
    for (const char *separator = self->separators; *separator && !comment_in(line); separator++) {
        if (*separator != ' ' && record_try_split(self->row, line, *separator) && self->row->open) {
            return true;
        }
    }
    return false;
}

/* Sets `first_row` to the next line, with those that a quoted cell runs on over. */
static bool next_row(const preamble *self, lines *source, message *error) {
    table_shape *shape = self->shape;
    bool ok = lines_next(source, &shape->first_row, error);
    shape->blamed_line = source->number;
    for (int joins = 0;
         ok && joins < MOST_JOINS && shape->first_row && ends_inside_quotes(self, shape->first_row);
         joins++) {
        shape->joined = shape->joined ? shape->joined : malloc(LONGEST_LINE + 1);
        if (!shape->joined) {
            return fail(error, "out of memory");
        }
        size_t length = strlen(shape->first_row);
        shape->first_row = memmove(shape->joined, shape->first_row, length + 1);
        char *more;
        if (!lines_next(source, &more, error)) {
            return false;
        }
        if (!more || length + 1 + strlen(more) > LONGEST_LINE) {
            return fail(error, "a quote is never closed");
        }
        shape->joined[length] = '\n';
        memcpy(shape->joined + length + 1, more, strlen(more) + 1);
    }
    return ok;
}

static void apply_given(table_shape *shape, const columns *given, record *row, doubts *unsure) {
    shape->meaning = *given;
    record_try_split(row, shape->first_row, shape->separator);
    shape->meaning.width = row->count > given->count ? row->count : given->count;
    if (given->count == given->numbers && row->filled > given->count &&
        is_numeric(row->cells[given->count].text)) {
        note_warning(unsure, shape->blamed_line, WARN_UNNAMED_COLUMNS);
    }
}

bool read_preamble(lines *source, record *row, const reading *asked, table_shape *shape,
                   doubts *unsure, message *error) {
    *shape = (table_shape){.separator = ','};
    const columns *given = asked->given;
    preamble self = {
        .row = row, .given = given, .group = asked->group, .shape = shape, .unsure = unsure};
    memcpy(self.separators, all_separators, sizeof all_separators);
    do {
        if (!next_row(&self, source, error)) {
            return false;
        }
        if (source->number > MOST_PREAMBLE_LINES || source->bytes_read > (16U << 20)) {
            return fail(error, "no row of boxes within the first 10,000 lines or 16 MiB");
        }
    } while (shape->first_row && !begins_rows(&self, shape->first_row, shape->blamed_line));

    if (given && shape->first_row) {
        apply_given(shape, given, row, unsure);
        return true;
    }
    return shape->has_header || refuse_unnamed(&self, shape->first_row != NULL, error);
}
