/* The three commands. Each returns false with a message if it fails. */
#ifndef SUBCOMMANDS_H
#define SUBCOMMANDS_H

#include "options.h"

bool run_demo(const options *given, const host *on, message *error);
bool run_pairs(const options *given, const host *on, message *error);
bool run_compare(const options *given, const host *on, message *error);

/* Prints a message on standard error, unless it is empty. */
void tell(const char *text);

/* The file's boxes, or else the scene's. Prints any warning. */
bool obtain_boxes(const options *given, world *boxes, message *error);

#endif
