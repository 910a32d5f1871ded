/* `broadphase mark`: a class's files, as a CSV row each. */
#include "batch.h"
#include "mark_sheet.h"
#include "output.h"
#include "subcommands.h"

#include <unistd.h>

typedef struct class_marks {
    const options *given;
    size_t unmet;       /* the files so far that do not meet the task */
    int progress_width; /* characters of the progress text now on the terminal */
} class_marks;

static void show_progress(class_marks *self, size_t done) {
    if (isatty(STDERR_FILENO)) {
        self->progress_width = fprintf(stderr, "marked %zu of %zu", done, self->given->file_count);
    }
}

static void erase_progress(class_marks *self) {
    if (self->progress_width > 0) {
        (void)fprintf(stderr, "\r%*s\r", self->progress_width, "");
    }
    self->progress_width = 0;
}

static bool finish_row(class_marks *self, size_t index, bool is_met, message *error) {
    if (!is_met) {
        self->unmet++;
    }
    if (!flush_stdout(error)) {
        return false;
    }
    show_progress(self, index + 1);
    return true;
}

static bool print_marks(void *user, size_t index, const submission *marked, message *error) {
    class_marks *self = user;
    if (marked->lacks_tools) {
        return fail(error, "stopped before %s was marked, as no C can be compiled and run: %.600s",
                    printable(self->given->files[index]).text, marked->error.text);
    }
    erase_progress(self);
    write_mark_row(stdout, self->given->files[index], marked);
    return finish_row(self, index, meets_task(marked), error);
}

static bool print_row(void *user, size_t index, const mark_row *row, message *error) {
    class_marks *self = user;
    erase_progress(self);
    (void)fputs(row->text.text, stdout);
    return finish_row(self, index, row->is_met, error);
}

bool run_mark(const options *given, message *error) {
    class_marks self = {.given = given};
    const batch files = {.paths = given->files,
                         .count = given->file_count,
                         .inputs = {.task = given->task, .seed = given->case_seed},
                         .threads = given->threads,
                         .hides_output = true,
                         .on_marked = print_marks,
                         .on_row = print_row,
                         .user = &self};
    write_mark_header(stdout);
    if (!flush_stdout(error)) {
        return false;
    }
    show_progress(&self, 0);
    const bool is_complete = mark_batch(&files, error);
    erase_progress(&self);
    if (!is_complete) {
        return false;
    }
    if (self.unmet > 0) {
        return fail(error, "the task %s is met by %zu of %s", given->task->name,
                    files.count - self.unmet, format_count(files.count, "file", "files").text);
    }
    return true;
}
