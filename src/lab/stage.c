#include "stage.h"

#include "box_file.h"

#include <string.h>

static void take_boxes(stage *self, const world *boxes, bool is_new_subject) {
    self->replaced_at = self->boxes.revision + 1;
    self->subject_at = is_new_subject ? self->replaced_at : self->subject_at;
    world_free(&self->boxes);
    self->boxes = *boxes;
    self->boxes.revision = self->replaced_at;
}

bool stage_show_scene(stage *self, scene_recipe recipe, message *error) {
    world made;
    if (!scene_make(&recipe, &made)) {
        return fail(error, "out of memory for %s boxes", with_commas(recipe.boxes).text);
    }
    bool is_new_subject = self->from_file || recipe.scene != self->recipe.scene;
    world_free(&self->file);
    self->from_file = false;
    self->recipe = recipe;
    take_boxes(self, &made, is_new_subject);
    return true;
}

bool stage_show_file(stage *self, const char *path, message *note) {
    world loaded;
    world copy;
    if (!load_boxes(path, self->file_columns, &loaded, note)) {
        return false;
    }
    if (!world_copy(&copy, &loaded)) {
        world_free(&loaded);
        return fail(note, "%s: out of memory", echo(path).text);
    }
    const char *slash = strrchr(path, '/');
    world_free(&self->file);
    self->file = loaded;
    self->from_file = true;
    self->file_name = echo(strcmp(path, "-") == 0 ? "standard input" : slash ? slash + 1 : path);
    /* They described the file on the command line, and might misread another. */
    self->file_columns = NULL;
    take_boxes(self, &copy, true);
    return true;
}

bool stage_restart(stage *self, message *error) {
    if (!self->from_file) {
        return stage_show_scene(self, self->recipe, error);
    }
    world copy;
    if (!world_copy(&copy, &self->file)) {
        return fail(error, "out of memory");
    }
    take_boxes(self, &copy, false);
    return true;
}

void stage_free(stage *self) {
    world_free(&self->boxes);
    world_free(&self->file);
}
