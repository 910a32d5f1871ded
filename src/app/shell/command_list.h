/* The list of every command, and finding one in it. Keys, the bar, the menus and the help are made
 * from this list. */
#ifndef COMMAND_LIST_H
#define COMMAND_LIST_H

#include "app.h"

/* Each method's command, each tool's, and then the shell's own. False past the last. */
bool command_at(size_t index, command *found);

/* The command whose control has this name: an open tool's, or else one of the list. It is zeroed if
 * there is none. */
command command_named(const app *self, const char *name);

/* The key as commands spell it, such as "←" for "left"; or NULL if no command has it. */
const char *find_key(const char *name);

/* Runs the key's command, unless a guide holds it back. False if the key has none. */
bool run_key(app *self, const char *name, bool is_repeat);

#endif
