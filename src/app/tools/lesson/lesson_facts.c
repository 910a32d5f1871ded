#include "lesson_facts.h"
#include "find.h"
#include "time_samples.h"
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
                  [FACT_DEPTH] = {"depth", "split", "splits"},
                  [FACT_CHECKED] = {"checked", "check", "checks"},
                  [FACT_FOUND] = {"found", "box", "boxes"},
                  [FACT_TIME] = {NULL, "", ""}};

static bool count_cell(void *user, const bp_cell *cell) {
    facts *now = user;
    now->of[FACT_CELLS]++;
    now->of[FACT_NODES]++;
    if (cell->depth > now->of[FACT_DEPTH]) {
        now->of[FACT_DEPTH] = cell->depth;
    }
    return true;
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
    now.of[FACT_CHECKED] = boxes_checked(self);
    now.of[FACT_FOUND] = boxes_found(self);
    instance_list_cells(&shown->instance, count_cell, &now);
    return now;
}

short_string fact_number(const facts *all, fact which) {
    if (which != FACT_TIME) {
        return format_number(all->of[which]);
    }
    if (all->is_measuring) {
        return format(MEASURING_TEXT);
    }
    if (all->ms > 0) {
        return format_duration(all->ms);
    }
    return format("– µs");
}

const char *fact_unit(const facts *all, fact which) {
    return all->of[which] == 1 ? words[which].one : words[which].many;
}

short_string fact_text(const facts *all, fact which) {
    return format("%s %s", fact_number(all, which).text, fact_unit(all, which));
}

static short_string describe_fact(const facts *all, const char *name, const char *detail) {
    if (strcmp(name, "detail") == 0) {
        return format("%s", detail);
    }
    for (fact each = 0; each < FACTS; each++) {
        if (words[each].name && strcmp(words[each].name, name) == 0) {
            return fact_text(all, each);
        }
    }
    return format("{%s}", name);
}

message fill_in_facts(const char *text, const facts *now, const facts *at_first,
                      const char *detail) {
    message filled = {""};
    while (*text) {
        const message so_far = filled;
        const bool starts_name = *text == '{' || *text == '[';
        if (starts_name) {
            const facts *source = *text == '{' ? now : at_first;
            const char *name_start = text + 1;
            const int length = (int)strcspn(name_start, "}]");
            const short_string name = format("%.*s", length, name_start);
            set_message(&filled, "%s%s", so_far.text,
                        describe_fact(source, name.text, detail).text);
            text = name_start + length + 1; /* past the closing bracket */
        } else {
            const int length = (int)strcspn(text, "{[");
            set_message(&filled, "%s%.*s", so_far.text, length, text);
            text += length;
        }
    }
    return filled;
}
