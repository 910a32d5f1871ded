/* Each dialog shows a folder's files, and a name that the user types. */
#include "file_dialog.h"

#include "commands.h"
#include "files.h"
#include "folder_listing.h"
#include "panels.h"
#include "tool_list.h"

enum { ROWS_A_PAGE = 8 };

#define NONE_CHOSEN SIZE_MAX

typedef struct file_dialog {
    bool is_saving, quits_after_saving;
    folder_listing listing;
    size_t first_shown, chosen; /* entries of the listing */
    short_string name;
    bool is_name_selected; /* so typing replaces it */
    message problem;
    bool asks_to_replace;
    disk_file asked_about; /* the file as it was when the dialog asked */
} file_dialog;

static file_dialog *dialog_of(const app *self) {
    return tool_in(self, SLOT_DIALOG).state;
}

static void enter_folder(file_dialog *own, const char *path) {
    if (!list_folder(&own->listing, path)) {
        set_message(&own->problem, "This folder cannot be read: %s.", errno_text());
        return;
    }
    own->first_shown = 0;
    own->chosen = NONE_CHOSEN;
}

/* It starts where the drawing's own file is, or else in the current folder. */
static void open_dialog(void *state, app *self) {
    file_dialog *own = state;
    const char *path = self->doc->drawing.on_disk.path;
    const char *name = base_name(path);
    own->is_saving = tool_state(self, &save_dialog_tool) != NULL;
    if (own->is_saving) {
        own->name = format("%s", name[0] ? name : "boxes.csv");
    }
    own->is_name_selected = true;
    char folder[PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    enter_folder(own, folder);
}

static void close_dialog(void *state, app *self) {
    (void)self;
    file_dialog *own = state;
    free(own->listing.entries);
}

void save_and_quit(app *self) {
    file_dialog *own = open_tool(self, &save_dialog_tool);
    if (own) {
        own->quits_after_saving = true;
    }
}

/* ---- Typing ---- */

static void set_name(file_dialog *own, short_string name) {
    own->name = name;
    own->is_name_selected = false;
    own->asks_to_replace = false;
    own->problem.text[0] = '\0';
}

static void type_name(void *state, const char *text) {
    file_dialog *own = state;
    const char *kept = own->is_name_selected ? "" : own->name.text;
    if (strlen(kept) + strlen(text) < sizeof own->name - strlen(".csv")) {
        set_name(own, format("%s%s", kept, text));
    }
}

static int start_of_last_character(const char *text) {
    const char *last = text;
    for (const char *at = text; *at; decode_character(&at)) {
        last = at;
    }
    return (int)(last - text);
}

COMMAND(delete_character) {
    file_dialog *own = dialog_of(self);
    const int kept = own->is_name_selected ? 0 : start_of_last_character(own->name.text);
    set_name(own, format("%.*s", kept, own->name.text));
}

/* ---- Opening and saving ---- */

/* An answer is only for the bytes that the user was asked about. */
static bool is_answered(const file_dialog *own) {
    if (!own->asks_to_replace) {
        return false;
    }
    return !own->asked_about.is_known || is_file_unchanged(&own->asked_about);
}

static void save_to(app *self, file_dialog *own, const char *path) {
    const char *question = question_before_saving(&self->doc->drawing, path);
    if (question && !is_answered(own)) {
        const bool is_second_time = own->asks_to_replace;
        set_message(&own->problem, "%s",
                    is_second_time ? "This file has just changed again. Replace it?" : question);
        own->asks_to_replace = true;
        look_at_file(&own->asked_about, path);
        return;
    }
    own->asks_to_replace = false;
    if (!save_as(self, path, &own->problem)) {
        return;
    }
    const bool quits = own->quits_after_saving;
    close_slot(self, SLOT_DIALOG);
    if (quits) {
        quit(self, 0); /* it asks again if the history holds another unsaved drawing */
    }
}

/* Opening a file closes the dialog, and frees it. */
static void open_from(app *self, file_dialog *own, const char *path) {
    const read_options reading = {.may_ask = true, .in_window = true};
    message note;
    const open_result result = app_open_file(self, path, reading, &note);
    if (result == OPEN_FAILED) {
        own->problem = note;
    } else if (result == OPEN_DONE && note.text[0]) {
        notify(self, note.text);
    }
}

/* A name to save under gets ".csv" if it has no extension, and is not a folder's. */
static bool find_typed_path(const file_dialog *own, char path[PATH_BYTES]) {
    if (!path_in_folder(&own->listing, own->name.text, path)) {
        return false;
    }
    if (!own->is_saving || is_folder(path) || extension_of(own->name.text)[0]) {
        return true;
    }
    return path_in_folder(&own->listing, format("%s.csv", own->name.text).text, path);
}

COMMAND(confirm) {
    file_dialog *own = dialog_of(self);
    char path[PATH_BYTES];
    if (!own->name.text[0]) {
        set_message(&own->problem, "Choose a file, or type its name.");
    } else if (!find_typed_path(own, path)) {
        set_message(&own->problem, "This name is too long.");
    } else if (is_folder(path)) {
        set_name(own, (short_string){""});
        enter_folder(own, path);
    } else if (own->is_saving) {
        save_to(self, own, path);
    } else {
        open_from(self, own, path);
    }
}

/* ---- Choosing from the list ---- */

static void move_choice(app *self, int direction) {
    file_dialog *own = dialog_of(self);
    if (own->listing.count == 0) {
        return;
    }
    if (own->chosen == NONE_CHOSEN) {
        own->chosen = own->first_shown;
    } else if (direction > 0 && own->chosen + 1 < own->listing.count) {
        own->chosen++;
    } else if (direction < 0 && own->chosen > 0) {
        own->chosen--;
    }
    own->first_shown = own->chosen - own->chosen % ROWS_A_PAGE;
    set_name(own, own->listing.entries[own->chosen]);
}

/* A click enters a folder, or opens a file. When saving it only takes the file's name. */
static void click_entry(app *self, int index) {
    file_dialog *own = dialog_of(self);
    const short_string typed = own->name;
    own->chosen = (size_t)index;
    set_name(own, own->listing.entries[index]);
    if (!own->is_saving) {
        confirm(self, 0);
    } else if (ends_in_slash(own->name.text)) {
        confirm(self, 0);
        own->name = typed;
    }
}

static void turn_page(app *self, int direction) {
    file_dialog *own = dialog_of(self);
    if (direction > 0 && own->first_shown + ROWS_A_PAGE < own->listing.count) {
        own->first_shown += ROWS_A_PAGE;
    } else if (direction < 0 && own->first_shown > 0) {
        own->first_shown -= ROWS_A_PAGE;
    }
}

static const command commands[] = {
    {.key = "Enter", .run = confirm},
    {.key = "Backspace", .run = delete_character, .repeats = true},
    {.key = "↑", .run = move_choice, .argument = -1, .repeats = true},
    {.key = "↓", .run = move_choice, .argument = 1, .repeats = true},
    {"earlier-files", "PageUp", .run = turn_page, .argument = -1, .repeats = true},
    {"later-files", "PageDown", .run = turn_page, .argument = 1, .repeats = true},
    {0},
};

/* ---- Widgets ---- */

static void add_page_button(app *self, rect *row, const char *name, icon shown, int direction) {
    const button arrow = {.name = name, .before = shown};
    const rect area = cut_right(row, ui_button_width(&self->ui, &arrow));
    if (ui_button(&self->ui, area, &arrow)) {
        queue_command(self, turn_page, direction);
    }
}

static void add_folder_name(const file_dialog *own, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->row_height);
    if (own->listing.count > ROWS_A_PAGE) {
        const size_t page = own->first_shown / ROWS_A_PAGE + 1;
        const size_t pages = (own->listing.count - 1) / ROWS_A_PAGE + 1;
        add_page_button(self, &row, "later-files", ICON_DOWN, 1);
        add_page_button(self, &row, "earlier-files", ICON_UP, -1);
        ui_text_right(gui, &row, TEXT_SMALL, look->dim,
                      format("  page %zu of %zu ", page, pages).text);
    }
    ui_label_end(gui, row, TEXT_SMALL, look->dim, printable(own->listing.folder).text);
}

static void add_entry(const file_dialog *own, app *self, size_t index, rect area) {
    ui *gui = &self->ui;
    const char *entry = own->listing.entries[index].text;
    const short_string name = format("file-%zu", index);
    const short_string title =
        printable(strcmp(entry, PARENT_FOLDER) == 0 ? "Up one folder" : entry);
    const button shown = {.name = name.text, .title = title.text, .look = BUTTON_ITEM};
    if (index == own->chosen) {
        ui_rect(gui, area, gui->theme->control_radius, gui->theme->raised);
    }
    if (ui_button(gui, area, &shown)) {
        queue_command(self, click_entry, (int)index);
    }
}

static void add_entries(const file_dialog *own, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect list = ui_row(gui, ROWS_A_PAGE * look->row_height + look->gap);
    ui_rect(gui, list, look->control_radius, look->ground);
    list = grow(list, -look->gap / 2);
    const size_t end_of_page = own->first_shown + ROWS_A_PAGE;
    for (size_t i = own->first_shown; i < end_of_page && i < own->listing.count; i++) {
        add_entry(own, self, i, cut_top(&list, look->row_height));
    }
    const bool has_only_parent = own->listing.count == 1;
    if (has_only_parent) {
        ui_label(gui, list, ALIGN_CENTRE, TEXT_BODY, look->dim, "There are no box files here.");
    }
}

static void add_confirm_button(app *self, rect area, const button *shown) {
    if (ui_button(&self->ui, area, shown)) {
        queue_command(self, confirm, 0);
    }
}

/* Replace is not where Save was, so that a double click does not answer the question. */
static void add_panels(const void *state, app *self, rect *room) {
    (void)room;
    const file_dialog *own = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    button action = {.name = "confirm",
                     .title = own->is_saving ? "Save" : "Open",
                     .key = "Enter",
                     .look = BUTTON_SOLID};
    begin_dialog(self, own->is_saving ? "Save the boxes" : "Open a box file", look->dialog_width);
    add_folder_name(own, self);
    add_entries(own, self);
    ui_row(gui, look->gap * 3 / 2);
    rect row = ui_row(gui, look->control_height);
    if (!own->asks_to_replace) {
        add_confirm_button(self, cut_right(&row, ui_button_width(gui, &action) + look->gap),
                           &action);
        cut_right(&row, look->gap);
    }
    ui_text_field(gui, row, printable(own->name.text).text, "Type a name", own->is_name_selected);
    const short_string remark = describe_saved_group(&self->doc->drawing);
    if (own->is_saving && remark.text[0]) {
        ui_row(gui, look->gap);
        ui_paragraph(gui, TEXT_SMALL, look->accent, remark.text);
    }
    if (own->problem.text[0]) {
        ui_row(gui, look->gap);
        ui_paragraph(gui, TEXT_SMALL, own->asks_to_replace ? look->accent : look->bad,
                     own->problem.text);
    }
    if (own->asks_to_replace) {
        action.title = "Replace";
        ui_row(gui, look->gap);
        row = ui_row(gui, look->control_height);
        add_confirm_button(self, cut_left(&row, ui_button_width(gui, &action) + look->gap),
                           &action);
    }
    ui_end_panel(gui);
}

const tool open_dialog_tool = {.name = "open",
                               .key = "Ctrl+O",
                               .title = "Open…",
                               .section = SECTION_FILE,
                               .slot = SLOT_DIALOG,
                               .where = DESKTOP_ONLY,
                               .scope = SCOPE_DRAWING,
                               .state_size = sizeof(file_dialog),
                               .is_modal = true,
                               .commands = commands,
                               .open = open_dialog,
                               .close = close_dialog,
                               .on_text = type_name,
                               .add_panels = add_panels};

const tool save_dialog_tool = {.name = "save",
                               .key = "Ctrl+S",
                               .title = "Save…",
                               .holds_group = true,
                               .section = SECTION_FILE,
                               .slot = SLOT_DIALOG,
                               .where = DESKTOP_ONLY,
                               .scope = SCOPE_DRAWING,
                               .state_size = sizeof(file_dialog),
                               .is_modal = true,
                               .commands = commands,
                               .open = open_dialog,
                               .close = close_dialog,
                               .on_text = type_name,
                               .add_panels = add_panels};
