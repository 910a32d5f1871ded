#include "app.h"

#include "live_marks.h"
#include "screen.h"

#include <stdlib.h>

enum { NOTICE_SECONDS = 6, MAX_INTERPOLATED = 20000, ERROR_SECONDS = 20 };

app *app_create(const app_options *options, message *error) {
    app *self = calloc(1, sizeof *self);
    if (!(self || fail(error, "out of memory")) || !(self->ui.glyphs = glyph_cache_open(error))) {
        free(self);
        return NULL;
    }
    self->doc = &self->user_doc;
    document_init(self->doc, options->config, options->width, options->height);
    set_second_pane(self->doc, options->versus);
    self->doc->paused = options->paused;
    self->pool = options->pool;
    self->marking_options = options->config.options;
    self->marking_options.strict = 0; /* the tasks count boxes that touch */
    self->waits_for_marks = options->waits_for_marks;
    self->ui.theme = options->theme ? options->theme : &dark_theme;
    self->text_scale = options->text_scale > 0 ? options->text_scale : 1;
    self->shows_overlay = options->overlay;
    self->shows_timings = options->timings;
    resize_screen(self, options->width, options->height, 1);
    return self;
}

void app_destroy(app *self) {
    if (self) {
        for (int slot = 0; slot < SLOTS; slot++) {
            close_slot(self, slot);
        }
        stop_watching(self);
        document_free(&self->user_doc);
        free(self->in_between.boxes);
        glyph_cache_close(self->ui.glyphs);
        free(self);
    }
}

void notify(app *self, const char *text, bool is_error) {
    self->notice =
        (notice){.is_error = is_error,
                 .steps = STEPS_PER_SECOND * (is_error ? ERROR_SECONDS : NOTICE_SECONDS)};
    set_message(&self->notice.text, "%s", text);
}

bool warn_if_out_of_memory(app *self, bool ok) {
    if (!ok) {
        notify(self, "There is not enough memory for that.", true);
    }
    return ok;
}

void notify_not_replaced(app *self) {
    if (is_undo_full(self->doc)) {
        notify(self, "Undo has no room for another unsaved drawing. Save these boxes first.", true);
    } else {
        warn_if_out_of_memory(self, false);
    }
}

/* A file's next group has other boxes, so playing waits for whoever is busy with these. */
static bool is_running(const app *self) {
    const document *doc = self->doc;
    const bool can_redo = doc->history.done < doc->history.count;
    const bool is_in_use = is_edited(&doc->drawing) || is_unsaved(&doc->drawing) || can_redo ||
                           doc->selected != BP_NONE || tool_state(self, &editor_tool) ||
                           tool_state(self, &save_dialog_tool);
    return !doc->paused && !is_frozen(self) && !(groups_of(&doc->drawing) && is_in_use);
}

bool app_interpolate(app *self, double fraction) {
    const world *now = &self->doc->drawing.boxes;
    bp_box *boxes = self->in_between.boxes;
    if (!is_running(self) || !now->motions || groups_of(&self->doc->drawing) ||
        now->count > MAX_INTERPOLATED || !resize_array(&boxes, now->count, sizeof *boxes)) {
        return false;
    }
    for (size_t i = 0; i < now->count; i++) {
        const float dx = i == self->doc->held ? 0 : (float)(now->motions[i].vx * fraction);
        const float dy = i == self->doc->held ? 0 : (float)(now->motions[i].vy * fraction);
        const bp_box *box = &now->boxes[i];
        boxes[i] = (bp_box){box->min_x + dx, box->min_y + dy, box->max_x + dx, box->max_y + dy};
    }
    self->in_between = *now;
    self->in_between.boxes = boxes;
    return true;
}

void note_frame_times(app *self, double work_ms, double period_ms) {
    pane *const end = self->doc->panes + self->doc->pane_count;
    for (const pane *each = self->doc->panes; each < end; each++) {
        work_ms -= each->run.repeats_ms;
    }
    for (pane *each = self->doc->panes; each < end; each++) {
        frame_timer_add(&each->times, (frame_times){each->run.ms, work_ms, period_ms});
    }
}

bool would_lose_drawing_on_show(const app *self) {
    const drawing *shown = &self->user_doc.drawing;
    if (self->saves_at_end) {
        return false;
    }
    if (is_unsaved(shown)) {
        return true;
    }
    return is_edited(shown) && shown->on_disk.is_known && !is_file_unchanged(&shown->on_disk);
}

bool has_unsaved_edits(const app *self) {
    return would_lose_drawing_on_show(self) ||
           find_unsaved_drawings(&self->user_doc.history).count > 0;
}

bool app_is_idle(const app *self) {
    bool is_busy = is_running(self) || self->notice.steps > 0 || ui_awaits_tooltip(&self->ui) ||
                   self->is_recording || offers_overlay(self) || has_marks_to_come(self);
    /* One frame's time says little, so paused boxes are timed until the figures have settled. */
    for (size_t i = 0; i < self->doc->pane_count; i++) {
        is_busy |= self->shows_timings && !self->doc->panes[i].times.is_settled;
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        const tool_instance open = tool_in(self, slot);
        is_busy |= open.tool->is_busy && open.tool->is_busy(open.state);
    }
    return !is_busy;
}

static uint64_t frame_budget(const app *self) {
    bool is_shared = self->doc->pane_count > 1;
    for (int slot = 0; slot < SLOTS; slot++) {
        const tool_instance open = tool_in(self, slot);
        is_shared |= open.tool->runs_searches && !open.was_auto_opened &&
                     (!open.tool->is_busy || open.tool->is_busy(open.state));
    }
    return is_shared ? SHARED_BUDGET : FRAME_BUDGET;
}

static bp_status detect(app *self, unsigned steps) {
    document *doc = self->doc;
    bp_status status = BP_OK;
    auto_open_tools(self);
    for (size_t i = 0; status == BP_OK && i < doc->pane_count; i++) {
        if (doc->changes & ~(unsigned)CHANGED_POSITIONS) {
            frame_timer_restart(&doc->panes[i].times);
        }
        doc->panes[i].instance.has_crashed &=
            !(doc->changes & (CHANGED_ALL_BOXES | CHANGED_METHOD));
        status = pane_detect(&doc->panes[i], &doc->drawing.boxes, frame_budget(self));
    }
    /* A guide comes last, as it judges by what the other tools have found. */
    for (int slot = 1; status == BP_OK && slot <= SLOTS; slot++) {
        const tool_instance open = tool_in(self, slot % SLOTS);
        status = open.tool->update ? open.tool->update(open.state, self, steps) : BP_OK;
    }
    if (doc->changes & CHANGED_OVER_EDITS && !is_edited(&doc->drawing) &&
        !(self->notice.steps > 0 && self->notice.is_error)) {
        notify(self, "Your edited boxes were replaced.", false);
        self->notice.offers_undo = true;
        self->notice.steps *= 2;
    }
    doc->changes = 0;
    return status;
}

bool app_update(app *self, unsigned steps, message *error) {
    poll_marks(self);
    document *doc = self->doc;
    self->notice.steps -= steps < self->notice.steps ? steps : self->notice.steps;
    self->pointer.still_steps += steps;
    self->in_between.count = 0;
    self->ui.hover_ms += steps * 1000.0 / STEPS_PER_SECOND;
    const unsigned due = is_running(self) ? steps : doc->single_steps;
    doc->single_steps = 0;
    const bp_status status =
        step_document(doc, due, &self->pool) ? detect(self, steps) : BP_ERROR_MEMORY;
    if (status != BP_OK) {
        return fail(error, "cannot detect among %s boxes: %s",
                    format_number(doc->drawing.boxes.count).text, bp_status_text(status));
    }
    lay_out_screen(self); /* so that the panels show this frame's figures */
    return true;
}
