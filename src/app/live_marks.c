#include "live_marks.h"

#include "output.h"
#include "plugin.h"
#include "tools.h"

void stop_watching(app *self) {
    if (self->marks) {
        plugin_unload();
        watcher_stop(self->marks->watcher);
        submission_free(self->marks->latest);
        free(self->marks);
        self->marks = NULL;
    }
}

bool watch_exercise(app *self, const char *path, message *error) {
    live_marks *made = calloc(1, sizeof *made);
    if (!(made || fail(error, "out of memory")) || !guard_input(path, READS_OTHER, error) ||
        !(made->watcher = watcher_start(path, self->marking_options, error))) {
        free(made);
        return false;
    }
    if (!absolute_path(path, made->path)) {
        (void)snprintf(made->path, sizeof made->path, "%s", path);
    }
    made->file_name = printable(base_name(path));
    close_slot(self, SLOT_GUIDE);
    stop_watching(self);
    self->marks = made;
    open_tool(self, &marks_tool);
    return true;
}

void start_task(app *self, const char *name) {
    const short_string path = format("my-%s.c", name);
    char resolved[PATH_BYTES];
    message error;
    const bool exists = identify_path(path.text, resolved).kind == FILE_REGULAR;
    if (!(exists || write_skeleton(task_named(name), path.text, &error)) ||
        !watch_exercise(self, path.text, &error)) {
        notify(self, error.text, true);
        return;
    }
    set_message(&error, "%s %s. Open it in your editor; each save is marked here.",
                exists ? "Going on with" : "Wrote", printable(self->marks->path).text);
    notify(self, error.text, false);
    self->notice.steps *= 3;
}

static void take_new_version(app *self) {
    const live_marks *own = self->marks;
    const submission *now = own->latest;
    if (now->is_marked) {
        plugin_use(now, own->file_name.text);
        self->user_doc.changes |= CHANGED_METHOD;
        self->doc->changes |= CHANGED_METHOD;
    }
    if (!tool_state(self, &marks_tool)) {
        notify(
            self,
            format("%.80s %s. Press M for its marks.", own->file_name.text,
                   now->is_marked
                       ? format("passes %zu of %zu cases", now->marks.passed, now->marks.count).text
                       : "does not run")
                .text,
            false);
    }
}

void poll_marks(app *self) {
    live_marks *own = self->marks;
    submission *news = own ? watcher_take(own->watcher, self->waits_for_marks) : NULL;
    if (news) {
        const bool is_new_version = !own->latest || own->latest->version != news->version;
        submission_free(own->latest);
        own->latest = news;
        if (is_new_version) {
            take_new_version(self);
        }
        show_new_marks(self, is_new_version);
    }
}

bool has_marks_to_come(const app *self) {
    return self->marks && watcher_is_busy(self->marks->watcher);
}
