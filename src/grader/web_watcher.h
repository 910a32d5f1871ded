/* In a web page there is no file to watch and no thread. A worker marks the editor's text, and the
 * page tells the watcher of it through these calls. */
#ifndef WEB_WATCHER_H
#define WEB_WATCHER_H

#include "watcher.h"

/* Tells the watcher that the worker has been sent a new text. */
void watcher_begin_marking(watcher *self);

/* Takes ownership of a submission that the worker has sent. `is_last` says that no more are to
 * come. */
void watcher_deliver(watcher *self, submission *news, bool is_last);

/* Whether a mark has been chosen with watcher_select since the last call. If so, *index is that
 * mark. A choice that is made while the worker is marking is ignored. */
bool watcher_take_selection(watcher *self, size_t *index);

#endif
