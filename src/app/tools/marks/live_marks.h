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
} live_marks;

/* The memory of the marks' tool. */
live_marks *live_marks_of(const app *self);

/* Opens the marks. If `named` is NULL, the task is the one that the file names. */
bool watch_exercise(app *self, const char *path, const task *named, message *error);

/* Writes my-TASK.c in the current folder, unless that is there already, and watches it. */
void start_task(app *self, const char *name);

typedef enum marks_news { NO_NEWS, NEWS_OF_SAME_VERSION, NEWS_OF_NEW_VERSION } marks_news;

/* Takes in any new marks. */
marks_news take_new_marks(app *self);

bool has_marks_to_come(const app *self);

void stop_watching(live_marks *own);

#endif
