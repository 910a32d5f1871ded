/* The student's file that the window is watching. It is marked on each save, whether or not the
 * marks are on show, and runs as `mine`. */
#ifndef LIVE_MARKS_H
#define LIVE_MARKS_H

#include "app.h"
#include "watcher.h"

typedef struct live_marks {
    watcher *watcher;
    char path[PATH_BYTES];
    short_string file_name;
    submission *latest; /* NULL until the first save has been marked */
} live_marks;

/* Opens the marks. */
bool watch_exercise(app *self, const char *path, message *error);

/* Writes my-TASK.c in the current folder, unless that is there already, and watches it. */
void start_task(app *self, const char *name);

/* Takes in any new marks. */
void poll_marks(app *self);

bool has_marks_to_come(const app *self);

void stop_watching(app *self);

#endif
