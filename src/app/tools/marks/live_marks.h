/* The student's file that the window is watching. It is marked on each save, whether or not the
 * marks are on show, and runs as `mine`. */
#ifndef LIVE_MARKS_H
#define LIVE_MARKS_H

#include "app.h"
#include "watcher.h"

typedef struct live_marks {
    watcher *watcher; /* NULL if no file is being watched */
    char path[PATH_BYTES];
    short_string file_name;
    submission *latest; /* NULL until the first save has been marked */

    /* In a web page, where the text is the editor's and not a file's. */
    short_string task_name; /* as in a view's `write` field */
    bool shows_cases;
} live_marks;

/* The control whose area the page covers with its code editor. */
#define EDITOR_CONTROL "code-editor"

/* Whether the page's editor has a task of this name. "empty" is a file with no task. */
bool is_task_of_editor(const char *name);

/* The memory of the marks' tool. */
live_marks *live_marks_of(const app *self);

/* Opens the marks. If `named` is NULL, the task is the one that the file names. */
bool watch_exercise(app *self, const char *path, const task *named, message *error);

/* Writes my-TASK.c in the current folder, unless that is there already, and watches it. In a web
 * page it opens the editor on that task. */
void start_task(app *self, const char *name);

/* Chooses the editor's task without opening the marks. False when memory runs out. */
bool choose_editor_task(app *self, const char *name);

typedef enum marks_news { NO_NEWS, NEWS_OF_SAME_VERSION, NEWS_OF_NEW_VERSION } marks_news;

/* Takes in any new marks. */
marks_news take_new_marks(app *self);

bool has_marks_to_come(const app *self);

void stop_watching(live_marks *own);

#endif
