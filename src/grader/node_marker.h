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

/* Takes the task and the seed from `inputs`, and gives up if their plug-in is cancelled. */
bool mark_under_node(const char *path, const marks *inputs, mark_row *row, message *error);

#endif
