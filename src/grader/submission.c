#include "submission.h"

#include "language.h"

static void judge_steps(submission *self, compiler *tools) {
    marks *all = &self->marks;
    all->outline = outline_source(all->task, self->source);
    if (all->outline.count > 0 && first_failure(all) < all->count) {
        all->has_answer =
            compile_with_answer(tools, all->task, self->source, all->plugin->path_with_answer);
    }
    judge_functions(all);
}

void mark_submission(submission *self, compiler *tools) {
    marks *all = &self->marks;
    self->is_read = true;
    if (!all->task) {
        all->task = task_of_source(self->source);
    }
    stop_plugin(all->plugin);
    const bool is_checked = true;
    self->is_compiled = compile(tools, self->source, is_checked, all->plugin->path,
                                &self->error_line, &self->error);
    self->lacks_tools = tools->is_unusable;
    if (tools->output.text) {
        self->compiler_output = strdup(tools->output.text);
    }
    if (self->is_compiled) {
        const bool stops_at_failure = false;
        self->is_marked = mark_plugin(all, stops_at_failure, &self->error);
    }
    if (self->is_marked && all->task) {
        judge_steps(self, tools);
    }
    self->selected = self->is_marked ? mark_to_explain(all) : all->count;
}

void explain_submission(submission *self) {
    if (self->is_marked && self->selected < self->marks.count) {
        self->is_explained = explain_mark(&self->marks, self->selected, &self->why);
    }
    if (self->is_explained) {
        name_cause(&self->marks, self->selected, &self->why);
    }
}

const char *why_unmarked(const submission *self) {
    if (!self->is_read) {
        return "cannot be marked";
    }
    return self->is_compiled ? "cannot be run" : student_language.is_refused;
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
