/* The commands that are always in force. Keys, the bar, the menus and the help are made from them.
 */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "app.h"

/* Each method's command, each tool's, and then the rest. False past the last. */
bool command_at(size_t index, command *found);

/* The command whose control has this name: an open tool's, or else one of those above. */
command command_named(const app *self, const char *name);

/* The key as commands spell it, such as "←" for "left"; or NULL if no command has it. */
const char *find_key(const char *name);

/* Runs the key's command. False if it has none. */
bool run_key(app *self, const char *name, bool is_repeat);

/* Commands for sliders, menus and charts. Each takes an index. */
command_fn choose_method, choose_setting, choose_scene, choose_box_count, choose_box_size,
    choose_pane;

/* Shows a scene, or says why it cannot. */
void go_to_scene(app *self, scene_options scene);

/* Asks first, if edited boxes would be lost. */
command_fn quit;

#endif
