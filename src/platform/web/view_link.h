/* Making a link to the view. script/link.ts reads one, by turning it into a command line. */
#ifndef VIEW_LINK_H
#define VIEW_LINK_H

#include "app.h"

/* Puts it on the clipboard and in the address bar, and says so. */
void copy_link(const app *state);

#endif
