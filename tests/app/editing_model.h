/* A plain model of the editor: every step of its history is a whole copy of the boxes. It shares no
 * code with the program. */
#ifndef EDITING_MODEL_H
#define EDITING_MODEL_H

#include "scratch_files.h"

enum { MODEL_BOXES = 24, MODEL_STEPS = 128, MODEL_FILES = 4, GROUPED_FILE = 3, NO_FILE = -1 };

static const char *const model_paths[MODEL_FILES] = {"a.csv", "b.csv", "new.csv", "frames.csv"};

typedef struct word {
    char text[32];
} word;

typedef struct model_box {
    word name;
    double min[2], size[2];
    word digits[4]; /* x, y, w and h, as saving must write them; empty if any will do */
    unsigned long layers, mask;
} model_box;

typedef struct model_boxes {
    size_t count;
    model_box each[MODEL_BOXES];
    double walls[4];
    bool has_fixed_walls;
} model_boxes;

/* What a file or a scene gives when it is opened. */
typedef struct model_source {
    int file;
    file_text bytes;
    word method;
    size_t group_count;
    model_boxes groups[2];
} model_source;

typedef struct model_drawing {
    model_source source;
    size_t group;
    int own_file; /* the one that it may replace unasked, while that holds `own_bytes` */
    file_text own_bytes;
    int saved_edit;
    word method; /* when it was last on show */
} model_drawing;

typedef struct model_step {
    model_boxes boxes;
    size_t drawing;
    int edit; /* a number that no other edit has; 0 before any */
} model_step;

typedef struct model {
    model_source files[MODEL_FILES];
    model_drawing drawings[MODEL_STEPS];
    size_t drawing_count;
    model_step steps[MODEL_STEPS];
    size_t step_count, now;
    int edit_count;
    word method;
} model;

static inline word word_of(const char *text, size_t length) {
    word made = {""};
    require(length < sizeof made.text, "too long: %s", text);
    memcpy(made.text, text, length);
    return made;
}

static inline void widen_walls(model_boxes *all, const model_box *box) {
    for (size_t axis = 0; !all->has_fixed_walls && axis < 2; axis++) {
        all->walls[axis] = fmin(all->walls[axis], box->min[axis]);
        all->walls[axis + 2] = fmax(all->walls[axis + 2], box->min[axis] + box->size[axis]);
    }
}

/* ---- Files ---- */

/* The field of a row that lies under a title, with no quotes; `absent` if there is none. */
static inline word field_under(const char *header, const char *row, const char *title,
                               const char *absent) {
    while (strcmp(word_of(header, strcspn(header, ",\n")).text, title) != 0) {
        header += strcspn(header, ",\n");
        if (*header == '\n') {
            return word_of(absent, strlen(absent));
        }
        header++;
        row = strchr(row, ',') + 1;
    }
    row += *row == '"';
    return word_of(row, strcspn(row, "\",\n"));
}

static inline model_box read_model_box(const char *header, const char *row) {
    static const char *const titles[] = {"x", "y", "w", "h"};
    model_box box = {.name = field_under(header, row, "name", "")};
    for (size_t i = 0; i < 4; i++) {
        box.digits[i] = field_under(header, row, titles[i], "");
    }
    for (size_t axis = 0; axis < 2; axis++) {
        box.min[axis] = strtod(box.digits[axis].text, NULL);
        box.size[axis] = strtod(box.digits[axis + 2].text, NULL);
    }
    box.layers = strtoul(field_under(header, row, "layers", "4294967295").text, NULL, 10);
    box.mask = strtoul(field_under(header, row, "mask", "4294967295").text, NULL, 10);
    return box;
}

/* Takes in what a file on disk holds now. */
static inline void read_model_file(model *self, int file) {
    model_source *read = &self->files[file];
    *read = (model_source){.file = file, .bytes = text_of_file(model_paths[file])};
    read->group_count = file == GROUPED_FILE ? 2 : 1;
    model_boxes all = {.walls = {INFINITY, INFINITY, -INFINITY, -INFINITY}};
    const char *header = NULL;
    for (char *line = read->bytes.text; *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, "# broadphase: ", 14) == 0) {
            read->method = word_of(line + 14, strcspn(line + 14, " \n"));
        } else if (strncmp(line, "# world", 7) == 0) {
            char *number = line + 7;
            for (size_t i = 0; i < 4; i++) {
                all.walls[i] = strtod(number, &number);
            }
            all.has_fixed_walls = true;
        } else if (!header) {
            header = line;
        } else {
            model_boxes *group =
                &read->groups[field_under(header, line, "frame", "0").text[0] - '0'];
            group->each[group->count] = read_model_box(header, line);
            widen_walls(&all, &group->each[group->count]);
            group->count++;
        }
    }
    for (size_t i = 0; i < read->group_count; i++) {
        memcpy(read->groups[i].walls, all.walls, sizeof all.walls);
        read->groups[i].has_fixed_walls = all.has_fixed_walls;
    }
}

/* ---- The history ---- */

static inline model_step *step_now(model *self) {
    return &self->steps[self->now];
}

static inline model_drawing *drawing_now(model *self) {
    return &self->drawings[step_now(self)->drawing];
}

static inline bool is_saved_in(const model *self, const model_drawing *drawn, int file) {
    const char *bytes = self->files[file].bytes.text;
    return drawn->own_file == file && strcmp(drawn->own_bytes.text, bytes) == 0;
}

static inline bool is_in_no_file(const model *self, const model_step *step) {
    const model_drawing *drawn = &self->drawings[step->drawing];
    return step->edit != drawn->saved_edit ||
           (step->edit != 0 && !is_saved_in(self, drawn, drawn->own_file));
}

/* Whether this is the last step of another drawing, and has boxes that are in no file. */
static inline bool is_unsaved_elsewhere(const model *self, size_t index) {
    const model_step *step = &self->steps[index];
    const bool is_last = index + 1 == self->step_count || step[1].drawing != step->drawing;
    return is_last && step->drawing != self->steps[self->now].drawing && step->boxes.count > 0 &&
           is_in_no_file(self, step);
}

/* Unsaved drawings go to the start. */
static inline void forget_redo(model *self) {
    while (self->now + 1 < self->step_count) {
        const size_t next = self->now + 1;
        const model_step taken = self->steps[next];
        if (is_unsaved_elsewhere(self, next)) {
            memmove(&self->steps[1], &self->steps[0], next * sizeof taken);
            self->steps[0] = taken;
            self->now++;
        } else {
            self->step_count--;
            memmove(&self->steps[next], &self->steps[next + 1],
                    (self->step_count - next) * sizeof taken);
        }
    }
}

static inline void add_model_step(model *self) {
    self->steps[self->now + 1] = self->steps[self->now];
    self->now++;
    self->step_count++;
}

/* Returns the boxes to change. */
static inline model_boxes *begin_model_edit(model *self) {
    forget_redo(self);
    add_model_step(self);
    self->edit_count++;
    step_now(self)->edit = self->edit_count;
    return &step_now(self)->boxes;
}

static inline void begin_model_drawing(model *self, const model_source *source, size_t group) {
    self->drawings[self->drawing_count] = (model_drawing){
        .source = *source, .group = group, .own_file = source->file, .own_bytes = source->bytes};
    step_now(self)->drawing = self->drawing_count;
    self->drawing_count++;
}

static inline void show_in_model(model *self, const model_source *source, size_t group) {
    forget_redo(self);
    drawing_now(self)->method = self->method;
    if (step_now(self)->edit != 0 || drawing_now(self)->saved_edit != 0) {
        add_model_step(self);
    }
    begin_model_drawing(self, source, group);
    step_now(self)->boxes = source->groups[group];
    step_now(self)->edit = 0;
}

static inline void clear_model(model *self) {
    model_drawing *old = drawing_now(self);
    old->method = self->method;
    begin_model_edit(self)->count = 0;
    begin_model_drawing(self, &old->source, old->group);
    drawing_now(self)->own_file = NO_FILE;
}

static inline void undo_or_redo_in_model(model *self, bool is_redo) {
    if (self->now == (is_redo ? self->step_count - 1 : 0)) {
        return;
    }
    drawing_now(self)->method = self->method;
    self->now = is_redo ? self->now + 1 : self->now - 1;
    self->method = drawing_now(self)->method;
}

static inline bool may_replace_unasked(model *self, int file) {
    return !self->files[file].bytes.text[0] || is_saved_in(self, drawing_now(self), file);
}

static inline bool would_lose_a_drawing(model *self) {
    for (size_t i = 0; i < self->step_count; i++) {
        if (is_unsaved_elsewhere(self, i)) {
            return true;
        }
    }
    return is_in_no_file(self, step_now(self));
}

#endif
