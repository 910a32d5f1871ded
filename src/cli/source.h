/* The boxes that the command line asks for. */
#ifndef SOURCE_H
#define SOURCE_H

#include "options.h"

/* The file's boxes, or else the scene's. Prints any warning. */
bool obtain_boxes(const options *given, world *boxes, message *error);

#endif
