/* Reading a student's file, and refusing one that cannot be source code. */
#include "compiler.h"

/* Stops once it has more than MAX_SOURCE_BYTES. */
static bool read_stream(FILE *stream, text_buffer *text) {
    /* An empty file must still give a string. */
    if (!append_text(text, "")) {
        return false;
    }
    while (text->size <= MAX_SOURCE_BYTES) {
        char chunk[4096];
        const size_t got = fread(chunk, 1, sizeof chunk, stream);
        if (!append_bytes(text, chunk, got)) {
            return false;
        }
        if (got < sizeof chunk) {
            break;
        }
    }
    return !ferror(stream);
}

bool read_source(const char *path, text_buffer *text, message *error) {
    const short_string name = printable(path);
    text->size = 0;
    char resolved[PATH_BYTES];
    if (identify_path(path, resolved).kind == FILE_PIPE) { /* opening it could wait for ever */
        return fail(error, "%s is a pipe, and not a file", name.text);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return fail(error, "%s: cannot read: %s", name.text, errno_text());
    }
    if (!read_stream(stream, text)) {
        set_message(error, "%s: cannot read: %s", name.text, errno_text());
        (void)fclose(stream);
        return false;
    }
    (void)fclose(stream);
    if (text->size > MAX_SOURCE_BYTES) {
        return fail(error, "%s is over 1 MiB, which is too large for an exercise", name.text);
    }
    if (memchr(text->text, '\0', text->size)) {
        return fail(error,
                    "%s is not source code in UTF-8; is it compiled already, or saved as UTF-16?",
                    name.text);
    }
    return true;
}
