/* A step in tree mode. A box that has stayed in its fat box can meet only the boxes that it has a
 * kept pair with, so only those pairs are tested. step_search.c finds the pairs of the rest. */
#include "step_state.h"

/* Picks out the pairs that stay in the list: those with an edited box and no escaped box.
 * - If a box has escaped, its search finds its pairs again.
 * - If neither box was edited, both lose their fat boxes in this step, so their next edits
 *   escape. */
static void pick_lasting_pairs(const bp_slots *slots, const bp_pair *pairs, size_t count,
                               bp_short_list *lasting) {
    lasting->count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = pairs[i].a & ~BP_COLLIDED;
        const uint32_t b = pairs[i].b;
        BP_PREFETCH(&BP_SLOT(slots, boxes, b));
        const bool is_edited = BP_EITHER_HAS_FLAG(slots, edited, a, b);
        const bool has_escaped = BP_EITHER_HAS_FLAG(slots, escaped, a, b);
        bp_add_pair_if(lasting, pairs[i], is_edited & !has_escaped);
    }
}

/* Adds the events of some kept pairs, and writes the pairs to `renewed` with BP_COLLIDED up to
 * date. The filters need no test: they matched when a pair was kept, and a change of filter
 * escapes. */
static bool test_lasting_pairs(bp_step *step, const bp_short_list *lasting, bp_pair *renewed) {
    const bp_slots *slots = step->slots;
    bp_short_list began;
    bp_short_list ended;
    began.count = 0;
    ended.count = 0;
    for (size_t i = 0; i < lasting->count; i++) {
        const bp_pair pair = {lasting->pairs[i].a & ~BP_COLLIDED, lasting->pairs[i].b};
        const bool before = (lasting->pairs[i].a & BP_COLLIDED) != 0;
        const bool now =
            bp_boxes_collide(step, &BP_SLOT(slots, boxes, pair.a), &BP_SLOT(slots, boxes, pair.b));
        if (BP_UNLIKELY(now != before)) {
            bp_add_pair_if(&began, pair, now);
            bp_add_pair_if(&ended, pair, before);
        }
        renewed[i] = (bp_pair){pair.a | (now ? BP_COLLIDED : 0), pair.b};
    }
    return bp_add_events(step, &began, &ended);
}

/* Tests the kept pairs, and drops those that no longer belong in the list. */
static bool test_kept_pairs(bp_step *step) {
    bp_pair_list *list = &step->world->kept_pairs;
    bp_pair *pairs = list->buffer.data;
    size_t kept = 0;
    for (size_t first = 0; first < list->count; first += BP_PAIRS_AT_ONCE) {
        const size_t count = BP_MIN(list->count - first, BP_PAIRS_AT_ONCE);
        bp_short_list lasting;
        pick_lasting_pairs(step->slots, pairs + first, count, &lasting);
        if (!test_lasting_pairs(step, &lasting, pairs + kept)) {
            return false;
        }
        kept += lasting.count;
    }
    list->count = kept;
    return true;
}

bool bp_step_in_tree(bp_step *step, bp_events *events) {
    bp_pair_list *list = &step->world->kept_pairs;
    if (list->state != BP_PAIRS_COMPLETE) {
        /* Without the kept pairs, every edited box needs a search. */
        bp_escape_edited_boxes(step);
        list->count = 0;
        list->state = BP_PAIRS_COMPLETE;
    }
    if (!test_kept_pairs(step) || !bp_test_pairs_of_escaped_boxes(step)) {
        return false;
    }
    return bp_sort_events(step, events);
}
