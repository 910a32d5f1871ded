/* Marking a JavaScript file from the desktop, in a Node.js process that runs the WebAssembly build.
 */
#ifndef NODE_MARKER_H
#define NODE_MARKER_H

#include "array.h"
#include "marks.h"

/* `./run mark` sets this to the script that Node.js is to run: see platform/web/mark/main.ts. */
#define MARKER_VARIABLE "BROADPHASE_JS_MARKER"

/* Starts zeroed. Free `text.text`. */
typedef struct mark_row {
    text_buffer text; /* as write_mark_row writes it */
    bool is_met;
} mark_row;

/* Marks the file at `path`, and fills in its row of the mark sheet. The task and the seed come from
 * `inputs`. It gives up if inputs->plugin is cancelled. */
bool mark_under_node(const char *path, const marks *inputs, mark_row *row, message *error);

#endif
