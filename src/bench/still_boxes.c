#include "still_boxes.h"

#include "groups.h"

#include <stdlib.h>
#include <string.h>

/* A recording does not say which row of one frame is which row of the next, so a box is recognised
 * by its edges and filter. */
typedef struct box_key {
    bp_box box;
    bp_filter filter;
} box_key;

typedef struct key_count {
    box_key key;     /* first, so that compare_keys can take either type */
    uint32_t copies; /* how many copies of this box every frame has */
    uint32_t seen;   /* how many have been met so far in the current frame */
} key_count;

static box_key key_of(const world *boxes, size_t index) {
    return (box_key){.box = boxes->boxes[index],
                     .filter = boxes->filters ? boxes->filters[index] : NO_FILTER};
}

static int compare_keys(const void *a, const void *b) {
    return memcmp(a, b, sizeof(box_key));
}

/* Counts the box as one copy of a still box. False if it matches none, or if this frame has already
 * had all of that box's copies. */
static bool take_key(still_boxes *self, const world *boxes, size_t index) {
    const box_key key = key_of(boxes, index);
    key_count *match = bsearch(&key, self->keys, self->distinct_keys, sizeof *match, compare_keys);
    if (!match || match->seen == match->copies) {
        return false;
    }
    match->seen++;
    return true;
}

static bool list_keys(still_boxes *self, const world *first) {
    key_count *all = calloc(first->count, sizeof *all);
    if (!all) {
        return false;
    }
    self->keys = all;
    for (size_t i = 0; i < first->count; i++) {
        all[i].key = key_of(first, i);
    }
    qsort(all, first->count, sizeof *all, compare_keys);
    for (size_t i = 0; i < first->count; i++) {
        const bool is_new = i == 0 || compare_keys(&all[i], &all[self->distinct_keys - 1]) != 0;
        if (is_new) {
            all[self->distinct_keys].key = all[i].key;
            self->distinct_keys++;
        }
        all[self->distinct_keys - 1].copies++;
    }
    return true;
}

/* Drops the keys, and the copies of keys, that this group does not have. */
static void keep_keys_in(still_boxes *self, const world *recording, size_t group) {
    const uint32_t *rows = group_rows(recording->groups, group);
    for (size_t i = 0; i < group_size(recording->groups, group); i++) {
        /* This call adds to the matching key's `seen`, which the next loop reads. */
        take_key(self, recording, rows[i]);
    }
    size_t kept = 0;
    self->count = 0;
    for (size_t i = 0; i < self->distinct_keys; i++) {
        const key_count one = self->keys[i];
        if (one.seen > 0) {
            self->keys[kept] = (key_count){.key = one.key, .copies = one.seen};
            kept++;
            self->count += one.seen;
        }
    }
    self->distinct_keys = kept;
}

/* In a recording this calls take_key, so ask only once for each box of a frame. */
static bool is_still(still_boxes *self, const world *frame, size_t index) {
    if (self->keys) {
        return take_key(self, frame, index);
    }
    return frame->motions[index].vx == 0 && frame->motions[index].vy == 0;
}

static void count_by_velocity(still_boxes *self, const world *first) {
    for (size_t i = 0; i < first->count; i++) {
        if (is_still(self, first, i)) {
            self->count++;
        }
    }
    self->share = (double)self->count / (double)first->count;
}

static bool count_in_recording(still_boxes *self, const comparison *runs) {
    const grouping *groups = runs->recording->groups;
    const size_t frames = runs->frames < groups->count ? runs->frames : groups->count;
    if (!list_keys(self, runs->start)) {
        return false;
    }
    for (size_t group = 1; group < frames; group++) {
        keep_keys_in(self, runs->recording, group);
    }
    const double rows_in_all_frames = groups->starts[frames];
    self->share = (double)(self->count * frames) / rows_in_all_frames;
    return true;
}

bool find_still_boxes(still_boxes *self, const comparison *runs) {
    *self = (still_boxes){0};
    if (runs->recording) {
        return count_in_recording(self, runs);
    }
    if (runs->start->motions) {
        count_by_velocity(self, runs->start);
    }
    return true;
}

typedef enum part_kind { STILL_PART, MOVING_PART } part_kind;

static bool copy_part(still_boxes *self, const world *frame, part_kind wanted, world *part) {
    if (!world_copy_still(part, frame)) {
        return false;
    }
    part->count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        const part_kind kind = is_still(self, frame, i) ? STILL_PART : MOVING_PART;
        if (kind != wanted) {
            continue;
        }
        if (part->filters) {
            part->filters[part->count] = frame->filters[i];
        }
        part->boxes[part->count] = frame->boxes[i];
        part->count++;
    }
    for (size_t i = 0; i < self->distinct_keys; i++) {
        self->keys[i].seen = 0;
    }
    return true;
}

bool copy_still_boxes(still_boxes *self, const world *frame, world *part) {
    return copy_part(self, frame, STILL_PART, part);
}

bool copy_movers(still_boxes *self, const world *frame, world *part) {
    return copy_part(self, frame, MOVING_PART, part);
}

void still_boxes_free(still_boxes *self) {
    free(self->keys);
    *self = (still_boxes){0};
}
