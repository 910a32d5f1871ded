#include "files.h"

#include "output.h"
#include "tools.h"

/* The text is as describe_method writes it. Anything else, such as a student's method, is ignored.
 */
static void use_saved_method(document *doc, const char *text) {
    const size_t length = strcspn(text, " ,;\t");
    const method_info *method = method_named(format("%.*s", (int)length, text).text);
    method_config *config = &doc->panes[0].config;
    if (method) {
        config->method = method;
        doc->changes |= CHANGED_METHOD | CHANGED_OPTIONS;
    }
    if (method && method->setting && text[length] == ' ') {
        method->setting->parse(&config->options, text + length + 1);
    }
}

/* A file that says nothing of a method opens with the demo's default. */
static short_string method_to_save(const document *doc) {
    const short_string text = describe_method(&doc->panes[0].config);
    return strcmp(text.text, "grid 4x4") != 0 || saved_method(&doc->boxes)[0] ? text
                                                                              : format("%s", "");
}

bool app_open_file(app *self, const char *path, read_options options, message *note) {
    world loaded;
    options.keeps_digits = true;
    if (!load_boxes(path, &options, &loaded, note)) {
        return false;
    }
    const bool is_piped = strcmp(path, "-") == 0;
    const char *name = is_piped ? "standard input" : base_name(path);
    close_slot(self, SLOT_GUIDE);
    close_slot(self, SLOT_DIALOG);
    if (loaded.groups && loaded.groups->is_guess) {
        ask_about_groups(self, &loaded, name);
        return true;
    }
    if (!show_file(self->doc, &loaded, name)) {
        notify(self, format("%s: out of memory", printable(name).text).text, true);
        return true;
    }
    use_saved_method(self->doc, saved_method(&self->doc->boxes));
    if (is_piped || !absolute_path(path, self->doc->path)) {
        self->doc->path[0] = '\0';
    }
    return true;
}

void notify_saved(app *self, const char *path) {
    char resolved[PATH_BYTES];
    message text;
    set_message(&text, "saved %s", printable(path).text);
    log_message(text.text);
    set_message(&text, "%s %s", is_web_page ? "Downloaded" : "Saved as",
                printable(!is_web_page && absolute_path(path, resolved) ? resolved : path).text);
    notify(self, text.text, false);
}

bool save_document(app *self, const char *path, message *error) {
    document *doc = self->doc;
    short_string name;
    if (!save_boxes(&doc->boxes, method_to_save(doc).text, path, &name, error)) {
        return false;
    }
    notify_saved(self, path ? path : name.text);
    doc->is_unsaved = false;
    if (path && !absolute_path(path, doc->path)) {
        doc->path[0] = '\0';
    }
    return true;
}
