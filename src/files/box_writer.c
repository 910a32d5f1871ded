/* Writing boxes and pairs as CSV. */
#include "box_file.h"
#include "decimal.h"

#include <string.h>

typedef struct row_text {
    char text[NUMBER_COLUMNS * (LONGEST_DECIMAL + 1)];
    size_t length;
} row_text;

/* Adds the number that, added to `offset`, reads back as `target`. */
static bool add_cell(row_text *row, double value, double offset, float target, double *written) {
    size_t length = write_decimal(value, offset, target, row->text + row->length, written);
    row->length += length;
    row->text[row->length++] = ',';
    return length > 0;
}

static double add_float(row_text *row, float value) {
    double written;
    add_cell(row, value, -0.0, value, &written); /* adding -0 changes nothing, not even a -0 */
    return written;
}

static bool add_size(row_text *row, double min, float max) {
    double size = max > min ? max - min : 0;
    double written;
    return add_cell(row, size, min, max, &written) && written <= 3.4e38;
}

/* False if no width or height would give back the box's max: one that spans -1e30 to 1, say. */
static bool format_row(const world *boxes, size_t i, bool corners, row_text *row) {
    const bp_box *box = &boxes->boxes[i];
    row->length = 0;
    double x = add_float(row, box->min_x);
    double y = add_float(row, box->min_y);
    if (corners) {
        add_float(row, box->max_x);
        add_float(row, box->max_y);
    } else if (!add_size(row, x, box->max_x) || !add_size(row, y, box->max_y)) {
        return false;
    }
    add_float(row, boxes->motions ? boxes->motions[i].vx : 0);
    add_float(row, boxes->motions ? boxes->motions[i].vy : 0);
    return true;
}

static void write_quoted(FILE *stream, const char *text) {
    (void)fputc('"', stream);
    for (; *text; text++) {
        (void)fwrite(*text == '"' ? "\"\"" : text, 1, *text == '"' ? 2 : 1, stream);
    }
    (void)fputs("\"\n", stream);
}

static void write_rows(FILE *stream, const world *boxes, bool in_full) {
    const bool named = in_full && boxes->names;
    const bool filtered = in_full && boxes->filters;
    row_text row;
    bool corners = false;
    for (size_t i = 0; i < boxes->count && !corners; i++) {
        corners = !format_row(boxes, i, false, &row);
    }
    (void)fprintf(stream, "%s,vx,vy%s%s\n", corners ? "minx,miny,maxx,maxy" : "x,y,w,h",
                  filtered ? ",layers,mask" : "", named ? ",name" : "");
    for (size_t i = 0; i < boxes->count && !ferror(stream); i++) {
        format_row(boxes, i, corners, &row);
        row.text[row.length - 1] = named || filtered ? ',' : '\n';
        (void)fwrite(row.text, 1, row.length, stream);
        if (filtered) {
            (void)fprintf(stream, "%u,%u%c", boxes->filters[i].layers, boxes->filters[i].mask,
                          named ? ',' : '\n');
        }
        if (named) {
            write_quoted(stream, box_name(boxes, i));
        }
    }
}

void write_boxes(FILE *stream, const world *boxes) {
    write_rows(stream, boxes, false);
}

void write_scene(FILE *stream, const world *boxes) {
    const bp_box *all = &boxes->bounds;
    (void)fprintf(stream, "# world %.9g %.9g %.9g %.9g\n", all->min_x, all->min_y, all->max_x,
                  all->max_y);
    write_rows(stream, boxes, true);
}

/* A leading apostrophe keeps a spreadsheet from running the name as a formula. */
static void write_name(FILE *stream, const char *name) {
    char first = name[strspn(name, " ")];
    (void)fputs(first && strchr("=+-@", first) ? ",\"'" : ",\"", stream);
    while (*name) {
        char escaped[5];
        size_t length = escape_character(&name, escaped);
        (void)fwrite(escaped[0] == '"' ? "\"\"" : escaped, 1, length + (escaped[0] == '"'), stream);
    }
    (void)fputc('"', stream);
}

void write_pairs(FILE *stream, const world *boxes, const bp_pair *pairs, size_t count) {
    (void)fputs(boxes->names ? "a,b,a_name,b_name\n" : "a,b\n", stream);
    for (size_t i = 0; i < count && !ferror(stream); i++) {
        (void)fprintf(stream, "%u,%u", pairs[i].a, pairs[i].b);
        if (boxes->names) {
            write_name(stream, box_name(boxes, pairs[i].a));
            write_name(stream, box_name(boxes, pairs[i].b));
        }
        (void)fputc('\n', stream);
    }
}
