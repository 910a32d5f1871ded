/* The list of every command, and finding one in it. Keys, the bar, the menus and the help are made
 * from this list. */
#ifndef COMMAND_LIST_H
#define COMMAND_LIST_H

#include "app.h"

/* Sets `found` to the command at `index`, or returns false past the last. The list has a command
 * for each method, then one for each tool, and then the shell's own commands. */
bool command_at(size_t index, command *found);

/* The command whose control has this name: an open tool's, or else one of the list. It is zeroed if
 * there is none. */
command command_named(const app *self, const char *name);

/* The key as it is shown, such as "←" for "left"; or NULL if no command or control has it. */
const char *find_key(const char *name);

/* "←" for "Shift+←". Any key with no Shift is returned as it is. */
const char *without_shift(const char *key);

bool has_command_for_key(const tool *owner, const char *key);

/* Runs the command of a key from find_key, unless an open guide blocks it. Returns false if no
 * command applies to the key now; a key that a guide blocks still returns true. */
bool run_key(app *self, const char *key, bool is_repeat);

#endif
