/* The page's links, and what the browser keeps for it. */
#include "web_app.h"

#include "lesson.h"
#include "links.h"
#include "tool_list.h"

/* A string that these return lasts until the next call. */
EXPORTED const char *web_address(void);
EXPORTED const char *web_stored_view(void);
EXPORTED const char *web_stored_user_view(void);
EXPORTED bool web_has_user_drawing(void);
EXPORTED bool web_is_user_drawing_unsaved(void);
EXPORTED bool web_is_link_field(const char *name);

EXPORTED void web_set_framed(void);
EXPORTED bool web_open_link(const char *text);
EXPORTED bool web_open_stored_view(const char *text, bool is_unsaved);

/* Pages count from 1 here. 0 is the user's own boxes, and EDITOR_PAGE is the code editor. */
enum { EDITOR_PAGE = -1 };
EXPORTED int web_lesson_page(void);
EXPORTED bool web_return_to_page(int number);
EXPORTED uint32_t web_finished_pages(void);
EXPORTED void web_add_finished_pages(uint32_t pages);

EXPORTED const char *web_theme_name(void);

/* What the user has chosen, or else "" and 0. */
EXPORTED const char *web_chosen_theme(void);
EXPORTED double web_chosen_text_scale(void);

/* A theme is the system's, or one that the user chose before. Neither replaces a link's. */
EXPORTED void web_set_theme(const char *name, bool is_users_choice);
EXPORTED void web_set_text_scale(double scale);

static text_buffer last_link;

/* ---- Making links ---- */

static bool make_last_link(link_purpose purpose, message *error) {
    last_link.size = 0;
    return make_link(web_app(), purpose, &last_link, error);
}

/* A link that lacks its boxes says so when it is opened, so it is of use all the same. */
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

static bool make_link_or_say_why_not(link_purpose purpose) {
    message error;
    if (!make_last_link(purpose, &error)) {
        notify_of_error(web_app(), error.text);
        return false;
    }
    return true;
}

void answer_link_requests(void) {
    app *state = web_app();
    if (state->requests.copy_link && make_link_or_say_why_not(LINK_TO_COPY)) {
        EM_ASM({ page.copyLink(UTF8ToString($0)); }, last_link.text);
    }
    if (state->requests.copy_figure && make_link_or_say_why_not(LINK_FOR_FIGURE)) {
        EM_ASM({ page.copyFigure(UTF8ToString($0)); }, last_link.text);
    }
    if (state->requests.open_in_full && make_link_or_say_why_not(LINK_FOR_FULL)) {
        EM_ASM({ page.openInFull(UTF8ToString($0)); }, last_link.text);
    }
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
    return tool_state(web_app(), &lesson_tool) ? (int)lesson_page(web_app()) + 1 : 0;
}

/* False if the lesson has no work of its own for that page. */
bool web_return_to_page(int number) {
    app *state = web_app();
    note_input();
    close_slot(state, SLOT_GUIDE);
    if (number == 0) {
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
    state->ui.theme = theme_named(name);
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
        state->text_scale_chosen_by = CHOSEN_BY_USER;
        note_input();
    }
}
