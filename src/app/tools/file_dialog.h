/* The dialogs that open and save a box file. */
#ifndef FILE_DIALOG_H
#define FILE_DIALOG_H

#include "app.h"

/* Opens the Save dialog. If the user saves, the program goes on to quit. */
void save_and_quit(app *self);

#endif
