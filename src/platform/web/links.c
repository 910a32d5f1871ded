/* The functions with which the page's script makes and opens links, and reads and restores what it
 * stores in the browser: the finished lesson pages, the theme and the text size. */
#include "web_app.h"

#include "lesson.h"
#include "links.h"
#include "tool_list.h"

/* A string returned by any function here lasts until the next call. */
EXPORTED const char *web_address(void);
EXPORTED const char *web_stored_view(void);
EXPORTED const char *web_stored_user_view(void);
EXPORTED bool web_has_user_drawing(void);
EXPORTED bool web_is_user_drawing_unsaved(void);
EXPORTED bool web_is_link_field(const char *name);

EXPORTED void web_offer_repository(void);
EXPORTED void web_set_framed(void);
EXPORTED bool web_open_link(const char *text);
EXPORTED bool web_open_stored_view(const char *text, bool is_unsaved);

/* In the functions below, a page number counts the lesson's pages from 1. Two more numbers stand
 * for the views outside the lesson: the code editor, and the user's own boxes. The finished pages
 * are a bit set, with one bit for each page. */
enum { EDITOR_PAGE = -1, USER_BOXES_PAGE = 0 };
EXPORTED int web_lesson_page(void);
EXPORTED bool web_return_to_page(int number);
EXPORTED uint32_t web_finished_pages(void);
EXPORTED void web_add_finished_pages(uint32_t pages);

EXPORTED const char *web_theme_name(void);

/* These return the theme and the text scale that the user has chosen, or "" and 0 if the user has
 * chosen none. */
EXPORTED const char *web_chosen_theme(void);
EXPORTED double web_chosen_text_scale(void);

/* These apply the system's theme, or what the user chose on an earlier visit. They do nothing if a
 * link or the user has already made the choice. */
EXPORTED void web_set_theme(const char *name, bool is_users_choice);
EXPORTED void web_set_text_scale(double scale);

/* The settings of the user's device. */
EXPORTED void web_set_prefers_touch(bool prefers);
EXPORTED void web_set_prefers_reduced_motion(bool prefers);

static text_buffer last_link;

/* ---- Making links ---- */

static bool make_last_link(link_purpose purpose, message *error) {
    last_link.size = 0;
    return make_link(web_app(), purpose, &last_link, error);
}

/* A failure is ignored: the link then lacks its boxes, and says so when it is opened. */
static const char *link_for(link_purpose purpose) {
    message ignored;
    make_last_link(purpose, &ignored);
    return last_link.text ? last_link.text : "";
}

const char *web_address(void) {
    return link_for(LINK_FOR_ADDRESS);
}

const char *web_stored_view(void) {
    return link_for(LINK_FOR_STORAGE);
}

const char *web_stored_user_view(void) {
    return link_for(LINK_TO_USER_BOXES);
}

bool web_has_user_drawing(void) {
    return !is_as_generated(&web_app()->user_doc.drawing);
}

bool web_is_user_drawing_unsaved(void) {
    return is_unsaved(&web_app()->user_doc.drawing);
}

typedef void link_receiver(const char *link);

static void copy_link(const char *link) {
    EM_ASM({ page.copyLink(UTF8ToString($0)); }, link);
}

static void copy_figure(const char *link) {
    EM_ASM({ page.copyFigure(UTF8ToString($0)); }, link);
}

static void open_in_full(const char *link) {
    EM_ASM({ page.openInFull(UTF8ToString($0)); }, link);
}

static void send_link(link_purpose purpose, link_receiver *receive) {
    message error;
    if (make_last_link(purpose, &error)) {
        receive(last_link.text);
    } else {
        notify_of_error(web_app(), error.text);
    }
}

void web_offer_repository(void) {
    offer_repository();
}

void answer_link_requests(void) {
    app *state = web_app();
    if (state->requests.copy_link) {
        send_link(LINK_TO_COPY, copy_link);
    }
    if (state->requests.copy_figure) {
        send_link(LINK_FOR_FIGURE, copy_figure);
    }
    if (state->requests.open_in_full) {
        send_link(LINK_FOR_FULL, open_in_full);
    }
    if (state->requests.open_repository) {
        EM_ASM({ page.openRepository(); });
    }
    state->requests.open_repository = false;
    state->requests.open_in_full = false;
    state->requests.copy_link = false;
    state->requests.copy_figure = false;
}

/* ---- Opening links ---- */

bool web_is_link_field(const char *name) {
    return is_link_field(name);
}

void web_set_framed(void) {
    web_app()->is_framed = true;
}

bool web_open_link(const char *text) {
    note_input();
    return open_link(web_app(), text);
}

bool web_open_stored_view(const char *text, bool is_unsaved) {
    note_input();
    return restore_link(web_app(), text, is_unsaved);
}

/* ---- The lesson ---- */

int web_lesson_page(void) {
    if (tool_state(web_app(), &marks_tool)) {
        return EDITOR_PAGE;
    }
    if (tool_state(web_app(), &lesson_tool)) {
        return (int)lesson_page(web_app()) + 1;
    }
    return USER_BOXES_PAGE;
}

/* Returns false if the lesson has kept none of the user's work on that page. */
bool web_return_to_page(int number) {
    app *state = web_app();
    note_input();
    close_slot(state, SLOT_GUIDE);
    if (number == USER_BOXES_PAGE) {
        return true;
    }
    if (number == EDITOR_PAGE || !has_kept_work(state, (size_t)number - 1)) {
        return false;
    }
    open_lesson(state, (size_t)number - 1);
    return true;
}

uint32_t web_finished_pages(void) {
    return finished_pages(web_app());
}

void web_add_finished_pages(uint32_t pages) {
    add_finished_pages(web_app(), pages);
}

/* ---- The theme and the text size ---- */

const char *web_theme_name(void) {
    return web_app()->ui.theme->name;
}

const char *web_chosen_theme(void) {
    const app *state = web_app();
    return state->theme_chosen_by == CHOSEN_BY_USER ? state->ui.theme->name : "";
}

double web_chosen_text_scale(void) {
    const app *state = web_app();
    return state->text_scale_chosen_by == CHOSEN_BY_USER ? state->text_scale : 0;
}

void web_set_theme(const char *name, bool is_users_choice) {
    app *state = web_app();
    if (state->theme_chosen_by != CHOSEN_BY_DEFAULT || !theme_named(name)) {
        return;
    }
    state->chosen_theme = theme_named(name);
    if (is_users_choice) {
        state->theme_chosen_by = CHOSEN_BY_USER;
    }
    note_input();
}

void web_set_text_scale(double scale) {
    app *state = web_app();
    const view_field *field = view_field_named("text-scale");
    const bool is_valid = scale >= field->min && scale <= field->max;
    if (is_valid && state->text_scale_chosen_by == CHOSEN_BY_DEFAULT) {
        state->text_scale = scale;
        state->holds_picture = false;
        state->text_scale_chosen_by = CHOSEN_BY_USER;
        note_input();
    }
}

/* ---- The user's device ---- */

void web_set_prefers_touch(bool prefers) {
    ui *gui = &web_app()->ui;
    gui->prefers_touch = prefers;
    gui->uses_touch = prefers;
    gui->shows_keys = !prefers;
    note_input();
}

void web_set_prefers_reduced_motion(bool prefers) {
    web_app()->prefers_reduced_motion = prefers;
}
