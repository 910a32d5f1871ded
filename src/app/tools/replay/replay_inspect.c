/* Inspecting a box without leaving the replay: what the method has done with it so far. The box is
 * doc->selected, as for the inspector, so it is saved in a link and stays selected afterwards. */
#include "box_descriptions.h"
#include "box_location.h"
#include "replay_parts.h"
#include "tool_list.h"

void pause_to_inspect(app *self, uint32_t box) {
    replay_state *replay = tool_state(self, &replay_tool);
    if (replay && box != BP_NONE) {
        replay->paused = true;
    }
}

/* In a replay the keys N and B take steps, so it is Enter that goes from box to box. It starts at
 * the box that the current step is about. */
static uint32_t next_box_to_inspect(const replay_state *replay, const document *doc) {
    const uint32_t count = (uint32_t)doc->drawing.boxes.count;
    if (doc->selected != BP_NONE) {
        return (doc->selected + 1) % count;
    }
    const log_entry *step = replay->log.playhead.step;
    if (step && step->a < count) {
        return step->a;
    }
    return 0;
}

bool inspect_by_key(void *state, app *self, boxes_key pressed) {
    const replay_state *replay = state;
    if (pressed.kind == BOXES_KEY_INSPECT && self->doc->drawing.boxes.count > 0) {
        offer_picked_box(self, next_box_to_inspect(replay, self->doc));
        return true;
    }
    if (pressed.kind == BOXES_KEY_LET_GO && self->doc->selected != BP_NONE) {
        offer_picked_box(self, BP_NONE);
        return true;
    }
    return false;
}

const char *list_replay_keys(const void *state, const app *self) {
    (void)state;
    (void)self;
    return "Enter inspects each box in turn. Arrows pan. PageUp and PageDown zoom.";
}

static void note_entry(box_history *so_far, const log_entry *entry) {
    if (entry->kind != EVENT_CHECK && entry->kind != EVENT_REPORT) {
        return;
    }
    if (entry->a != so_far->box && entry->b != so_far->box) {
        return;
    }
    const uint32_t other = entry->a == so_far->box ? entry->b : entry->a;
    if (entry->kind == EVENT_REPORT) {
        if (so_far->pairs < MAX_HISTORY_BOXES) {
            so_far->paired[so_far->pairs] = other;
        }
        so_far->pairs++;
        return;
    }
    if (so_far->checks < MAX_HISTORY_BOXES) {
        so_far->checked[so_far->checks] = other;
        so_far->was_hit[so_far->checks] = entry->is_hit;
    }
    so_far->checks++;
}

static void describe_history(box_history *so_far, const world *boxes) {
    const short_string name = describe_box(boxes, so_far->box);
    so_far->summary = format("%.60s so far: %s, %s", name.text,
                             format_count(so_far->checks, "check", "checks").text,
                             format_count(so_far->pairs, "pair", "pairs").text);
    if (so_far->checks == 0 && so_far->pairs == 0) {
        set_message(&so_far->text, "%s has not been checked so far.", name.text);
        return;
    }
    set_message(&so_far->text, "%s has so far been checked against %s. It is paired with %s.",
                name.text, name_boxes(boxes, so_far->checked, so_far->checks).text,
                name_boxes(boxes, so_far->paired, so_far->pairs).text);
}

void update_inspected_box(replay_state *replay, const document *doc) {
    box_history *so_far = &replay->inspected;
    so_far->box = doc->selected;
    so_far->is_shown = doc->selected != BP_NONE;
    if (!so_far->is_shown) {
        return;
    }
    so_far->checks = 0;
    so_far->pairs = 0;
    for (size_t i = 0; i < replay->log.playhead.entries; i++) {
        note_entry(so_far, &replay->log.entries[i]);
    }
    describe_history(so_far, &doc->drawing.boxes);
}

void mark_inspected_box(const box_history *so_far, const viewport *port) {
    if (!so_far->is_shown) {
        return;
    }
    const colour paint = port->theme->text;
    for (size_t i = 0; i < so_far->checks && i < MAX_HISTORY_BOXES; i++) {
        const check_line line = {
            .a = so_far->box, .b = so_far->checked[i], .is_hit = so_far->was_hit[i]};
        paint_check(port, line, paint, /*opacity=*/1);
    }
    paint_focus_ring(port, so_far->box);
    keep_tags_off(port, so_far->box);
}

void tag_inspected_box(const box_history *so_far, const viewport *port) {
    if (so_far->is_shown) {
        paint_tag_for_box(port, so_far->box, port->theme->text, so_far->summary.text);
    }
}
