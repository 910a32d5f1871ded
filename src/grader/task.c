#include "task.h"

#include "os.h"
#include "skeletons.h"

#include <errno.h>
#include <string.h>

static const task tasks[] = {
    {"grid", "A grid, with each box in every cell that it touches.", grid_skeleton, "uniform", 3000,
     32, 18},
    {"quadtree", "A quadtree, whose cells follow the crowd.", quadtree_skeleton, "uniform", 10000,
     .columns = 0},
    {"sweep", "Sort the boxes along one axis, and sweep.", sweep_skeleton, "uniform", 10000,
     .columns = 0},
    {"centre-grid", "Mend the grid that files each box by its centre.", centre_grid_skeleton,
     "uniform", 5000, 32, 18},
    {"best-axis", "A sweep that chooses its axis from the boxes.", best_axis_skeleton, "column",
     2000, .columns = 0},
    {"loose-quadtree", "A quadtree whose boxes may stick out of their nodes.",
     loose_quadtree_skeleton, "cross", 5000, .columns = 0},
    {"bvh", "A tree that divides the boxes, and not the space.", bvh_skeleton, "stadium", 2500,
     .columns = 0},
};

const task *task_at(size_t index) {
    return index < COUNT_OF(tasks) ? &tasks[index] : NULL;
}

const task *task_named(const char *name) {
    size_t index = 0;
    while (task_at(index) && strcmp(tasks[index].name, name) != 0) {
        index++;
    }
    return task_at(index);
}

const task *task_of_source(const char *source) {
    const char *label = strstr(source, "Task: ");
    char name[32] = "";
    return label && sscanf(label, "Task: %31[a-z-]", name) == 1 ? task_named(name) : NULL;
}

short_string task_names(void) {
    short_string list = {""};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        add_to_list(&list, tasks[i].name);
    }
    return list;
}

short_string describe_goal(const task *self) {
    return format("under %s checks on %s%s", format_number(self->goal).text, self->scene,
                  self->columns ? format(", with %ux%u cells", self->columns, self->rows).text
                                : "");
}

task_step next_step(const task *self, const char *source) {
    for (int number = 1;; number++) {
        const char *comment = strstr(self->skeleton, format("/* Step %d.", number).text);
        if (!comment) {
            return (task_step){0, 0};
        }
        const char *function = strstr(comment, "*/\n") + strlen("*/\n");
        message given;
        set_message(&given, "%.*s", (int)(strstr(function, "\n}") + 2 - function), function);
        const char *found = strstr(source, given.text);
        task_step step = {number, 1};
        for (const char *at = source; found && at < found; at++) {
            step.line += *at == '\n';
        }
        if (found) {
            return step;
        }
    }
}

bool write_skeleton(const task *self, const char *path, message *error) {
    temp_file file;
    FILE *stream = temp_file_open(&file, path, false);
    if (stream && fputs(self->skeleton, stream) < 0) {
        (void)fclose(stream);
        stream = NULL;
    }
    return (stream && temp_file_commit(&file, stream, NULL, NULL)) ||
           fail(error, "%s: %s", printable(path).text,
                errno == EEXIST ? "it exists already, and was left as it is"
                                : format("cannot write: %s", errno_text()).text);
}
