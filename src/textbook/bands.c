/* Bands: cut the world into strips, and sort and sweep within each. A
 * plain sweep checks a box against a whole column of the world; in a
 * band, that column is only a few boxes.
 *
 * This is the idea alone. The library's version has taller bands, sorts
 * them roughly and checks many boxes at once; see docs/bands.md.
 *
 * Cost: a sort, and a check for each pair that is in line in a band.
 * Defeated by: a crowd that is in line within one band. */
#include "exercise.h"

#include <stdlib.h>

enum { BOXES_HIGH = 2, MIN_BANDS = 2 };

typedef struct copy {
    float begin, end; /* on x */
    int box;
    bool began_earlier; /* the box is in the band above too */
    struct copy *next;
} copy;

typedef struct band {
    box area;
    copy *first;
    int count;
} band;

/* Thin bands save checks but cost copies. So bands are added only while
 * each stays BOXES_HIGH times as high as the average box, and only up
 * to the square root of the number of boxes. */
static int count_bands(exercise *ex) {
    double heights = 0;
    for (int i = 0; i < ex->count; i++) {
        heights += (double)ex->boxes[i].max_y - ex->boxes[i].min_y;
    }
    double mean = ex->count > 0 ? heights / ex->count : 0;
    double room = (double)ex->world.max_y - ex->world.min_y;
    int count = MIN_BANDS;
    while (count * count < ex->count &&
           room / (count + 1) >= BOXES_HIGH * mean) {
        count++;
    }
    return count;
}

static band *cut(exercise *ex, int count) {
    band *bands = lend(ex, (size_t)count, sizeof(band));
    box all = ex->world;
    float height = (all.max_y - all.min_y) / (float)count;
    for (int i = 0; i < count; i++) {
        float y = all.min_y + (float)i * height;
        bands[i].area = (box){all.min_x, y, all.max_x, y + height};
        draw_cell(ex, bands[i].area, 0, 0);
        narrate(ex, NO_BOX, "cut band %d of %d", i + 1, count);
    }
    return bands;
}

/* What lies outside the world goes to the nearest band. */
static int band_at(exercise *ex, double y, int count) {
    box all = ex->world;
    double place = (y - all.min_y) / (all.max_y - all.min_y) * count;
    if (place >= count) {
        return count - 1;
    }
    return place > 0 ? (int)place : 0;
}

static void insert(exercise *ex, band *bands, int count, int index) {
    box b = ex->boxes[index];
    int top = band_at(ex, b.min_y, count);
    int bottom = band_at(ex, b.max_y, count);
    for (int i = top; i <= bottom; i++) {
        band *to = &bands[i];
        copy *added = lend(ex, 1, sizeof(copy));
        bool earlier = i > top;
        *added = (copy){b.min_x, b.max_x, index, earlier, to->first};
        to->first = added;
        to->count++;
        draw_cell(ex, to->area, 0, to->count);
        narrate(ex, index, "box %d %s", index,
                i > top ? "crosses a cut, so this band's list gets a "
                          "copy, flagged with a star"
                        : "goes in this band");
    }
}

static int by_begin(const void *left, const void *right) {
    const copy *a = left;
    const copy *b = right;
    if (a->begin != b->begin) {
        return a->begin < b->begin ? -1 : 1;
    }
    return a->box - b->box;
}

static copy *sort(exercise *ex, const band *at) {
    copy *list = lend(ex, (size_t)at->count, sizeof(copy));
    size_t count = 0;
    for (const copy *each = at->first; each; each = each->next) {
        list[count++] = *each;
    }
    qsort(list, count, sizeof(copy), by_begin);
    draw_cell(ex, at->area, 0, at->count);
    narrate(ex, NO_BOX, "%s",
            count > 0 ? "sort this band's boxes by their left edges"
                      : "this band has no boxes to sort");
    return list;
}

/* Two boxes may share several bands. Only the first of those reports
 * them. In all the others, both boxes began earlier. */
static void check_pair(exercise *ex, copy a, copy b) {
    if (!check(ex, a.box, b.box)) {
        return;
    }
    if (a.began_earlier && b.began_earlier) {
        narrate(ex, a.box,
                "both are flagged, so they have already met in the "
                "band above. They are not reported here");
        return;
    }
    report(ex, a.box, b.box);
}

static void sweep(exercise *ex, const copy *list, int count) {
    for (int i = 0; i < count; i++) {
        copy a = list[i];
        draw_sweep(ex, /* along_y */ false, a.begin);
        narrate(ex, a.box,
                "the line reaches box %d: check those after it in "
                "this band that begin before it ends",
                a.box);
        for (int j = i + 1; j < count && list[j].begin <= a.end; j++) {
            check_pair(ex, a, list[j]);
        }
    }
}

void find_pairs(exercise *ex) {
    int count = count_bands(ex);
    narrate(ex, NO_BOX,
            "this is a plain version of the library's method. It will "
            "cut the world into %d bands",
            count);
    band *bands = cut(ex, count);
    for (int index = 0; index < ex->count; index++) {
        insert(ex, bands, count, index);
    }
    for (int i = 0; i < count; i++) {
        const copy *list = sort(ex, &bands[i]);
        sweep(ex, list, bands[i].count);
    }
}
