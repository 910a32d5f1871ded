/* Showing a view, and describing what is on show as one. */
#ifndef VIEWS_H
#define VIEWS_H

#include "app.h"
#include "link.h"

/* Checks the fields that only the shell or a tool can judge, such as the names of tools. */
bool check_view(const view *wanted, message *error);

/* Once the user's document has its boxes, these set the rest. The second opens a guide if the view
 * has one; `guide_boxes` may be NULL, or else a link's boxes for that guide, which it takes over.
 */
void show_document_view(app *self, const view *wanted);
void show_window_and_place(app *self, const view *wanted, world *guide_boxes);

/* What is on show. Returns the boxes that must go with the view, or NULL. */
const world *describe_screen(const app *self, view *described);

/* The same for the user's own document, even while a guide is in its place. */
const world *describe_user_document(const app *self, view *described);

/* For a guide: describes its camera, and the places of the tools that it has opened. */
void describe_guide_place(const app *self, view *described);

/* Sets the camera and the open tools' places, in the document that is on show. */
void show_place(app *self, const view *wanted);

/* The guide that a view opens, or NULL. */
const tool *guide_of_view(const view *wanted);

/* NULL if there is none. */
const theme *theme_named(const char *name);

#endif
