#include "plugin.h"

#include "compiler.h"
#include "test_cases.h"

enum { PROBE_BOXES = 24 };

static plugin process;
static text_buffer source;
static short_string file;
static textbook book = {.file = file.text, .plugin = &process};

static method_info row = {.name = PLUGIN_NAME,
                          .key = PLUGIN_KEY,
                          .title = "Mine",
                          .summary = "Your own method.",
                          .textbook = &book,
                          .is_plugin = true};

const method_info *plugin_register(void) {
    method_append(&row);
    return &row;
}

static bool note_file(void *user, const exercise_event *event) {
    (void)user;
    if (event->file) {
        file = format("%s", event->file);
    }
    return true;
}

/* A source that is newer than the library may not be the one that was compiled. */
static void find_source(void) {
    char resolved[PATH_BYTES];
    message ignored;
    const bool exists = identify_path(file.text, resolved).kind == FILE_REGULAR;
    const bool is_up_to_date = exists && !is_newer(file.text, process.path);
    if (is_up_to_date && read_source(file.text, &source, &ignored)) {
        book.source = source.text;
    }
    file = format("%s", base_name(file.text));
}

/* AddressSanitizer's runtime would end the process as it loads, with advice that does not help. */
static bool needs_sanitizer(void) {
    static const char symbol[] = "__asan_init";
    enum { LENGTH = sizeof symbol - 1 };
    FILE *stream = fopen(process.path, "rb");
    if (!stream) {
        return false;
    }
    char last_bytes[LENGTH] = {0};
    bool is_found = false;
    while (!is_found) {
        const int byte = getc(stream);
        if (byte == EOF) {
            break;
        }
        memmove(last_bytes, last_bytes + 1, LENGTH - 1);
        last_bytes[LENGTH - 1] = (char)byte;
        is_found = memcmp(last_bytes, symbol, LENGTH) == 0;
    }
    (void)fclose(stream);
    return is_found;
}

bool plugin_load(const char *path, const bp_options *options, message *error) {
    world boxes;
    if (!absolute_path(path, process.path)) {
        return fail(error, "%s: cannot read: %s", printable(path).text, errno_text());
    }
    if (needs_sanitizer()) {
        return fail(
            error,
            "%s was built with -fsanitize=address, which works only if the whole program was. "
            "Build it without, or use `broadphase try`, which checks array indexes itself",
            printable(path).text);
    }
    if (!make_still_scene(0, PROBE_BOXES, &boxes)) {
        return fail(error, "out of memory");
    }
    test_run probe = {
        .plugin = &process, .options = *options, .boxes = &boxes, .on_event = note_file};
    run_test(&probe);
    world_free(&boxes);
    row.setting = probe.call.setting_read;
    find_source();
    if (probe.kind == MISTAKE_UNTRIED) {
        return fail(error, "%s: %s", printable(path).text, probe.call.load_error.text);
    }
    return true;
}

void plugin_use(const submission *marked, const char *file_name) {
    plugin_unload();
    memcpy(process.path, marked->library, sizeof process.path);
    if (append_text(&source, marked->source)) {
        book.source = source.text;
    }
    file = format("%s", file_name);
    row.setting = marked->marks.setting_read;
    row.inexact = !marked->marks.is_exact;
    plugin_register();
}

void plugin_unload(void) {
    stop_plugin(&process);
    free(source.text);
    source = (text_buffer){0};
    book.source = NULL;
}
