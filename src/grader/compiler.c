#include "compiler.h"

#include "skeletons.h"
#include "thread_pool.h"

#include <assert.h>
#include <math.h>

enum { MAX_ARGUMENTS = 48, MAX_OUTPUT = 1 << 16 };
enum { TIME_LIMIT_MS = 30000, STOP_LIMIT_MS = 1500, POLL_MS = 100 };

#define CHECKED_FLAGS                                                                              \
    "-O0 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fsanitize-coverage=trace-pc"
#define OPTIMISED_FLAGS "-O2"

#define COUNTER_SOURCE "broadphase-steps.c"
#define COUNTER_OBJECT "broadphase-steps.o"

static const char *in_folder(const compiler *self, const char *name, char path[PATH_BYTES]) {
    (void)snprintf(path, PATH_BYTES, "%.3800s/%.255s", self->folder, name);
    return path;
}

/* No system requires a library's name to end in .so or .dll, so the same extension is used on all
 * of them. */
static short_string library_name(unsigned number) {
    return format("%u.plugin", number);
}

static bool write_text(const char *path, const char *text) {
    FILE *stream = fopen(path, "wb");
    if (!stream) {
        return false;
    }
    const bool is_written = fputs(text, stream) >= 0;
    const bool is_closed = fclose(stream) == 0;
    return is_written && is_closed;
}

static bool write_file(const compiler *self, const char *name, const char *text, message *error) {
    char path[PATH_BYTES];
    in_folder(self, name, path);
    if (!write_text(path, text)) {
        return fail(error, "%s: cannot write: %s", printable(path).text, errno_text());
    }
    return true;
}

bool compiler_open(compiler *self, const char *path, message *error) {
    self->path = path;
    if (!make_temp_folder(self->folder)) {
        self->folder[0] = '\0';
        return fail(error, "cannot make a temporary folder: %s", errno_text());
    }
    if (forbids_programs(self->folder)) {
        return fail(error, "no program can run from the temporary folder, as it is mounted with "
                           "noexec. Name another folder in the variable TMPDIR");
    }
    return write_file(self, "exercise.h", exercise_header, error);
}

void compiler_close(compiler *self) {
    if (self->folder[0]) {
        remove_temp_folder(self->folder);
    }
    free(self->output.text);
    *self = (compiler){0};
}

/* Splits the text at its spaces, in place, and returns the number of words. The compiler is run
 * without a shell, so no file name needs quoting. */
static size_t split_words(char *text, const char *words[MAX_ARGUMENTS]) {
    size_t count = 0;
    text += strspn(text, " ");
    while (*text && count < MAX_ARGUMENTS) {
        words[count] = text;
        count++;
        text += strcspn(text, " ");
        if (*text) {
            *text = '\0';
            text++;
        }
        text += strspn(text, " ");
    }
    return count;
}

/* Reads what the compiler prints until it ends. False if it was still running when its time ran
 * out. A compiler that is killed leaves its temporary files behind, so it gets STOP_LIMIT_MS to
 * finish even when this program has been told to stop. */
static bool collect_output(compiler *self, child_process *process) {
    double deadline = now_ms() + TIME_LIMIT_MS;
    while (now_ms() < deadline) {
        if (stop_requested()) {
            deadline = fmin(deadline, now_ms() + STOP_LIMIT_MS);
        }
        char chunk[4096];
        const long got = child_read(process, chunk, sizeof chunk, POLL_MS);
        if (got == 0) {
            return true;
        }
        if (got > 0 && self->output.size < MAX_OUTPUT) {
            append_bytes(&self->output, chunk, (size_t)got);
        }
    }
    return false;
}

static bool run_compiler(compiler *self, const char *const *argv, message *error) {
    if (stop_requested()) {
        return fail(error, "stopped before it was compiled");
    }
    const bool captures_errors = true;
    child_process *process = child_start(argv, captures_errors);
    if (!process) {
        self->is_unusable = true;
        return fail(error,
                    "cannot run the C compiler %s: %s. Install gcc or clang, or name one in the "
                    "variable CC",
                    printable(argv[0]).text, errno_text());
    }
    const bool has_ended = collect_output(self, process);
    if (!child_finish(process, /*kills=*/!has_ended)) {
        return fail(error, "the compiler %s", has_ended ? "failed" : "did not finish");
    }
    return true;
}

/* Takes the temporary folder out of the paths in the output, which leaves the file's own name. */
static void hide_folder(compiler *self) {
    const size_t length = strlen(self->folder);
    char *folder = strstr(self->output.text, self->folder);
    while (folder && folder[length] != '\0') {
        const char *after_slash = folder + length + 1;
        memmove(folder, after_slash, strlen(after_slash) + 1);
        folder = strstr(folder, self->folder);
    }
    self->output.size = strlen(self->output.text);
}

/* Where the words of the first error begin, in a line such as "mine.c:12:5: error: expected ';'".
 * NULL if there is none. The linker's own "error:" line says only that it failed, so the undefined
 * reference before that is preferred. */
static const char *find_first_error(const char *output) {
    const char *undefined = strstr(output, "undefined reference");
    if (undefined) {
        return undefined;
    }
    const char *label = strstr(output, "error: ");
    return label ? label + strlen("error: ") : NULL;
}

/* The line of the student's file that an error is about, or 0. If the error is inside a macro of
 * exercise.h, the student's line is in a note after the error. */
static int line_of_error(const compiler *self, const char *words) {
    const char *line_start = words;
    while (line_start > self->output.text && line_start[-1] != '\n') {
        line_start--;
    }
    const short_string prefix = format("%s:", base_name(self->path));
    const char *place = strstr(line_start, prefix.text);
    if (!place) {
        return 0;
    }
    return (int)strtol(place + strlen(prefix.text), NULL, 10);
}

/* The rest of the line, without any "[-Werror=...]" at its end. */
static void copy_error(const char *words, message *error) {
    const char *end = words + strcspn(words, "\r\n");
    const char *option = strstr(words, " [-W");
    if (option && option < end) {
        end = option;
    }
    set_message(error, "%.*s", (int)(end - words), words);
}

/* Apple's linker names the symbol on the line after its heading, as in
 * "_helper", referenced from: */
static bool copy_undefined_symbol(const char *output, message *error) {
    const char *heading = strstr(output, "Undefined symbols");
    const char *quote = heading ? strstr(heading, "\"_") : NULL;
    if (!quote) {
        return false;
    }
    const char *name = quote + strlen("\"_");
    set_message(error, "undefined reference to `%.*s'", (int)strcspn(name, "\"\n"), name);
    return true;
}

static const char *compiler_command(void) {
    const char *chosen = getenv("CC");
    if (!chosen || strspn(chosen, " ") == strlen(chosen)) {
        return default_compiler;
    }
    return chosen;
}

/* The step counter is compiled separately from the student's file, because it must not count its
 * own steps. */
static bool compile_step_counter(compiler *self, message *error) {
    char source[PATH_BYTES];
    char object[PATH_BYTES];
    if (!write_file(self, COUNTER_SOURCE, step_counter_source, error)) {
        return false;
    }
    message command;
    set_message(&command, "%.500s -O2 -fPIC -c -x c", compiler_command());
    const char *argv[MAX_ARGUMENTS + 4] = {NULL}; /* with room for three more words and a NULL */
    const size_t word_count = split_words(command.text, argv);
    argv[word_count] = in_folder(self, COUNTER_SOURCE, source);
    argv[word_count + 1] = "-o";
    argv[word_count + 2] = in_folder(self, COUNTER_OBJECT, object);
    self->has_step_counter = run_compiler(self, argv, error);
    return self->has_step_counter;
}

/* Compiles the copy of the student's file that is in the temporary folder. */
static bool compile_copy(compiler *self, bool is_checked, const char *library, message *error) {
    if (is_checked && !self->has_step_counter) {
        if (!compile_step_counter(self, error)) {
            self->is_unusable = true;
            return false;
        }
    }
    const char *name = base_name(self->path);
    char copy[PATH_BYTES];
    in_folder(self, name, copy);
    /* The student's own headers are beside the file, not beside its copy. The dot makes "src/." of
     * "src/mine.c", and "." of "mine.c". */
    char student_folder[PATH_BYTES];
    const int folder_length = (int)(name - self->path);
    (void)snprintf(student_folder, sizeof student_folder, "%.*s.", folder_length, self->path);

    /* The command asks for DWARF 4 because, with DWARF 5, addr2line reports a line of exercise.h as
     * a line of the student's file. */
    message command;
    set_message(
        &command,
        "%.500s %s -gdwarf-4 -Wall -Wextra -Wno-unused -Werror=implicit-function-declaration "
        "-Werror=return-type -shared -fPIC %s",
        compiler_command(), is_checked ? CHECKED_FLAGS : OPTIMISED_FLAGS, plugin_link_flags);
    /* The paths may hold spaces, so they are added after the command has been split. */
    const char *files[] = {"-iquote", student_folder, "-x", "c", copy, "-o", library, "-lm", NULL};
    const char *argv[MAX_ARGUMENTS + 1 + COUNT_OF(files)]; /* the 1 is for COUNTER_OBJECT */
    size_t word_count = split_words(command.text, argv);
    char counter[PATH_BYTES];
    if (is_checked) {
        argv[word_count] = in_folder(self, COUNTER_OBJECT, counter);
        word_count++;
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        argv[word_count + i] = files[i];
    }
    return run_compiler(self, argv, error);
}

bool compile(compiler *self, const char *source, bool is_checked, char library[PATH_BYTES],
             int *line, message *error) {
    assert(self->folder[0]); /* it is open */
    in_folder(self, library_name(self->libraries).text, library);
    self->libraries++;
    *line = 0;
    self->is_unusable = false;
    self->output.size = 0;
    /* The output must be a string even if the compiler prints nothing. */
    if (!append_text(&self->output, "")) {
        return fail(error, "out of memory");
    }
    if (!write_file(self, base_name(self->path), source, error)) {
        self->is_unusable = true;
        return false;
    }
    const bool is_compiled = compile_copy(self, is_checked, library, error);
    hide_folder(self);
    if (is_compiled) {
        return true;
    }
    if (copy_undefined_symbol(self->output.text, error)) {
        return false;
    }
    const char *first_error = find_first_error(self->output.text);
    if (first_error) {
        *line = line_of_error(self, first_error);
        copy_error(first_error, error);
    }
    return false;
}
