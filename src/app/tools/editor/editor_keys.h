/* Moving, resizing, adding and deleting boxes by keys. */
#ifndef EDITOR_KEYS_H
#define EDITOR_KEYS_H

#include "app.h"

/* These are the editor's tool.on_boxes_key and tool.list_boxes_keys. They do not use its state. */
bool edit_by_key(void *state, app *self, boxes_key pressed);
const char *list_editing_keys(const void *state, const app *self);

/* Removes a box, as one step of undo. */
void delete_box(app *self, uint32_t index);

#endif
