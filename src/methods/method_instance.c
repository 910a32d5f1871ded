#include "method_instance.h"

bp_options options_on(const host *on, bp_options options) {
    options.size = sizeof options;
    options.parallel_for = on->team.parallel_for;
    options.parallel_user = on->team.user;
    options.threads = on->team.threads;
    return options;
}

bp_status instance_prepare(method_instance *self, const host *on, const method_config *config,
                           const world *boxes) {
    method_config wanted = {config->method, options_on(on, config->options)};
    wanted.options.bounds = boxes->bounds;
    if (self->state && self->config.method == wanted.method &&
        same_options(&self->config.options, &wanted.options)) {
        return BP_OK;
    }
    instance_free(self);
    self->config = wanted;
    return wanted.method->engine->create(wanted.method, &wanted.options, &self->state);
}

static const engine *engine_of(const method_instance *self) {
    return self->config.method->engine;
}

bp_status instance_update(method_instance *self, const world *boxes) {
    return engine_of(self)->update(self->state, boxes);
}

bp_status instance_search(const method_instance *self, const bp_search *search, bp_counts *counts) {
    return engine_of(self)->search(self->state, search, counts);
}

void instance_list_cells(const method_instance *self, bp_cell_fn *on_cell, void *user) {
    engine_of(self)->list_cells(self->state, on_cell, user);
}

size_t instance_bytes(const method_instance *self) {
    return self->state ? engine_of(self)->bytes(self->state) : 0;
}

const char *instance_error(const method_instance *self) {
    return self->state && engine_of(self)->fault ? engine_of(self)->fault(self->state) : "";
}

bp_detector *instance_detector(const method_instance *self) {
    return self->state && self->config.method->library ? self->state : NULL;
}

static bool keep_first_cell(void *user, const bp_cell *cell) {
    *(bp_box *)user = cell->box;
    return false;
}

static bp_box first_cell(const method_instance *self) {
    const bp_box *all = &self->config.options.bounds;
    bp_box first = {all->min_x, all->min_y, all->min_x, all->min_y};
    instance_list_cells(self, keep_first_cell, &first);
    return first;
}

static short_string ask_setting(const method_instance *self,
                                short_string (*ask)(const bp_options *, const bp_box *)) {
    if (!ask) {
        return (short_string){""};
    }
    bp_box first = first_cell(self);
    return ask(&self->config.options, &first);
}

bp_options instance_options(const method_instance *self) {
    const method_info *method = self->config.method;
    bp_options options = self->config.options;
    if (method->library && method->setting && method->setting->settle) {
        bp_box first = first_cell(self);
        method->setting->settle(&options, &first);
    }
    return options;
}

short_string describe_instance(const method_instance *self) {
    const setting_info *setting = self->config.method->setting;
    return format("%s%s", describe_method(&self->config).text,
                  ask_setting(self, setting ? setting->choice : NULL).text);
}

short_string describe_caveat(const method_instance *self) {
    const method_info *method = self->config.method;
    if (instance_error(self)[0]) {
        return format("%s", instance_error(self));
    }
    short_string caveat = ask_setting(self, method->setting ? method->setting->caveat : NULL);
    return caveat.text[0] || !method->caveat ? caveat : format("%s", method->caveat);
}

void instance_free(method_instance *self) {
    if (self->state) {
        engine_of(self)->destroy(self->state);
    }
    *self = (method_instance){0};
}
