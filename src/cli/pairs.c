/* `broadphase pairs`: the colliding pairs of one frame. */
#include "box_file.h"
#include "finder.h"
#include "source.h"
#include "subcommands.h"

#include <inttypes.h>

/* Sorting takes 20 bytes a pair, so this many stay under 1 GB. */
enum { MOST_LISTED_PAIRS = 40000000 };

static bp_status print_total(const bp_detector *detector) {
    bp_counts counts;
    bp_status status = bp_find_pairs(detector, NULL, &counts);
    if (status == BP_OK) {
        printf("%" PRIu64 "\n", counts.pairs);
    }
    return status;
}

static bp_status print_list(bp_detector *detector, const world *boxes) {
    const bp_pair *pairs;
    size_t count;
    bp_status status = bp_collect_pairs(detector, &pairs, &count);
    if (status == BP_OK) {
        write_pairs(stdout, boxes, pairs, count);
    }
    return status;
}

bool run_pairs(const options *given, const host *on, message *error) {
    world boxes;
    if (!obtain_boxes(given, &boxes, error)) {
        return false;
    }
    settings chosen = {given->methods[0], given->library};
    chosen.options.max_pairs = MOST_LISTED_PAIRS;
    finder method = {0};
    bp_status status = finder_prepare(&method, on, &chosen, &boxes);
    if (status == BP_OK) {
        status = finder_update(&method, &boxes);
    }
    if (status == BP_OK) {
        bp_detector *detector = finder_detector(&method);
        status = given->total ? print_total(detector) : print_list(detector, &boxes);
    }
    finder_free(&method);
    world_free(&boxes);
    if (status == BP_ERROR_TOO_MANY) {
        return fail(error,
                    "more than the limit of %s pairs to list; --total counts them and stores none",
                    with_commas(MOST_LISTED_PAIRS).text);
    }
    return status == BP_OK || fail(error, "%s", bp_status_text(status));
}
