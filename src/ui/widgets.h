/* Shapes, text, buttons and sliders, made from the parts in ui.h. */
#ifndef WIDGETS_H
#define WIDGETS_H

#include "ui.h"

void ui_rect(ui *self, rect area, double radius, colour paint);
void ui_outline(ui *self, rect area, double radius, colour paint);
void ui_line(ui *self, point from, point to, double width, colour paint);
void ui_dot(ui *self, point at, double radius, colour paint);

/* A row with a line across it. */
void ui_separator(ui *self);

typedef enum icon {
    NO_ICON,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_NEXT,
    ICON_BACK,
    ICON_RESTART,
    ICON_UP,
    ICON_DOWN,
    ICON_TICK,
    ICON_CROSS,
    ICON_ARROW,
    ICON_OUT,
    ICON_STOP
} icon;

enum { ICON_SIZE = 16 };

void ui_icon(ui *self, rect area, icon shown, colour paint);

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

int ui_text_width(const ui *self, text_style style, const char *text);

/* One line, in the middle of the area's height. If it is too long, it is cut short with "…". */
void ui_label(ui *self, rect area, alignment align, text_style style, colour paint,
              const char *text);

/* Like ui_label, but text that is too long is cut at its start, so that its end stays visible. */
void ui_label_end(ui *self, rect area, text_style style, colour paint, const char *text);

/* These add a label at the left or right end of `row`, and cut the label's width from `row`. */
void ui_text_left(ui *self, rect *row, text_style style, colour paint, const char *text);
void ui_text_right(ui *self, rect *row, text_style style, colour paint, const char *text);

/* Text that takes as many rows of the open panel as it needs. */
void ui_paragraph(ui *self, text_style style, colour paint, const char *text);
int ui_paragraph_height(const ui *self, text_style style, int width, const char *text);

/* Returns `key`, or "" if it is NULL or the names of keys are hidden. */
const char *ui_key_name(const ui *self, const char *key);

typedef enum button_look {
    BUTTON_PLAIN,
    BUTTON_RAISED,
    BUTTON_SOLID, /* the chosen one of several, or a panel's main action */
    BUTTON_ITEM   /* a row of a menu or a list, with its text at the left */
} button_look;

/* Any text but the name may be NULL. */
typedef struct button {
    const char *name, *title;
    const char *key; /* shown beside the title; see ui_key_name */
    /* For a screen reader. If it is NULL, the title or else the tooltip is used. */
    const char *label;
    const char *tooltip;
    icon before, after; /* to the left and right of the title */
    button_look look;
    /* These two are for a screen reader. A checkable button has a state, which is `is_on`. */
    bool is_checkable, is_on;
} button;

int ui_button_width(const ui *self, const button *shown);

/* True if it was clicked. */
bool ui_button(ui *self, rect area, const button *shown);

/* The caller draws the label and the value. They are given here for a screen reader. */
typedef struct slider_info {
    const char *name, *label, *value;
    int steps; /* one less than the number of its values */
} slider_info;

/* True while it is held, or when a key has moved it. Then *fraction, which runs from 0 to 1, is the
 * knob's new place. */
bool ui_slider(ui *self, rect area, const slider_info *shown, double *fraction);

typedef struct text_field {
    const char *name, *label, *text, *placeholder;
    bool is_selected;
} text_field;

/* Shows the text, with a caret at its end. The caller takes the keys and edits the text. */
void ui_text_field(ui *self, rect area, const text_field *shown);

#endif
