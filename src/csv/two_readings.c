/* Refusing files that can be read in two ways that give different pairs. Each check waits for all
 * the rows, because a single row can rule out one of the readings, and then the file is
 * accepted. */
#include "array.h"
#include "reader.h"
#include "remedies.h"

#include <math.h>

enum { LAYER_COUNT = 32 };

void note_box_numbers(reader *self, const row_number box[4]) {
    for (size_t i = 0; i < 4; i++) {
        const decimal *number = &box[i].number;
        if (number->is_long && fabs(number->value) >= MIN_16_DIGITS) {
            location *first = &self->first_rounded[i % 2];
            if (first->line == 0) {
                first->line = self->lines.number;
                first->text = printable(self->fields[box[i].column].text);
            }
        }
        if (!self->at.may_be_yolo) {
            continue;
        }
        /* An object detector's box may reach a little way out of its image. */
        if (number->value < -0.1 || number->value > 1.1) {
            self->exceeds_unit_square = true;
        }
        if (number->value != floor(number->value)) {
            self->has_fraction = true;
        }
    }
}

/* Refuses a file in which x,y could be either a corner or the centre. The label files of the YOLO
 * object detector hold class,x,y,w,h as fractions of the image, and their x,y is the centre. */
static bool check_corner_or_centre(reader *self) {
    if (!self->at.may_be_yolo || self->exceeds_unit_square || !self->has_fraction) {
        return true;
    }
    self->lines.number = self->header_line;
    return fail(&self->error,
                "a class and numbers from 0 to 1 look like YOLO's labels. Is \"%s\",\"%s\" a box's "
                "centre, as in YOLO, or its corner? Rename them cx,cy for the centre or left,top "
                "for the corner%s",
                printable(title_of(self, self->at.box[0])).text,
                printable(title_of(self, self->at.box[1])).text,
                on_command_line(self->options, ", in the file or with --columns"));
}

/* Whether a mask matches the same rows whether the layer column holds bits or layer numbers.
 * `layers` has bit N set if some row has N in that column. */
static bool means_the_same_either_way(uint32_t mask, uint32_t layers) {
    for (uint32_t layer = 0; layer < LAYER_COUNT; layer++) {
        const uint32_t bit = UINT32_C(1) << layer;
        const bool allows_as_bits = (mask & layer) != 0;
        const bool allows_as_number = (mask & bit) != 0;
        if ((layers & bit) != 0 && allows_as_bits != allows_as_number) {
            return false;
        }
    }
    return true;
}

static bool layers_may_be_numbers_and_differ(const world *loaded) {
    uint32_t layers = 0;
    for (size_t i = 0; i < loaded->count; i++) {
        if (loaded->filters[i].layers >= LAYER_COUNT) {
            return false;
        }
        layers |= UINT32_C(1) << loaded->filters[i].layers;
    }
    for (size_t i = 0; i < loaded->count; i++) {
        const uint32_t mask = loaded->filters[i].mask;
        const bool is_new_mask = i == 0 || mask != loaded->filters[i - 1].mask;
        if (is_new_mask && !means_the_same_either_way(mask, layers)) {
            return true;
        }
    }
    return false;
}

static bool check_bits_or_number(reader *self) {
    const world *loaded = self->loaded;
    if (!loaded->filters || loaded->count < 2 || self->at.layer_is != LAYER_UNSTATED ||
        self->has_hexadecimal_layer || !layers_may_be_numbers_and_differ(loaded)) {
        return true;
    }
    self->lines.number = self->header_line;
    return fail(&self->error,
                "is \"%s\" a layer's number from 0 to 31, as in Unity, or a bit for each layer, "
                "like the mask? Rename it layer_number for a number or layers for bits%s",
                printable(title_of(self, self->at.filter[0])).text,
                on_command_line(self->options, ", or add --layer-is number or --layer-is bits"));
}

typedef struct large_edge {
    double value;
    bool is_max;
} large_edge;

static int compare_large_edges(const void *a, const void *b) {
    const double left = ((const large_edge *)a)->value;
    const double right = ((const large_edge *)b)->value;
    if (left < right) {
        return -1;
    }
    return left > right ? 1 : 0;
}

/* Whether a min and a max are so close that rounding to 15 digits may have changed their order. */
static bool has_close_edges(large_edge *edges, size_t count) {
    qsort(edges, count, sizeof *edges, compare_large_edges);
    for (size_t i = 1; i < count; i++) {
        const double gap = edges[i].value - edges[i - 1].value;
        /* A unit in the 15th digit is at most 1e-14 of the value, and both edges may be rounded. */
        if (edges[i].is_max != edges[i - 1].is_max && gap <= fabs(edges[i].value) * 2e-14) {
            return true;
        }
    }
    return false;
}

/* Refuses a file if rounding its huge numbers to 15 digits may have changed its pairs. Digits lost
 * far after the decimal point are only noise, but every digit of a whole number, such as a time in
 * nanoseconds, matters. */
static bool check_rounded_numbers(reader *self, size_t axis) {
    const location *rounded = &self->first_rounded[axis];
    if (rounded->line == 0) {
        return true;
    }
    large_edge *edges = allocate_array(2 * self->loaded->count, sizeof *edges);
    if (!edges) {
        return fail(&self->error, "out of memory");
    }
    size_t count = 0;
    for (uint32_t edge = 0; edge < 2 * self->loaded->count; edge++) {
        const double value = *edge_at(self->edges, axis, edge);
        if (fabs(value) >= MIN_16_DIGITS / 2) {
            edges[count] = (large_edge){.value = value, .is_max = edge % 2 == 1};
            count++;
        }
    }
    const bool is_in_doubt = has_close_edges(edges, count);
    free(edges);
    if (!is_in_doubt) {
        return true;
    }
    self->lines.number = rounded->line;
    return fail(&self->error,
                "\"%s\" has more digits than can be kept, and some edges are too close to tell "
                "apart without them; subtract the same amount from every position on that axis",
                rounded->text.text);
}

bool check_one_reading(reader *self) {
    if (!check_corner_or_centre(self)) {
        return false;
    }
    if (!check_bits_or_number(self)) {
        return false;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        if (!check_rounded_numbers(self, axis)) {
            return false;
        }
    }
    return true;
}
