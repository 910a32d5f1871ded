/* The shell's own commands: those for the method, the boxes, files and the window. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "app.h"

/* The commands that have a key or a place in a menu. The last row is zeroed. */
extern const command shell_commands[];

/* Commands for sliders, menus and charts. Each takes an index. */
command_fn choose_method, choose_setting, choose_scene, choose_box_count, choose_box_size,
    choose_pane;

/* Shows a scene, or says why it cannot. */
void go_to_scene(app *self, scene_options scene);

/* The scene that the S key goes to. From a file, that is the scene that was on show before. */
size_t next_scene_index(const drawing *shown);

/* With a negative direction it undoes, and otherwise redoes. */
command_fn undo_or_redo_step;

/* Ends the program. A tool may ask the user first, as when edited boxes would be lost. */
command_fn quit;

#endif
