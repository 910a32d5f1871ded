#include "compiler.h"

#include "skeletons.h"
#include "thread_pool.h"

#include <unistd.h>

enum { MAX_ARGUMENTS = 48, TIME_LIMIT_MS = 30000, MAX_OUTPUT = 1 << 16 };

bool read_source(const char *path, text_buffer *text, message *error) {
    FILE *stream = fopen(path, "rb");
    char chunk[4096];
    text->size = 0;
    bool ok = stream && append_text(text, "");
    for (size_t got; ok && text->size <= MAX_SOURCE_BYTES &&
                     (got = fread(chunk, 1, sizeof chunk, stream)) > 0;) {
        ok = append_bytes(text, chunk, got);
    }
    ok = (ok && !ferror(stream)) ||
         fail(error, "%s: cannot read: %s", printable(path).text, errno_text());
    if (stream) {
        (void)fclose(stream);
    }
    return ok &&
           (text->size <= MAX_SOURCE_BYTES ||
            fail(error, "%s is over 1 MiB, which is too large for an exercise",
                 printable(path).text)) &&
           (strlen(text->text) == text->size ||
            fail(error, "%s is not C source in UTF-8; is it compiled already, or saved as UTF-16?",
                 printable(path).text));
}

static const char *in_folder(const compiler *self, const char *name, char path[PATH_BYTES]) {
    (void)snprintf(path, PATH_BYTES, "%.3800s/%.255s", self->folder, name);
    return path;
}

/* Any system loads a library whatever its name ends in. */
static short_string library_name(unsigned number) {
    return format("%u.plugin", number);
}

static bool write_file(const compiler *self, const char *name, const char *text, message *error) {
    char path[PATH_BYTES];
    FILE *stream = fopen(in_folder(self, name, path), "wb");
    const bool is_written = stream && fputs(text, stream) >= 0;
    return (stream && fclose(stream) == 0 && is_written) ||
           fail(error, "%s: cannot write: %s", printable(path).text, errno_text());
}

bool compiler_open(compiler *self, const char *path, message *error) {
    self->path = path;
    if (!make_temp_folder(self->folder)) {
        self->folder[0] = '\0';
        return fail(error, "cannot make a temporary folder: %s", errno_text());
    }
    return write_file(self, "exercise.h", exercise_header, error);
}

void compiler_close(compiler *self) {
    char path[PATH_BYTES];
    if (self->folder[0]) {
        for (unsigned i = 0; i < self->libraries; i++) {
            (void)remove(in_folder(self, library_name(i).text, path));
        }
        (void)remove(in_folder(self, base_name(self->path), path));
        (void)remove(in_folder(self, "exercise.h", path));
        (void)rmdir(self->folder);
    }
    free(self->output.text);
    *self = (compiler){0};
}

/* Splits the text at its spaces, in place. No shell ever sees a name. */
static size_t add_words(const char **argv, size_t count, char *text) {
    for (text += strspn(text, " "); *text && count < MAX_ARGUMENTS; text += strspn(text, " ")) {
        argv[count++] = text;
        text += strcspn(text, " ");
        if (*text) {
            *text++ = '\0';
        }
    }
    return count;
}

static bool run_compiler(compiler *self, const char *const *argv, message *error) {
    child_process *process = child_start(argv, true);
    if (!process) {
        return fail(error,
                    "cannot run the C compiler %s: %s. Install gcc or clang, or name one in the "
                    "variable CC",
                    printable(argv[0]).text, errno_text());
    }
    const double deadline = now_ms() + TIME_LIMIT_MS;
    char chunk[4096];
    long got = -1;
    while (now_ms() < deadline && !stop_requested() &&
           (got = child_read(process, chunk, sizeof chunk, 100)) != 0) {
        append_bytes(&self->output, chunk,
                     got > 0 && self->output.size < MAX_OUTPUT ? (size_t)got : 0);
    }
    return child_finish(process, got != 0) ||
           fail(error, "the compiler %s", got == 0 ? "failed" : "did not finish");
}

/* The student knows the file by its own name. */
static void hide_folder(compiler *self) {
    const size_t length = strlen(self->folder) + 1;
    for (char *at = self->output.text; (at = strstr(at, self->folder)) && at[length - 1];) {
        memmove(at, at + length, strlen(at + length) + 1);
    }
    self->output.size = strlen(self->output.text);
}

/* An error is a line such as "mine.c:12:5: error: expected ';'". If it is inside a macro of
 * exercise.h, the student's line is in a note after it. */
static void find_first_error(const compiler *self, int *line, message *error) {
    const char *output = self->output.text;
    const char *undefined = strstr(output, "undefined reference");
    const char *found = undefined ? undefined : strstr(output, "error: ");
    const char *start = found;
    while (start && start > output && start[-1] != '\n') {
        start--;
    }
    const short_string name = format("%s:", base_name(self->path));
    const char *place = start ? strstr(start, name.text) : NULL;
    *line = place ? (int)strtol(place + strlen(name.text), NULL, 10) : 0;
    if (found) {
        found += undefined ? 0 : strlen("error: ");
        const char *option = strstr(found, " [-W");
        const size_t length = strcspn(found, "\r\n");
        set_message(error, "%.*s",
                    (int)(option && option < found + length ? (size_t)(option - found) : length),
                    found);
    }
}

bool compile(compiler *self, const char *source, bool is_checked, char library[PATH_BYTES],
             int *line, message *error) {
    const char *chosen = getenv("CC");
    const char *name = base_name(self->path);
    /* The student's own headers are beside the file, not beside its copy. */
    char beside[PATH_BYTES];
    char copy[PATH_BYTES];
    (void)snprintf(beside, sizeof beside, "%.*s.", (int)(name - self->path), self->path);
    message words;
    set_message(&words,
                "%.500s %s -g -Wall -Wextra -Wno-unused -Werror=implicit-function-declaration "
                "-Werror=return-type -shared -fPIC %s",
                chosen && chosen[strspn(chosen, " ")] ? chosen : default_compiler,
                is_checked ? "-O0 -fsanitize=bounds -fsanitize-undefined-trap-on-error" : "-O2",
                plugin_link_flags);
    const char *last[] = {"-iquote",
                          beside,
                          "-x",
                          "c",
                          in_folder(self, name, copy),
                          "-o",
                          in_folder(self, library_name(self->libraries++).text, library),
                          "-lm",
                          NULL};
    const char *argv[MAX_ARGUMENTS + COUNT_OF(last)];
    memcpy((void *)(argv + add_words(argv, 0, words.text)), (const void *)last, sizeof last);
    *line = 0;
    self->output.size = 0;
    if (!append_text(&self->output, "")) {
        return fail(error, "out of memory");
    }
    const bool ok = write_file(self, name, source, error) && run_compiler(self, argv, error);
    hide_folder(self);
    if (!ok) {
        find_first_error(self, line, error);
    }
    return ok;
}
