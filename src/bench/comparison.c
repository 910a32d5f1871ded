#include "comparison.h"

#include "groups.h"

#include <assert.h>
#include <stdlib.h>

bool comparison_open(comparison *self, message *error) {
    assert(self->frames > 0);
    self->expected = malloc(self->frames * sizeof *self->expected);
    self->times = malloc(self->frames * sizeof *self->times);
    if (!self->expected || !self->times) {
        return fail(error, "out of memory");
    }
    return true;
}

void comparison_close(comparison *self) {
    free(self->expected);
    free(self->times);
}

bool comparison_step(const comparison *self, world *boxes, size_t frame) {
    if (!self->recording) {
        thread_pool no_threads = {0};
        world_step(boxes, &no_threads);
        return true;
    }
    world_free(boxes);
    const size_t next_group = (frame + 1) % self->recording->groups->count;
    return copy_group(boxes, self->recording, next_group);
}

static bool check_pairs(comparison *self, const bench_result *entry, size_t frame, pair_hash found,
                        message *error) {
    assert(frame <= self->frames_known);
    if (frame == self->frames_known) {
        self->expected[frame] = found;
        self->frames_known++;
        self->expected_from = entry->config.method;
    }
    if (same_pairs(found, self->expected[frame])) {
        return true;
    }
    return fail(error, "the methods disagree on frame %zu: %s finds %s that are not the %s of %s",
                frame + 1, entry->config.method->name,
                format_count(found.pairs, "pair", "pairs").text,
                format_number(self->expected[frame].pairs).text, self->expected_from->name);
}

static bool run_frames(comparison *self, bench_result *entry, method_instance *method, world *boxes,
                       message *error) {
    for (size_t frame = 0; frame < self->frames; frame++) {
        if (self->on_progress) {
            self->on_progress(entry, frame, self->frames);
        }
        timed_run result =
            time_method(method, &entry->config, boxes, (timing_options){.budget = self->budget});
        if (frame == 0 || result.status != BP_OK) {
            entry->run = result;
        }
        if (method->error.text[0]) {
            return fail(error, "%s fails on frame %zu: %s", describe_method(&entry->config).text,
                        frame + 1, method->error.text);
        }
        if (result.status != BP_OK) {
            return true;
        }
        if (!check_pairs(self, entry, frame, result.found, error)) {
            return false;
        }
        self->times[frame] = result.ms;
        if (!comparison_step(self, boxes, frame)) {
            return fail(error, "out of memory");
        }
    }
    entry->run.ms = median(self->times, self->frames);
    return true;
}

bool comparison_run(comparison *self, bench_result *entry, message *error) {
    world boxes;
    method_instance method = {0};
    bp_status status = BP_ERROR_MEMORY;
    if (world_copy(&boxes, self->start)) {
        status = instance_prepare(&method, &entry->config, &boxes);
    }
    if (status == BP_OK) {
        /* An untimed update, so that no frame's time includes allocating the method's memory. */
        status = instance_update(&method, &boxes);
    }
    entry->run.status = status;
    bool ok = true;
    if (status == BP_OK) {
        ok = run_frames(self, entry, &method, &boxes, error);
    }
    entry->runs = self->frames;
    entry->bytes = instance_bytes(&method);
    instance_free(&method);
    world_free(&boxes);
    const bool is_error = entry->run.status < 0;
    if (ok && is_error) {
        return fail(error, "%s: %s", entry->config.method->name, bp_status_text(entry->run.status));
    }
    return ok;
}
