#include "lesson_facts.h"
#include "find.h"
#include "verifier.h"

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
    uint64_t *of = user;
    of[FACT_NODES] = ++of[FACT_CELLS];
    of[FACT_DEPTH] = cell->depth > of[FACT_DEPTH] ? cell->depth : of[FACT_DEPTH];
    return true;
}

facts measure_facts(const app *self) {
    const world *all = &self->doc->drawing.boxes;
    const pane *shown = focused_pane(self);
    const double ms =
        shown->times.shown.period_ms > 0 ? shown->times.shown.detect_ms : shown->run.ms;
    facts now = {{[FACT_CHECKS] = shown->run.counts.checks,
                  [FACT_BOXES] = all->count,
                  [FACT_BRUTE] = (uint64_t)all->count * (all->count - 1) / 2,
                  [FACT_WASTED] = shown->run.counts.checks - shown->run.counts.pairs,
                  [FACT_MISSED] = pairs_missed(self),
                  [FACT_CHECKED] = boxes_checked(self),
                  [FACT_FOUND] = boxes_found(self),
                  [FACT_TIME] = self->shows_timings ? (uint64_t)(ms * 1e6) : 0,
                  [FACT_IS_BANDS] = shown->config.method == method_named("bands")}};
    instance_list_cells(&shown->instance, count_cell, now.of);
    const bp_point centre = {all->bounds.max_x / 2, all->bounds.max_y / 2};
    for (size_t i = 0; i < all->count; i++) {
        const bp_box *box = &all->boxes[i];
        now.of[FACT_AT_CENTRE] += box->min_x < centre.x && box->max_x > centre.x &&
                                  box->min_y < centre.y && box->max_y > centre.y;
    }
    return now;
}

short_string fact_number(const facts *all, fact which) {
    if (which == FACT_TIME) {
        return all->of[which] ? format_duration((double)all->of[which] / 1e6) : format("– µs");
    }
    return format_number(all->of[which]);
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
        const bool is_name = *text == '{' || *text == '[';
        const int length = (int)strcspn(text, is_name ? "}]" : "{[");
        if (is_name) {
            const short_string name = format("%.*s", length - 1, text + 1);
            set_message(&filled, "%s%s", so_far.text,
                        describe_fact(*text == '{' ? now : at_first, name.text).text);
        } else {
            set_message(&filled, "%s%.*s", so_far.text, length, text);
        }
        text += length + is_name;
    }
    return filled;
}
