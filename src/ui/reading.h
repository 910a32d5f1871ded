/* The screen as a screen reader goes through it: the controls of ui_reading_order, with the text of
 * passages.h in its place among them. */
#ifndef READING_H
#define READING_H

#include "ui.h"

/* A control, or else a heading, a paragraph or a row of labels. The item is valid only until the
 * reading_fn that receives it returns. */
typedef struct reading_item {
    const control *control; /* NULL for text */
    /* For a control, these are the words drawn on it that its label and value do not have. */
    const char *text;
    bool is_heading;
    rect area;    /* the part that is in view */
    size_t panel; /* an index in ui.panels */
} reading_item;

typedef void reading_fn(void *context, const reading_item *item);

/* Calls `take` for each item of the last pass that is not behind a menu or a dialog. Text with no
 * letter or digit, such as an arrow, is left out. */
void ui_read(const ui *self, reading_fn *take, void *context);

#endif
