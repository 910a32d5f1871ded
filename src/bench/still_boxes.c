#include "still_boxes.h"

#include "groups.h"

#include <stdlib.h>
#include <string.h>

/* Rows have no identity from frame to frame, so a box is known by what it is. */
typedef struct likeness {
    bp_box box;
    bp_filter filter;
} likeness;

typedef struct fixture {
    likeness looks;  /* first, so that a fixture compares as its likeness */
    uint32_t copies; /* that every frame has */
    uint32_t seen;   /* in the frame in hand */
} fixture;

static likeness likeness_of(const world *boxes, size_t index) {
    return (likeness){boxes->boxes[index], boxes->filters ? boxes->filters[index] : NO_FILTER};
}

static int compare_looks(const void *a, const void *b) {
    return memcmp(a, b, sizeof(likeness));
}

/* Whether the box is a copy of a fixture that this frame has not used up. */
static bool take_fixture(level *self, const world *boxes, size_t index) {
    const likeness looks = likeness_of(boxes, index);
    fixture *match =
        bsearch(&looks, self->fixtures, self->fixture_count, sizeof *match, compare_looks);
    if (!match || match->seen == match->copies) {
        return false;
    }
    match->seen++;
    return true;
}

static bool list_fixtures(level *self, const world *first) {
    fixture *all = self->fixtures = calloc(first->count, sizeof *all);
    if (!all) {
        return false;
    }
    for (size_t i = 0; i < first->count; i++) {
        all[i].looks = likeness_of(first, i);
    }
    qsort(all, first->count, sizeof *all, compare_looks);
    for (size_t i = 0; i < first->count; i++) {
        if (i == 0 || compare_looks(&all[i], &all[self->fixture_count - 1]) != 0) {
            all[self->fixture_count++].looks = all[i].looks;
        }
        all[self->fixture_count - 1].copies++;
    }
    return true;
}

static void keep_fixtures_in(level *self, const world *recording, size_t group) {
    const uint32_t *rows = group_rows(recording->groups, group);
    for (size_t i = 0; i < group_size(recording->groups, group); i++) {
        take_fixture(self, recording, rows[i]);
    }
    size_t kept = 0;
    self->count = 0;
    for (size_t i = 0; i < self->fixture_count; i++) {
        const fixture one = self->fixtures[i];
        if (one.seen > 0) {
            self->fixtures[kept++] = (fixture){.looks = one.looks, .copies = one.seen};
            self->count += one.seen;
        }
    }
    self->fixture_count = kept;
}

static bool is_still(level *self, const world *frame, size_t index) {
    return self->fixtures ? take_fixture(self, frame, index)
                          : frame->motions[index].vx == 0 && frame->motions[index].vy == 0;
}

bool find_level(level *self, const comparison *runs) {
    *self = (level){0};
    const world *first = runs->start;
    if (!runs->recording) {
        for (size_t i = 0; first->motions && i < first->count; i++) {
            self->count += is_still(self, first, i);
        }
        self->share = (double)self->count / (double)first->count;
        return true;
    }
    const grouping *groups = runs->recording->groups;
    const size_t frames = runs->frames < groups->count ? runs->frames : groups->count;
    if (!list_fixtures(self, first)) {
        return false;
    }
    for (size_t group = 1; group < frames; group++) {
        keep_fixtures_in(self, runs->recording, group);
    }
    self->share = (double)(self->count * frames) / groups->starts[frames];
    return true;
}

bool copy_part(level *self, const world *frame, bool still, world *part) {
    if (!world_copy_still(part, frame)) {
        return false;
    }
    part->count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        if (is_still(self, frame, i) != still) {
            continue;
        }
        if (part->filters) {
            part->filters[part->count] = frame->filters[i];
        }
        part->boxes[part->count++] = frame->boxes[i];
    }
    for (size_t i = 0; i < self->fixture_count; i++) {
        self->fixtures[i].seen = 0;
    }
    return true;
}

void level_free(level *self) {
    free(self->fixtures);
    *self = (level){0};
}
