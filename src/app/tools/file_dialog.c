/* The dialogs that open and save a box file: a folder's files, and a name that the user types. */
#include "file_dialog.h"
#include "commands.h"
#include "files.h"
#include "panels.h"
#include "tool_list.h"

#include <dirent.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ENTRIES = 20000, MAX_ROWS = 8 };

typedef struct file_dialog {
    bool is_saving, quits_after_saving;
    char folder[PATH_BYTES]; /* ends in '/' */
    short_string *entries;   /* sorted; a folder's name ends in '/' */
    size_t count, first_shown;
    size_t chosen; /* or `count` if none is */
    short_string name;
    bool is_name_selected; /* so typing replaces it */
    bool may_replace;      /* the user has been told that the file exists */
    message problem;
} file_dialog;

static file_dialog *dialog_of(const app *self) {
    return tool_in(self, SLOT_DIALOG).state;
}

/* ---- Folders ---- */

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const char *extension_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && !strpbrk(dot, "/\\") ? dot : "";
}

static bool ends_in_slash(const char *text) {
    return text[0] && text[strlen(text) - 1] == '/';
}

static int folders_first(const void *left, const void *right) {
    const int order = ends_in_slash(right) - ends_in_slash(left);
    return order ? order : strcasecmp(left, right);
}

/* False if the path is too long. A name may be a whole path, and "~/" is the home folder. */
static bool path_of(const file_dialog *own, const char *name, char path[PATH_BYTES]) {
    const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    const bool is_absolute = name[0] == '/' || (name[0] && name[1] == ':');
    const int length = snprintf(path, PATH_BYTES, "%s%s",
                                home          ? home
                                : is_absolute ? ""
                                              : own->folder,
                                name + (home != NULL));
    return length >= 0 && length < PATH_BYTES;
}

static void add_entry(file_dialog *own, const char *name) {
    if (own->count < MAX_ENTRIES && resize_array(&own->entries, own->count, sizeof *own->entries)) {
        own->entries[own->count++] = format("%s", name);
    }
}

static void enter_folder(file_dialog *own, const char *path) {
    DIR *listing = opendir(path);
    char resolved[PATH_BYTES];
    if (!listing || !absolute_path(path, resolved) || strlen(resolved) + 2 > PATH_BYTES) {
        set_message(&own->problem, "This folder cannot be read: %s.", errno_text());
    } else {
        (void)snprintf(own->folder, PATH_BYTES, "%.4094s%s", resolved,
                       ends_in_slash(resolved) ? "" : "/");
        own->count = own->first_shown = 0;
        add_entry(own, "../");
        for (const struct dirent *each; (each = readdir(listing));) {
            const char *extension = extension_of(each->d_name);
            const bool is_shown = each->d_name[0] != '.' && path_of(own, each->d_name, resolved);
            if (is_shown && is_folder(resolved)) {
                add_entry(own, format("%.250s/", each->d_name).text);
            } else if (is_shown &&
                       (!strcasecmp(extension, ".csv") || !strcasecmp(extension, ".tsv") ||
                        !strcasecmp(extension, ".txt"))) {
                add_entry(own, each->d_name);
            }
        }
        qsort(own->entries, own->count, sizeof *own->entries, folders_first);
        own->chosen = own->count;
    }
    if (listing) {
        closedir(listing);
    }
}

/* It starts where the document's own file is, or else in the current folder. */
static void open_dialog(void *state, app *self) {
    file_dialog *own = state;
    const char *path = self->doc->drawing.on_disk.path;
    const char *name = base_name(path);
    char folder[PATH_BYTES];
    own->is_saving = tool_state(self, &save_dialog_tool);
    own->name = format("%s", !own->is_saving ? "" : name[0] ? name : "boxes.csv");
    own->is_name_selected = true;
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    enter_folder(own, folder);
}

static void close_dialog(void *state, app *self) {
    (void)self;
    file_dialog *own = state;
    free(own->entries);
}

void save_and_quit(app *self) {
    file_dialog *own = open_tool(self, &save_dialog_tool);
    if (own) {
        own->quits_after_saving = true;
    }
}

/* ---- Commands ---- */

static void set_name(file_dialog *own, short_string name) {
    own->name = name;
    own->is_name_selected = own->may_replace = false;
    own->problem.text[0] = '\0';
}

static void type_name(void *state, const char *text) {
    file_dialog *own = state;
    const char *kept = own->is_name_selected ? "" : own->name.text;
    if (strlen(kept) + strlen(text) < sizeof own->name - strlen(".csv")) {
        set_name(own, format("%s%s", kept, text));
    }
}

COMMAND(delete_character) {
    file_dialog *own = dialog_of(self);
    int length = own->is_name_selected ? 0 : (int)strlen(own->name.text);
    while (length > 0 && (own->name.text[--length] & 0xC0) == 0x80) {
    }
    set_name(own, format("%.*s", length, own->name.text));
}

static void save_to(app *self, file_dialog *own, const char *path) {
    const char *question = question_before_saving(&self->doc->drawing, path);
    if (question && !own->may_replace) {
        set_message(&own->problem, "%s", question);
        own->may_replace = true;
        return;
    }
    own->may_replace = false;
    if (!save_as(self, path, &own->problem)) {
        return;
    }
    const bool quits = own->quits_after_saving;
    close_slot(self, SLOT_DIALOG);
    if (quits) {
        quit(self, 0); /* it asks again if the history holds another unsaved drawing */
    }
}

COMMAND(confirm) {
    file_dialog *own = dialog_of(self);
    char path[PATH_BYTES];
    if (!own->name.text[0] || !path_of(own, own->name.text, path)) {
        set_message(&own->problem, own->name.text[0] ? "This name is too long."
                                                     : "Choose a file, or type its name.");
    } else if (is_folder(path)) {
        set_name(own, format("%s", ""));
        enter_folder(own, path);
    } else if (own->is_saving) {
        if (extension_of(own->name.text)[0] ||
            path_of(own, format("%s.csv", own->name.text).text, path)) {
            save_to(self, own, path);
        }
    } else {
        /* Opening a file closes this dialog, and frees it. */
        message note;
        const read_options reading = {.may_ask = true, .in_window = true};
        const open_result result = app_open_file(self, path, reading, &note);
        if (result == OPEN_FAILED) {
            own->problem = note;
        } else if (result == OPEN_DONE && note.text[0]) {
            notify(self, note.text, false);
        }
    }
}

static void move_choice(app *self, int direction) {
    file_dialog *own = dialog_of(self);
    if (own->count > 0) {
        own->chosen = own->chosen == own->count ? own->first_shown
                                                : (size_t)clamp((double)own->chosen + direction, 0,
                                                                (double)own->count - 1);
        own->first_shown = own->chosen - own->chosen % MAX_ROWS;
        set_name(own, own->entries[own->chosen]);
    }
}

/* A click enters a folder, or opens a file. When saving it only takes the file's name. */
static void click_entry(app *self, int index) {
    file_dialog *own = dialog_of(self);
    const short_string typed = own->name;
    const bool is_of_folder = ends_in_slash(own->entries[index].text);
    own->chosen = (size_t)index;
    set_name(own, own->entries[index]);
    if (own->is_saving && is_of_folder) {
        confirm(self, 0);
        own->name = typed;
    } else if (!own->is_saving) {
        confirm(self, 0);
    }
}

static void turn_page(app *self, int direction) {
    file_dialog *own = dialog_of(self);
    const size_t next = own->first_shown + (size_t)(direction * MAX_ROWS);
    own->first_shown = next < own->count ? next : own->first_shown;
}

static const command commands[] = {
    {NULL, "Enter", .run = confirm},
    {NULL, "Backspace", .run = delete_character, .repeats = true},
    {NULL, "↑", NULL, move_choice, -1, .repeats = true},
    {NULL, "↓", NULL, move_choice, 1, .repeats = true},
    {"earlier-files", "PageUp", NULL, turn_page, -1, .repeats = true},
    {"later-files", "PageDown", NULL, turn_page, 1, .repeats = true},
    {0},
};

/* ---- Widgets ---- */

static void add_folder(const file_dialog *own, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->row_height);
    if (own->count > MAX_ROWS) {
        for (int direction = 1; direction >= -1; direction -= 2) {
            const button arrow = {direction > 0 ? "later-files" : "earlier-files",
                                  .before = direction > 0 ? ICON_DOWN : ICON_UP};
            if (ui_button(gui, cut_right(&row, ui_button_width(gui, &arrow)), &arrow)) {
                queue_command(self, turn_page, direction);
            }
        }
        ui_text_right(gui, &row, TEXT_SMALL, look->dim,
                      format("  page %zu of %zu ", own->first_shown / MAX_ROWS + 1,
                             (own->count - 1) / MAX_ROWS + 1)
                          .text);
    }
    ui_label_end(gui, row, TEXT_SMALL, look->dim, printable(own->folder).text);
    rect list = ui_row(gui, MAX_ROWS * look->row_height + look->gap);
    ui_rect(gui, list, look->control_radius, look->ground);
    list = grow(list, -look->gap / 2);
    for (size_t i = own->first_shown; i < own->count && list.h > 0; i++) {
        const char *name = own->entries[i].text;
        const rect area = cut_top(&list, look->row_height);
        if (i == own->chosen) {
            ui_rect(gui, area, look->control_radius, look->raised);
        }
        if (ui_button(gui, area,
                      &(button){format("file-%zu", i).text,
                                strcmp(name, "../") == 0 ? "Up one folder" : printable(name).text,
                                .look = BUTTON_ITEM})) {
            queue_command(self, click_entry, (int)i);
        }
    }
    if (own->count == 1) {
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
    button action = {"confirm", own->is_saving ? "Save" : "Open", "Enter", .look = BUTTON_SOLID};
    begin_dialog(self, own->is_saving ? "Save the boxes" : "Open a box file", look->dialog_width);
    add_folder(own, self);
    ui_row(gui, look->gap * 3 / 2);
    rect row = ui_row(gui, look->control_height);
    if (!own->may_replace) {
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
        ui_paragraph(gui, TEXT_SMALL, own->may_replace ? look->accent : look->bad,
                     own->problem.text);
    }
    if (own->may_replace) {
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
