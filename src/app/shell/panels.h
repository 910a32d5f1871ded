/* The parts that tools build their panels from: buttons that run commands, docks, toolbars and
 * dialogs. */
#ifndef PANELS_H
#define PANELS_H

#include "app.h"

/* Asks for a command to be run once the widgets are done. */
void queue_command(app *self, command_fn *run, int argument);

/* A command's button. It is solid while the command is on. */
button button_for(const app *self, const command *shown);

/* Adds a button at the left of a row of the open panel. If it does not fit there, it starts a new
 * row. True if it was clicked. */
bool add_button(app *self, rect *row, const button *shown);

/* The same for the command that has this name, which a click queues. */
void add_command_button(app *self, rect *row, const char *name, button_look look);

/* A button at the right of the row, which closes the tool in a slot. */
void add_close_button(app *self, rect *row, tool_slot slot);

/* The space between two panels. */
int gutter(const app *self);

/* The most of a width or a height that one panel may take. */
int largest_panel_share(int length);

typedef enum side { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM } side;

/* Cuts a panel's area from one side of `room`, and a gutter after it. */
rect cut_panel(const app *self, rect *room, side from, int size);

/* The same at the left or the right. In a tall window it comes from the bottom instead. */
rect dock_beside(const app *self, rect *room, int width, side from);

/* A panel across the top of `room`, with a tool's title and a Close button. begin_toolbar returns
 * its first row, for add_command_button. end_toolbar adds a line of help, and cuts the panel from
 * the room. */
rect begin_toolbar(app *self, rect room, const tool *owner);
void end_toolbar(app *self, rect *room, const char *hint);

/* A panel in the middle of a shaded screen. A click outside closes it. End it with ui_end_panel. */
void begin_dialog(app *self, const char *title, int width);

#endif
