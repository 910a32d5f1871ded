#include "lesson_facts.h"
#include "find.h"
#include "verifier.h"

static const double ns_per_ms = 1e6;

static const struct {
    const char *name, *one, *many;
} words[FACTS] = {[FACT_CHECKS] = {"checks", "check", "checks"},
                  [FACT_BOXES] = {"boxes", "box", "boxes"},
                  [FACT_BRUTE] = {"brute", "check", "checks"},
                  [FACT_WASTED] = {"wasted", "check", "checks"},
                  [FACT_MISSED] = {"missed", "missed pair", "missed pairs"},
                  [FACT_CELLS] = {"cells", "cell", "cells"},
                  [FACT_NODES] = {"nodes", "node", "nodes"},
                  [FACT_DEPTH] = {"depth", "level", "levels"},
                  [FACT_CHECKED] = {"checked", "check", "checks"},
                  [FACT_FOUND] = {"found", "box", "boxes"},
                  [FACT_TIME] = {"time", "", ""}};

static bool count_cell(void *user, const bp_cell *cell) {
    facts *now = user;
    now->of[FACT_CELLS]++;
    now->of[FACT_NODES]++;
    if (cell->depth > now->of[FACT_DEPTH]) {
        now->of[FACT_DEPTH] = cell->depth;
    }
    return true;
}

static uint64_t count_boxes_at_centre(const world *all) {
    const bp_point centre = {all->bounds.max_x / 2, all->bounds.max_y / 2};
    uint64_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        const bp_box *box = &all->boxes[i];
        if (box->min_x < centre.x && box->max_x > centre.x && box->min_y < centre.y &&
            box->max_y > centre.y) {
            count++;
        }
    }
    return count;
}

/* The time on the card or, until the card has one, that of the last search. */
static double detection_ms(const pane *shown) {
    if (shown->times.shown.period_ms > 0) {
        return shown->times.shown.detect_ms;
    }
    return shown->run.ms;
}

facts measure_facts(const app *self) {
    const world *all = &self->doc->drawing.boxes;
    const pane *shown = focused_pane(self);
    facts now = {0};
    now.of[FACT_CHECKS] = shown->run.counts.checks;
    now.of[FACT_BOXES] = all->count;
    now.of[FACT_BRUTE] = (uint64_t)all->count * (all->count - 1) / 2;
    now.of[FACT_WASTED] = shown->run.counts.checks - shown->run.counts.pairs;
    now.of[FACT_MISSED] = pairs_missed(self);
    now.of[FACT_AT_CENTRE] = count_boxes_at_centre(all);
    now.of[FACT_CHECKED] = boxes_checked(self);
    now.of[FACT_FOUND] = boxes_found(self);
    if (has_times(self)) {
        now.of[FACT_TIME] = (uint64_t)(detection_ms(shown) * ns_per_ms);
    }
    if (shown->config.method == method_named("bands")) {
        now.of[FACT_IS_BANDS] = 1;
    }
    instance_list_cells(&shown->instance, count_cell, &now);
    return now;
}

short_string fact_number(const facts *all, fact which) {
    const uint64_t value = all->of[which];
    if (which != FACT_TIME) {
        return format_number(value);
    }
    if (value == 0) {
        return format("– µs");
    }
    return format_duration((double)value / ns_per_ms);
}

const char *fact_unit(const facts *all, fact which) {
    return all->of[which] == 1 ? words[which].one : words[which].many;
}

static short_string describe_fact(const facts *all, const char *name) {
    for (fact each = 0; each < FACTS; each++) {
        if (words[each].name && strcmp(words[each].name, name) == 0) {
            const char *unit = fact_unit(all, each);
            return format("%s%s%s", fact_number(all, each).text, unit[0] ? " " : "", unit);
        }
    }
    return format("{%s}", name);
}

message fill_in_facts(const char *text, const facts *now, const facts *at_first) {
    message filled = {""};
    while (*text) {
        const message so_far = filled;
        if (*text == '{' || *text == '[') {
            const facts *source = *text == '{' ? now : at_first;
            const char *name_start = text + 1;
            const int length = (int)strcspn(name_start, "}]");
            const short_string name = format("%.*s", length, name_start);
            set_message(&filled, "%s%s", so_far.text, describe_fact(source, name.text).text);
            text = name_start + length + 1;
        } else {
            const int length = (int)strcspn(text, "{[");
            set_message(&filled, "%s%.*s", so_far.text, length, text);
            text += length;
        }
    }
    return filled;
}
