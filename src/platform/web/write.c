/* Between the marks' tool and the page's code editor, which is HTML over the canvas. */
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

/* Returns the name of the task to mark for. */
EXPORTED const char *web_begin_marking(void);

/* The marks from the worker, or else why there are none. `version` counts the runs. */
EXPORTED void web_take_marks(const char *source, const char *bytes, unsigned version, bool is_last);
EXPORTED void web_fail_marking(const char *source, const char *cause, unsigned version);

/* Of the latest marks, as JSON. It lasts until the next call. */
EXPORTED const char *web_marked_lines(void);

typedef struct editor_place {
    short_string task;
    rect area; /* in the theme's units; empty while the editor is hidden */
    double scale;
    const theme *theme;
} editor_place;

static struct {
    editor_place place;
    compiler tools; /* of the code that runs as `mine` */
    unsigned compiled_version;
    char library[PATH_BYTES];
    text_buffer text;
} own;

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
    own.text.size = 0;
    return write_bare_js(NULL, &own.text) ? own.text.text : "";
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

/* The editor would cover a dialog or a menu, which are on the canvas under it. */
static editor_place place_of_editor(const app *state) {
    editor_place place = {.task = live_marks_of(state)->task_name,
                          .scale = state->scale / state->density,
                          .theme = state->ui.theme};
    const control *found = ui_find(&state->ui, EDITOR_CONTROL);
    if (found && !tool_in(state, SLOT_DIALOG).state && state->open_menu == NO_MENU) {
        place.area = found->area;
    }
    return place;
}

static bool is_same_place(const editor_place *a, const editor_place *b) {
    if (a->area.w == 0 && b->area.w == 0) {
        return true;
    }
    return memcmp(&a->area, &b->area, sizeof(rect)) == 0 && a->scale == b->scale &&
           a->theme == b->theme && strcmp(a->task.text, b->task.text) == 0;
}

void follow_marks_tool(void) {
    const app *state = web_app();
    const editor_place place = place_of_editor(state);
    if (!is_same_place(&place, &own.place)) {
        own.place = place;
        EM_ASM(
            { page.openEditorAt(UTF8ToString($0), $1 * $5, $2 * $5, $3 * $5, $4 * $5, $5, !!$6); },
            place.task.text, place.area.x, place.area.y, place.area.w, place.area.h, place.scale,
            place.theme == &light_theme);
    }
    watcher *marking = live_marks_of(state)->watcher;
    size_t index;
    if (marking && watcher_take_selection(marking, &index)) {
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

/* The worker's library is of no use here, so the source is compiled again. */
static void compile_for_page(submission *news) {
    if (own.compiled_version != news->version) {
        own.compiled_version = news->version;
        compiler_close(&own.tools);
        news->is_marked =
            compiler_open(&own.tools, "mine.js", &news->error) &&
            compile(&own.tools, news->source, false, own.library, &news->error_line, &news->error);
    }
    memcpy(news->library, own.library, sizeof news->library);
}

/* The frame that takes the news in comes at once, so that web_marked_lines is up to date. */
static void deliver(submission *news, bool is_last) {
    app *state = web_app();
    watcher_deliver(live_marks_of(state)->watcher, news, is_last);
    marks_tool.poll(state);
    if (!news) {
        notify_out_of_memory(state);
    }
    note_input();
}

void web_take_marks(const char *source, const char *bytes, unsigned version, bool is_last) {
    submission *news = unpack_submission(bytes, source);
    if (news) {
        news->version = version;
    }
    if (news && news->is_marked) {
        compile_for_page(news);
    }
    deliver(news, is_last);
}

void web_fail_marking(const char *source, const char *cause, unsigned version) {
    submission *news = calloc(1, sizeof *news);
    if (news) {
        *news = (submission){.version = version, .source = strdup(source)};
        set_message(&news->error, "%s", cause);
    }
    deliver(news, true);
}

/* The line that the message names or, if it is about a whole function, that function's lines. */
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
    append_text(&own.text, format("\"line\":%d,\"lastLine\":%d", first, last).text);
}

static void append_steps(const outline *all) {
    const char *comma = "";
    for (const outlined_function *each = all->of; each < all->of + all->count; each++) {
        if (each->step > 0) {
            append_text(&own.text,
                        format("%s{\"number\":%d,\"line\":%d,\"lastLine\":%d,\"state\":\"%s\"}",
                               comma, each->step, each->line, each->last_line,
                               function_state_name(each->state))
                            .text);
            comma = ",";
        }
    }
}

const char *web_marked_lines(void) {
    static const submission none;
    const submission *latest = live_marks_of(web_app())->latest;
    const submission *shown = latest ? latest : &none;
    own.text.size = 0;
    append_text(&own.text, "{");
    append_named_lines(shown);
    append_text(&own.text, ",\"steps\":[");
    append_steps(&shown->marks.outline);
    append_text(&own.text, "]}");
    return own.text.text;
}
