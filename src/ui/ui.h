/* Immediate-mode widgets. Between ui_begin and ui_end, each call adds a widget's shapes to a draw
 * list and returns what the user did to it. Positions are in the theme's units.
 *
 * Every control has a name. The pointer is matched against the controls of the last pass, from the
 * last to the first, so whatever was added later lies on top. */
#ifndef UI_H
#define UI_H

#include "draw_list.h"

/* Going past either is a bug. Controls are counted within one pass. Panels are counted by their
 * different names over all passes, since each keeps its scroll position. */
enum { MAX_CONTROLS = 256, MAX_PANELS = 32 };

typedef struct control_name {
    char text[48];
} control_name;

typedef struct control {
    control_name name;
    rect area;
    const char *tooltip; /* may be NULL */
    bool drags;          /* so a drag on it does not scroll its panel */
    size_t panel;        /* the index in ui.panels of the panel that it is on */
} control;

typedef struct panel {
    control_name name;
    int scroll, max_scroll;
} panel;

/* A panel fills its area, or is as tall as its contents and lies at the area's top, middle or
 * bottom. */
typedef enum anchor { ANCHOR_FILL, ANCHOR_TOP, ANCHOR_MIDDLE, ANCHOR_BOTTOM } anchor;

/* Set `theme` and `glyphs`; the rest starts zeroed. */
typedef struct ui {
    const theme *theme;
    glyph_cache *glyphs;
    rect screen;
    rect room;               /* what is left of the open panel; ui_row cuts from its top */
    size_t truncated_labels; /* how many labels of this pass did not fit, and end in "…" */

    point pointer, pressed_at;
    control hovered, pressed, clicked; /* each has an empty name if there is none */
    bool is_scrolling;                 /* the press has become a drag of its panel */
    double hover_ms;                   /* how long the pointer has rested on `hovered` */

    control controls[MAX_CONTROLS];
    size_t control_count;
    panel panels[1 + MAX_PANELS]; /* the first stands for no panel */
    struct {
        size_t index, first_shape, first_control;
        rect area;
        anchor anchor;
        int padding;
    } open_panel;
    draw_list list;
} ui;

/* ---- Input. Those that return a bool say whether the pointer is on a panel or control ---- */

bool ui_move(ui *self, point to);
bool ui_press(ui *self);
void ui_release(ui *self);
bool ui_wheel(ui *self, double notches);

/* NULL unless the last pass showed a control of this name. */
const control *ui_find(const ui *self, const char *name);

/* Whether the pointer rests on a control whose tooltip is not showing yet. */
bool ui_awaits_tooltip(const ui *self);

/* ---- A pass ---- */

void ui_begin(ui *self, rect screen);
void ui_end(ui *self);

/* A panel takes the clicks that land on it, and scrolls if its contents are too tall. Panels do not
 * nest. ui_end_panel returns the panel's final area. */
void ui_begin_panel(ui *self, const char *name, rect area, anchor place, int padding);
rect ui_end_panel(ui *self);

/* Does nothing if no panel of this name has been shown yet. */
void ui_scroll_to_top(ui *self, const char *panel_name);

/* The next row of the open panel. */
rect ui_row(ui *self, int height);

/* The area of a control that the caller draws. True if it was clicked. */
bool ui_control(ui *self, rect area, const char *name, const char *tooltip);
bool ui_is_hovered(const ui *self, const char *name);

/* True while the control is held. Then *fraction is how far along it the pointer is, from 0 to 1.
 */
bool ui_drag(ui *self, rect area, const char *name, double *fraction);

#endif
