#include "finder.h"

bp_options options_on(const host *on, bp_options options) {
    options.size = sizeof options;
    options.parallel_for = on->team.parallel_for;
    options.parallel_user = on->team.user;
    options.threads = on->team.threads;
    return options;
}

bp_status finder_prepare(finder *self, const host *on, const settings *chosen, const world *boxes) {
    settings wanted = {chosen->method, options_on(on, chosen->options)};
    wanted.options.bounds = boxes->bounds;
    if (self->state && self->made_for.method == wanted.method &&
        same_options(&self->made_for.options, &wanted.options)) {
        return BP_OK;
    }
    finder_free(self);
    self->made_for = wanted;
    return wanted.method->engine->create(wanted.method, &wanted.options, &self->state);
}

static const engine *engine_of(const finder *self) {
    return self->made_for.method->engine;
}

bp_status finder_update(finder *self, const world *boxes) {
    return engine_of(self)->update(self->state, boxes);
}

bp_status finder_search(const finder *self, const bp_search *search, bp_counts *counts) {
    return engine_of(self)->search(self->state, search, counts);
}

void finder_list_cells(const finder *self, bp_cell_fn *on_cell, void *user) {
    engine_of(self)->list_cells(self->state, on_cell, user);
}

size_t finder_bytes(const finder *self) {
    return self->state ? engine_of(self)->bytes(self->state) : 0;
}

const char *finder_fault(const finder *self) {
    return self->state && engine_of(self)->fault ? engine_of(self)->fault(self->state) : "";
}

bp_detector *finder_detector(const finder *self) {
    return self->state && self->made_for.method->library ? self->state : NULL;
}

static bool keep_first_cell(void *user, const bp_cell *cell) {
    *(bp_box *)user = cell->box;
    return false;
}

static bp_box first_cell(const finder *self) {
    const bp_box *all = &self->made_for.options.bounds;
    bp_box first = {all->min_x, all->min_y, all->min_x, all->min_y};
    finder_list_cells(self, keep_first_cell, &first);
    return first;
}

static phrase ask_setting(const finder *self, phrase (*ask)(const bp_options *, const bp_box *)) {
    if (!ask) {
        return (phrase){""};
    }
    bp_box first = first_cell(self);
    return ask(&self->made_for.options, &first);
}

bp_options finder_settled_options(const finder *self) {
    const method_row *method = self->made_for.method;
    bp_options options = self->made_for.options;
    if (method->library && method->setting && method->setting->settle) {
        bp_box first = first_cell(self);
        method->setting->settle(&options, &first);
    }
    return options;
}

phrase describe_finder(const finder *self) {
    const setting_row *setting = self->made_for.method->setting;
    return say("%s%s", describe_method(&self->made_for).text,
               ask_setting(self, setting ? setting->choice : NULL).text);
}

phrase describe_caveat(const finder *self) {
    const method_row *method = self->made_for.method;
    if (finder_fault(self)[0]) {
        return say("%s", finder_fault(self));
    }
    phrase caveat = ask_setting(self, method->setting ? method->setting->caveat : NULL);
    return caveat.text[0] || !method->caveat ? caveat : say("%s", method->caveat);
}

void finder_free(finder *self) {
    if (self->state) {
        engine_of(self)->destroy(self->state);
    }
    *self = (finder){0};
}
