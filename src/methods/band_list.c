#include "band_list.h"

#include "array.h"

#include <stdlib.h>

/* Lists the boxes that have been added to the current band so far. In the log, each addition is an
 * entry that draws the band, followed by a narration about the box. */
static void list_added_boxes(const replay_log *log, band_list *list) {
    for (size_t i = 1; i < log->playhead.entries && list->count < log->box_count; i++) {
        const log_entry *drawn = &log->entries[i - 1];
        const log_entry *step = &log->entries[i];
        const bool is_this_band = drawn->kind == EVENT_CELL && drawn->a == log->playhead.cell;
        if (is_this_band && step->kind == EVENT_NARRATION && step->a != BP_NONE) {
            list->boxes[list->count++] = step->a;
        }
    }
}

/* Lists the current band's boxes in sorted order. In the log, a band's sweep runs from the entry
 * that draws the band to the entry that draws the next one. Each box in it is an entry that moves
 * the sweep line, followed by a narration about the box. */
static void list_swept_boxes(const replay_log *log, band_list *list) {
    /* Go back from the playhead to just after the entry that draws the band. */
    size_t start = log->playhead.entries;
    while (log->entries[start - 1].kind != EVENT_CELL) {
        start--;
    }
    for (size_t i = start; i < log->entry_count && list->count < log->box_count; i++) {
        const log_entry *step = &log->entries[i];
        if (step->kind == EVENT_CELL) {
            return;
        }
        const bool follows_line = log->entries[i - 1].kind == EVENT_SWEEP;
        if (follows_line && step->kind == EVENT_NARRATION && step->a != BP_NONE) {
            list->boxes[list->count++] = step->a;
            if (i < log->playhead.entries) {
                list->reached++;
            }
        }
    }
}

band_list list_band(const replay_log *log) {
    band_list list = {.boxes = allocate_array(log->box_count, sizeof(uint32_t)),
                      .is_sorted = log->playhead.steps > log->build_steps};
    if (!list.boxes || log->playhead.cell == BP_NONE) {
        return list;
    }
    if (list.is_sorted) {
        list_swept_boxes(log, &list);
    } else {
        list_added_boxes(log, &list);
    }
    return list;
}

bool began_earlier(const replay_log *log, uint32_t box) {
    return log->first_cell_of[box] < log->playhead.cell;
}
