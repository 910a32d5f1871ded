/* Choosing between tree mode and rebuild mode. Each step estimates its cost in both, from a sample
 * of its edits. The time that the present mode loses is added up, and the mode changes once that is
 * more than a change costs. So the mode does not keep changing when edits come in bursts.
 *
 * The unit of cost is about the time that one box takes in a rebuild. No answer depends on the
 * mode. */
#include "numbers.h"
#include "step_state.h"

enum {
    SAMPLE_SIZE = 16,
    MAX_BURST_STEPS = 8 /* this many steps in rebuild mode do not repay the two changes */
};

/* The costs of a step in rebuild mode. */
static const float cost_per_box = 1.1F;
static const float cost_per_edit = 0.6F;

/* The cost of one edited box in tree mode. */
static const float fat_box_cost = 2;   /* a box that stays in its fat box */
static const float search_cost = 15;   /* a box that escapes */
static const float fast_box_cost = 30; /* a box that is too fast for a fat box */

/* The cost of changing modes. */
static const float change_cost_per_box = 4;

/* Adding this to a finite float cannot make it infinite. */
static const float max_margin = 1e30F;

/* Some of the edited slots, evenly spaced among them. */
typedef struct sample {
    uint32_t slots[SAMPLE_SIZE];
    size_t count;
} sample;

static void take_sample(const bp_step *step, sample *taken) {
    const size_t spacing = step->edited_count / SAMPLE_SIZE + 1;
    size_t to_skip = spacing / 2;
    taken->count = 0;
    for (size_t i = 0; i < step->word_count; i++) {
        const uint32_t word = step->words[i];
        uint64_t bits = BP_FLAGS(step->slots, edited, word);
        const size_t count = bp_count_bits(bits);
        if (count <= to_skip) {
            to_skip -= count;
            continue;
        }
        for (; bits; bits &= bits - 1) {
            if (to_skip == 0) {
                BP_ASSERT(taken->count < SAMPLE_SIZE);
                taken->slots[taken->count] = bp_first_slot(word, bits);
                taken->count++;
                to_skip = spacing;
            }
            to_skip--;
        }
    }
}

/* Whether a slot has a box now and had one at the last step. */
static bool has_box_at_both_times(const bp_slots *slots, uint32_t slot) {
    return BP_HAS_FLAG(slots, present, slot) && !bp_is_new_box(slots, slot);
}

/* What a box costs in tree mode, on average, if it goes on being edited as it is now. */
static float cost_in_tree(const bp_slots *slots, uint32_t slot) {
    if (!has_box_at_both_times(slots, slot)) {
        /* Adding a box puts it in the tree in either mode. */
        return 0;
    }
    const float frames =
        bp_fat_frames(&BP_SLOT(slots, last_boxes, slot), &BP_SLOT(slots, boxes, slot));
    if (frames == 0) {
        return fast_box_cost;
    }
    if (!BP_HAS_FLAG(slots, edited_before, slot)) {
        return search_cost;
    }
    /* The search is repeated each time that the box escapes. The factor of 3 is because a fat box
     * costs more to search for than an exact one, and seldom lasts all its frames. */
    return fat_box_cost + 3 * search_cost / frames;
}

static float estimate_tree_cost(const bp_step *step, const sample *taken) {
    float sum = 0;
    for (size_t i = 0; i < taken->count; i++) {
        sum += cost_in_tree(step->slots, taken->slots[i]);
    }
    return sum / (float)taken->count * (float)step->edited_count;
}

static double mean_shorter_side(const bp_slots *slots, const sample *moved) {
    double sum = 0;
    for (size_t i = 0; i < moved->count; i++) {
        const bp_box *box = &BP_SLOT(slots, boxes, moved->slots[i]);
        sum += BP_MIN(bp_length_on(box, BP_X), bp_length_on(box, BP_Y));
    }
    return sum / (double)moved->count;
}

/* Estimates the length that the boxes cover on an axis. The mean distance between two random points
 * on a line is a third of its length. */
static double spread_on(const bp_slots *slots, const sample *moved, int axis) {
    double sum = 0;
    for (size_t i = 0; i < moved->count; i++) {
        const bp_box *box = &BP_SLOT(slots, boxes, moved->slots[i]);
        const bp_box *next = &BP_SLOT(slots, boxes, moved->slots[(i + 1) % moved->count]);
        const double offset = (double)bp_min_on(box, axis) - (double)bp_min_on(next, axis);
        sum += BP_MAX(offset, -offset);
    }
    return 3 * sum / (double)moved->count;
}

/* The widest margin that keeps queries quick: a few times the size of a box or the distance between
 * neighbours, whichever is more. A box that moves farther than the margin escapes. */
static double widest_margin(const bp_slots *slots, const sample *moved) {
    const double area = spread_on(slots, moved, BP_X) * spread_on(slots, moved, BP_Y);
    const double by_spacing = 3 * bp_sqrt(area / (double)slots->box_count);
    const double by_size = 8 * mean_shorter_side(slots, moved);
    return BP_MIN(BP_MAX(by_size, by_spacing), (double)max_margin);
}

/* Sets a margin that most boxes will stay within until the next step. It shrinks slowly, since a
 * sample may miss the fast boxes. */
static void choose_margin(bp_world *world, const sample *taken) {
    const bp_slots *slots = &world->slots;
    sample moved = {.count = 0};
    for (size_t i = 0; i < taken->count; i++) {
        if (has_box_at_both_times(slots, taken->slots[i])) {
            moved.slots[moved.count] = taken->slots[i];
            moved.count++;
        }
    }
    if (moved.count == 0) {
        return;
    }
    const double widest = widest_margin(slots, &moved);
    const double narrowest = mean_shorter_side(slots, &moved) / 8;
    double margin = BP_MAX((double)world->margin * 0.95, narrowest);
    for (size_t i = 0; i < moved.count; i++) {
        const uint32_t slot = moved.slots[i];
        const double speed =
            (double)bp_speed_of(&BP_SLOT(slots, last_boxes, slot), &BP_SLOT(slots, boxes, slot));
        if (speed <= widest) {
            margin = BP_MAX(margin, speed * 1.25);
        }
    }
    world->margin = (float)BP_MIN(margin, widest);
}

/* If memory runs out, the world stays in rebuild mode with an empty tree. That loses no box,
 * because the step goes on to put them all in the batch. */
static void enter_tree_mode(bp_world *world) {
    bp_clear_leaves(&world->leaves);
    if (!bp_load_leaves(&world->leaves, &world->batch_boxes)) {
        return;
    }
    bp_drop_fat_boxes(&world->slots);
    world->is_rebuilding = false;
}

static void change_mode(bp_world *world) {
    if (world->is_rebuilding) {
        world->was_rebuild_brief = world->step_count - world->rebuild_start <= MAX_BURST_STEPS;
        enter_tree_mode(world);
    } else {
        world->rebuild_start = world->step_count;
        world->is_rebuilding = true;
    }
    world->kept_pairs.state = BP_PAIRS_MISSING;
    world->time_lost = 0;
}

void bp_choose_mode(const bp_step *step) {
    bp_world *world = step->world;
    const float box_count = (float)step->slots->box_count;
    const float rebuild_cost = cost_per_box * box_count + cost_per_edit * (float)step->edited_count;
    const float highest_tree_cost = (float)step->edited_count * fast_box_cost;
    if (!world->is_rebuilding && highest_tree_cost <= rebuild_cost) {
        /* Tree mode is quicker whatever the edits are, so no sample is needed. */
        world->time_lost = BP_MAX(world->time_lost + highest_tree_cost - rebuild_cost, 0);
        return;
    }
    sample taken;
    take_sample(step, &taken);
    const float tree_cost = estimate_tree_cost(step, &taken);
    float lost = tree_cost - rebuild_cost;
    if (world->is_rebuilding) {
        /* Filling the tree makes one slow step, so it must promise a clear gain. */
        lost = rebuild_cost - 1.5F * tree_cost;
    }
    const float change_cost = change_cost_per_box * box_count;
    if (world->was_rebuild_brief) {
        /* Limit what one step adds, so that a change takes at least two. */
        lost = BP_MIN(lost, change_cost * 0.6F);
    }
    world->time_lost = BP_MAX(world->time_lost + lost, 0);
    if (world->time_lost >= change_cost && lost > 0) {
        change_mode(world);
    }
    if (world->is_rebuilding) {
        choose_margin(world, &taken);
    }
}
