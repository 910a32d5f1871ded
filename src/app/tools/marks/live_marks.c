#include "live_marks.h"

#include "output.h"
#include "plugin.h"
#include "tool_list.h"

/* A notice that shows a path stays on screen this many times as long as others. */
enum { LONG_NOTICE_FACTOR = 3 };

live_marks *live_marks_of(const app *self) {
    return tool_memory(self, &marks_tool);
}

void stop_watching(live_marks *live) {
    if (!live->watcher) {
        return;
    }
    plugin_unload();
    watcher_stop(live->watcher);
    submission_free(live->latest);
    *live = (live_marks){0};
}

bool watch_exercise(app *self, const char *path, const task *named, message *error) {
    if (!guard_input(path, READS_OTHER, error)) {
        return false;
    }
    watcher *started = watcher_start(path, named, error);
    if (!started) {
        return false;
    }
    live_marks *live = live_marks_of(self);
    close_slot(self, SLOT_GUIDE);
    stop_watching(live);
    live->watcher = started;
    if (!absolute_path(path, live->path)) {
        (void)snprintf(live->path, sizeof live->path, "%s", path);
    }
    live->file_name = printable(base_name(path));
    open_tool(self, &marks_tool);
    return true;
}

bool is_task_of_editor(const char *name) {
    const task *named = task_named(name);
    if (named) {
        return named->js_skeleton != NULL;
    }
    return strcmp(name, "empty") == 0;
}

/* After a change of task, the code that was last run is still the method `mine`, but its marks are
 * discarded. */
bool choose_editor_task(app *self, const char *name) {
    live_marks *live = live_marks_of(self);
    if (strcmp(live->task_name.text, name) == 0) {
        return true;
    }
    message error;
    watcher *started = watcher_start(/*path=*/"", task_named(name), &error);
    if (!started) {
        notify_of_error(self, error.text);
        return false;
    }
    watcher_stop(live->watcher);
    submission_free(live->latest);
    const char *file_stem = task_named(name) ? name : "mine";
    *live = (live_marks){.watcher = started,
                         .task_name = format("%s", name),
                         .file_name = format("%s.js", file_stem)};
    return true;
}

static void start_task_in_editor(app *self, const char *name) {
    close_slot(self, SLOT_GUIDE);
    if (choose_editor_task(self, name)) {
        open_tool(self, &marks_tool);
    }
}

static void start_task_in_file(app *self, const char *name) {
    const short_string path = format("my-%s.c", name);
    char resolved[PATH_BYTES];
    message error;
    const bool exists = identify_path(path.text, resolved).kind == FILE_REGULAR;
    if (!exists) {
        if (!write_skeleton(task_named(name)->skeleton, path.text, &error)) {
            notify_of_error(self, error.text);
            return;
        }
    }
    if (!watch_exercise(self, path.text, /*named=*/NULL, &error)) {
        notify_of_error(self, error.text);
        return;
    }
    message started;
    set_message(&started, "%s %s. Open it in your editor; each save is marked here.",
                exists ? "Going on with" : "Wrote", printable(live_marks_of(self)->path).text);
    notify(self, started.text);
    self->notice.steps *= LONG_NOTICE_FACTOR;
}

void start_task(app *self, const char *name) {
    if (is_web_page) {
        start_task_in_editor(self, name);
    } else {
        start_task_in_file(self, name);
    }
}

static short_string describe_result(const submission *marked) {
    if (!marked->is_read) {
        return format("cannot be read");
    }
    if (!marked->is_marked) {
        return format("does not run");
    }
    return format("passes %zu of %zu cases", marked->marks.passed, marked->marks.count);
}

static void take_new_version(app *self) {
    live_marks *live = live_marks_of(self);
    live->chosen_case = live->latest->selected;
    if (live->latest->is_marked) {
        live->hides_editor = true;
        plugin_use(live->latest, live->file_name.text);
        self->user_doc.changes |= CHANGED_METHOD;
        self->doc->changes |= CHANGED_METHOD;
    }
    if (!tool_state(self, &marks_tool)) {
        const short_string text = format("%.80s %s. Press M for its marks.", live->file_name.text,
                                         describe_result(live->latest).text);
        notify(self, text.text);
    }
}

marks_news take_new_marks(app *self) {
    live_marks *live = live_marks_of(self);
    if (!live->watcher) {
        return NO_NEWS;
    }
    submission *news = watcher_take(live->watcher, self->waits_for_results);
    if (!news) {
        return NO_NEWS;
    }
    const bool is_same_version = live->latest && live->latest->version == news->version;
    submission_free(live->latest);
    live->latest = news;
    if (!news->is_marked) {
        live->hides_editor = false;
    }
    if (is_same_version) {
        return NEWS_OF_SAME_VERSION;
    }
    take_new_version(self);
    return NEWS_OF_NEW_VERSION;
}

bool has_marks_to_come(const app *self) {
    const live_marks *live = live_marks_of(self);
    return live->watcher && watcher_is_busy(live->watcher);
}
