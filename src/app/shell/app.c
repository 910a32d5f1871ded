#include "app.h"

#include "boxes_focus.h"
#include "device.h"
#include "layout.h"

#include <stdlib.h>

enum { MAX_INTERPOLATED_BOXES = 20000, OVERLAY_OFFER_SECONDS = 2 };

enum { LONG_PRESS_STEPS = STEPS_PER_SECOND * 2 / 5 };

static bool allocate_tool_memories(app *self) {
    for (size_t i = 0; tool_at(i); i++) {
        /* One byte is added, since calloc may return NULL for a size of 0. */
        self->tool_memories[i] = calloc(1, tool_at(i)->memory_size + 1);
        if (!self->tool_memories[i]) {
            return false;
        }
    }
    return true;
}

app *app_create(const app_options *options, message *error) {
    app *self = calloc(1, sizeof *self);
    if (!self) {
        set_message(error, "out of memory");
        return NULL;
    }
    self->doc = &self->user_doc;
    document_init(self->doc, options->config, options->width, options->height);
    if (!allocate_tool_memories(self)) {
        set_message(error, "out of memory");
        app_destroy(self);
        return NULL;
    }
    self->ui.glyphs = glyph_cache_open(error);
    if (!self->ui.glyphs) {
        app_destroy(self);
        return NULL;
    }
    set_second_pane(self->doc, options->versus);
    self->pool = options->pool;
    self->waits_for_results = options->waits_for_results;
    self->chosen_theme = &dark_theme;
    self->ui.shows_keys = true;
    self->text_scale = options->text_scale > 0 ? options->text_scale : 1;
    self->shows_overlay = options->overlay;
    self->shows_timings = options->timings;
    resize_screen(self, options->width, options->height, /*density=*/1);
    return self;
}

void app_destroy(app *self) {
    if (!self) {
        return;
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        close_slot(self, slot);
    }
    for (size_t i = 0; tool_at(i); i++) {
        if (self->tool_memories[i] && tool_at(i)->free_memory) {
            tool_at(i)->free_memory(self->tool_memories[i]);
        }
        free(self->tool_memories[i]);
    }
    document_free(&self->user_doc);
    free(self->in_between.boxes);
    free(self->figure_start.text);
    if (self->ui.glyphs) {
        glyph_cache_close(self->ui.glyphs);
    }
    free(self);
}

/* ---- Questions about its state ---- */

bool would_lose_drawing_on_show(const app *self) {
    const drawing *shown = &self->user_doc.drawing;
    if (self->saves_at_end) {
        return false;
    }
    if (is_unsaved(shown)) {
        return true;
    }
    return is_edited(shown) && has_file_changed(shown);
}

bool has_unsaved_edits(const app *self) {
    return would_lose_drawing_on_show(self) ||
           find_unsaved_drawings(&self->user_doc.history).count > 0;
}

bool has_times(const app *self) {
    return self->shows_timings && !is_clock_too_coarse();
}

short_string why_no_times(const app *self) {
    if (!self->shows_timings || !is_clock_too_coarse()) {
        return (short_string){""};
    }
    return format("No times: this browser's clock ticks only every %.0f ms.", clock_tick_ms());
}

static bool is_overlay_hidden_by_user(const app *self) {
    return !self->shows_overlay && self->overlay_was_toggled;
}

static bool has_pointer_moved_lately(const app *self) {
    return self->pointer.is_known &&
           self->pointer.still_steps < OVERLAY_OFFER_SECONDS * STEPS_PER_SECOND;
}

/* A finger and the keys cannot hover, so with those devices the button is always shown. */
bool offers_overlay(const app *self) {
    if (!is_overlay_hidden_by_user(self)) {
        return false;
    }
    return device_in_use(&self->ui) != DEVICE_MOUSE || has_pointer_moved_lately(self);
}

/* Whether playing must stay on the current group of a file. Each step would replace the boxes with
 * the next group's, so playing waits while a tool, an edit or a redo step refers to the boxes on
 * show. */
static bool is_group_in_use(const app *self) {
    const document *doc = self->doc;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (tool_in(self, slot).tool->holds_group) {
            return true;
        }
    }
    if (focused_box(self) != BP_NONE) {
        return true;
    }
    const bool can_redo = doc->history.done < doc->history.count;
    return is_edited(&doc->drawing) || is_unsaved(&doc->drawing) || can_redo;
}

static bool is_running(const app *self) {
    if (self->doc->paused || is_frozen(self)) {
        return false;
    }
    return !groups_of(&self->doc->drawing) || !is_group_in_use(self);
}

bool are_boxes_moving(const app *self) {
    const drawing *shown = &self->doc->drawing;
    return is_running(self) && (shown->boxes.motions || groups_of(shown));
}

static bool is_finger_resting(const app *self) {
    const pointer_state *pointer = &self->pointer;
    const bool is_down_in_pane = pointer->button == MOUSE_LEFT && !pointer->is_on_widget;
    return self->ui.uses_touch && is_down_in_pane && !pointer->is_dragging;
}

bool is_long_press(const app *self) {
    return is_finger_resting(self) && self->pointer.held_steps >= LONG_PRESS_STEPS;
}

/* One frame's time says little, so paused boxes are timed until the figures have settled. */
static bool is_still_timing(const app *self) {
    for (size_t i = 0; i < self->doc->pane_count; i++) {
        if (has_times(self) && !self->doc->panes[i].times.is_settled) {
            return true;
        }
    }
    return false;
}

static bool is_any_tool_busy(const app *self) {
    for (int slot = 0; slot < SLOTS; slot++) {
        const tool_instance open = tool_in(self, slot);
        if (open.tool->is_busy && open.tool->is_busy(open.state)) {
            return true;
        }
    }
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->awaits_results && tool_at(i)->awaits_results(self)) {
            return true;
        }
    }
    return false;
}

bool app_is_idle(const app *self) {
    if (is_finger_resting(self) && !is_long_press(self)) {
        return false;
    }
    const bool is_offer_ending = is_overlay_hidden_by_user(self) && has_pointer_moved_lately(self);
    const bool has_timer_running =
        has_notice(self) || ui_awaits_tooltip(&self->ui) || is_offer_ending;
    if (is_running(self) || has_timer_running || self->is_recording) {
        return false;
    }
    return !is_still_timing(self) && !is_any_tool_busy(self);
}

/* ---- Step ---- */

static void poll_tools(app *self) {
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->poll) {
            tool_at(i)->poll(self);
        }
    }
}

static void advance_timers(app *self, unsigned steps) {
    if (self->notice.steps > steps) {
        self->notice.steps -= steps;
    } else {
        self->notice.steps = 0;
    }
    self->pointer.still_steps += steps;
    self->pointer.held_steps += steps;
    self->ui.hover_ms += steps * 1000.0 / STEPS_PER_SECOND;
}

/* Zoomed in, the camera travels with the selected box, unless a tool uses the pointer. */
static bool camera_follows_selection(const app *self) {
    if (tool_in(self, SLOT_MODE).state) {
        return false;
    }
    return self->doc->selected != BP_NONE && self->doc->camera.zoom > 1;
}

static bool move_boxes(app *self, unsigned steps) {
    document *doc = self->doc;
    const unsigned due = is_running(self) ? steps : doc->single_steps;
    doc->single_steps = 0;
    self->in_between.count = 0; /* the interpolated boxes are out of date */
    if (!camera_follows_selection(self)) {
        return step_document(doc, due, &self->pool);
    }
    const bp_box before = doc->drawing.boxes.boxes[doc->selected];
    if (!step_document(doc, due, &self->pool)) {
        return false;
    }
    /* A step to a file's next group drops the selection. */
    if (doc->selected != BP_NONE) {
        const bp_box after = doc->drawing.boxes.boxes[doc->selected];
        doc->camera.centre.x += (double)after.min_x - before.min_x;
        doc->camera.centre.y += (double)after.min_y - before.min_y;
    }
    return true;
}

static bp_box moved_part_way(bp_box box, motion velocity, double fraction) {
    const float dx = (float)(velocity.vx * fraction);
    const float dy = (float)(velocity.vy * fraction);
    return (bp_box){box.min_x + dx, box.min_y + dy, box.max_x + dx, box.max_y + dy};
}

bool app_interpolate(app *self, double fraction) {
    const document *doc = self->doc;
    const world *now = &doc->drawing.boxes;
    const bool has_motion = is_running(self) && now->motions && !groups_of(&doc->drawing);
    if (!has_motion || now->count > MAX_INTERPOLATED_BOXES) {
        return false;
    }
    bp_box *boxes = self->in_between.boxes;
    if (!resize_array(&boxes, now->count, sizeof *boxes)) {
        return false;
    }
    for (size_t i = 0; i < now->count; i++) {
        const double part_of_step = i == doc->held ? 0 : fraction;
        boxes[i] = moved_part_way(now->boxes[i], now->motions[i], part_of_step);
    }
    self->in_between = *now;
    self->in_between.boxes = boxes;
    return true;
}

/* ---- Detect ---- */

static bool is_searching(tool_instance open) {
    if (!open.tool->runs_searches || open.was_auto_opened) {
        return false;
    }
    return !open.tool->is_busy || open.tool->is_busy(open.state);
}

static uint64_t frame_budget(const app *self) {
    for (int slot = 0; slot < SLOTS; slot++) {
        if (is_searching(tool_in(self, slot))) {
            return SHARED_BUDGET;
        }
    }
    return self->doc->pane_count > 1 ? SHARED_BUDGET : FRAME_BUDGET;
}

static bp_status search_in_panes(app *self) {
    document *doc = self->doc;
    /* A figure shows a pane's time only in the lesson. */
    const bool has_place_for_times = !self->is_figure || is_in_guide(self);
    const bool is_timed = has_times(self) && has_place_for_times;
    for (size_t i = 0; i < doc->pane_count; i++) {
        pane *each = &doc->panes[i];
        const unsigned changes_besides_motion = doc->changes & ~(unsigned)CHANGED_POSITIONS;
        if (changes_besides_motion != 0) {
            frame_timer_restart(&each->times);
        }
        if (doc->changes & (CHANGED_ALL_BOXES | CHANGED_METHOD)) {
            each->instance.has_crashed = false;
        }
        const bool had_given_up = each->run.status != BP_OK;
        const bp_status status =
            pane_detect(each, &doc->drawing.boxes, frame_budget(self), is_timed);
        if (status != BP_OK) {
            return status;
        }
        /* The times of searches that gave up say nothing of one that finishes. */
        if (had_given_up && each->run.status == BP_OK) {
            frame_timer_restart(&each->times);
        }
    }
    return BP_OK;
}

static bp_status update_tool(const app *self, int slot, unsigned steps) {
    const tool_instance open = tool_in(self, slot);
    if (!open.tool->update) {
        return BP_OK;
    }
    return open.tool->update(open.state, self, steps);
}

static bp_status detect(app *self, unsigned steps) {
    bp_status status = search_in_panes(self);
    if (status != BP_OK) {
        return status;
    }
    for (int slot = SLOT_GUIDE + 1; slot < SLOTS; slot++) {
        status = update_tool(self, slot, steps);
        if (status != BP_OK) {
            return status;
        }
    }
    /* The guide is updated last, because it uses the other tools' results. */
    return update_tool(self, SLOT_GUIDE, steps);
}

static bool fail_frame(const app *self, bp_status status, message *error) {
    return fail(error, "cannot detect among %s boxes: %s",
                format_number(self->doc->drawing.boxes.count).text, bp_status_text(status));
}

bool app_update(app *self, unsigned steps, message *error) {
    poll_tools(self);
    advance_timers(self, steps);
    if (!move_boxes(self, steps)) {
        return fail_frame(self, BP_ERROR_MEMORY, error);
    }
    follow_focused_box(self);
    open_and_close_automatic_tools(self);
    const bp_status status = detect(self, steps);
    const bool has_replaced_edits =
        (self->doc->changes & CHANGED_OVER_EDITS) && !is_edited(&self->doc->drawing);
    if (has_replaced_edits && !self->is_figure) {
        notify_edits_replaced(self);
    }
    if (self->doc->changes & CHANGED_ALL_BOXES) {
        self->holds_picture = false;
    }
    self->doc->changes = 0;
    if (status != BP_OK) {
        return fail_frame(self, status, error);
    }
    refresh_screen(self);
    return true;
}

void note_frame_times(app *self, double work_ms, double period_ms) {
    document *doc = self->doc;
    for (size_t i = 0; i < doc->pane_count; i++) {
        work_ms -= doc->panes[i].run.repeats_ms;
    }
    for (size_t i = 0; i < doc->pane_count; i++) {
        const frame_times times = {
            .detect_ms = doc->panes[i].run.ms, .work_ms = work_ms, .period_ms = period_ms};
        frame_timer_add(&doc->panes[i].times, times);
    }
}

/* ---- Layout ---- */

void refresh_screen(app *self) {
    if (boxes_have_focus(self)) {
        self->holds_picture = false;
    }
    lay_out_screen(self);
    self->doc->camera.width = self->world_area.w;
    self->doc->camera.height = self->world_area.h;
}

void resize_screen(app *self, int width, int height, double density) {
    self->width = width;
    self->height = height;
    self->density = density;
    self->holds_picture = false;
    refresh_screen(self);
}
