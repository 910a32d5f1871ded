/* The boxes that the command line asks for. */
#ifndef SOURCE_H
#define SOURCE_H

#include "options.h"

/* Loads the boxes of FILE or, if no file was given, generates the scene. Prints any warning from
 * reading the file. */
bool obtain_boxes(const options *given, world *boxes, message *error);

#endif
