/* Turning a file's rows into boxes, and refusing every row that might be misread. */
#include "box_file.h"
#include "claims.h"
#include "comments.h"
#include "foreign.h"
#include "pairing.h"
#include "preamble.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More rows than a spreadsheet has, all of which it may export empty. */
enum { MOST_SKIPPED_IN_A_ROW = 2000000, MOST_NAME_BYTES = 1 << 29 };

typedef struct reader {
    lines source;
    record row;
    table_shape shape;
    size_t line;        /* where the row in hand begins */
    const field *cells; /* its cells, after any row name */
    size_t first_row_number;
    bool has_row_names; /* each row has a first cell that the header lacks, as R writes */
    bool names_must_be_utf8;
    world *made;
    size_t capacity, name_bytes, name_capacity;

    pairing partners;
    doubts unsure;
    message *error;
} reader;

static bool refuse_cell(const reader *self, size_t column, const char *fault) {
    const columns *meaning = &self->shape.meaning;
    return fail(self->error, "%s is \"%s\", %s", meaning->title[column],
                echo(self->cells[meaning->at[column]].text).text, fault);
}

static bool read_number(reader *self, size_t column, double *value) {
    const field *cell = &self->cells[self->shape.meaning.at[column]];
    decimal number;
    if (!read_decimal(cell->text, &number)) {
        return refuse_cell(self, column, cell->text[0] ? "which is not a number" : "an empty cell");
    }
    if (!isfinite((float)number.value)) {
        return refuse_cell(self, column, "which is beyond the range of a float");
    }
    note_number(&self->unsure, self->line, &number, cell->text);
    *value = number.value;
    return true;
}

/* Each edge is computed in double and rounded once, so x=0.1, w=0.2 touches x=0.3. */
static bool make_box(reader *self, const double *numbers, bp_box *box) {
    box_form form = self->shape.meaning.form;
    float edges[4];
    bool distorted = false;
    for (size_t axis = 0; axis < 2; axis++) {
        double start = numbers[COLUMN_X + axis];
        double extent = numbers[COLUMN_X_EXTENT + axis];
        double min = form == CENTRE_AND_SIZE ? start - extent / 2 : start;
        double max =
            form == TWO_CORNERS ? extent : start + extent / (form == CENTRE_AND_SIZE ? 2 : 1);
        double size = form == TWO_CORNERS ? max - min : extent;
        if (size < 0) {
            const char *near = self->shape.meaning.title[COLUMN_X + axis];
            return refuse_cell(
                self, COLUMN_X_EXTENT + axis,
                form == TWO_CORNERS
                    ? say("which is less than %s; if the two are the other way round, name them "
                          "with --columns, such as minx,miny,maxx,maxy",
                          near)
                          .text
                    : "a negative size");
        }
        edges[axis] = (float)min;
        edges[axis + 2] = (float)max;
        if (!isfinite(edges[axis]) || !isfinite(edges[axis + 2])) {
            return refuse_cell(self, COLUMN_X_EXTENT + axis,
                               "which puts an edge beyond the range of a float");
        }
        double moved = fmax(fabs(edges[axis] - min), fabs((edges[axis + 2] - min) - size));
        distorted = distorted || (size > 0 && moved > size / 50);
    }
    if (distorted) {
        note_warning(&self->unsure, self->line, WARN_PRECISION);
    }
    *box = (bp_box){edges[0], edges[1], edges[2], edges[3]};
    return true;
}

static bool grow(void **array, size_t count, size_t size) {
    void *grown = realloc(*array, count * size);
    *array = grown ? grown : *array;
    return grown != NULL;
}

static bool make_room(reader *self) {
    world *made = self->made;
    if (made->count == WORLD_MOST_BOXES) {
        return fail(self->error, "more than the limit of 10,000,000 boxes");
    }
    if (made->count < self->capacity) {
        return true;
    }
    const columns *meaning = &self->shape.meaning;
    const reading *asked = self->partners.asked;
    size_t capacity = self->capacity = self->capacity * 2 + 1024;
    void *arrays[] = {made->boxes, made->motions, made->name_starts, made->filters,
                      self->partners.group_of};
    bool ok = grow(&arrays[0], capacity, sizeof(bp_box)) &&
              (meaning->numbers < NUMBER_COLUMNS || grow(&arrays[1], capacity, sizeof(motion))) &&
              (!meaning->named || grow(&arrays[2], capacity, sizeof(uint32_t))) &&
              (!asked->layers || grow(&arrays[3], capacity, sizeof(bp_filter))) &&
              (!asked->group || grow(&arrays[4], capacity, sizeof(uint32_t)));
    made->boxes = arrays[0];
    made->motions = arrays[1];
    made->name_starts = arrays[2];
    made->filters = arrays[3];
    self->partners.group_of = arrays[4];
    return ok || fail(self->error, "out of memory");
}

static bool keep_name(reader *self, const char *name) {
    if (self->names_must_be_utf8 && !is_utf8(name)) {
        return fail(self->error,
                    "the name \"%s\" is not UTF-8, and this system's iconv cannot convert "
                    "Windows-1252; save the file as UTF-8",
                    echo(name).text);
    }
    size_t size = strlen(name) + 1;
    if (self->name_bytes + size > MOST_NAME_BYTES) {
        return fail(self->error, "the names take more than the limit of 512 MiB");
    }
    if (self->name_bytes + size > self->name_capacity) {
        void *names = self->made->names;
        self->name_capacity = (self->name_bytes + size) * 3 / 2;
        if (!grow(&names, self->name_capacity, 1)) {
            return fail(self->error, "out of memory");
        }
        self->made->names = names;
    }
    self->made->name_starts[self->made->count] = (uint32_t)self->name_bytes;
    memcpy(self->made->names + self->name_bytes, name, size);
    self->name_bytes += size;
    return true;
}

/* R's write.table quotes a name for each row, and gives those no heading. Unquoted, as in a printed
 * pandas frame, they are believed only while they count up. */
static bool starts_with_row_name(reader *self) {
    const record *row = &self->row;
    const field *first = &row->cells[0];
    const field *last = &row->cells[row->count - 1];
    if (row->count != self->shape.meaning.width + 1 || (!last->text[0] && !last->quoted)) {
        return false;
    }
    if (first->quoted) {
        return self->shape.quoted_header &&
               !row->cells[self->shape.meaning.at[COLUMN_X] + 1].quoted;
    }
    if (self->made->count == 0) {
        self->first_row_number = first->text[0] == '1';
    }
    return strchr(" \t", row->separator) &&
           strcmp(first->text, say("%zu", self->first_row_number + self->made->count).text) == 0;
}

static bool check_width(reader *self) {
    const columns *meaning = &self->shape.meaning;
    const record *row = &self->row;
    if (self->made->count == 0) {
        self->has_row_names = starts_with_row_name(self);
        if (self->has_row_names && !row->cells[0].quoted) {
            note_warning(&self->unsure, self->line, WARN_ROW_NUMBERS);
        }
    } else if (self->has_row_names && !row->cells[0].quoted && !starts_with_row_name(self)) {
        return fail(self->error,
                    "the rows have more cells than the header's %zu; name them all, there or with "
                    "--columns",
                    meaning->width);
    }
    size_t extra = self->has_row_names;
    self->cells = row->cells + extra;
    bool too_long = row->filled > meaning->width + extra;
    if (!too_long && row->count >= meaning->count + extra) {
        return true;
    }
    return fail(self->error, "%s where %zu were expected, starting with \"%s\"%s",
                counted(row->count, "cell", "cells").text,
                (too_long ? meaning->width : meaning->count) + extra, echo(row->cells[0].text).text,
                too_long && row->separator == ',' ? "; a cell with a comma in it needs quotes"
                                                  : "");
}

static bool read_row(reader *self) {
    const columns *meaning = &self->shape.meaning;
    const char *first_cell = self->row.cells[0].text;
    double numbers[NUMBER_COLUMNS] = {0};
    bool ok = check_width(self);
    for (size_t column = 0; ok && column < meaning->numbers; column++) {
        ok = read_number(self, column, &numbers[column]);
    }
    if (!ok) {
        if (is_totals_label(first_cell)) {
            message cause = *self->error;
            set_message(self->error, "%.600s; if \"%s\" is a totals row, delete it", cause.text,
                        echo(first_cell).text);
        }
        return false;
    }
    const char *name = meaning->named ? self->cells[meaning->name_at].text : "";
    bp_box box;
    if (!note_row(&self->unsure, self->line, numbers, meaning->numbers, name, first_cell,
                  self->error) ||
        !make_box(self, numbers, &box) || !make_room(self) ||
        (meaning->named && !keep_name(self, name)) ||
        !read_pairing(&self->partners, self->cells, self->line, self->made, self->error)) {
        return false;
    }
    world *made = self->made;
    if (made->motions) {
        made->motions[made->count] = (motion){(float)numbers[COLUMN_VX], (float)numbers[COLUMN_VY],
                                              box.max_x - box.min_x, box.max_y - box.min_y};
    }
    made->boxes[made->count++] = box;
    return true;
}

/* Whether a quoted cell that spans lines hides a row's worth of separators. */
static bool hides_a_row(const record *row) {
    size_t hidden = 0;
    for (size_t cell = 0; cell < row->count; cell++) {
        const char *text = row->cells[cell].text;
        for (const char *at = strchr(text, '\n') ? text : ""; *at; at++) {
            hidden += *at == row->separator;
        }
    }
    return hidden > 0 && hidden + 1 >= row->count;
}

static bool split_row(reader *self, const char *line) {
    bool ok = record_split(&self->row, line, self->shape.separator, self->error);
    while (ok && self->row.open) {
        char *more;
        ok = lines_next(&self->source, &more, self->error) &&
             (more ? record_continue(&self->row, more, self->error)
                   : fail(self->error, "a quote is never closed"));
    }
    if (ok && self->source.number > self->line && hides_a_row(&self->row)) {
        note_warning(&self->unsure, self->line, WARN_QUOTED_ROW);
    }
    return ok;
}

static bool is_row(reader *self, const char *line) {
    line_kind kind = classify_line(line, &self->shape.meaning, self->shape.separator, &self->row);
    if (kind == MARKED_ROW || kind == COMMENTED_ROW) {
        note_warning(&self->unsure, self->line,
                     kind == MARKED_ROW ? WARN_MARKED_ROW : WARN_COMMENTED_ROW);
    }
    return kind == MARKED_ROW || (kind == UNMARKED && !is_blank_line(line));
}

static bool read_rows(reader *self) {
    size_t skipped = 0;
    self->names_must_be_utf8 = self->shape.meaning.named && !can_convert_windows_1252();
    for (char *line = self->shape.first_row; line;) {
        if (is_row(self, line)) {
            skipped = 0;
            if (!split_row(self, line) || !read_row(self)) {
                return false;
            }
        } else if (++skipped > MOST_SKIPPED_IN_A_ROW) {
            return fail(self->error, "more than the limit of 2,000,000 lines in a row with no box");
        }
        self->line = self->source.number + 1;
        if (!lines_next(&self->source, &line, self->error)) {
            return false;
        }
    }
    return check_marks(&self->unsure, self->shape.separator, &self->line, self->error);
}

static void measure_bounds(world *made) {
    for (size_t i = 0; i < made->count; i++) {
        bp_box box = made->boxes[i];
        bp_box *all = &made->bounds;
        all->min_x = i == 0 || box.min_x < all->min_x ? box.min_x : all->min_x;
        all->min_y = i == 0 || box.min_y < all->min_y ? box.min_y : all->min_y;
        all->max_x = i == 0 || box.max_x > all->max_x ? box.max_x : all->max_x;
        all->max_y = i == 0 || box.max_y > all->max_y ? box.max_y : all->max_y;
    }
}

bool read_boxes(FILE *stream, const char *label, const reading *asked, world *loaded,
                message *note) {
    *loaded = (world){0};
    message cause;
    reader self = {.made = loaded, .error = &cause};
    self.partners =
        (pairing){.asked = asked, .meaning = &self.shape.meaning, .unsure = &self.unsure};
    bool ok = (lines_open(&self.source, stream) && record_open(&self.row)) ||
              fail(&cause, "out of memory");
    ok = ok && read_preamble(&self.source, &self.row, asked, &self.shape, &self.unsure, &cause);
    self.line = self.shape.blamed_line;
    if (ok && !check_pairing_columns(&self.partners, &cause)) {
        self.line = asked->given ? self.line : self.shape.header_line;
        ok = false;
    }
    ok = ok && read_rows(&self) && finish_pairing(&self.partners, loaded, &cause);
    if (ok) {
        list_warnings(&self.unsure, label, note);
        warn_of_pairing(&self.partners, label, note);
    }
    pairing_free(&self.partners);
    lines_close(&self.source);
    record_close(&self.row);
    free(self.shape.joined);
    if (!ok) {
        world_free(loaded);
        const char *format =
            self.shape.has_header ? NULL : foreign_format(self.source.opening.text);
        if (format) {
            return fail(note,
                        "%s: this is %s, not a table; export the boxes as CSV, with a header such "
                        "as x,y,w,h and a row for each box",
                        echo(label).text, format);
        }
        return fail(note, "%s:%zu: %.740s", echo(label).text, self.line, cause.text);
    }
    measure_bounds(loaded);
    loaded->bounds = self.shape.has_world ? self.shape.world : loaded->bounds;
    loaded->name_bytes = self.name_bytes;
    loaded->has_other_columns = self.has_row_names || self.shape.has_world || asked->group ||
                                self.shape.meaning.width > self.shape.meaning.numbers;
    return true;
}

bool load_boxes(const char *path, const reading *asked, world *loaded, message *note) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *stream = is_stdin ? stdin : fopen(path, "rb");
    if (!stream) {
        *loaded = (world){0};
        return fail(note, "%s: cannot open: %s", echo(path).text, strerror(errno));
    }
    bool ok = read_boxes(stream, is_stdin ? "standard input" : path, asked, loaded, note);
    if (!is_stdin) {
        (void)fclose(stream);
    }
    file_use use = !ok ? READS_OTHER : loaded->has_other_columns ? READS_COLUMNS : READS_BOXES;
    if (!claim_input(path, use, note)) {
        world_free(loaded);
        return false;
    }
    return ok;
}
