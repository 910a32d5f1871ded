/* `broadphase new` and `broadphase try`: starting a task, and having it marked. */
#include "bare_js.h"
#include "bare_skeleton.h"
#include "batch.h"
#include "loop.h"
#include "mark_sheet.h"
#include "output.h"
#include "plugin.h"
#include "source.h"
#include "subcommands.h"

#include <inttypes.h>

static bool write_c_file(const options *given, message *error) {
    if (given->is_bare) {
        return write_bare_skeleton(given->task, given->file, error);
    }
    return write_skeleton(given->task->skeleton, given->file, error);
}

static bool start_in_c(const options *given, message *error) {
    if (!write_c_file(given, error)) {
        return false;
    }
    const short_string file = printable(given->file);
    printf("Wrote %s. Open it in your editor, and see it marked on every save with:\n\n"
           "    %s try %s\n",
           file.text, command_name(), file.text);
    return true;
}

static bool write_js_file(const options *given, message *error) {
    if (!given->is_bare) {
        return write_skeleton(given->task->js_skeleton, given->file, error);
    }
    text_buffer bare = {0};
    if (!write_bare_js(given->task, &bare)) {
        free(bare.text);
        return fail(error, "out of memory");
    }
    const bool is_written = write_skeleton(bare.text, given->file, error);
    free(bare.text);
    return is_written;
}

static bool start_in_js(const options *given, message *error) {
    if (!write_js_file(given, error)) {
        return false;
    }
    const short_string file = printable(given->file);
    printf("Wrote %s. Open it in the web page's editor, or mark it in a clone with:\n\n"
           "    ./run mark --task %s %s\n",
           file.text, given->task->name, file.text);
    return true;
}

static void list_tasks(void) {
    printf("usage: %s new [--bare] TASK FILE\n\n"
           "FILE ends in .c, or in .js for these tasks: %s.\n"
           "Each answer must be exact, and meet its goal on 1,000 boxes.\n",
           command_name(), js_task_names().text);
    for (size_t i = 0; task_at(i); i++) {
        printf("\n%-15s %s\n%15s Goal: %s.\n", task_at(i)->name, task_at(i)->summary, "",
               describe_goal(task_at(i)).text);
    }
}

bool run_new(const options *given, message *error) {
    if (!given->task) {
        list_tasks();
        return true;
    }
    if (ends_with(given->file, ".js")) {
        return start_in_js(given, error);
    }
    return start_in_c(given, error);
}

static const char *result_of_case(const marks *all, size_t index) {
    if (all->of[index] == MARK_PASSED) {
        return "pass";
    }
    return all->of[index] == MARK_FAILED ? "FAIL" : "-";
}

static void print_steps(FILE *stream, const outline *all) {
    if (all->count > 0) {
        (void)fputc('\n', stream);
    }
    for (const outlined_function *each = all->of; each < all->of + all->count; each++) {
        if (is_listed(each)) {
            short_string step = {""};
            if (each->step != 0) {
                step = format("Step %d, ", each->step);
            }
            (void)fprintf(stream, "%s%s: %s\n", step.text, each->name,
                          function_state_name(each->state));
        }
    }
}

static void print_failing_boxes(FILE *stream, const world *boxes) {
    enum { MAX_PRINTED_BOXES = 12 };
    if (boxes->count == 0 || boxes->count > MAX_PRINTED_BOXES) {
        return;
    }
    (void)fputs("\nThe fewest boxes that fail:\n", stream);
    for (size_t i = 0; i < boxes->count; i++) {
        const bp_box *box = &boxes->boxes[i];
        (void)fprintf(stream, "box %zu: x from %g to %g, y from %g to %g\n", i, box->min_x,
                      box->max_x, box->min_y, box->max_y);
    }
}

static void print_success(FILE *stream, const marks *all) {
    if (all->task) {
        (void)fprintf(stream, "The task %s is met. %s\n", all->task->name, describe_cost(all).text);
    } else {
        (void)fputs("It is exact.\n", stream);
    }
}

bool print_submission(FILE *stream, const submission *marked, const char *path, message *error) {
    if (!marked->is_read) {
        *error = marked->error;
        return false;
    }
    if (marked->compiler_output) {
        (void)fputs(marked->compiler_output, stderr);
    }
    if (!marked->is_marked) {
        return fail(error, "%s %.700s", printable(path).text, describe_unmarked(marked).text);
    }
    const marks *all = &marked->marks;
    for (size_t i = 0; i < all->count; i++) {
        (void)fprintf(stream, "%-5s %s\n", result_of_case(all, i), mark_name(all, i).text);
    }
    print_steps(stream, &all->outline);
    (void)fprintf(stream, "\n%zu of %zu cases pass.\n", all->passed, all->count);
    if (!all->task) {
        (void)fputs(NO_GOAL_JUDGED "\n", stream);
    }
    if (all->passed == all->count) {
        print_success(stream, all);
        return true;
    }
    const outlined_function *next = next_step(all);
    if (next) {
        (void)fprintf(stream, "Next: step %d, on line %d.\n", next->step, next->line);
    }
    if (marked->why.kind != MISTAKE_NONE) {
        print_failing_boxes(stream, &marked->why.boxes);
    }
    (void)fflush(stream);
    return fail_with_diagnosis(all, marked->selected, &marked->why, error);
}

static bool print_marks(void *user, size_t index, const submission *marked, message *error) {
    const batch *file = user;
    return print_submission(stdout, marked, file->paths[index], error);
}

/* Marking does not use the box file, but a bad one is still reported. */
static bool check_box_file(const options *given, message *error) {
    world boxes;
    if (!obtain_boxes(given, &boxes, error)) {
        return false;
    }
    world_free(&boxes);
    return true;
}

static bool mark_once(const options *given, message *error) {
    if (given->file && !check_box_file(given, error)) {
        return false;
    }
    batch file = {.paths = &given->exercise,
                  .count = 1,
                  .inputs = {.task = given->task},
                  .threads = 1,
                  .on_marked = print_marks,
                  .user = &file};
    return mark_batch(&file, error);
}

static bool has_scene_seed(const options *given) {
    for (size_t i = 0; view_field_at(i); i++) {
        if (view_field_at(i) == view_field_named("seed")) {
            return given->words.has[i];
        }
    }
    return false;
}

static void explain_scene_seed(const options *given) {
    short_string task_option = {""};
    if (given->task) {
        task_option = format(" --task %s", given->task->name);
    }
    message note;
    set_message(&note,
                "with try, --seed is only the scene's seed, and changes no mark. To mark with it: "
                "%s check %s%s --seed %" PRIu64,
                command_name(), printable(given->exercise).text, task_option.text,
                given->scene.seed);
    log_message(note.text);
}

/* With no display, the file is marked once. If an output such as a screenshot was asked for, the
 * demo runs headless instead. */
bool run_try(options *given, const thread_pool *pool, message *error) {
    if (has_scene_seed(given)) {
        explain_scene_seed(given);
    }
    if (given->headless || can_open_window()) {
        return run_demo(given, pool, error);
    }
    const bool has_output = given->screenshot || given->record || given->stats || given->save;
    if (has_output) {
        given->headless = true;
        return run_demo(given, pool, error);
    }
    return mark_once(given, error);
}
