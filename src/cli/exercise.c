/* `broadphase new` and `broadphase try`: starting a task, and having it marked. */
#include "loop.h"
#include "output.h"
#include "plugin.h"
#include "subcommands.h"

bool run_new(const options *given, message *error) {
    if (given->task) {
        const short_string file = printable(given->file);
        return write_skeleton(given->task, given->file, error) &&
               printf("Wrote %s. Open it in your editor, and see it marked on every save with:\n\n "
                      "   %s try %s\n",
                      file.text, command_name(), file.text) > 0;
    }
    printf("usage: %s new TASK FILE.c\n\nEach answer must be exact, and meet its goal on 1,000 "
           "boxes.\n",
           command_name());
    for (size_t i = 0; task_at(i); i++) {
        printf("\n%-15s %s\n%15s Goal: %s.\n", task_at(i)->name, task_at(i)->summary, "",
               describe_goal(task_at(i)).text);
    }
    return true;
}

bool print_submission(FILE *stream, const submission *marked, const char *path, message *error) {
    (void)fputs(marked->compiler_output, stderr);
    if (!marked->is_marked) {
        return fail(error, "%s %s%s: %.600s", printable(path).text,
                    marked->is_compiled ? "cannot be run" : "does not compile",
                    marked->error_line ? format(", on line %d", marked->error_line).text : "",
                    marked->error.text);
    }
    const marks *all = &marked->marks;
    for (size_t i = 0; i < all->count; i++) {
        (void)fprintf(stream, "%-5s %s\n",
                      all->of[i] == MARK_PASSED   ? "pass"
                      : all->of[i] == MARK_FAILED ? "FAIL"
                                                  : "-",
                      mark_name(all, i).text);
    }
    (void)fprintf(stream, "\n%zu of %zu cases pass.\n", all->passed, all->count);
    if (all->passed == all->count) {
        (void)fprintf(
            stream, "%s\n",
            all->task
                ? format("The task %s is met. %s", all->task->name, describe_cost(all).text).text
                : "It is exact.");
        return true;
    }
    if (marked->next.number) {
        (void)fprintf(stream, "Next: step %d, on line %d.\n", marked->next.number,
                      marked->next.line);
    }
    const world *boxes = &marked->why.boxes;
    for (size_t i = 0; marked->why.kind && boxes->count <= 12 && i < boxes->count; i++) {
        const bp_box *box = &boxes->boxes[i];
        (void)fprintf(stream, "%sbox %zu: x from %g to %g, y from %g to %g\n",
                      i ? "" : "\nThe fewest boxes that fail:\n", i, box->min_x, box->max_x,
                      box->min_y, box->max_y);
    }
    (void)fflush(stream);
    return fail_with_diagnosis(all, marked->selected, &marked->why, error);
}

/* With no display there is nothing to watch, unless the demo has a file to write. */
bool run_try(options *given, const thread_pool *pool, message *error) {
    if (given->headless || can_open_window()) {
        return run_demo(given, pool, error);
    }
    if (given->screenshot || given->record || given->stats || given->save) {
        given->headless = true;
        return run_demo(given, pool, error);
    }
    catch_stop_signals(true); /* so that the temporary files are removed */
    watcher *marker = watcher_start(given->exercise, given->library, error);
    submission *marked = marker ? watcher_take(marker, true) : NULL;
    const bool ok = marker && (marked || fail(error, "stopped before it was marked")) &&
                    print_submission(stdout, marked, given->exercise, error);
    submission_free(marked);
    watcher_stop(marker);
    catch_stop_signals(false);
    return ok;
}
