#include "task.h"

#include "os.h"
#include "skeletons.h"

#include <errno.h>
#include <string.h>

static const task tasks[] = {
    {.name = "grid",
     .summary = "A grid, with each box in every cell that it touches.",
     .skeleton = grid_skeleton,
     .answer = grid_answer,
     .js_skeleton = grid_js_skeleton,
     .js_answer = grid_js_answer,
     .method = USES_GRID,
     .scene = "uniform",
     .goal = 3000,
     .columns = 32,
     .rows = 18},
    {.name = "quadtree",
     .summary = "A quadtree, whose cells follow the crowd.",
     .skeleton = quadtree_skeleton,
     .answer = quadtree_answer,
     .js_skeleton = quadtree_js_skeleton,
     .js_answer = quadtree_js_answer,
     .method = USES_QUADTREE,
     .scene = "uniform",
     .goal = 10000},
    {.name = "sweep",
     .summary = "Sort the boxes along one axis, and sweep.",
     .skeleton = sweep_skeleton,
     .answer = sweep_answer,
     .js_skeleton = sweep_js_skeleton,
     .js_answer = sweep_js_answer,
     .method = USES_SWEEP,
     .scene = "uniform",
     .goal = 10000},
    {.name = "centre-grid",
     .summary = "Mend the grid that files each box by its centre.",
     .skeleton = centre_grid_skeleton,
     .answer = centre_grid_answer,
     .method = USES_CENTRE_GRID,
     .scene = "uniform",
     .goal = 5000,
     .columns = 32,
     .rows = 18},
    {.name = "best-axis",
     .summary = "A sweep that chooses its axis from the boxes.",
     .skeleton = best_axis_skeleton,
     .answer = best_axis_answer,
     .method = USES_BEST_AXIS,
     .scene = "column",
     .goal = 2000},
    {.name = "loose-quadtree",
     .summary = "A quadtree whose boxes may stick out of their nodes.",
     .skeleton = loose_quadtree_skeleton,
     .answer = loose_quadtree_answer,
     .method = USES_LOOSE_QUADTREE,
     .scene = "cross",
     .goal = 5000},
    {.name = "bvh",
     .summary = "A tree that divides the boxes, and not the space.",
     .skeleton = bvh_skeleton,
     .answer = bvh_answer,
     .method = USES_BVH,
     .scene = "stadium",
     .goal = 2500},
};

const task *task_at(size_t index) {
    return index < COUNT_OF(tasks) ? &tasks[index] : NULL;
}

const task *task_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        if (strcmp(tasks[i].name, name) == 0) {
            return &tasks[i];
        }
    }
    return NULL;
}

const task *task_of_source(const char *source) {
    const char *label = strstr(source, "Task: ");
    char name[32];
    if (!label || sscanf(label, "Task: %31[a-z-]", name) != 1) {
        return NULL;
    }
    return task_named(name);
}

short_string task_names(void) {
    short_string list = {""};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        add_to_list(&list, tasks[i].name);
    }
    return list;
}

short_string js_task_names(void) {
    short_string list = {""};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        if (tasks[i].js_skeleton) {
            add_to_list(&list, tasks[i].name);
        }
    }
    return list;
}

short_string describe_goal(const task *self) {
    short_string grid = {""};
    if (self->columns) {
        grid = format(", with %ux%u cells", self->columns, self->rows);
    }
    return format("under %s checks on %s%s", format_number(self->goal).text, self->scene,
                  grid.text);
}

/* On failure, errno says why. */
static bool write_new_file(const char *path, const char *text) {
    temp_file file;
    const bool replaces = false;
    FILE *stream = temp_file_open(&file, path, replaces);
    if (!stream) {
        return false;
    }
    if (fputs(text, stream) < 0) {
        (void)fclose(stream);
        return false;
    }
    return temp_file_commit(&file, stream, NULL, NULL);
}

bool write_skeleton(const char *text, const char *path, message *error) {
    if (write_new_file(path, text)) {
        return true;
    }
    if (errno == EEXIST) {
        return fail(error, "%s: it exists already, and was left as it is", printable(path).text);
    }
    return fail(error, "%s: cannot write: %s", printable(path).text, errno_text());
}
