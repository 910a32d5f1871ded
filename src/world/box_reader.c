/* Turning a file's rows into boxes, and refusing every row that might be misread. */
#include "box_file.h"
#include "decimal.h"
#include "preamble.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* More rows than a spreadsheet has, all of which it may export empty. */
enum { MOST_SKIPPED_IN_A_ROW = 2000000, MOST_NAME_BYTES = 1 << 29 };

/* A cell that may matter once the whole file has been seen. */
typedef struct sighting {
    size_t line; /* 0 if there is none */
    phrase text;
} sighting;

typedef struct reader {
    lines source;
    record row;
    table_shape shape;
    size_t line;        /* where the row in hand begins */
    const field *cells; /* its cells, after any row name */
    bool has_row_names; /* each row has a first cell that the header lacks, as R writes */
    world *made;
    size_t capacity, name_bytes, name_capacity;

    sighting sure[2], doubtful[2]; /* the first use of a decimal point, and of a comma */
    bool has_whole_numbers;
    double sums[NUMBER_COLUMNS], peaks[NUMBER_COLUMNS];
    sighting totals; /* the row just read, if it would be a totals row as the last one */
    size_t distorted, first_distorted_line;
    message *error;
} reader;

static void sight(const reader *self, sighting *seen, const char *text) {
    if (!seen->line) {
        *seen = (sighting){self->line, echo(text)};
    }
}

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
    if (number.mark) {
        bool is_comma = number.mark == ',';
        sight(self, number.doubtful ? &self->doubtful[is_comma] : &self->sure[is_comma],
              cell->text);
    }
    self->has_whole_numbers = self->has_whole_numbers || !number.mark;
    *value = number.value;
    return true;
}

/* Whether every point and comma of the file was rightly read as a decimal mark. */
static bool check_marks(reader *self) {
    const sighting *point = self->sure[0].line ? &self->sure[0] : &self->doubtful[0];
    const sighting *comma = self->sure[1].line ? &self->sure[1] : &self->doubtful[1];
    if (point->line && comma->line) {
        self->line = point->line > comma->line ? point->line : comma->line;
        return fail(self->error,
                    "\"%s\" on line %zu and \"%s\" on line %zu disagree about the decimal mark; "
                    "save the numbers with one mark and no thousands separators",
                    point->text.text, point->line, comma->text.text, comma->line);
    }
    /* Points group thousands only where commas are decimal. There a spreadsheet separates with
     * semicolons or tabs, and writes the numbers below 1000 with no point. */
    char separator = self->shape.separator;
    bool points_may_group = separator == ';' || (separator == '\t' && self->has_whole_numbers);
    const sighting *used = comma->line ? comma : point;
    if (used->line && !self->sure[used == comma].line && (used == comma || points_may_group)) {
        self->line = used->line;
        return fail(self->error,
                    "\"%s\" could have a decimal or a thousands mark, and no other number tells "
                    "which; remove the thousands marks, or add a 0 to this one if it is a decimal",
                    used->text.text);
    }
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
            return refuse_cell(self, COLUMN_X_EXTENT + axis,
                               form == TWO_CORNERS ? say("which is less than %s", near).text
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
    if (distorted && self->distorted++ == 0) {
        self->first_distorted_line = self->line;
    }
    *box = (bp_box){edges[0], edges[1], edges[2], edges[3]};
    return true;
}

static const char *totals_label(const reader *self) {
    static const char *const labels[] = {"total", "totals", "total:", "grand total", "subtotal",
                                         "sum",   "summe",  "gesamt", "average",     "mean"};
    for (size_t cell = 0; cell < self->row.filled; cell++) {
        const char *text = self->row.cells[cell].text;
        for (size_t i = 0; *text >= 'A' && i < COUNT_OF(labels); i++) {
            if ((*text | 0x20) == labels[i][0] && strcasecmp(text, labels[i]) == 0) {
                return text;
            }
        }
    }
    return NULL;
}

/* A box may well be called "total", or equal the sum of a few before it. It takes both signs, or
 * one of them in the last row, to make a totals row. */
static bool check_totals(reader *self, const double *numbers, const char *label) {
    const columns *meaning = &self->shape.meaning;
    size_t sums = 0;
    bool towers = false;
    for (size_t i = 0; i < meaning->numbers; i++) {
        sums += fabs(numbers[i] - self->sums[i]) <= fabs(numbers[i]) * 1e-6;
        towers = towers || fabs(numbers[i]) > 2.5 * self->peaks[i];
        self->sums[i] += numbers[i];
        self->peaks[i] = fabs(numbers[i]) > self->peaks[i] ? fabs(numbers[i]) : self->peaks[i];
    }
    bool adds_up = sums == meaning->numbers && self->made->count > 0;
    self->totals.line = 0;
    if ((label && self->made->count > 0) || (adds_up && towers)) {
        sight(self, &self->totals, label ? label : self->cells[meaning->at[COLUMN_X]].text);
    }
    return !(label && adds_up);
}

static bool refuse_totals(reader *self, const char *cell) {
    return fail(self->error,
                "\"%s\" looks like a totals row, not a box; delete the row or, if it is a box, "
                "move it to the top",
                cell);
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
    size_t capacity = self->capacity = self->capacity * 2 + 1024;
    void *arrays[] = {made->boxes, made->motions, made->name_starts};
    bool ok = grow(&arrays[0], capacity, sizeof(bp_box)) &&
              (meaning->numbers < NUMBER_COLUMNS || grow(&arrays[1], capacity, sizeof(motion))) &&
              (!meaning->named || grow(&arrays[2], capacity, sizeof(uint32_t)));
    made->boxes = arrays[0];
    made->motions = arrays[1];
    made->name_starts = arrays[2];
    return ok || fail(self->error, "out of memory");
}

static bool keep_name(reader *self, const char *name) {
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

/* R's write.table and a printed pandas frame give each row a name or number with no heading. */
static bool starts_with_row_name(const record *row, const columns *meaning) {
    const field *first = &row->cells[0];
    bool counts =
        row->separator == ' ' && (strcmp(first->text, "0") == 0 || strcmp(first->text, "1") == 0);
    return row->count == meaning->width + 1 && row->filled == row->count &&
           ((first->quoted && !row->cells[meaning->at[COLUMN_X] + 1].quoted) || counts);
}

static bool check_width(reader *self) {
    const columns *meaning = &self->shape.meaning;
    const record *row = &self->row;
    if (self->made->count == 0) {
        self->has_row_names = starts_with_row_name(row, meaning);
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
    const char *label = totals_label(self);
    double numbers[NUMBER_COLUMNS] = {0};
    bool ok = check_width(self);
    for (size_t column = 0; ok && column < meaning->numbers; column++) {
        ok = read_number(self, column, &numbers[column]);
    }
    if (label && (!ok || !check_totals(self, numbers, label))) {
        return refuse_totals(self, echo(label).text);
    }
    bp_box box;
    if (!ok || !make_box(self, numbers, &box) || !make_room(self) ||
        (meaning->named && !keep_name(self, self->cells[meaning->name_at].text))) {
        return false;
    }
    if (!label) {
        check_totals(self, numbers, NULL);
    }
    world *made = self->made;
    if (made->motions) {
        made->motions[made->count] = (motion){(float)numbers[COLUMN_VX], (float)numbers[COLUMN_VY],
                                              box.max_x - box.min_x, box.max_y - box.min_y};
    }
    made->boxes[made->count++] = box;
    return true;
}

static bool split_row(reader *self, const char *line) {
    bool ok = record_split(&self->row, line, self->shape.separator, self->error);
    while (ok && self->row.open) {
        char *more;
        ok = lines_next(&self->source, &more, self->error) &&
             (more ? record_continue(&self->row, more, self->error)
                   : fail(self->error, "a quote is never closed"));
    }
    return ok;
}

static bool read_rows(reader *self) {
    size_t skipped = 0;
    for (char *line = self->shape.first_row; line;) {
        if (!is_blank_line(line) &&
            !is_comment(line, &self->shape.meaning, self->shape.separator, &self->row)) {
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
    if (self->totals.line) {
        self->line = self->totals.line;
        return refuse_totals(self, self->totals.text.text);
    }
    return check_marks(self);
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

static void warn(const reader *self, const char *label, message *note) {
    note->text[0] = '\0';
    if (self->shape.maybe_numbered) {
        set_message(
            note,
            "%s:%zu: warning: this row counts 0, 1, 2 and on, and was read as a box; delete "
            "it if it only numbers the columns",
            echo(label).text, self->shape.blamed_line);
    }
    if (self->distorted > 0) {
        message earlier = *note;
        set_message(note,
                    "%.400s%s%s:%zu: warning: a float cannot hold so small a box so far from 0; "
                    "rounding moves an edge of %s by over 2%% of the size. Subtract a nearby "
                    "origin from every coordinate",
                    earlier.text, earlier.text[0] ? ". " : "", echo(label).text,
                    self->first_distorted_line, counted(self->distorted, "box", "boxes").text);
    }
}

bool read_boxes(FILE *stream, const char *label, const columns *given, world *loaded,
                message *note) {
    *loaded = (world){0};
    message cause;
    reader self = {.made = loaded, .error = &cause};
    bool ok = (lines_open(&self.source, stream) && record_open(&self.row)) ||
              fail(&cause, "out of memory");
    ok = ok && read_preamble(&self.source, &self.row, given, &self.shape, &cause);
    self.line = self.shape.blamed_line;
    ok = ok && read_rows(&self);
    lines_close(&self.source);
    record_close(&self.row);
    if (!ok) {
        world_free(loaded);
        return fail(note, "%s:%zu: %.740s", echo(label).text, self.line, cause.text);
    }
    measure_bounds(loaded);
    warn(&self, label, note);
    return true;
}

bool load_boxes(const char *path, const columns *given, world *loaded, message *note) {
    if (strcmp(path, "-") == 0) {
        return read_boxes(stdin, "standard input", given, loaded, note);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        *loaded = (world){0};
        return fail(note, "%s: cannot open: %s", echo(path).text, strerror(errno));
    }
    bool ok = read_boxes(stream, path, given, loaded, note);
    (void)fclose(stream);
    return ok;
}
