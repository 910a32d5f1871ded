/* Connects the marks tool to the page's code editor, which is HTML over the canvas. */
#include "bare_js.h"
#include "cause.h"
#include "live_marks.h"
#include "tool_list.h"
#include "web_app.h"
#include "web_watcher.h"
#include "worker.h"

/* A task's name is as in the view's `write` field. */
EXPORTED void web_choose_task(const char *name);
EXPORTED const char *web_skeleton(const char *name); /* it lasts until the next call */
EXPORTED void web_close_editor(void);
EXPORTED const unsigned char *web_font(typeface face);
EXPORTED size_t web_font_size(typeface face);

/* Returns the name of the task against which the code is to be marked. */
EXPORTED const char *web_begin_marking(void);

/* web_take_marks receives the worker's marks, and web_fail_marking the reason why there are none.
 * `version` numbers the run that they belong to, and goes up with each run. */
EXPORTED void web_take_marks(const char *source, const char *bytes, unsigned version, bool is_last);
EXPORTED void web_fail_marking(const char *source, const char *cause, unsigned version);

/* The latest marks' score, and the lines and steps that they refer to, as JSON. The string lasts
 * until the next call. */
EXPORTED const char *web_marked_lines(void);

/* Shows a score from web_marked_lines that was stored before a reload. It runs no code. */
EXPORTED void web_show_earlier_score(const char *letters);

typedef struct editor_place {
    short_string task;
    rect area; /* in the theme's units; empty while the editor is hidden */
    double scale;
    const theme *theme;
} editor_place;

static struct {
    editor_place place;
    compiler tools; /* compiles the code that the page runs as the method `mine` */
    unsigned compiled_version;
    char library[PATH_BYTES];
    text_buffer text;
} editor;

/* ---- The editor ---- */

void web_choose_task(const char *name) {
    if (is_task_of_editor(name)) {
        start_task(web_app(), name);
        note_input();
    }
}

const char *web_skeleton(const char *name) {
    const task *named = task_named(name);
    if (named && named->js_skeleton) {
        return named->js_skeleton;
    }
    editor.text.size = 0;
    if (!write_bare_js(/*goal=*/NULL, &editor.text)) {
        return "";
    }
    return editor.text.text;
}

void web_close_editor(void) {
    close_slot(web_app(), SLOT_GUIDE);
    note_input();
}

const unsigned char *web_font(typeface face) {
    return font_file_of(face).bytes;
}

size_t web_font_size(typeface face) {
    return font_file_of(face).size;
}

/* The editor hides while a dialog or a menu is open, because its HTML would cover either. */
static editor_place place_of_editor(const app *state) {
    editor_place place = {.task = live_marks_of(state)->task_name,
                          .scale = state->scale / state->density,
                          .theme = state->chosen_theme};
    const control *found = ui_find(&state->ui, EDITOR_CONTROL);
    const bool has_popup = tool_in(state, SLOT_DIALOG).state || state->open_menu != NO_MENU;
    if (found && !has_popup) {
        place.area = found->area;
    }
    return place;
}

static bool is_same_place(const editor_place *a, const editor_place *b) {
    if (a->area.w == 0 && b->area.w == 0) {
        return true;
    }
    const bool has_same_area = memcmp(&a->area, &b->area, sizeof(rect)) == 0;
    const bool has_same_look = a->scale == b->scale && a->theme == b->theme;
    const bool has_same_task = strcmp(a->task.text, b->task.text) == 0;
    return has_same_area && has_same_look && has_same_task;
}

static void move_editor(const editor_place *place) {
    const rect area = place->area;
    const double scale = place->scale;
    const bool is_light = place->theme == &light_theme;
    EM_ASM({ page.openEditorAt(UTF8ToString($0), $1, $2, $3, $4, $5, Boolean($6)); },
           place->task.text, area.x * scale, area.y * scale, area.w * scale, area.h * scale, scale,
           is_light);
}

void follow_marks_tool(void) {
    const app *state = web_app();
    const editor_place place = place_of_editor(state);
    if (!is_same_place(&place, &editor.place)) {
        editor.place = place;
        move_editor(&place);
    }
    watcher *marking = live_marks_of(state)->watcher;
    if (!marking) {
        return;
    }
    size_t index;
    if (watcher_take_selection(marking, &index)) {
        EM_ASM({ page.explainMark($0); }, index);
    }
}

/* ---- The marks ---- */

const char *web_begin_marking(void) {
    live_marks *live = live_marks_of(web_app());
    watcher_begin_marking(live->watcher);
    note_input();
    return live->task_name.text;
}

static bool compile_source(submission *result) {
    compiler_close(&editor.tools);
    if (!compiler_open(&editor.tools, "mine.js", &result->error)) {
        return false;
    }
    const bool is_checked = false;
    return compile(&editor.tools, result->source, is_checked, editor.library, &result->error_line,
                   &result->error);
}

/* The page cannot call code that was compiled in the worker, so it compiles each version itself. */
static void compile_for_page(submission *result) {
    if (editor.compiled_version != result->version) {
        editor.compiled_version = result->version;
        result->is_marked = compile_source(result);
    }
    memcpy(result->library, editor.library, sizeof result->library);
}

/* Polls the marks tool at once, so that web_marked_lines is up to date before the next frame. A
 * NULL `result` means that memory ran out. */
static void deliver(submission *result, bool is_last) {
    app *state = web_app();
    watcher_deliver(live_marks_of(state)->watcher, result, is_last);
    marks_tool.poll(state);
    if (!result) {
        notify_out_of_memory(state);
    }
    note_input();
}

void web_take_marks(const char *source, const char *bytes, unsigned version, bool is_last) {
    submission *result = unpack_submission(bytes, source);
    if (result) {
        result->version = version;
    }
    if (result && result->is_marked) {
        compile_for_page(result);
    }
    deliver(result, is_last);
}

void web_fail_marking(const char *source, const char *cause, unsigned version) {
    submission *result = calloc(1, sizeof *result);
    if (result) {
        *result = (submission){.version = version, .source = strdup(source)};
        set_message(&result->error, "%s", cause);
    }
    const bool is_last = true;
    deliver(result, is_last);
}

/* Appends the JSON fields "line" and "lastLine", which tell the editor what to highlight. That is
 * the function of the student's next step if there is one, and otherwise the line that the failure
 * names. If that line starts a function, the range covers the whole function. */
static void append_named_lines(const submission *shown) {
    int first = shown->is_marked ? shown->why.line : shown->error_line;
    const outlined_function *next = next_step(&shown->marks);
    if (next) {
        first = next->line;
    }
    int last = first;
    for (size_t i = 0; i < shown->marks.outline.count; i++) {
        if (shown->marks.outline.of[i].line == first) {
            last = shown->marks.outline.of[i].last_line;
        }
    }
    append_text(&editor.text, format("\"line\":%d,\"lastLine\":%d", first, last).text);
}

static void append_steps(const outline *functions) {
    const char *separator = "";
    for (size_t i = 0; i < functions->count; i++) {
        const outlined_function *function = &functions->of[i];
        if (function->step > 0) {
            const short_string json = format(
                "{\"number\":%d,\"line\":%d,\"lastLine\":%d,\"state\":\"%s\"}", function->step,
                function->line, function->last_line, function_state_name(function->state));
            append_text(&editor.text, separator);
            append_text(&editor.text, json.text);
            separator = ",";
        }
    }
}

const char *web_marked_lines(void) {
    static const submission none;
    const submission *latest = live_marks_of(web_app())->latest;
    const submission *shown = latest ? latest : &none;
    editor.text.size = 0;
    append_text(&editor.text, "{");
    append_named_lines(shown);
    append_text(&editor.text, ",\"steps\":[");
    append_steps(&shown->marks.outline);
    const short_string letters = score_as_letters(&shown->marks);
    const char *score = shown->is_marked ? letters.text : "";
    append_text(&editor.text, format("],\"score\":\"%s\"}", score).text);
    return editor.text.text;
}

void web_show_earlier_score(const char *letters) {
    live_marks_of(web_app())->earlier_score = score_from_letters(letters);
    note_input();
}
