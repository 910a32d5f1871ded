#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct guarded_file {
    struct guarded_file *next;
    file_use use;
    char path[];
} guarded_file;

/* Their paths are identified again at each check, as files appear and are replaced during a run. */
static guarded_file *inputs, *outputs;

static bool is_dash(const char *path) {
    return strcmp(path, "-") == 0;
}

static file_identity identify(const char *path, FILE *if_dash) {
    char resolved[PATH_BYTES];
    return is_dash(path) ? identify_stream(if_dash) : identify_path(path, resolved);
}

static short_string output_name(const char *path) {
    return printable(is_dash(path) ? "standard output" : path);
}

static bool is_same_file(file_identity a, file_identity b) {
    return (a.kind == FILE_REGULAR || a.kind == FILE_NEW) && a.kind == b.kind &&
           a.volume == b.volume && a.node == b.node && strcmp(a.name, b.name) == 0;
}

/* The file guard's rule. `own` is this output's entry among the guarded files, or NULL. */
static bool may_write(const char *path, file_use use, const guarded_file *own, message *error) {
    const file_identity file = identify(path, stdout);
    bool replaces_with_boxes = use == WRITES_BOXES && !file.is_inherited;
    for (const guarded_file *input = inputs; input; input = input->next) {
        if ((replaces_with_boxes && input->use == READS_BOXES) ||
            !is_same_file(identify(input->path, stdin), file)) {
            continue;
        }
        if (replaces_with_boxes && input->use == READS_LOSSY_BOXES) {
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
        if (other != own && is_same_file(identify(other->path, stdout), file)) {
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
    return may_write(path, use, NULL, error) && add(&outputs, path, use, error);
}

static bool cannot_write(const output *file, message *error) {
    return fail(error, "%s: cannot write: %s", file->name.text, errno_text());
}

static bool open_stream(output *file, const char *path, bool in_place, message *error) {
    *file = (output){.name = output_name(path)};
    char resolved[PATH_BYTES];
    const file_identity target = identify_path(path, resolved);
    if (is_dash(path)) {
        file->stream = stdout;
    } else if (in_place || target.is_inherited || target.kind == FILE_PIPE ||
               target.kind == FILE_DEVICE) {
        file->stream = open_in_place(path);
    } else if (target.kind != FILE_UNREACHABLE) {
        file->stream = temp_file_open(&file->temp, resolved, true);
        file->is_temporary = true;
    }
    return file->stream || cannot_write(file, error);
}

bool output_open(output *file, const char *path, file_use use, message *error) {
    *file = (output){0};
    return may_write(path, use, find(outputs, path), error) &&
           open_stream(file, path, use == WRITES_LOG, error);
}

static const char *next_numbered_name(void *user) {
    output *file = user;
    message ignored;
    do {
        file->name = format("broadphase-%03u.%s", ++file->number, file->extension);
    } while (!may_write(file->name.text, WRITES_ATOMIC, NULL, &ignored));
    return file->name.text;
}

bool output_open_numbered(output *file, const char *extension, message *error) {
    *file = (output){.is_temporary = true, .extension = extension};
    do {
        file->stream = temp_file_open(&file->temp, next_numbered_name(file), false);
    } while (!file->stream && errno == EEXIST);
    return file->stream || cannot_write(file, error);
}

bool output_flush(const output *file, message *error) {
    return (fflush(file->stream) == 0 && !ferror(file->stream)) || cannot_write(file, error);
}

bool output_commit(output *file, message *error) {
    if (!output_flush(file, error)) {
        output_discard(file);
        return false;
    }
    bool closed = file->is_temporary
                      ? temp_file_commit(&file->temp, file->stream, next_numbered_name, file)
                      : file->stream == stdout || fclose(file->stream) == 0;
    file->stream = NULL;
    return closed || cannot_write(file, error);
}

void output_discard(output *file) {
    if (file->stream && file->stream != stdout) {
        (void)fclose(file->stream);
    }
    file->stream = NULL;
}

bool check_outputs(message *error) {
    for (const guarded_file *each = outputs; each; each = each->next) {
        /* Opening a named pipe and closing it would end its reader's input. A log that exists is
         * written in place, so its folder need not take a temporary file. */
        const file_kind kind = identify(each->path, stdout).kind;
        const bool skip = kind == FILE_PIPE || (kind == FILE_REGULAR && each->use == WRITES_LOG);
        output file = {0};
        if (!may_write(each->path, each->use, find(outputs, each->path), error) ||
            (!skip && !open_stream(&file, each->path, false, error))) {
            return false;
        }
        output_discard(&file);
    }
    return true;
}

bool flush_stdout(message *error) {
    return output_flush(&(output){.stream = stdout, .name = output_name("-")}, error);
}

void log_message(const char *text) {
    if (text[0]) {
        (void)fprintf(stderr, "broadphase: %s\n", text);
    }
}

bool add_error(bool ok, message *error, const message *cause) {
    log_message(ok ? "" : error->text);
    *error = *cause;
    return false;
}

const char *command_name(void) {
    const char *typed = getenv("BROADPHASE_COMMAND");
    return typed ? typed : "broadphase";
}
