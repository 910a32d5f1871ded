/* The last few checks of a replay, fading with age. */
#include "marks.h"
#include "replay.h"

enum { TRAIL = 40 /* checks */ };

static void draw_trail(const void *tool, const viewport *port) {
    const replay *self = tool;
    size_t shown = self->played < TRAIL ? self->played : TRAIL;
    shown = port->index == port->state->focus ? shown : 0;
    for (size_t age = shown; age > 0; age--) {
        const replayed_check *check = &self->checks[self->played - age];
        bool hit = check->outcome != BP_OUTCOME_MISS;
        draw_check(port, check->a, check->b, hit, age == 1 ? 1 : 0.5 - 0.45 * (double)age / TRAIL);
        if (hit) {
            draw_ring(port, centre_of(port, check->b), 1.4 * port->brush.unit, GOOD);
        }
        if (age == 1) {
            frame_box(port, check->a, INK);
            frame_box(port, check->b, MUTED);
        }
    }
}

static phrase describe_replay(const replay *self) {
    const char *now = self->played == self->count ? "done" : "paused";
    phrase total = with_commas(self->count);
    return say("check %*s of %s%s, %s so far; %s", text_length(total.text),
               with_commas(self->played).text, self->cut_short ? "the first " : "", total.text,
               counted(self->pairs, "pair", "pairs").text,
               self->played == self->count || self->paused
                   ? now
                   : say("%s a second", with_commas(self->speed).text).text);
}

static status_line describe(const void *tool, const viewport *port) {
    return port->index == port->state->focus
               ? (status_line){MUTED, say("replay"), describe_replay(tool)}
               : (status_line){0};
}

static const uint64_t *found_so_far(const void *tool, const viewport *port) {
    return port->index == port->state->focus ? ((const replay *)tool)->colliding
                                             : port->shown->frame.colliding;
}

const tool_view replay_view = {
    .colliding = found_so_far, .draw_marks = draw_trail, .status = describe};
