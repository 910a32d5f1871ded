#include "lesson_progress.h"

#include "find.h"
#include "tool_list.h"

void free_progress(lesson_state *lesson) {
    free_times(&lesson->times);
}

/* Each switch between the page's two methods measures both again. */
static bp_status update_times(lesson_state *lesson, const app *self) {
    const page *shown = lesson->page;
    method_times *times = &lesson->times;
    const method_config configs[TIMED_METHODS] = {
        {method_named(shown->method), shown->options},
        {method_named(shown->other_method), shown->options}};
    const bool shows_other = focused_pane(self)->config.method == configs[OTHER_METHOD].method;
    if (shows_other) {
        times->has_switched = true;
    }
    bp_status status = BP_OK;
    const bool has_started = times->boxes.count > 0;
    const bool has_new_method = self->doc->changes & CHANGED_METHOD;
    if (!has_started || has_new_method) {
        status = restart_times(times, configs, &self->doc->drawing.boxes);
    }
    if (status == BP_OK && has_times(self)) {
        status = sample_times(times);
    }
    lesson->now.ms = times->ms[shows_other ? OTHER_METHOD : FIRST_METHOD];
    lesson->now.is_measuring = times->is_measuring;
    return status;
}

static void note_query(lesson_state *lesson, const app *self) {
    lesson->region = queried_region(self);
    for (size_t i = 0; i < self->doc->drawing.boxes.count && i < MAX_PAGE_BOXES; i++) {
        lesson->was_checked[i] = was_box_checked(self, i);
    }
}

static short_string hint_for_too_many(size_t count, const ui *gui) {
    const device_text how = {.mouse = "right-click a box to delete it",
                             .finger = "touch and hold a box to delete it",
                             .keys = "choose a box and press Delete"};
    return format("There are %s, which is too many for this page. Start over, or %s.",
                  format_count(count, "box", "boxes").text, text_for_device(gui, how));
}

static judgement judge_page(const lesson_state *lesson, const app *self) {
    const page *shown = lesson->page;
    const world *boxes = &self->doc->drawing.boxes;
    attempt tried = {.app = self,
                     .boxes = boxes,
                     .now = &lesson->now,
                     .times = &lesson->times,
                     .used = device_in_use(&self->ui)};
    if (shown->layout) {
        tried.first_boxes = shown->layout->boxes;
        tried.first_count = shown->layout->count;
        /* Where boxes can be drawn and deleted, a stray one does not cost the tick. Above FEW_BOXES
         * they lose the numbers that hints call them by. */
        const bool is_editable = shown->mode == &editor_tool;
        const size_t fewest = is_editable ? MIN_JUDGED_BOXES : tried.first_count;
        const size_t most = is_editable ? FEW_BOXES : tried.first_count;
        if (boxes->count < fewest) {
            return (judgement){
                .hint = format("This page began with %zu boxes, and has %zu now. Start over brings "
                               "them all back.",
                               tried.first_count, boxes->count)};
        }
        if (boxes->count > most) {
            return (judgement){.hint = hint_for_too_many(boxes->count, &self->ui)};
        }
    }
    judgement judged = shown->judge(&tried);
    const bool has_fixed_boxes = shown->slider || shown->other_method;
    if (lesson->has_touched_picture && has_fixed_boxes) {
        judged.hint = format("On this page the boxes stay put. %s", judged.hint.text);
    }
    return judged;
}

bp_status update_progress(lesson_state *lesson, const app *self) {
    const page *shown = lesson->page;
    if (self->doc->changes & (CHANGED_BY_HAND | CHANGED_OPTIONS | CHANGED_METHOD)) {
        lesson->has_tried = true;
        lesson->has_touched_picture = false;
    }
    /* A hint does not appear in the middle of a drag. */
    if (lesson->has_tried && self->pointer.button == NO_BUTTON) {
        lesson->shows_hint = true;
    }
    lesson->now = measure_facts(self);
    if (shown->other_method) {
        const bp_status status = update_times(lesson, self);
        if (status != BP_OK) {
            return status;
        }
    }
    if (shown->mode == &find_tool) {
        note_query(lesson, self);
    }
    if (shown->judge) {
        lesson->judged = judge_page(lesson, self);
    }
    return BP_OK;
}

const char *task_text(const lesson_state *lesson, const ui *gui) {
    return text_for_device(gui, lesson->page->task);
}
