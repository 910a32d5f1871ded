#include "file_guard.h"

#include <stdlib.h>
#include <string.h>

/* Paths are identified anew at each check, since files appear and are replaced during a run. */
static guarded_file *inputs, *outputs;

static bool is_dash(const char *path) {
    return strcmp(path, "-") == 0;
}

file_identity identify_output(const char *path) {
    return is_dash(path) ? identify_stream(stdout) : identify_path(path);
}

short_string output_name(const char *path) {
    return printable(is_dash(path) ? "standard output" : path);
}

static bool leads_to(const guarded_file *held, FILE *standard, const file_identity *file) {
    file_identity own = is_dash(held->path) ? identify_stream(standard) : identify_path(held->path);
    return (own.kind == FILE_REGULAR || own.kind == FILE_NEW) && own.kind == file->kind &&
           own.volume == file->volume && own.node == file->node &&
           strcmp(own.name, file->name) == 0;
}

/* `own` is the output's claim, or NULL if it has none. */
static bool check_rule(const char *path, file_use use, const guarded_file *own, message *error) {
    file_identity file = identify_output(path);
    bool replaces_with_boxes = use == WRITES_BOXES && !file.is_inherited;
    for (const guarded_file *input = inputs; input; input = input->next) {
        if ((replaces_with_boxes && input->use == READS_BOXES) || !leads_to(input, stdin, &file)) {
            continue;
        }
        if (replaces_with_boxes && input->use == READS_COLUMNS) {
            return fail(error,
                        "%s: saving over it would lose something: an unused column, a title that "
                        "saving spells differently, a comment among the rows, its groups or its "
                        "encoding; save to another file",
                        output_name(path).text);
        }
        return fail(error, "%s: this would overwrite or add to the input '%s'; choose another file",
                    output_name(path).text, printable(input->path).text);
    }
    for (const guarded_file *other = outputs; other; other = other->next) {
        if (other != own && is_dash(path) && is_dash(other->path)) {
            return fail(error, "only one result can go to standard output");
        }
        if (other != own && leads_to(other, stdout, &file)) {
            return fail(error, "%s and %s are one file, and one result would overwrite the other",
                        output_name(other->path).text, output_name(path).text);
        }
    }
    return true;
}

static guarded_file *find(guarded_file *list, const char *path) {
    while (list && strcmp(list->path, path) != 0) {
        list = list->next;
    }
    return list;
}

static bool add(guarded_file **list, const char *path, file_use use, message *error) {
    size_t size = strlen(path) + 1;
    guarded_file *added = malloc(sizeof *added + size);
    if (!added) {
        return fail(error, "out of memory");
    }
    added->next = *list;
    added->use = use;
    memcpy(added->path, path, size);
    *list = added;
    return true;
}

bool guard_input(const char *path, file_use use, message *error) {
    guarded_file *known = find(inputs, path);
    if (known) {
        known->use = use;
    }
    return known || add(&inputs, path, use, error);
}

bool guard_output(const char *path, file_use use, message *error) {
    return check_rule(path, use, NULL, error) && add(&outputs, path, use, error);
}

bool may_write(const char *path, file_use use, message *error) {
    return check_rule(path, use, find(outputs, path), error);
}

bool is_guarded(const char *path) {
    message ignored;
    return !check_rule(path, WRITES_WHOLE, NULL, &ignored);
}

const guarded_file *guarded_outputs(void) {
    return outputs;
}
