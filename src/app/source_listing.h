/* A method's source code, with the lines that are running lit. */
#ifndef SOURCE_LISTING_H
#define SOURCE_LISTING_H

#include "widgets.h"

/* `line` counts from 1; 0 lights nothing. */
void add_source_listing(ui *gui, rect area, const char *source, int line);

#endif
