/* The student's file that the window is watching. It is marked on each save, whether or not the
 * marks are on show, and runs as `mine`. */
#ifndef LIVE_MARKS_H
#define LIVE_MARKS_H

#include "app.h"
#include "score.h"
#include "watcher.h"

typedef struct live_marks {
    watcher *watcher; /* NULL if no file is being watched */
    char path[PATH_BYTES];
    short_string file_name;
    submission *latest; /* NULL until the first save has been marked */
    size_t chosen_case; /* the one that the user last asked for; `latest` may not have it yet */
    bool shows_cases;   /* the "All cases" button is on; only some layouts need that button */

    /* The other fields are used only in a web page, where the code comes from the page's editor and
     * not from a file. */
    short_string task_name; /* as in a view's `write` field */
    score earlier_score;    /* from before a reload; it is shown until the code is run again */
    bool hides_editor;      /* a small screen shows the editor or the marks, but not both */
} live_marks;

/* The name of a placeholder control. The web page lays its code editor over that control's area. */
#define EDITOR_CONTROL "code-editor"

/* Whether the page's editor has a task of this name. "empty" is a file with no task. */
bool is_task_of_editor(const char *name);

/* Returns the data that the marks' tool keeps even while it is closed. */
live_marks *live_marks_of(const app *self);

/* Starts watching the file at `path`, and opens the marks. `named` is the task to mark it against;
 * if it is NULL, the task is the one that the file names. */
bool watch_exercise(app *self, const char *path, const task *named, message *error);

/* Writes my-TASK.c in the current folder, unless that is there already, and watches it. In a web
 * page it opens the editor on that task. */
void start_task(app *self, const char *name);

/* Chooses the editor's task without opening the marks. False when memory runs out. */
bool choose_editor_task(app *self, const char *name);

typedef enum marks_news { NO_NEWS, NEWS_OF_SAME_VERSION, NEWS_OF_NEW_VERSION } marks_news;

/* Moves the watcher's newest result, if there is one, into `latest`. Returns whether it is for a
 * new version of the student's code or for the same version as before. */
marks_news take_new_marks(app *self);

bool has_marks_to_come(const app *self);

void stop_watching(live_marks *live);

#endif
