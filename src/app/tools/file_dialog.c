/* Each dialog shows a folder's files, and a name that the user types. */
#include "file_dialog.h"

#include "commands.h"
#include "files.h"
#include "focus.h"
#include "folder_listing.h"
#include "panels.h"
#include "tool_list.h"

enum { MAX_ROWS_PER_PAGE = 8 };

#define NONE_CHOSEN SIZE_MAX

typedef struct file_dialog {
    bool is_saving, quits_after_saving;
    folder_listing listing;
    size_t in_view; /* the list shows the page that holds this entry */
    size_t chosen;  /* the highlighted entry, or NONE_CHOSEN */
    short_string name;
    bool is_name_selected; /* whether the whole name is selected, so that typing replaces it */
    message problem;
    bool asks_to_replace;
    disk_file asked_about; /* the file as it was when the dialog asked */
} file_dialog;

static file_dialog *dialog_of(const app *self) {
    return tool_in(self, SLOT_DIALOG).state;
}

static void enter_folder(file_dialog *dialog, const char *path) {
    if (!list_folder(&dialog->listing, path)) {
        set_message(&dialog->problem, "This folder cannot be read: %s.", errno_text());
        return;
    }
    dialog->in_view = 0;
    dialog->chosen = NONE_CHOSEN;
}

/* The dialog starts in the folder of the drawing's file, or else in the current folder. */
static void open_dialog(void *state, app *self) {
    file_dialog *dialog = state;
    const char *path = self->doc->drawing.on_disk.path;
    const char *name = base_name(path);
    dialog->is_saving = tool_state(self, &save_dialog_tool) != NULL;
    if (dialog->is_saving) {
        dialog->name = format("%s", name[0] ? name : "boxes.csv");
    }
    dialog->is_name_selected = true;
    /* "data/a.csv" gives "data/.", and "" gives ".". */
    char folder[PATH_BYTES];
    const int folder_length = (int)(name - path);
    (void)snprintf(folder, sizeof folder, "%.*s.", folder_length, path);
    enter_folder(dialog, folder);
}

static void close_dialog(void *state, app *self) {
    (void)self;
    file_dialog *dialog = state;
    free(dialog->listing.entries);
}

void save_and_quit(app *self) {
    file_dialog *dialog = open_tool(self, &save_dialog_tool);
    if (dialog) {
        dialog->quits_after_saving = true;
    }
}

/* ---- Typing ---- */

static void set_name(file_dialog *dialog, short_string name) {
    dialog->name = name;
    dialog->is_name_selected = false;
    dialog->asks_to_replace = false;
    dialog->problem.text[0] = '\0';
}

static void type_name(void *state, const char *text) {
    file_dialog *dialog = state;
    const char *kept = dialog->is_name_selected ? "" : dialog->name.text;
    const size_t length_with_extension = strlen(kept) + strlen(text) + strlen(".csv");
    if (length_with_extension < sizeof dialog->name) {
        set_name(dialog, format("%s%s", kept, text));
    }
}

static int start_of_last_character(const char *text) {
    const char *last = text;
    for (const char *cursor = text; *cursor; decode_character(&cursor)) {
        last = cursor;
    }
    return (int)(last - text);
}

COMMAND(delete_character) {
    file_dialog *dialog = dialog_of(self);
    const int kept = dialog->is_name_selected ? 0 : start_of_last_character(dialog->name.text);
    ui_focus_text_field(&self->ui);
    set_name(dialog, format("%.*s", kept, dialog->name.text));
}

/* ---- Opening and saving ---- */

/* Whether the user has agreed to replace the file. If the file has changed since the question was
 * asked, the answer does not count. */
static bool is_answered(const file_dialog *dialog) {
    if (!dialog->asks_to_replace) {
        return false;
    }
    return !dialog->asked_about.is_known || is_file_unchanged(&dialog->asked_about);
}

static void save_to(app *self, file_dialog *dialog, const char *path) {
    const char *question = question_before_saving(&self->doc->drawing, path);
    if (question && !is_answered(dialog)) {
        const bool is_second_time = dialog->asks_to_replace;
        set_message(&dialog->problem, "%s",
                    is_second_time ? "This file has just changed again. Replace it?" : question);
        dialog->asks_to_replace = true;
        look_at_file(&dialog->asked_about, path);
        return;
    }
    dialog->asks_to_replace = false;
    if (!save_as(self, path, &dialog->problem)) {
        return;
    }
    const bool quits = dialog->quits_after_saving;
    close_slot(self, SLOT_DIALOG);
    if (quits) {
        quit(self, 0); /* quit asks again if the history holds another unsaved drawing */
    }
}

/* If the file opens, the dialog is closed and `dialog` is freed. */
static void open_from(app *self, file_dialog *dialog, const char *path) {
    const read_options reading = {.may_ask = true, .in_window = true};
    message note;
    const open_result result = app_open_file(self, path, reading, &note);
    if (result == OPEN_FAILED) {
        dialog->problem = note;
    } else if (result == OPEN_DONE && note.text[0]) {
        notify(self, note.text);
    }
}

/* Writes the path of the typed name to `path`, or returns false if it is too long. When saving,
 * ".csv" is added unless the name has an extension or names a folder. */
static bool find_typed_path(const file_dialog *dialog, char path[PATH_BYTES]) {
    if (!path_in_folder(&dialog->listing, dialog->name.text, path)) {
        return false;
    }
    const bool has_extension = extension_of(dialog->name.text)[0] != '\0';
    const bool needs_extension = dialog->is_saving && !has_extension && !is_folder(path);
    if (!needs_extension) {
        return true;
    }
    return path_in_folder(&dialog->listing, format("%s.csv", dialog->name.text).text, path);
}

COMMAND(confirm) {
    file_dialog *dialog = dialog_of(self);
    char path[PATH_BYTES];
    if (!dialog->name.text[0]) {
        set_message(&dialog->problem, "Choose a file, or type its name.");
    } else if (!find_typed_path(dialog, path)) {
        set_message(&dialog->problem, "This name is too long.");
    } else if (is_folder(path)) {
        set_name(dialog, (short_string){""});
        enter_folder(dialog, path);
    } else if (dialog->is_saving) {
        save_to(self, dialog, path);
    } else {
        open_from(self, dialog, path);
    }
}

/* ---- Choosing from the list ---- */

static int height_of_remark(const app *self, const char *text) {
    const ui *gui = &self->ui;
    const theme *look = gui->theme;
    if (!text[0]) {
        return 0;
    }
    const int dialog_width = min_int(look->dialog_width, gui->screen.w - 2 * gutter(self));
    const int text_width = dialog_width - 3 * look->padding;
    return look->gap + ui_paragraph_height(gui, TEXT_SMALL, text_width, text);
}

/* On a short screen the list is shorter, so that a problem or a question is never out of view. */
static size_t rows_per_page(const file_dialog *dialog, const app *self) {
    const theme *look = self->ui.theme;
    const int margins = 2 * gutter(self) + 3 * look->padding + 4 * look->gap;
    const int title_folder_and_field = 2 * look->control_height + look->row_height;
    int spare = self->ui.screen.h - margins - title_folder_and_field;
    spare -= height_of_remark(self, dialog->problem.text);
    if (dialog->is_saving) {
        spare -= height_of_remark(self, describe_saved_group(&self->doc->drawing).text);
    }
    if (dialog->asks_to_replace) {
        spare -= look->gap + look->control_height;
    }
    return (size_t)clamp((double)spare / look->row_height, 1, MAX_ROWS_PER_PAGE);
}

static size_t first_shown(const file_dialog *dialog, const app *self) {
    return dialog->in_view - dialog->in_view % rows_per_page(dialog, self);
}

/* The chosen name goes into the field, and so does the focus, so that Enter takes that name. */
static void move_choice(app *self, int direction) {
    file_dialog *dialog = dialog_of(self);
    if (dialog->listing.count == 0) {
        return;
    }
    if (dialog->chosen == NONE_CHOSEN) {
        dialog->chosen = first_shown(dialog, self);
    } else if (direction > 0 && dialog->chosen + 1 < dialog->listing.count) {
        dialog->chosen++;
    } else if (direction < 0 && dialog->chosen > 0) {
        dialog->chosen--;
    }
    dialog->in_view = dialog->chosen;
    set_name(dialog, dialog->listing.entries[dialog->chosen]);
    ui_focus_text_field(&self->ui);
}

/* A click enters a folder, or opens a file. When saving it only takes the file's name. */
static void click_entry(app *self, int index) {
    file_dialog *dialog = dialog_of(self);
    const short_string typed = dialog->name;
    dialog->chosen = (size_t)index;
    set_name(dialog, dialog->listing.entries[index]);
    if (!dialog->is_saving) {
        confirm(self, 0);
    } else if (ends_in_slash(dialog->name.text)) {
        confirm(self, 0);
        dialog->name = typed; /* entering a folder keeps the name to save under */
    }
}

static void turn_page(app *self, int direction) {
    file_dialog *dialog = dialog_of(self);
    const size_t rows = rows_per_page(dialog, self);
    const size_t first = first_shown(dialog, self);
    if (direction > 0 && first + rows < dialog->listing.count) {
        dialog->in_view = first + rows;
    } else if (direction < 0 && first > 0) {
        dialog->in_view = first - rows;
    }
}

static const command commands[] = {
    {.key = "Enter", .run = confirm},
    {.key = "Backspace", .run = delete_character, .repeats = true},
    {.key = "↑", .run = move_choice, .argument = -1, .repeats = true},
    {.key = "↓", .run = move_choice, .argument = 1, .repeats = true},
    {.name = "earlier-files", .key = "PageUp", .run = turn_page, .argument = -1, .repeats = true},
    {.name = "later-files", .key = "PageDown", .run = turn_page, .argument = 1, .repeats = true},
    {0},
};

/* ---- Widgets ---- */

static void add_page_button(app *self, rect *row, const char *name, icon shown, int direction) {
    const button arrow = {
        .name = name, .label = direction > 0 ? "Later files" : "Earlier files", .before = shown};
    const rect area = cut_right(row, ui_button_width(&self->ui, &arrow));
    if (ui_button(&self->ui, area, &arrow)) {
        queue_command(self, turn_page, direction);
    }
}

static void add_folder_name(const file_dialog *dialog, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->row_height);
    const size_t rows = rows_per_page(dialog, self);
    if (dialog->listing.count > rows) {
        const size_t page = dialog->in_view / rows + 1;
        const size_t pages = (dialog->listing.count - 1) / rows + 1;
        add_page_button(self, &row, "later-files", ICON_DOWN, 1);
        add_page_button(self, &row, "earlier-files", ICON_UP, -1);
        ui_text_right(gui, &row, TEXT_SMALL, look->dim,
                      format("  page %zu of %zu ", page, pages).text);
    }
    ui_label_end(gui, row, TEXT_SMALL, look->dim, printable(dialog->listing.folder).text);
}

static void add_entry(const file_dialog *dialog, app *self, size_t index, rect area) {
    ui *gui = &self->ui;
    const char *entry = dialog->listing.entries[index].text;
    const short_string name = format("file-%zu", index);
    const short_string title =
        printable(strcmp(entry, PARENT_FOLDER) == 0 ? "Up one folder" : entry);
    const button shown = {.name = name.text,
                          .title = title.text,
                          .look = BUTTON_ITEM,
                          .is_on = index == dialog->chosen};
    if (index == dialog->chosen) {
        ui_rect(gui, area, gui->theme->control_radius, gui->theme->raised);
    }
    if (ui_button(gui, area, &shown)) {
        queue_command(self, click_entry, (int)index);
    }
}

static void add_entries(const file_dialog *dialog, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const size_t rows = rows_per_page(dialog, self);
    rect list = ui_row(gui, (int)rows * look->row_height + look->gap);
    ui_rect(gui, list, look->control_radius, look->ground);
    list = grow(list, -look->gap / 2);
    const size_t first = first_shown(dialog, self);
    for (size_t i = first; i < first + rows && i < dialog->listing.count; i++) {
        add_entry(dialog, self, i, cut_top(&list, look->row_height));
    }
    const bool has_only_parent = dialog->listing.count == 1;
    if (has_only_parent) {
        ui_label(gui, list, ALIGN_CENTRE, TEXT_BODY, look->dim, "There are no box files here.");
    }
}

static void add_confirm_button(app *self, rect area, const button *shown) {
    if (ui_button(&self->ui, area, shown)) {
        queue_command(self, confirm, 0);
    }
    ui_last_control(&self->ui)->is_default = false; /* the focus starts in the field */
}

/* Adds a note on which group of the file's rows will be saved, and then any problem or question. */
static void add_remarks(const file_dialog *dialog, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const short_string remark = describe_saved_group(&self->doc->drawing);
    if (dialog->is_saving && remark.text[0]) {
        ui_row(gui, look->gap);
        ui_paragraph(gui, TEXT_SMALL, look->accent, remark.text);
    }
    if (dialog->problem.text[0]) {
        ui_row(gui, look->gap);
        ui_paragraph(gui, TEXT_SMALL, dialog->asks_to_replace ? look->accent : look->bad,
                     dialog->problem.text);
    }
}

/* The Replace button is not where the Save button was, so that a double click on Save does not
 * replace a file. */
static void add_panels(const void *state, app *self, rect *room) {
    (void)room;
    const file_dialog *dialog = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    button action = {.name = "confirm",
                     .title = dialog->is_saving ? "Save" : "Open",
                     .key = "Enter",
                     .look = BUTTON_SOLID};
    begin_dialog(self, dialog->is_saving ? "Save the boxes" : "Open a box file",
                 look->dialog_width);
    add_folder_name(dialog, self);
    add_entries(dialog, self);
    ui_row(gui, look->gap * 3 / 2);
    rect row = ui_row(gui, look->control_height);
    if (!dialog->asks_to_replace) {
        const rect area = cut_right(&row, ui_button_width(gui, &action) + look->gap);
        add_confirm_button(self, area, &action);
        cut_right(&row, look->gap);
    }
    const short_string typed = printable(dialog->name.text);
    ui_text_field(gui, row,
                  &(text_field){.name = "file-name",
                                .label = "File name",
                                .text = typed.text,
                                .placeholder = "Type a name",
                                .is_selected = dialog->is_name_selected});
    add_remarks(dialog, self);
    if (dialog->asks_to_replace) {
        action.title = "Replace";
        ui_row(gui, look->gap);
        row = ui_row(gui, look->control_height);
        const rect area = cut_left(&row, ui_button_width(gui, &action) + look->gap);
        add_confirm_button(self, area, &action);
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
