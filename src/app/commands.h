/* What the keys and the mouse do. The help and the scripts' key names come from the same rows. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "lab.h"

/* The rows that are always in force, in the order of the help: the methods', the world's, the
 * tools' and the window's. False past the last. */
bool key_at(size_t index, key_row *row);

/* The same for the keys that a tool has while it is open. */
const key_row *tool_key_at(tool_id tool, size_t index);

/* The name of a key that can do something, as its row spells it; or NULL. Ignores case. */
const char *find_key(const char *name);

/* Returns whether the key did anything. */
bool press_key(lab *self, const char *name, bool is_repeat);

/* Offers a gesture to the open tools from the top down, then to the inspector and the camera. */
void make_gesture(lab *self, const gesture *in_window);

/* Shows a dropped file, or what is wrong with it. */
void drop_file(lab *self, const char *path);

#endif
