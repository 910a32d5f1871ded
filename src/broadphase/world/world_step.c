/* bp_step_world: it chooses a mode, finds the events in that mode, and then accepts the edits. A
 * step that fails accepts nothing, so the next step finds the same events. */
#include "numbers.h"
#include "step_state.h"

/* Lists the words that have an `edited` or `edited_before` flag, and counts the edited boxes. False
 * when memory runs out. */
static bool list_active_words(bp_step *step) {
    bp_world *world = step->world;
    const bp_slots *slots = step->slots;
    const uint32_t word_count = bp_count_words(slots);
    step->words =
        bp_reserve(bp_world_memory(world), &world->active_words, word_count, sizeof *step->words);
    if (!step->words) {
        step->status = BP_ERROR_MEMORY;
        return false;
    }
    for (uint32_t first = 0; first < word_count; first += BP_WORDS_PER_PAGE) {
        const bp_slot_page *page = bp_page_of_slot(slots, first * BP_SLOTS_PER_WORD);
        for (uint32_t i = 0; i < BP_WORDS_PER_PAGE; i++) {
            if ((page->edited[i] | page->edited_before[i]) != 0) {
                step->words[step->word_count] = first + i;
                step->word_count++;
                step->edited_count += bp_count_bits(page->edited[i]);
            }
        }
    }
    return true;
}

static bool find_events(bp_step *step, bp_events *events) {
    bp_choose_mode(step);
    if (step->world->is_rebuilding) {
        return bp_step_by_rebuilding(step, events);
    }
    return bp_step_in_tree(step, events);
}

/* Drops the fat box of each slot of a word that was not edited for this step, and puts its exact
 * box in the tree. */
static void shrink_resting_boxes(const bp_world *world, uint32_t word) {
    const bp_slots *slots = &world->slots;
    uint64_t resting = BP_FLAGS(slots, fat, word) & ~BP_FLAGS(slots, edited, word);
    for (; resting; resting &= resting - 1) {
        const uint32_t slot = bp_first_slot(word, resting);
        bp_replace_box(&world->leaves, BP_SLOT(slots, places, slot), BP_SLOT(slots, boxes, slot),
                       /*is_fat=*/false);
        BP_CLEAR_FLAG(slots, fat, slot);
    }
}

static void accept_edits(const bp_step *step) {
    for (size_t i = 0; i < step->word_count; i++) {
        if (!step->world->is_rebuilding) {
            shrink_resting_boxes(step->world, step->words[i]);
        }
        bp_accept_edits(&step->world->slots, step->words[i]);
    }
    step->world->step_count++;
}

static bool run_step(bp_step *step, bp_events *events) {
    if (!list_active_words(step)) {
        return false;
    }
    if (step->edited_count == 0) {
        return bp_list_events(step, (bp_event_keys){0}, events);
    }
    if (!find_events(step, events)) {
        return false;
    }
    accept_edits(step);
    return true;
}

bp_status bp_step_world(bp_world *world, bp_events *events) {
    bp_events unwanted;
    if (!events) {
        events = &unwanted;
    }
    *events = (bp_events){0};
    if (!world) {
        return BP_ERROR_ARGUMENT;
    }
    if (!bp_begin_change(world)) {
        return BP_ERROR_UPDATED;
    }
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    bp_step step = {.world = world,
                    .slots = &world->slots,
                    .strict = world->detector->options.strict,
                    .bits_per_index = bp_highest_bit(world->detector->count | 1) + 1};
    if (!run_step(&step, events)) {
        *events = (bp_events){0};
        world->kept_pairs.state = BP_PAIRS_MISSING;
    }
    bp_describe_world(world);
    bp_restore_fp_mode(caller_mode);
    return step.status;
}
