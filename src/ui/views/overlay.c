/* The text over the scene: figures at the top left, status lines stacked up from the bottom, and
 * the open panel in the room that is left. */
#include "views.h"

#include <math.h>

enum { FIGURE_COLUMNS = 26 };

static const char dash[] = "–";

typedef struct figure {
    const char *label;
    phrase value;
} figure;

static phrase time_or_dash(const lab *state, double ms) {
    return state->now.timings && ms > 0 ? as_duration(ms) : say("%s", dash);
}

static size_t list_figures(const lab *state, figure *figures) {
    const bp_counts *counts = &state->frame.counts;
    const frame_times *times = &state->times.shown;
    double boxes = (double)state->boxes.count;
    double brute = boxes * (boxes - 1) / 2;
    size_t count = 0;
    figures[count++] = (figure){"boxes", with_commas(state->boxes.count)};
    figures[count++] = (figure){"checks", with_commas(counts->checks)};
    figures[count++] = (figure){"of brute force", brute > 0 && state->frame.complete
                                                      ? as_percent((double)counts->checks / brute)
                                                      : say("%s", dash)};
    if (counts->node_tests > 0) {
        figures[count++] = (figure){"node tests", with_commas(counts->node_tests)};
    }
    figures[count++] = (figure){"pairs", with_commas(counts->pairs)};
    figures[count++] = (figure){"detection", time_or_dash(state, times->detect_ms)};
    figures[count++] = (figure){"frame", time_or_dash(state, times->work_ms)};
    bool running = state->now.timings && times->period_ms > 0 && !lab_is_at_rest(state);
    figures[count++] = (figure){
        "FPS", running ? with_commas((uint64_t)(1000 / times->period_ms + 0.5)) : say("%s", dash)};
    return count;
}

/* Recent frame times, scaled to the next 1, 2 or 5 above the highest. */
static void draw_graph(painter *brush, rect area, const lab *state) {
    const float *history = state->times.history;
    double highest = 0;
    for (size_t i = 0; state->now.timings && i < METER_HISTORY; i++) {
        highest = history[i] > highest ? history[i] : highest;
    }
    double top = fmax(highest, (double)climb_ladder((size_t)(highest * 1000), 1) / 1000);
    phrase label = highest > 0 ? say("0–%g ms", top) : say("%s", dash);
    write_right(brush, area.x + area.w, area.y, MUTED, label.text);
    area = (rect){area.x, area.y + 2 * brush->hair, area.w - 10 * brush->cell,
                  area.h - 4 * brush->hair};
    fill(&brush->page, area, mix(PANEL, HAIRLINE, 110));
    for (int x = 0; highest > 0 && x < area.w; x++) {
        int height = (int)ceil(history[x * METER_HISTORY / area.w] / top * area.h);
        fill(&brush->page, (rect){area.x + x, area.y + area.h - height, 1, height}, MUTED);
    }
}

/* Returns the panel that it drew. */
static rect draw_figures(painter *brush, const lab *state) {
    figure figures[8];
    size_t count = list_figures(state, figures);
    rect area = panel_size(brush, FIGURE_COLUMNS, ((int)count + 2) * brush->line + brush->unit);
    area.x = area.y = brush->unit;
    rect inside = draw_panel(brush, area);
    const int right = inside.x + inside.w;
    const settings *chosen = &state->now.chosen;
    int y = inside.y;
    int end =
        write_text(brush, inside.x, y, INK, describe_method(chosen->method, &chosen->options).text);
    if (state->now.paused && !state->playback.on && end + 7 * brush->cell <= right) {
        write_right(brush, right, y, ALERT, "paused");
    }
    y = draw_title_rule(brush, inside);
    for (size_t i = 0; i < count; i++, y += brush->line) {
        write_text(brush, inside.x, y, MUTED, figures[i].label);
        write_right(brush, right, y, INK, figures[i].value.text);
    }
    draw_graph(brush, (rect){inside.x, y, inside.w, brush->line}, state);
    return area;
}

/* Adds a status line above *bottom, and moves that up. */
static void add_status(painter *brush, int *bottom, colour paint, const char *label,
                       const char *text) {
    int indent = text_length(label) + (label[0] ? 2 : 0);
    int room = (brush->page.width - 4 * brush->unit) / brush->cell - indent;
    int lines = write_wrapped(NULL, 0, 0, room, INK, text);
    rect area = panel_size(brush, indent + lesser(text_length(text), room), lines * brush->line);
    area.x = brush->unit;
    area.y = *bottom - area.h;
    rect inside = draw_panel(brush, area);
    write_text(brush, inside.x, inside.y, paint, label);
    write_wrapped(brush, inside.x + indent * brush->cell, inside.y, room, label[0] ? INK : paint,
                  text);
    *bottom = area.y - brush->unit / 2;
}

static phrase describe_replay(const replay *playback) {
    const char *now = playback->played == playback->count ? "done" : "paused";
    phrase total = with_commas(playback->count);
    return say("check %*s of %s%s, %s so far; %s", text_length(total.text),
               with_commas(playback->played).text, playback->cut_short ? "the first " : "",
               total.text, counted(playback->pairs, "pair", "pairs").text,
               playback->played == playback->count || playback->paused
                   ? now
                   : say("%s a second", with_commas(playback->speed).text).text);
}

static void add_verdict(painter *brush, int *bottom, const lab *state) {
    verdict result = state->audit.result;
    const char *label = result == VERDICT_SAME ? "✓ this frame" : "✗ wrong";
    add_status(brush, bottom, result == VERDICT_SAME ? GOOD : ALERT,
               result == VERDICT_UNKNOWN ? "? unverified" : label,
               describe_verdict(&state->audit, state->now.chosen.method).text);
}

/* Returns the top of the stack. */
static int draw_statuses(painter *brush, const lab *state) {
    int bottom = brush->page.height - brush->unit;
    add_status(brush, &bottom, MUTED, "",
               state->playback.on
                   ? "↑ ↓ speed   Space pause   N one check   R again   1-7 method   T or Esc leave"
                   : "1-7 method   Space pause   G structure   H help   Q quit");
    if (state->from_file) {
        add_status(brush, &bottom, MUTED, "file", state->file_name.text);
    } else if (state->captioned) {
        size_t scene = state->now.recipe.scene;
        add_status(brush, &bottom, MUTED, scene_name(scene), scene_caption(scene));
    }
    phrase coarser = describe_coarsening(&state->method, &state->now.chosen, &state->boxes);
    if (coarser.text[0]) {
        add_status(brush, &bottom, ALERT, "grid", coarser.text);
    }
    if (!state->frame.complete) {
        add_status(
            brush, &bottom, ALERT, "INCOMPLETE",
            "this frame ran out of budget, so pairs are missing and a blue box may be colliding");
    } else if (lab_is_verifying(state)) {
        add_verdict(brush, &bottom, state);
    }
    if (state->playback.on) {
        add_status(brush, &bottom, MUTED, "replay", describe_replay(&state->playback).text);
    } else if (state->watched.on) {
        add_status(brush, &bottom, MUTED, say("box %s", with_commas(state->watched.box).text).text,
                   describe_inspection(&state->watched, state->boxes.count).text);
    }
    if (state->notice_steps > 0) {
        add_status(brush, &bottom, state->notice_is_fault ? ALERT : INK, "", state->notice.text);
    }
    return bottom;
}

static void draw_race(painter *brush, rect room, const lab *state) {
    standing rows[LIBRARY_METHODS];
    for (int i = 0; i < LIBRARY_METHODS; i++) {
        rows[i] = state->contest.lanes[i];
        rows[i].method = i + 1;
        rows[i].options = state->now.chosen.options;
    }
    draw_bars(
        brush, room,
        &(bar_chart){say("Race on these %s", counted(state->boxes.count, "box", "boxes").text),
                     rows, LIBRARY_METHODS, state->now.chosen.method, state->now.timings,
                     state->contest.judged, state->contest.agree});
}

void draw_overlay(painter *brush, const lab *state) {
    rect figures = draw_figures(brush, state);
    int bottom = draw_statuses(brush, state);
    rect room = panel_size(brush, PANEL_COLUMNS, 0);
    room.x = greater(brush->page.width - brush->unit - room.w, 0);
    room.y = figures.y;
    room.h = bottom - room.y;
    if (state->open == PANEL_HELP) {
        draw_help(brush, room);
    } else if (state->open == PANEL_RACE) {
        draw_race(brush, room, state);
    } else if (state->open == PANEL_CHART) {
        draw_chart(brush, room, state);
    }
}
