/* Writing boxes and pairs as CSV. */
#include "columns.h"
#include "output.h"
#include "saved_numbers.h"

#include <math.h>

/* ---- Numbers ---- */

/* Writes a number with up to 15 significant digits. For the usual ones it is several times faster
 * than printf. */
static void write_number(FILE *stream, double value) {
    const decimal number = decimal_of(value);
    if (number.is_long || number.exponent > 0 || number.exponent < -15) {
        (void)fprintf(stream, "%.15g", value);
        return;
    }
    /* The digits are filled in from the last to the first. */
    char text[32];
    size_t start = sizeof text;
    int64_t digits = llabs(number.digits);
    for (int place = number.exponent; digits > 0 || place <= 0; place++) {
        if (place == 0 && number.exponent < 0) {
            text[--start] = '.';
        }
        text[--start] = (char)('0' + digits % 10);
        digits /= 10;
    }
    if (signbit(value)) {
        text[--start] = '-';
    }
    (void)fwrite(text + start, 1, sizeof text - start, stream);
}

enum { BOX_NUMBERS = 4, ROW_NUMBERS = 6 /* with the velocity */ };

/* Whether the Nth number of a row still has the value that its file gave it. */
static bool is_unchanged(const char *original, size_t n, double value) {
    decimal written;
    if (!original || !read_decimal(original, &written)) {
        return false;
    }
    if (n < BOX_NUMBERS) {
        return written.value == value;
    }
    return (float)written.value == (float)value;
}

/* Writes the six numbers of a box's row. A number that has not changed is written as the source
 * file had it. */
static void write_numbers(FILE *stream, const world *boxes, size_t box, const exact_box *edges,
                          box_form form) {
    const motion velocity = boxes->motions ? boxes->motions[box] : (motion){0};
    const axis_numbers x = find_saved_numbers(boxes, box, /*axis=*/0, edges, form);
    const axis_numbers y = find_saved_numbers(boxes, box, /*axis=*/1, edges, form);
    const double vx = float_to_decimal(velocity.vx, /*origin=*/0);
    const double vy = float_to_decimal(velocity.vy, /*origin=*/0);
    const double numbers[ROW_NUMBERS] = {x.position, y.position, x.extent, y.extent, vx, vy};
    for (size_t n = 0; n < ROW_NUMBERS; n++) {
        const char *original = original_number(boxes, box, n);
        if (n > 0) {
            (void)fputc(',', stream);
        }
        if (is_unchanged(original, n, numbers[n])) {
            (void)fputs(original, stream);
        } else {
            write_number(stream, numbers[n]);
        }
    }
}

/* ---- Names ---- */

static bool looks_like_formula(const char *name) {
    const char first = name[strspn(name, " ")];
    return first && strchr("=+-@", first);
}

static bool needs_escaping(const char *name) {
    for (const char *at = name; *at; at++) {
        if (control_length(at) > 0) {
            return true;
        }
    }
    return looks_like_formula(name);
}

static bool has_name_to_escape(const world *boxes) {
    for (size_t i = 0; has_names(boxes) && i < boxes->count; i++) {
        if (needs_escaping(box_name(boxes, i))) {
            return true;
        }
    }
    return false;
}

/* Writes a quoted name. A leading apostrophe keeps a spreadsheet from running the name
 * as a formula. With `reversible`, the name's own leading apostrophe and its backslashes are
 * escaped too, so that the reader can restore it. */
static void write_quoted(FILE *stream, const char *name, bool reversible) {
    (void)fputc('"', stream);
    if (looks_like_formula(name) || (reversible && *name == '\'')) {
        (void)fputc('\'', stream);
    }
    for (const char *at = name; *at; at++) {
        const size_t escaped_bytes = reversible && *at == '\\' ? 1 : control_length(at);
        if (escaped_bytes > 0) {
            at += escaped_bytes - 1; /* a control character's code is its last byte */
            (void)fprintf(stream, "\\x%02X", (unsigned char)*at);
        } else if (*at == '"') {
            (void)fputs("\"\"", stream);
        } else {
            (void)fputc(*at, stream);
        }
    }
    (void)fputc('"', stream);
}

void write_text_field(FILE *stream, const char *text) {
    write_quoted(stream, text, /*reversible=*/false);
}

static void write_name(FILE *stream, const char *name, bool reversible) {
    (void)fputc(',', stream);
    write_quoted(stream, name, reversible);
}

/* ---- The lines above the rows ---- */

static const char view_mark[] = "# broadphase: ";

static bool is_view_comment(const char *comment) {
    return strncmp(comment, view_mark, strlen(view_mark)) == 0;
}

/* The comment after `comment` in the world's source file, or the first one if `comment` is NULL.
 * Returns NULL after the last. */
static const char *next_comment(const world *boxes, const char *comment) {
    if (!boxes->source || boxes->source->comments.size == 0) {
        return NULL;
    }
    const text_buffer *all = &boxes->source->comments;
    const char *next = comment ? comment + strlen(comment) + 1 : all->text;
    return next < all->text + all->size ? next : NULL;
}

const char *saved_view(const world *boxes) {
    for (const char *each = next_comment(boxes, NULL); each; each = next_comment(boxes, each)) {
        if (is_view_comment(each)) {
            return each + strlen(view_mark);
        }
    }
    return "";
}

/* Writes the source file's comments. If `view` is not "", it replaces the view in their
 * "# broadphase:" comment. If they have no such comment, one is written before them. */
static void write_comments(FILE *stream, const world *boxes, const char *view) {
    if (view[0] && !saved_view(boxes)[0]) {
        (void)fprintf(stream, "%s%s\n", view_mark, view);
    }
    for (const char *each = next_comment(boxes, NULL); each; each = next_comment(boxes, each)) {
        if (view[0] && is_view_comment(each)) {
            (void)fprintf(stream, "%s%s\n", view_mark, view);
        } else {
            (void)fprintf(stream, "%s\n", each);
        }
    }
}

/* Writes the "# world" comment, unless write_comments has already copied one from the source file.
 * It is also left out if the walls equal the boxes' extent, since the reader uses that extent when
 * there is no such comment. */
static void write_walls(FILE *stream, const world *boxes) {
    const source_file *source = boxes->source;
    const bp_box walls = boxes->bounds;
    const bp_box extent = world_extent(boxes);
    const bool is_among_comments = source && source->has_world;
    if (is_among_comments || memcmp(&walls, &extent, sizeof walls) == 0) {
        return;
    }
    (void)fputs("# world", stream);
    const float edges[4] = {walls.min_x, walls.min_y, walls.max_x, walls.max_y};
    for (size_t i = 0; i < 4; i++) {
        const double origin = source ? source->origin[i % 2] : 0;
        (void)fputc(' ', stream);
        write_number(stream, float_to_decimal(edges[i], origin));
    }
    (void)fputc('\n', stream);
}

static void write_header(FILE *stream, const world *boxes, box_form form, bool escapes_names) {
    const char *const *titles = form_titles[form];
    (void)fprintf(stream, "%s,%s,%s,%s,vx,vy", titles[0], titles[1], titles[2], titles[3]);
    if (boxes->filters) {
        (void)fputs(",layers,mask", stream);
    }
    if (has_names(boxes)) {
        (void)fprintf(stream, ",%s", escapes_names ? ESCAPED_NAME_TITLE : "name");
    }
    (void)fputc('\n', stream);
}

/* ---- Whole files ---- */

bool write_boxes(FILE *stream, const world *boxes, const char *view) {
    exact_box *edges = find_saved_edges(boxes);
    if (!edges) {
        return false;
    }
    const box_form form = choose_saved_form(boxes, edges);
    const bool escapes_names = has_name_to_escape(boxes);
    write_comments(stream, boxes, view);
    write_walls(stream, boxes);
    write_header(stream, boxes, form, escapes_names);
    for (size_t i = 0; i < boxes->count && !ferror(stream); i++) {
        write_numbers(stream, boxes, i, edges, form);
        if (boxes->filters) {
            (void)fprintf(stream, ",%u,%u", boxes->filters[i].layers, boxes->filters[i].mask);
        }
        if (has_names(boxes)) {
            write_name(stream, box_name(boxes, i), escapes_names);
        }
        (void)fputc('\n', stream);
    }
    free(edges);
    return true;
}

bool save_boxes(const world *boxes, const char *view, const char *path, short_string *name,
                message *error) {
    output file;
    const bool is_open = path ? output_open(&file, path, WRITES_BOXES, error)
                              : output_open_numbered(&file, "csv", error);
    if (!is_open) {
        return false;
    }
    if (!write_boxes(file.stream, boxes, view)) {
        output_discard(&file);
        return fail(error, "%s: out of memory", file.name.text);
    }
    if (!output_commit(&file, error)) {
        return false;
    }
    *name = file.name;
    return true;
}

void write_pairs(FILE *stream, const world *boxes, const bp_pair *pairs, size_t count) {
    (void)fputs(has_names(boxes) ? "a,b,a_name,b_name\n" : "a,b\n", stream);
    for (size_t i = 0; i < count && !ferror(stream); i++) {
        (void)fprintf(stream, "%u,%u", pairs[i].a, pairs[i].b);
        if (has_names(boxes)) {
            write_name(stream, box_name(boxes, pairs[i].a), /*reversible=*/false);
            write_name(stream, box_name(boxes, pairs[i].b), /*reversible=*/false);
        }
        (void)fputc('\n', stream);
    }
}
