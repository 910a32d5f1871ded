#include "layouts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 4 };

static size_t any_layout(rng *random) {
    size_t count = 1;
    while (layout_name(count)) {
        count++;
    }
    size_t layout = rng_bits(random) % count;
    /* A pile's pairs would hide everything else. */
    return strcmp(layout_name(layout), "pile") == 0 ? any_layout(random) : layout;
}

static bp_box turned(bp_box box, uint64_t quarters) {
    return quarters == 0
               ? box
               : turned((bp_box){-box.max_y, box.min_x, -box.min_y, box.max_x}, quarters - 1);
}

/* Puts a part, whose boxes lie mostly within `span` of the origin, somewhere in a world that wide.
 */
static void place_part(rng *random, bp_box *to, const bp_box *part, size_t count, double span) {
    const uint64_t quarters = rng_bits(random) % 4;
    const double scale_x = exp2(rng_between(random, -3, 3));
    const double scale_y = exp2(rng_between(random, -3, 3));
    const double reach = span * exp2(rng_between(random, -3, 5));
    const double x = rng_between(random, -reach, reach);
    const double y = rng_between(random, -reach, reach);
    for (size_t i = 0; i < count; i++) {
        const bp_box box = turned(part[i], quarters);
        to[i] = (bp_box){(float)(box.min_x * scale_x + x), (float)(box.min_y * scale_y + y),
                         (float)(box.max_x * scale_x + x), (float)(box.max_y * scale_y + y)};
    }
}

/* Whether a sample shows more than some twenty pairs a box, as when long boxes cross or small ones
 * round to one point. */
static bool is_a_pile(rng *random, const bp_box *boxes, size_t count) {
    size_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_box *a = &boxes[i];
        const bp_box *b = &boxes[rng_bits(random) % count];
        hits += a != b && a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y &&
                b->min_y <= a->max_y;
    }
    return hits > 40;
}

static void mix(rng *random, mixture *made, size_t count) {
    const size_t parts = 2 + rng_bits(random) % (MAX_PARTS - 1);
    made->name = (short_string){""};
    for (size_t i = 0, first = 0; i < parts; i++) {
        const size_t left = count - first;
        const size_t share =
            i + 1 == parts ? left : (size_t)((double)left * rng_between(random, 0.15, 0.7));
        const size_t layout = any_layout(random);
        bp_box *part = layout_make(layout, share, rng_bits(random));
        place_part(random, made->boxes + first, part, share, sqrt((double)count * 921.6));
        add_to_list(&made->name, layout_name(layout));
        free(part);
        first += share;
    }
}

mixture layout_mixture(uint64_t seed, size_t count) {
    mixture made = {.boxes = malloc(count * sizeof(bp_box))};
    if (!made.boxes) {
        abort();
    }
    rng random = {seed};
    do {
        mix(&random, &made, count);
    } while (is_a_pile(&random, made.boxes, count));
    return made;
}
