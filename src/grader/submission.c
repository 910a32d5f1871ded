#include "submission.h"

/* Whether the failure may only mean that a step is still to do. No later step would mend a crash
 * in one that has been written, for example. */
static bool may_be_unfinished(mistake first) {
    const bool misses_only_a_goal = first == MISTAKE_NONE;
    return misses_only_a_goal || first == MISTAKE_MISSED || first == MISTAKE_TWICE ||
           first == MISTAKE_ENDLESS_SPLIT;
}

void mark_submission(submission *self, compiler *tools) {
    marks *all = &self->marks;
    self->is_read = true;
    if (!all->task) {
        all->task = task_of_source(self->source);
    }
    stop_plugin(all->plugin);
    self->is_compiled =
        compile(tools, self->source, true, all->plugin->path, &self->error_line, &self->error);
    if (tools->output.text) {
        self->compiler_output = strdup(tools->output.text);
    }
    if (self->is_compiled) {
        self->is_marked = mark_plugin(all, false, &self->error);
    }
    self->selected = self->is_marked ? first_failure(all) : all->count;
    const bool has_failed = self->selected < all->count;
    if (all->task && has_failed && may_be_unfinished(all->first_mistake)) {
        self->next = next_step(all->task, self->source);
    }
}

void explain_submission(submission *self) {
    if (self->is_marked && self->selected < self->marks.count) {
        self->is_explained = explain_mark(&self->marks, self->selected, &self->why);
    }
}

void submission_clear(submission *self) {
    free(self->source);
    free(self->compiler_output);
    diagnosis_free(&self->why);
    *self = (submission){0};
}

void submission_free(submission *self) {
    if (self) {
        submission_clear(self);
        free(self);
    }
}
