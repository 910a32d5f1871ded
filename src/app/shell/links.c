#include "links.h"

#include "document_view.h"

static bool must_be_exact(link_purpose purpose) {
    return purpose == LINK_TO_COPY || purpose == LINK_FOR_FIGURE || purpose == LINK_FOR_FULL;
}

/* A link cannot carry the user's code, so a pane with the user's method gets the default method.
 * Returns whether any pane was changed. */
static bool replace_own_method(view *shown) {
    bool has_replaced = false;
    for (size_t i = 0; i < MAX_PANES; i++) {
        if (shown->panes[i].method && shown->panes[i].method->is_plugin) {
            shown->panes[i].method = default_view().panes[0].method;
            has_replaced = true;
        }
    }
    return has_replaced;
}

bool make_link(const app *self, link_purpose purpose, text_buffer *text, message *error) {
    view shown;
    const world *boxes;
    if (purpose == LINK_TO_USER_BOXES) {
        boxes = describe_user_document(self, &shown);
    } else {
        boxes = describe_screen(self, &shown);
    }
    if (purpose == LINK_FOR_FIGURE) {
        shown.is_figure = true;
        shown.theme = format("%s", self->ui.theme->name);
    } else if (purpose == LINK_FOR_FULL) {
        shown.is_figure = false;
    }
    const bool had_own_method = replace_own_method(&shown);
    if (had_own_method && must_be_exact(purpose)) {
        return fail(
            error,
            "Mine is your own code, and a link never carries code. Choose another method first.");
    }
    if (!is_step_within_limit(&shown) && must_be_exact(purpose)) {
        return fail(error, "There is no link to this frame: the scene has run for too long to be "
                           "played again quickly. Restart it, or save the boxes as a file.");
    }
    if (!is_step_within_limit(&shown)) {
        shown.step = 0;
    }
    const bool is_stored = purpose == LINK_FOR_STORAGE || purpose == LINK_TO_USER_BOXES;
    const link_limits *limits = is_stored ? &limits_of_storage : &limits_of_link;
    message cause;
    if (!write_link(&shown, boxes, limits, text, &cause)) {
        return fail(error, "These boxes do not fit in a link: %.800s. Save them as a file.",
                    cause.text);
    }
    return true;
}

static bool describes_user_document(const parsed_link *link) {
    if (!guide_of_view(&link->shown)) {
        return true;
    }
    const bool has_file = link->shown.file_name.text[0] != '\0';
    return has_file || has_word_of_group(&link->words, FIELD_OF_PANES) ||
           has_word_of_group(&link->words, FIELD_OF_SCENE) ||
           has_word_of_group(&link->words, FIELD_OF_DOCUMENT);
}

/* In a link that opens a guide, the boxes belong to the guide unless they have a file's name. */
static bool has_boxes_for_guide(const parsed_link *link) {
    const bool has_file = link->shown.file_name.text[0] != '\0';
    return link->has_boxes && !has_file && guide_of_view(&link->shown);
}

static bool show_link(app *self, parsed_link *link, message *error) {
    if (describes_user_document(link) && is_undo_full(&self->user_doc)) {
        return fail(error, "Undo has no room for another unsaved drawing. Save these boxes first.");
    }
    const bool gives_guide_boxes = has_boxes_for_guide(link);
    close_slot(self, SLOT_GUIDE);
    close_slot(self, SLOT_DIALOG);
    close_notice(self);
    self->open_menu = NO_MENU;
    if (describes_user_document(link)) {
        for (int slot = 0; slot < SLOTS; slot++) {
            close_slot(self, slot);
        }
        const bool gives_user_boxes = link->has_boxes && !gives_guide_boxes;
        world *boxes = gives_user_boxes ? &link->boxes : NULL;
        if (!set_drawing(self->doc, &link->shown, boxes, &self->pool)) {
            return fail(error, "there is not enough memory for its boxes");
        }
        self->doc->first_options = link->shown.panes[0].options;
        show_document_view(self, &link->shown);
    }
    show_window_and_place(self, &link->shown, gives_guide_boxes ? &link->boxes : NULL);
    if (link->note.text[0]) {
        notify_of_error(self, link->note.text);
    }
    return true;
}

static bool show_link_text(app *self, const char *text, const link_limits *limits, message *error) {
    parsed_link link;
    if (!read_link(text, limits, &link, error)) {
        return false;
    }
    bool is_shown = false;
    if (check_view(&link.shown, error)) {
        is_shown = show_link(self, &link, error);
    }
    world_free(&link.boxes);
    return is_shown;
}

bool open_link(app *self, const char *text) {
    message cause;
    if (show_link_text(self, text, &limits_of_link, &cause)) {
        return true;
    }
    message problem;
    set_message(&problem, "This link cannot be opened: %.980s", cause.text);
    notify_of_error(self, problem.text);
    self->shows_overlay = true;
    refresh_screen(self);
    return false;
}

bool restore_link(app *self, const char *text, bool is_unsaved) {
    message ignored;
    if (!show_link_text(self, text, &limits_of_storage, &ignored)) {
        return false;
    }
    if (is_unsaved) {
        /* An edited drawing's version then differs from its saved version, so it counts as
         * unsaved. */
        self->user_doc.drawing.saved_version = UNEDITED;
    }
    return true;
}
