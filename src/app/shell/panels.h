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

/* Adds the button of the command with this name, as add_button does. A click queues the command. */
void add_command_button(app *self, rect *row, const char *name, button_look look);

/* A button at the right of the row, which closes the tool in a slot. */
void add_close_button(app *self, rect *row, tool_slot slot);

/* The space between two panels. */
int gutter(const app *self);

/* Given the room's width or height, returns how much of it one panel may take. */
int largest_panel_share(int length);

typedef enum side { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM } side;

/* Cuts a panel's area from one side of `room`, and a gutter after it. */
rect cut_panel(const app *self, rect *room, side from, int size);

/* The height that one pane needs to show the whole world at this width. */
int height_of_boxes(const app *self, int width);

/* Cuts the area of a tool's main panel from the left or the right of `room`. In a tall window the
 * boxes keep the full width, and the panel gets all the height under them. On a small screen a tool
 * has only this one panel, which takes the card's place. */
rect cut_beside(const app *self, rect *room, int width, side from);

/* Like cut_beside, but a panel in the card's place gives some of its area to the notice. */
rect dock_beside(app *self, rect *room, int width, side from);

/* Like dock_beside, for a small screen's card. The card can be wide and low, so it goes under the
 * boxes wherever that leaves the boxes larger. */
rect dock_card(app *self, rect *room);

/* A small screen shows a tree's diagram only where it has this height to spare. */
enum { SPARE_HEIGHT_FOR_TREE = 110 };

/* Lets the tool in a slot cut its panels from `room`. */
void add_tool_panels(app *self, int slot, rect *room);

/* A panel across the top of `room`, with a tool's title and a Close button. begin_toolbar returns
 * its first row, for add_command_button. end_toolbar adds a line of help, and cuts the panel from
 * the room. On a small screen it takes the place of the card, and ends with what the card shows. */
rect begin_toolbar(app *self, rect room, const tool *owner);
void end_toolbar(app *self, rect *room, const char *hint);

/* A panel in the middle of a shaded screen. A click outside closes it. End it with ui_end_panel. */
void begin_dialog(app *self, const char *title, int width);

#endif
