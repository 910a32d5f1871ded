/* A figure is the small, quiet form of the screen, for a part of someone else's page. It has the
 * boxes, the open tool's picture, and one strip of controls in place of the bar and the card. */
#ifndef FIGURE_H
#define FIGURE_H

#include "app.h"

/* Each cuts its strip from the bottom of `room`. With one pane the footer has that pane's count and
 * setting. With two, each has a caption of its own. */
void add_figure_footer(app *self, rect *room);
void add_figure_caption(app *self, size_t index, rect *room);

/* Remembers what is on show, for Start over. */
void remember_figure_start(app *self);

/* ---- For a tool's add_panels, in a figure ---- */

/* The area for its picture: beside the boxes, or under them where the room is narrow. */
rect cut_figure_picture(const app *self, rect *room);

/* Text under the boxes. It always takes `lines` lines, so that the boxes hold still. */
void add_figure_text(app *self, rect *room, int lines, const char *text);

#endif
