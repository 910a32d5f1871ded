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
    file = event->file ? format("%s", event->file) : file;
    return true;
}

/* A source that is newer than the library may not be the one that was compiled. */
static void find_source(void) {
    char resolved[PATH_BYTES];
    message ignored;
    if (identify_path(file.text, resolved).kind == FILE_REGULAR &&
        !is_newer(file.text, process.path) && read_source(file.text, &source, &ignored)) {
        book.source = source.text;
    }
    file = format("%s", base_name(file.text));
}

/* AddressSanitizer's runtime would end the process as it loads, with advice that does not help. */
static bool needs_sanitizer(void) {
    static const char symbol[] = "__asan_init";
    FILE *stream = fopen(process.path, "rb");
    size_t matched = 0;
    for (int byte; stream && symbol[matched] && (byte = getc(stream)) != EOF;) {
        matched = byte == symbol[matched] ? matched + 1 : byte == '_' ? (matched == 2 ? 2 : 1) : 0;
    }
    if (stream) {
        (void)fclose(stream);
    }
    return !symbol[matched];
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
    test_run probe = {&process, *options, &boxes, .on_event = note_file};
    run_test(&probe);
    world_free(&boxes);
    row.setting = probe.call.setting_read;
    find_source();
    return probe.kind != MISTAKE_UNTRIED ||
           fail(error, "%s: %s", printable(path).text, probe.call.error_text.text);
}

void plugin_use(const submission *marked, const char *file_name) {
    plugin_unload();
    memcpy(process.path, marked->library, sizeof process.path);
    book.source = append_text(&source, marked->source) ? source.text : NULL;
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
