/* Writing boxes and pairs as CSV. A saved file must give the same pairs as the world's floats, so
 * the floats are turned into decimals that have the same order. */
#include "columns.h"
#include "edges.h"
#include "output.h"
#include "radix_sort.h"

#include <math.h>

/* Numbered as for edge_at. */
static float float_edge(const bp_box *boxes, size_t axis, size_t edge) {
    const bp_box *box = &boxes[edge / 2];
    const float edges[2][2] = {{box->min_x, box->max_x}, {box->min_y, box->max_y}};
    return edges[axis][edge % 2];
}

/* The Nth number of a box as its file wrote it; NULL if the file had none, or it was not kept. */
static const char *original_number(const world *boxes, size_t box, size_t n) {
    const uint32_t row = source_row(boxes, box);
    return row != BP_NONE && n < boxes->source->numbers_per_row
               ? row_text(boxes->source, row, n + 1)
               : NULL;
}

/* Whether an edge is still where the file put it. */
static bool is_unmoved_edge(const world *boxes, size_t axis, size_t edge) {
    const uint32_t row = source_row(boxes, edge / 2);
    return boxes->source && boxes->source->boxes && row != BP_NONE &&
           float_edge(boxes->boxes, axis, edge) ==
               float_edge(boxes->source->boxes, axis, 2 * (size_t)row + edge % 2);
}

static bool is_unmoved(const world *boxes, size_t axis, size_t box) {
    return is_unmoved_edge(boxes, axis, 2 * box) && is_unmoved_edge(boxes, axis, 2 * box + 1);
}

/* Sets one box's edges. One that has not moved is worked out again from the file's numbers. */
static void recover_edges(const world *boxes, size_t axis, uint32_t box, exact_box *edges) {
    const double origin = boxes->source ? boxes->source->origin[axis] : 0;
    decimal position;
    decimal extent;
    if ((is_unmoved_edge(boxes, axis, 2 * box) || is_unmoved_edge(boxes, axis, 2 * box + 1)) &&
        read_decimal(original_number(boxes, box, axis), &position) &&
        read_decimal(original_number(boxes, box, axis + 2), &extent)) {
        set_edges(&edges[box], axis, boxes->source->form, position, extent);
    }
    for (uint32_t edge = 2 * box; edge < 2 * box + 2; edge++) {
        if (!is_unmoved_edge(boxes, axis, edge)) {
            *edge_at(edges, axis, edge) =
                float_to_decimal(float_edge(boxes->boxes, axis, edge), origin);
        }
    }
}

/* The next decimal of 15 digits, up or down. */
static double next_decimal(double value, int direction) {
    const double unit = pow(10, floor(log10(fmax(fabs(value), 1e-280))) - 14);
    return round_to_15_digits(value + direction * unit);
}

/* A moved edge may equal an unmoved one as a float but not as a decimal, or lie on the wrong side
 * of it. This goes up or down the sorted edges, gives all that share a float one decimal, and
 * nudges moved edges back into order. */
static void keep_order(const world *boxes, exact_box *edges, size_t axis, const uint64_t *sorted,
                       int direction) {
    const uint64_t *key = direction > 0 ? sorted : sorted + 2 * boxes->count - 1;
    const uint64_t *stop = direction > 0 ? sorted + 2 * boxes->count : sorted - 1;
    double last = direction > 0 ? -INFINITY : INFINITY;
    while (key != stop) {
        const uint64_t *run = key;
        double value = NAN;
        bool is_fixed = false;
        for (; key != stop && *key >> 32 == *run >> 32; key += direction) {
            value = is_fixed ? value : *edge_at(edges, axis, (uint32_t)*key);
            is_fixed = is_fixed || is_unmoved_edge(boxes, axis, (uint32_t)*key);
        }
        last = is_fixed || (value - last) * direction > 0 ? value : next_decimal(last, direction);
        for (; run != key; run += direction) {
            *edge_at(edges, axis, (uint32_t)*run) = last;
        }
    }
}

/* Sets every box's edges on one axis, in the file's coordinates. False when memory runs out. */
static bool find_edges(const world *boxes, size_t axis, exact_box *edges) {
    for (uint32_t box = 0; box < boxes->count; box++) {
        recover_edges(boxes, axis, box, edges);
    }
    const size_t count = 2 * boxes->count;
    if (!boxes->source || count == 0) {
        return true;
    }
    uint64_t *keys = calloc(2 * count, sizeof *keys);
    if (!keys) {
        return false;
    }
    for (size_t edge = 0; edge < count; edge++) {
        keys[edge] = sort_key(float_edge(boxes->boxes, axis, edge), edge);
    }
    sort_keys(keys, keys + count, count);
    keep_order(boxes, edges, axis, keys + count, 1);
    keep_order(boxes, edges, axis, keys + count, -1);
    for (exact_box *box = edges; box < edges + boxes->count; box++) {
        /* A box is inverted only if no 15-digit number lies between two of the file's edges. */
        box->max[axis] = box->max[axis] < box->min[axis] ? box->min[axis] : box->max[axis];
    }
    free(keys);
    return true;
}

/* Several times faster than printf. */
static void write_number(FILE *stream, double value) {
    const decimal number = decimal_of(value);
    if (number.is_long || number.exponent > 0 || number.exponent < -15) {
        (void)fprintf(stream, "%.15g", value);
        return;
    }
    char text[32];
    char *start = text + sizeof text;
    int64_t digits = llabs(number.digits);
    for (int place = number.exponent; digits > 0 || place <= 0; place++, digits /= 10) {
        if (place == 0 && number.exponent < 0) {
            *--start = '.';
        }
        *--start = (char)('0' + digits % 10);
    }
    if (signbit(value)) {
        *--start = '-';
    }
    (void)fwrite(start, 1, (size_t)(text + sizeof text - start), stream);
}

static bool looks_like_formula(const char *name) {
    const char first = name[strspn(name, " ")];
    return first && strchr("=+-@", first);
}

static bool needs_escaping(const char *name) {
    const char *at = name;
    while (*at && control_length(at) == 0) {
        at++;
    }
    return *at || looks_like_formula(name);
}

/* A leading apostrophe keeps a spreadsheet from running the name as a formula. To be `reversible`,
 * a name's own apostrophe and backslashes are escaped too. */
static void write_name(FILE *stream, const char *name, bool reversible) {
    (void)fputs(looks_like_formula(name) || (reversible && *name == '\'') ? ",\"'" : ",\"", stream);
    for (; *name; name++) {
        const size_t length = reversible && *name == '\\' ? 1 : control_length(name);
        if (length > 0) {
            name += length - 1;
            (void)fprintf(stream, "\\x%02X", (unsigned char)*name);
        } else {
            (void)fwrite(*name == '"' ? "\"\"" : name, 1, *name == '"' ? 2 : 1, stream);
        }
    }
    (void)fputc('"', stream);
}

/* The position and extent of a box on one axis. False if they would not give back its edges: no
 * width of 15 digits leads from -1e30 to 1. */
static bool find_numbers(const exact_box *box, size_t axis, box_form form, double numbers[4]) {
    const decimal min = decimal_of(box->min[axis]);
    const decimal max = decimal_of(box->max[axis]);
    numbers[axis] = form == CENTRE_AND_SIZE ? add_decimals(min, max) / 2 : min.value;
    numbers[axis + 2] = form == TWO_CORNERS ? max.value : add_decimals(max, decimal_of(-min.value));
    const decimal position = decimal_of(numbers[axis]);
    const decimal extent = decimal_of(numbers[axis + 2]);
    exact_box again;
    set_edges(&again, axis, form, position, extent);
    return !position.is_long && !extent.is_long && isfinite((float)extent.value) &&
           again.min[axis] == min.value && again.max[axis] == max.value;
}

/* The file's own form, if it can hold every box. */
static box_form choose_form(const world *boxes, const exact_box *edges) {
    const box_form form = boxes->source ? boxes->source->form : CORNER_AND_SIZE;
    double unused[4];
    for (size_t i = 0; form != TWO_CORNERS && i < 2 * boxes->count; i++) {
        if (!is_unmoved(boxes, i % 2, i / 2) && !find_numbers(&edges[i / 2], i % 2, form, unused)) {
            return TWO_CORNERS;
        }
    }
    return form;
}

/* A number that has not changed is written as the file had it. */
static void write_numbers(FILE *stream, const world *boxes, size_t i, const exact_box *edges,
                          box_form form) {
    const motion velocity = boxes->motions ? boxes->motions[i] : (motion){0};
    double numbers[6] = {[4] = float_to_decimal(velocity.vx, 0), float_to_decimal(velocity.vy, 0)};
    find_numbers(edges, 0, form, numbers);
    find_numbers(edges, 1, form, numbers);
    for (size_t n = 0; n < 6; n++) {
        const char *original = original_number(boxes, i, n);
        (void)fputs(n > 0 ? "," : "", stream);
        if (original && (n < 4 ? form == boxes->source->form && is_unmoved(boxes, n % 2, i)
                               : (float)strtod(original, NULL) == (float)numbers[n])) {
            (void)fputs(original, stream);
        } else {
            write_number(stream, numbers[n]);
        }
    }
}

static const char method_mark[] = "# broadphase: ";

static bool is_method_comment(const char *comment) {
    return strncmp(comment, method_mark, strlen(method_mark)) == 0;
}

const char *saved_method(const world *boxes) {
    const text_buffer *comments = boxes->source ? &boxes->source->comments : NULL;
    for (size_t at = 0; comments && at < comments->size; at += strlen(comments->text + at) + 1) {
        if (is_method_comment(comments->text + at)) {
            return comments->text + at + strlen(method_mark);
        }
    }
    return "";
}

/* A file with no "# world" comment gets its boxes' extent, so the comment is left out if that is
 * the world. */
static void write_comments(FILE *stream, const world *boxes, const char *method) {
    const source_file *source = boxes->source;
    const bp_box all = boxes->bounds;
    const bp_box extent = world_extent(boxes);
    if (method[0] && !saved_method(boxes)[0]) {
        (void)fprintf(stream, "%s%s\n", method_mark, method);
    }
    for (size_t at = 0; source && at < source->comments.size;
         at += strlen(source->comments.text + at) + 1) {
        const bool is_replaced = method[0] && is_method_comment(source->comments.text + at);
        (void)fprintf(stream, "%s%s\n", is_replaced ? method_mark : "",
                      is_replaced ? method : source->comments.text + at);
    }
    if ((source && source->has_world) || memcmp(&all, &extent, sizeof all) == 0) {
        return;
    }
    (void)fputs("# world", stream);
    const float edges[4] = {all.min_x, all.min_y, all.max_x, all.max_y};
    for (size_t i = 0; i < 4; i++) {
        (void)fputc(' ', stream);
        write_number(stream, float_to_decimal(edges[i], source ? source->origin[i % 2] : 0));
    }
    (void)fputc('\n', stream);
}

bool write_boxes(FILE *stream, const world *boxes, const char *method) {
    exact_box *edges = calloc(boxes->count + 1, sizeof *edges);
    if (!edges || !find_edges(boxes, 0, edges) || !find_edges(boxes, 1, edges)) {
        free(edges);
        return false;
    }
    const box_form form = choose_form(boxes, edges);
    const char *const *titles = form_titles[form];
    bool is_escaped = false;
    for (size_t i = 0; has_names(boxes) && i < boxes->count && !is_escaped; i++) {
        is_escaped = needs_escaping(box_name(boxes, i));
    }
    write_comments(stream, boxes, method);
    (void)fprintf(stream, "%s,%s,%s,%s,vx,vy%s%s\n", titles[0], titles[1], titles[2], titles[3],
                  boxes->filters ? ",layers,mask" : "",
                  is_escaped         ? "," ESCAPED_NAME_TITLE
                  : has_names(boxes) ? ",name"
                                     : "");
    for (size_t i = 0; i < boxes->count && !ferror(stream); i++) {
        write_numbers(stream, boxes, i, &edges[i], form);
        if (boxes->filters) {
            (void)fprintf(stream, ",%u,%u", boxes->filters[i].layers, boxes->filters[i].mask);
        }
        if (has_names(boxes)) {
            write_name(stream, box_name(boxes, i), is_escaped);
        }
        (void)fputc('\n', stream);
    }
    free(edges);
    return true;
}

bool save_boxes(const world *boxes, const char *method, const char *path, short_string *name,
                message *error) {
    output file;
    const bool ok = (path ? output_open(&file, path, WRITES_BOXES, error)
                          : output_open_numbered(&file, "csv", error)) &&
                    (write_boxes(file.stream, boxes, method) ||
                     fail(error, "%s: out of memory", file.name.text)) &&
                    output_commit(&file, error);
    output_discard(&file);
    *name = file.name;
    return ok;
}

void write_pairs(FILE *stream, const world *boxes, const bp_pair *pairs, size_t count) {
    (void)fputs(has_names(boxes) ? "a,b,a_name,b_name\n" : "a,b\n", stream);
    for (size_t i = 0; i < count && !ferror(stream); i++) {
        (void)fprintf(stream, "%u,%u", pairs[i].a, pairs[i].b);
        if (has_names(boxes)) {
            write_name(stream, box_name(boxes, pairs[i].a), false);
            write_name(stream, box_name(boxes, pairs[i].b), false);
        }
        (void)fputc('\n', stream);
    }
}
