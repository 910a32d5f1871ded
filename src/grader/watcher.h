/* A thread that compiles and marks a student's file each time it is saved. */
#ifndef WATCHER_H
#define WATCHER_H

#include "submission.h"

typedef struct watcher watcher;

/* If `named` is NULL, the task is the one that the file names. Returns NULL on failure. */
watcher *watcher_start(const char *path, const task *named, message *error);

/* Ends the thread and frees the watcher, which may be NULL. This deletes the compiled libraries
 * that its submissions name. */
void watcher_stop(watcher *self);

/* The newest submission, which the caller frees; NULL if there is none since the last call. One
 * comes when a save has been marked, and again when a mark has been explained. With `waits`, it
 * first waits until the file, as it is now, has been marked and explained. */
submission *watcher_take(watcher *self, bool waits);

/* Asks for another mark to be explained. */
void watcher_select(watcher *self, size_t index);

/* Whether a save is being marked. */
bool watcher_is_marking(const watcher *self);

/* Whether a save is being marked, or there is a submission to take. */
bool watcher_is_busy(const watcher *self);

#endif
