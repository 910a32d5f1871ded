/* Showing a view, and describing what is on show as one. */
#ifndef VIEWS_H
#define VIEWS_H

#include "app.h"
#include "link.h"

/* Checks the fields that only the shell or a tool can judge, such as the names of tools. */
bool check_view(const view *wanted, message *error);

/* To show a view, give the user's document its boxes, and then call these two in this order. */

/* Sets the panes and opens the tools, apart from a guide. */
void show_document_view(app *self, const view *wanted);

/* Sets the window's look, such as its theme. Then it opens the view's guide or, if there is none,
 * calls show_place. It takes ownership of `guide_boxes`, which are a link's boxes for that guide,
 * or NULL. */
void show_window_and_place(app *self, const view *wanted, world *guide_boxes);

/* Fills `described` with what is on show. Returns the boxes that a link must carry with the view,
 * or NULL if it needs none. */
const world *describe_screen(const app *self, view *described);

/* The same for the user's own document, even while a guide is in its place. */
const world *describe_user_document(const app *self, view *described);

/* For a guide: describes its camera, and the progress of each tool that it has opened. */
void describe_guide_place(const app *self, view *described);

/* In the document on show, sets the camera and each open tool's progress, such as the replay's
 * step. */
void show_place(app *self, const view *wanted);

/* The guide that a view opens, or NULL. */
const tool *guide_of_view(const view *wanted);

/* NULL if no theme has this name. */
const theme *theme_named(const char *name);

#endif
