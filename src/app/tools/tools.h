/* The few things that the rest of the program asks of particular tools. */
#ifndef TOOLS_H
#define TOOLS_H

#include "app.h"

/* Shows a file once the user has said whether it holds many scenes. */
void ask_about_groups(app *self, opened_file *file);

/* The file that is being asked about, or NULL. */
const world *file_in_question(const app *self);

/* Opens the inspector on the box under the pointer, or closes it if there is none. */
void inspect_box_at_pointer(app *self);

/* Brings the marks up to date, if they are open. */
void show_new_marks(app *self, bool is_new_version);

/* These are 0 while their tool is closed. */
size_t boxes_checked(const app *self);
size_t boxes_found(const app *self);
uint64_t pairs_missed(const app *self);

#endif
