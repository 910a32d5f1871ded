#include "output.h"

#include <errno.h>
#include <string.h>

static bool cannot_write(const output *file, message *error) {
    return fail(error, "%s: cannot write: %s", file->name.text, errno_text());
}

static bool open_stream(output *file, const char *path, bool in_place, message *error) {
    *file = (output){.name = output_name(path)};
    file->stream = strcmp(path, "-") == 0 ? stdout
                   : in_place             ? open_in_place(path)
                                          : open_replacement(path, &file->unfinished);
    return file->stream || cannot_write(file, error);
}

bool output_open(output *file, const char *path, file_use use, message *error) {
    *file = (output){0};
    return may_write(path, use, error) && open_stream(file, path, use == WRITES_LOG, error);
}

static const char *next_numbered_name(void *user) {
    output *file = user;
    do {
        file->name = format("broadphase-%03u.%s", ++file->number, file->extension);
    } while (is_guarded(file->name.text));
    return file->name.text;
}

bool output_open_numbered(output *file, const char *extension, message *error) {
    *file = (output){.extension = extension};
    do {
        file->stream = temp_file_open(next_numbered_name(file), false, &file->unfinished);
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
    bool closed = file->unfinished
                      ? temp_file_commit(file->unfinished, file->stream, next_numbered_name, file)
                      : file->stream == stdout || fclose(file->stream) == 0;
    file->stream = NULL;
    file->unfinished = NULL;
    return closed || cannot_write(file, error);
}

void output_discard(output *file) {
    if (file->unfinished) {
        temp_file_discard(file->unfinished, file->stream);
    } else if (file->stream && file->stream != stdout) {
        (void)fclose(file->stream);
    }
    file->stream = NULL;
    file->unfinished = NULL;
}

static bool try_opening(const guarded_file *wanted, message *error) {
    file_kind kind = identify_output(wanted->path).kind;
    /* Opening a named pipe and closing it would hang up on its reader. A log that exists needs no
     * room beside it. */
    if (kind == FILE_PIPE || (kind == FILE_REGULAR && wanted->use == WRITES_LOG)) {
        return true;
    }
    output file;
    bool ok = open_stream(&file, wanted->path, false, error);
    output_discard(&file);
    return ok;
}

bool check_outputs(message *error) {
    for (const guarded_file *each = guarded_outputs(); each; each = each->next) {
        if (!may_write(each->path, each->use, error) || !try_opening(each, error)) {
            return false;
        }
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
