#include "output.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct guarded_file {
    struct guarded_file *next;
    file_use use;
    short_string loss; /* for READS_LOSSY_BOXES: what saving over it would lose */
    char path[];
} guarded_file;

/* The guarded files. The lists store paths instead of file identities, because an identity changes
 * when a file is created or replaced during a run. */
static guarded_file *inputs, *outputs;

static bool is_dash(const char *path) {
    return strcmp(path, "-") == 0;
}

/* The path "-" stands for the stream `if_dash`. */
static file_identity identify(const char *path, FILE *if_dash) {
    char resolved[PATH_BYTES];
    return is_dash(path) ? identify_stream(if_dash) : identify_path(path, resolved);
}

static short_string output_name(const char *path) {
    return printable(is_dash(path) ? "standard output" : path);
}

/* Pipes and devices may be shared, so they never count as the same file. */
static bool is_same_file(file_identity a, file_identity b) {
    if (a.kind != FILE_REGULAR && a.kind != FILE_NEW) {
        return false;
    }
    return a.kind == b.kind && a.volume == b.volume && a.node == b.node &&
           strcmp(a.name, b.name) == 0;
}

/* Fails if writing to `path` would harm a guarded input. */
static bool check_against_inputs(const char *path, file_use use, message *error) {
    const file_identity file = identify(path, stdout);
    bool replaces_with_boxes = use == WRITES_BOXES && !file.is_inherited;
    for (const guarded_file *input = inputs; input; input = input->next) {
        /* Saving boxes over the file that they were read from is allowed. */
        if (replaces_with_boxes && input->use == READS_BOXES) {
            continue;
        }
        if (!is_same_file(identify(input->path, stdin), file)) {
            continue;
        }
        if (replaces_with_boxes && input->use == READS_LOSSY_BOXES) {
            return fail(error, "%s: saving over it would lose %s; save to another file",
                        output_name(path).text, input->loss.text);
        }
        return fail(error, "%s: this would overwrite or add to the input '%s'; choose another file",
                    output_name(path).text, printable(input->path).text);
    }
    return true;
}

/* Fails if `path` is a guarded input or output. `own` is this output's own entry, or NULL. */
static bool may_write(const char *path, file_use use, const guarded_file *own, message *error) {
    if (!check_against_inputs(path, use, error)) {
        return false;
    }
    const file_identity file = identify(path, stdout);
    for (const guarded_file *other = outputs; other; other = other->next) {
        if (other == own) {
            continue;
        }
        if (is_dash(path) && is_dash(other->path)) {
            return fail(error, "only one result can go to standard output");
        }
        if (is_same_file(identify(other->path, stdout), file)) {
            return fail(error, "%s and %s are one file, and one result would overwrite the other",
                        output_name(other->path).text, output_name(path).text);
        }
    }
    return true;
}

static guarded_file *find_guarded(guarded_file *list, const char *path) {
    for (guarded_file *each = list; each; each = each->next) {
        if (strcmp(each->path, path) == 0) {
            return each;
        }
    }
    return NULL;
}

static bool add_guarded(guarded_file **list, const char *path, file_use use, message *error) {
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
    guarded_file *known = find_guarded(inputs, path);
    if (known) {
        known->use = use;
        return true;
    }
    return add_guarded(&inputs, path, use, error);
}

bool guard_lossy_input(const char *path, const char *loss, message *error) {
    if (!guard_input(path, READS_LOSSY_BOXES, error)) {
        return false;
    }
    find_guarded(inputs, path)->loss = format("%s", loss);
    return true;
}

bool guard_output(const char *path, file_use use, message *error) {
    const guarded_file *own = NULL; /* this output has no entry yet */
    if (!may_write(path, use, own, error)) {
        return false;
    }
    return add_guarded(&outputs, path, use, error);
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
        const bool replaces = true;
        file->stream = temp_file_open(&file->temp, resolved, replaces);
        file->is_temporary = true;
    }
    if (!file->stream) {
        return cannot_write(file, error);
    }
    return true;
}

bool output_open(output *file, const char *path, file_use use, message *error) {
    *file = (output){0};
    if (!may_write(path, use, find_guarded(outputs, path), error)) {
        return false;
    }
    const bool in_place = use == WRITES_LOG;
    return open_stream(file, path, in_place, error);
}

static const char *next_numbered_name(void *user) {
    output *file = user;
    message ignored;
    do {
        file->number++;
        file->name = format("broadphase-%03u.%s", file->number, file->extension);
    } while (!may_write(file->name.text, WRITES_ATOMIC, NULL, &ignored));
    return file->name.text;
}

bool output_open_numbered(output *file, const char *extension, message *error) {
    *file = (output){.is_temporary = true, .extension = extension};
    do {
        const char *name = next_numbered_name(file);
        const bool replaces = false;
        file->stream = temp_file_open(&file->temp, name, replaces);
    } while (!file->stream && errno == EEXIST);
    if (!file->stream) {
        return cannot_write(file, error);
    }
    return true;
}

bool output_flush(const output *file, message *error) {
    assert(file->stream);
    if (fflush(file->stream) != 0 || ferror(file->stream)) {
        return cannot_write(file, error);
    }
    return true;
}

bool output_commit(output *file, message *error) {
    if (!output_flush(file, error)) {
        output_discard(file);
        return false;
    }
    bool closed = true;
    if (file->is_temporary) {
        closed = temp_file_commit(&file->temp, file->stream, next_numbered_name, file);
    } else if (file->stream != stdout) {
        closed = fclose(file->stream) == 0;
    }
    file->stream = NULL;
    if (!closed) {
        return cannot_write(file, error);
    }
    return true;
}

void output_discard(output *file) {
    if (file->stream && file->stream != stdout) {
        (void)fclose(file->stream);
    }
    file->stream = NULL;
}

bool check_outputs(message *error) {
    for (const guarded_file *each = outputs; each; each = each->next) {
        if (!may_write(each->path, each->use, find_guarded(outputs, each->path), error)) {
            return false;
        }
        /* Two kinds of file are not test-opened. Opening and closing a named pipe would end its
         * reader's input. An existing log is written in place, so it does not matter whether a
         * temporary file can be made beside it. */
        const file_kind kind = identify(each->path, stdout).kind;
        const bool is_existing_log = kind == FILE_REGULAR && each->use == WRITES_LOG;
        if (kind == FILE_PIPE || is_existing_log) {
            continue;
        }
        output file;
        const bool in_place = false;
        if (!open_stream(&file, each->path, in_place, error)) {
            return false;
        }
        output_discard(&file);
    }
    return true;
}

bool flush_stdout(message *error) {
    const output file = {.stream = stdout, .name = output_name("-")};
    return output_flush(&file, error);
}

void log_message(const char *text) {
    if (text[0]) {
        (void)fprintf(stderr, "broadphase: %s\n", text);
    }
}

bool add_error(bool ok, message *error, const message *cause) {
    if (!ok) {
        log_message(error->text);
    }
    *error = *cause;
    return false;
}

const char *command_name(void) {
    const char *typed = getenv("BROADPHASE_COMMAND");
    return typed ? typed : "broadphase";
}
