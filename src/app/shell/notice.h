/* A notice is a message that stays on screen for some seconds. There is one at a time. */
#ifndef NOTICE_H
#define NOTICE_H

#include "command.h"
#include "rect.h"
#include "text.h"

typedef struct notice {
    message text;
    unsigned number; /* differs for each notice, so that repeated words are announced again */
    bool is_error, offers_undo;
    unsigned steps; /* until the notice goes, in sixtieths of a second */
} notice;

void show_notice(app *self, const char *text, bool is_error);
void notify(app *self, const char *text);
void notify_of_error(app *self, const char *text);
void notify_out_of_memory(app *self);

/* Says why the drawing could not be replaced; see show_scene. */
void notify_not_replaced(app *self);

/* Says that the user's edited boxes were replaced, with an Undo button. Does nothing if an error is
 * on show. */
void notify_edits_replaced(app *self);

bool has_notice(const app *self);
bool has_error_notice(const app *self);

void close_notice(app *self);

/* Returns the area that a docked panel may use. The first one that can spare the height gives the
 * bottom of its area to the notice, which then covers nothing. */
rect share_with_notice(app *self, rect area);

/* Adds the notice's panel. If no panel has shared its area, it lies over the boxes, in `room`. */
void add_notice(app *self, rect room);

#endif
