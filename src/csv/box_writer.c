/* Writing boxes and pairs as CSV. */
#include "columns.h"
#include "output.h"
#include "saved_edges.h"

#include <math.h>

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
    bool has_control = false;
    for (const char *at = name; *at && !has_control; at++) {
        has_control = control_length(at) > 0;
    }
    return has_control || looks_like_formula(name);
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
        if (!is_unmoved(boxes, i / 2, i % 2) && !find_numbers(&edges[i / 2], i % 2, form, unused)) {
            return TWO_CORNERS;
        }
    }
    return form;
}

static void write_numbers(FILE *stream, const world *boxes, size_t i, const exact_box *edges,
                          box_form form) {
    const char *written[6];
    const size_t count = find_written_numbers(boxes, i, written);
    const float velocity[2] = {boxes->motions ? boxes->motions[i].vx : 0,
                               boxes->motions ? boxes->motions[i].vy : 0};
    double numbers[6];
    bool is_as_written[6];
    for (size_t axis = 0; axis < 2; axis++) {
        is_as_written[axis] = is_as_written[axis + 2] =
            count > 0 && form == boxes->source->form && is_unmoved(boxes, i, axis);
        is_as_written[axis + 4] =
            count == 6 && (float)strtod(written[axis + 4], NULL) == velocity[axis];
        find_numbers(edges, axis, form, numbers);
        numbers[axis + 4] = float_to_decimal(velocity[axis], 0);
    }
    for (size_t k = 0; k < 6; k++) {
        (void)fputs(k > 0 ? "," : "", stream);
        if (is_as_written[k]) {
            (void)fwrite(written[k], 1, strcspn(written[k], ","), stream);
        } else {
            write_number(stream, numbers[k]);
        }
    }
}

/* A file with no "# world" comment gets its boxes' extent, so the comment is left out if that is
 * the world. */
static void write_comments(FILE *stream, const world *boxes) {
    const source_file *source = boxes->source;
    const bp_box all = boxes->bounds;
    const bp_box extent = world_extent(boxes);
    if (source && source->comments.text) {
        (void)fputs(source->comments.text, stream);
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

bool write_boxes(FILE *stream, const world *boxes) {
    exact_box *edges = saved_edges(boxes);
    if (!edges) {
        return false;
    }
    const box_form form = choose_form(boxes, edges);
    const char *const *titles = form_titles[form];
    bool is_escaped = false;
    for (size_t i = 0; has_names(boxes) && i < boxes->count && !is_escaped; i++) {
        is_escaped = needs_escaping(box_name(boxes, i));
    }
    write_comments(stream, boxes);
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

bool save_boxes(const world *boxes, const char *path, message *result) {
    output file;
    const bool ok =
        (path ? output_open(&file, path, WRITES_BOXES, result)
              : output_open_numbered(&file, "csv", result)) &&
        (write_boxes(file.stream, boxes) || fail(result, "%s: out of memory", file.name.text)) &&
        output_commit(&file, result);
    output_discard(&file);
    if (ok) {
        set_message(result, "saved %s", file.name.text);
    }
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
