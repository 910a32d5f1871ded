#include "files.h"

#include "document_view.h"
#include "output.h"
#include "view_comment.h"

/* ---- Opening ---- */

/* NULL on failure. */
static opened_file *read_file(const char *path, read_options options, message *note) {
    const bool is_piped = strcmp(path, "-") == 0;
    const file_stamp before = stamp_of_file(path);
    world loaded;
    options.keeps_digits = true;
    if (!load_boxes(path, &options, &loaded, note)) {
        return NULL;
    }
    opened_file *file = opened_file_create(&loaded, is_piped ? "standard input" : base_name(path));
    if (!file) {
        set_message(note, "%s: out of memory", printable(path).text);
        return NULL;
    }
    if (is_piped || is_web_page) {
        return file;
    }
    /* look_at_file hashes the file. The boxes were read earlier, so the hash does not describe them
     * if the file has changed in between. */
    look_at_file(&file->on_disk, path);
    const file_stamp after = stamp_of_file(path);
    if (after.size != before.size || after.changed_at != before.changed_at) {
        file->on_disk.is_known = false;
    }
    return file;
}

void show_opened_file(app *self, opened_file *file) {
    document *doc = self->doc;
    if (!show_file(doc, file)) {
        notify_not_replaced(self);
        return;
    }
    view shown = default_view();
    describe_panes(doc, &shown);
    read_view_comment(saved_view(&file->all), &shown);
    set_panes(doc, &shown, &self->pool);
}

/* Lets a tool open a question about the file. Returns whether one did. */
static bool ask_before_showing(app *self, opened_file *file) {
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->asks_before_showing && tool_at(i)->asks_before_showing(self, file)) {
            return true;
        }
    }
    return false;
}

open_result app_open_file(app *self, const char *path, read_options options, message *note) {
    opened_file *file = read_file(path, options, note);
    if (!file) {
        return OPEN_FAILED;
    }
    close_slot(self, SLOT_GUIDE);
    close_slot(self, SLOT_DIALOG);
    open_result result = OPEN_AWAITS_ANSWER;
    if (!ask_before_showing(self, file)) {
        show_opened_file(self, file);
        result = OPEN_DONE;
    }
    opened_file_release(file);
    return result;
}

/* ---- Saving ---- */

bool write_document(const document *doc, const char *path, short_string *name, message *error) {
    view shown = default_view();
    describe_panes(doc, &shown);
    return save_boxes(&doc->drawing.boxes, write_view_comment(&shown).text, path, name, error);
}

short_string describe_saved_group(const drawing *saved) {
    const grouping *groups = groups_of(saved);
    if (!groups || groups->count == 1) {
        return (short_string){""};
    }
    return format("Only the scene on show is saved: %.150s, one of %s.",
                  describe_group(groups, saved->group).text, format_number(groups->count).text);
}

/* Logs and shows where a file was saved, and then `remark`, which may be empty. */
static void notify_saved_with(app *self, const char *path, const char *remark) {
    message text;
    set_message(&text, "saved %s", printable(path).text);
    log_message(text.text);
    log_message(remark);
    char absolute[PATH_BYTES];
    const char *shown = path;
    if (!is_web_page && absolute_path(path, absolute)) {
        shown = absolute;
    }
    if (self->may_be_sandboxed) {
        set_message(&text,
                    "The browser was asked to download %s. If no file came, the frame's sandbox "
                    "needs allow-downloads.%s%s",
                    printable(shown).text, remark[0] ? " " : "", remark);
    } else {
        const char *verb = is_web_page ? "Downloaded" : "Saved as";
        const char *separator = remark[0] ? ". " : "";
        set_message(&text, "%s %s%s%s", verb, printable(shown).text, separator, remark);
    }
    notify(self, text.text);
}

void notify_saved(app *self, const char *path) {
    notify_saved_with(self, path, /*remark=*/"");
}

bool save_copy(app *self, const char *path, message *error) {
    drawing *saved = &self->doc->drawing;
    short_string name;
    if (!write_document(self->doc, path, &name, error)) {
        return false;
    }
    /* A sandbox may have dropped the download, so there the drawing still counts as unsaved. */
    if (!self->may_be_sandboxed) {
        saved->saved_version = saved->version;
        saved->has_been_saved = true;
    }
    notify_saved_with(self, path ? path : name.text, describe_saved_group(saved).text);
    return true;
}

bool save_as(app *self, const char *path, message *error) {
    if (!save_copy(self, path, error)) {
        return false;
    }
    look_at_file(&self->doc->drawing.on_disk, path);
    return true;
}

const char *question_before_saving(const drawing *saved, const char *path) {
    char absolute[PATH_BYTES];
    const bool exists = absolute_path(path, absolute);
    if (!exists) {
        return NULL;
    }
    if (!saved->on_disk.is_known || !is_file_at(&saved->on_disk, path)) {
        return "A file of this name exists. Replace it?";
    }
    if (!is_file_unchanged(&saved->on_disk)) {
        return "This file has changed since these boxes were read from it or saved to it. Replace "
               "it?";
    }
    return NULL;
}
