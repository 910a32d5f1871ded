#include "plugin.h"

#include "compiler.h"
#include "test_cases.h"

/* A plug-in that has just been loaded is run once on a few boxes of the first scene. */
enum { PROBE_SCENE = 0, PROBE_BOXES = 24 };

static plugin process;
static text_buffer source;
static short_string source_name;
static textbook book = {.file = source_name.text, .plugin = &process};

static method_info method_row = {.name = PLUGIN_NAME,
                                 .key = PLUGIN_KEY,
                                 .title = "Mine",
                                 .summary = "Your own method.",
                                 .textbook = &book,
                                 .is_plugin = true};

const method_info *plugin_register(void) {
    method_append(&method_row);
    return &method_row;
}

static bool note_file(void *user, const exercise_event *event) {
    (void)user;
    if (event->file) {
        source_name = format("%s", event->file);
    }
    return true;
}

/* Reads the plug-in's source file, so that it can be shown. A source that is newer than the library
 * is not read, because it may not be the one that was compiled. */
static void find_source(void) {
    char resolved[PATH_BYTES];
    message ignored;
    const bool exists = identify_path(source_name.text, resolved).kind == FILE_REGULAR;
    const bool is_up_to_date = exists && !is_newer(source_name.text, process.path);
    if (is_up_to_date && read_source(source_name.text, &source, &ignored)) {
        book.source = source.text;
    }
    source_name = format("%s", base_name(source_name.text));
}

/* Whether the library was built with AddressSanitizer, judging by a symbol's name in its bytes.
 * Loading such a library would end the process, with advice that does not help. */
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
    if (!make_still_scene(PROBE_SCENE, PROBE_BOXES, &boxes)) {
        return fail(error, "out of memory");
    }
    test_run probe = {
        .plugin = &process, .options = *options, .boxes = &boxes, .on_event = note_file};
    run_test(&probe);
    world_free(&boxes);
    method_row.setting = probe.call.setting_read;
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
    source_name = format("%s", file_name);
    method_row.setting = marked->marks.setting_read;
    method_row.inexact = !marked->marks.is_exact;
    plugin_register();
}

void plugin_unload(void) {
    stop_plugin(&process);
    free(source.text);
    source = (text_buffer){0};
    book.source = NULL;
}
