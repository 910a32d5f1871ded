#include "pane.h"

void pane_choose(pane *self, method_config config) {
    self->config = config;
    self->revision++;
    meter_restart(&self->times);
}

bp_status pane_search(pane *self, const host *on, const stage *shown, uint64_t budget) {
    if (self->searched_at < shown->replaced_at || self->searched_at < shown->edited_at) {
        meter_restart(&self->times);
    }
    self->searched_at = shown->boxes.revision;
    return detect(&self->frame, &self->method_instance, on, &self->config, &shown->boxes, budget);
}

void pane_free(pane *self) {
    instance_free(&self->method_instance);
    detection_free(&self->frame);
}
