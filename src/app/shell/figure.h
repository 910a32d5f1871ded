/* A figure is a compact form of the screen, for embedding in someone else's web page. It has the
 * boxes, the open tool's picture, and one strip of controls in place of the bar and the card. */
#ifndef FIGURE_H
#define FIGURE_H

#include "app.h"

/* Each of these cuts a strip of controls from the bottom of `room`. With one pane, the footer shows
 * that pane's count of checks and its setting's slider. With two panes, each pane shows them in a
 * caption of its own. */
void add_figure_footer(app *self, rect *room);
void add_figure_caption(app *self, size_t index, rect *room);

/* Remembers what is on show, for the "Start over" button. */
void remember_figure_start(app *self);

/* ---- For a tool's add_panels, in a figure ---- */

/* The area for its picture: beside the boxes, or under them where the room is narrow. */
rect cut_figure_picture(const app *self, rect *room);

/* Text under the boxes. It always takes `lines` lines, so that the boxes hold still. */
void add_figure_text(app *self, rect *room, int lines, const char *text);

#endif
