/* A notice is a message that stays on screen for some seconds. There is one at a time. */
#ifndef NOTICE_H
#define NOTICE_H

#include "command.h"
#include "rect.h"
#include "text.h"

typedef struct notice {
    message text;
    bool is_error, offers_undo;
    unsigned steps; /* left on screen */
} notice;

void show_notice(app *self, const char *text, bool is_error);
void notify(app *self, const char *text);
void notify_of_error(app *self, const char *text);
void notify_out_of_memory(app *self);

/* Says why the drawing could not be replaced; see show_scene. */
void notify_not_replaced(app *self);

/* Offers to undo, unless an error is on show. */
void notify_edits_replaced(app *self);

bool has_notice(const app *self);
bool has_error_notice(const app *self);

void close_notice(app *self);

/* Adds its panel, at the bottom of the room that the boxes have. */
void add_notice(app *self, rect room);

#endif
