/* `broadphase pairs`: the colliding pairs of one frame, or within each group. */
#include "array.h"
#include "box_file.h"
#include "groups.h"
#include "method_instance.h"
#include "source.h"
#include "subcommands.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

/* Sorting takes 20 bytes a pair, so this many stay under 1 GB. */
enum { MAX_LISTED_PAIRS = 40000000 };

typedef struct listing {
    method_config config;
    bool only_counts;
    method_instance method;
    uint64_t total;
    bp_pair *kept; /* the pairs found so far; a box's number is its row in the file */
    size_t capacity;
} listing;

/* Adds the number of the scene's pairs to `self->total`. Unless `only_counts` is set, it also
 * points `pairs` at the pairs themselves, in an array that the method owns. */
static bp_status search_scene(listing *self, const world *scene, const bp_pair **pairs,
                              size_t *count) {
    bp_status status = instance_prepare(&self->method, &self->config, scene);
    if (status == BP_OK) {
        status = instance_update(&self->method, scene);
    }
    if (status != BP_OK) {
        return status;
    }
    bp_detector *detector = self->method.detector;
    if (self->only_counts) {
        bp_counts counts = {0};
        status = bp_find_pairs(detector, NULL, &counts);
        self->total += counts.pairs;
    } else {
        status = bp_collect_pairs(detector, pairs, count);
        self->total += *count;
    }
    return status;
}

/* Appends a group's pairs to `self->kept`. `rows` maps a box's index in the group to its row in the
 * file. `self->total` must already include these pairs. */
static bp_status keep_pairs(listing *self, const bp_pair *pairs, size_t count,
                            const uint32_t *rows) {
    if (self->total > MAX_LISTED_PAIRS) {
        return BP_ERROR_TOO_MANY;
    }
    if (!self->kept || self->total > self->capacity) {
        self->capacity = 2 * (size_t)self->total;
        /* The one extra item keeps the size above 0, for which realloc may return NULL. */
        bp_pair *grown = realloc(self->kept, (self->capacity + 1) * sizeof *grown);
        if (!grown) {
            return BP_ERROR_MEMORY;
        }
        self->kept = grown;
    }
    const size_t first = (size_t)self->total - count;
    for (size_t i = 0; i < count; i++) {
        self->kept[first + i] = (bp_pair){rows[pairs[i].a], rows[pairs[i].b]};
    }
    return BP_OK;
}

/* Sorts the kept pairs into `sorted`. All pairs with the same first box come from one group, so
 * they already form one sorted run, and only the runs have to be put in order. The first loop notes
 * in `run_ends` where each row's run ends. The second copies the runs, from the last row to the
 * first, filling `sorted` from its end. */
static void sort_kept(const listing *self, size_t rows, uint32_t *run_ends, bp_pair *sorted) {
    const size_t count = (size_t)self->total;
    for (size_t i = 0; i < count; i++) {
        run_ends[self->kept[i].a] = (uint32_t)i + 1;
    }
    size_t unfilled = count;
    for (size_t rows_left = rows; rows_left > 0; rows_left--) {
        const size_t row = rows_left - 1;
        for (size_t end = run_ends[row]; end > 0 && self->kept[end - 1].a == row; end--) {
            unfilled--;
            sorted[unfilled] = self->kept[end - 1];
        }
    }
    assert(unfilled == 0);
}

static bp_status print_kept(const listing *self, const world *all) {
    const size_t count = (size_t)self->total;
    uint32_t *run_ends = calloc(all->count, sizeof *run_ends);
    bp_pair *sorted = allocate_array(count, sizeof *sorted);
    bp_status status = BP_ERROR_MEMORY;
    if (run_ends && sorted) {
        sort_kept(self, all->count, run_ends, sorted);
        write_pairs(stdout, all, sorted, count);
        status = BP_OK;
    }
    free(run_ends);
    free(sorted);
    return status;
}

static bp_status pair_group(listing *self, const world *all, size_t group) {
    world scene;
    if (!copy_group(&scene, all, group)) {
        return BP_ERROR_MEMORY;
    }
    const bp_pair *pairs = NULL;
    size_t count = 0;
    bp_status status = search_scene(self, &scene, &pairs, &count);
    if (status == BP_OK && count > 0) {
        status = keep_pairs(self, pairs, count, group_rows(all->groups, group));
    }
    world_free(&scene);
    return status;
}

static bp_status pair_groups(listing *self, const world *all) {
    for (size_t group = 0; group < all->groups->count; group++) {
        const bp_status status = pair_group(self, all, group);
        if (status != BP_OK) {
            return status;
        }
    }
    if (self->only_counts) {
        return BP_OK;
    }
    instance_free(&self->method); /* to make room for sorting */
    return print_kept(self, all);
}

static bp_status pair_all(listing *self, const world *all) {
    const bp_pair *pairs = NULL;
    size_t count = 0;
    bp_status status = search_scene(self, all, &pairs, &count);
    if (status == BP_OK && !self->only_counts) {
        write_pairs(stdout, all, pairs, count);
    }
    return status;
}

bool run_pairs(const options *given, message *error) {
    world boxes;
    if (!obtain_boxes(given, &boxes, error)) {
        return false;
    }
    listing list = {.config = {given->methods[0], given->library}, .only_counts = given->total};
    list.config.options.max_pairs = MAX_LISTED_PAIRS;
    bp_status status;
    if (boxes.groups) {
        status = pair_groups(&list, &boxes);
    } else {
        status = pair_all(&list, &boxes);
    }
    if (status == BP_OK && given->total) {
        printf("%" PRIu64 "\n", list.total);
    }
    free(list.kept);
    instance_free(&list.method);
    world_free(&boxes);
    if (status == BP_ERROR_TOO_MANY) {
        return fail(error,
                    "more than the limit of %s pairs to list; --total counts them and stores none",
                    format_number(MAX_LISTED_PAIRS).text);
    }
    if (status != BP_OK) {
        return fail(error, "%s", bp_status_text(status));
    }
    return true;
}
