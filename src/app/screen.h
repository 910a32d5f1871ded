/* The widgets and the layout: the bar, the cards, the tools' panels, and where the boxes go. */
#ifndef SCREEN_H
#define SCREEN_H

#include "app.h"

/* Rebuilds the draw list, and sets the panes' areas and the camera's size. If a control has been
 * used, its command is left in app.queued. */
void lay_out_screen(app *self);

void resize_screen(app *self, int width, int height, double density);

/* Whether the panels are hidden, and a button to show them has come up as the pointer moves. */
bool offers_overlay(const app *self);

/* ---- For widgets ---- */

/* Asks for a command to be run once the widgets are done. */
void queue_command(app *self, command_fn *run, int argument);

/* A command's button. It is solid while the command is on. */
button button_for(const app *self, const command *shown);

/* Adds the button of the command that has this name, at the left of a row of the open panel. If it
 * does not fit there, it starts a new row. */
void add_command_button(app *self, rect *row, const char *name, button_look look);

/* The same for a button that has no command. True if it was clicked. */
bool add_button(app *self, rect *row, const button *shown);

/* A button at the right of the row, which closes the tool in a slot. */
void add_close_button(app *self, rect *row, tool_slot slot);

/* The space between two panels. */
int gutter(const app *self);

/* Cuts room for a panel from the left or the right. In a tall window it comes from the bottom. */
rect dock_beside(const app *self, rect *room, int width, bool at_right);

/* A panel across the top of `room`, with a tool's title and a Close button. begin_toolbar returns
 * its first row, for add_command_button. end_toolbar adds a line of help, and cuts it from the
 * room. */
rect begin_toolbar(app *self, rect room, const tool *owner);
void end_toolbar(app *self, rect *room, const char *hint);

/* A panel in the middle of a shaded screen. A click outside it closes it. End it with ui_end_panel.
 */
void begin_dialog(app *self, const char *title, int width);

/* bar.c. The bar is cut from the bottom of `room`. Menus lie over everything, so they come last. */
void add_bar(app *self, rect *room);
void add_open_menu(app *self);

/* A button that opens the menu of its name: "more", "method" or "scene". */
void add_menu_button(app *self, rect area, button shown, const char *menu);

/* card.c. A pane's card, and its parts, which add rows to the open panel. */
void add_card(app *self, size_t index, rect area, anchor place);
rect add_large_figure(ui *gui, const char *number, const char *unit); /* returns its row */
void add_setting_slider(app *self, const char *name, const setting_info *setting,
                        const bp_options *options, size_t count, command_fn *choose);
void add_note(app *self, icon shown, colour paint, const char *title, const char *text);

/* Whether the control that is held down is on a pane's card. */
bool is_on_card(const app *self, size_t pane);

#endif
