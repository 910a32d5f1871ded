/* Immediate-mode widgets. Between ui_begin and ui_end, each call adds a widget's shapes to a draw
 * list and returns what the user did to it. Positions are in the theme's units.
 *
 * Every control has a name. The pointer is matched against the controls of the last pass, from the
 * last to the first, so whatever was added later lies on top. */
#ifndef UI_H
#define UI_H

#include "draw_list.h"
#include "passages.h"

/* Going past either limit is a bug. MAX_CONTROLS limits one pass, from ui_begin to ui_end.
 * MAX_PANELS limits the different panel names over all passes, because each panel's scroll position
 * is remembered. */
enum { MAX_CONTROLS = 256, MAX_PANELS = 32 };

enum { NO_PANEL = 0 };

typedef struct control_name {
    char text[48];
} control_name;

/* What a control is. This decides which keys it takes, and what a screen reader calls it. */
typedef enum control_role {
    ROLE_BUTTON,
    ROLE_TOGGLE, /* a button that is on or off */
    ROLE_MENU_ITEM,
    ROLE_LIST_ITEM,
    ROLE_SLIDER,
    ROLE_TEXT_FIELD,
    ROLE_PICTURE, /* the boxes */
    ROLE_TEXT,    /* a number that has a tooltip, but does nothing */
    ROLE_PANEL,
    ROLE_MENU,    /* a panel that is a menu */
    ROLE_DIALOG,  /* a panel that is a dialog */
    ROLE_BACKDROP /* it covers everything that lies behind a menu or a dialog */
} control_role;

/* The strings that a control points to last until the next pass; see keep_text. */
typedef struct control {
    control_name name;
    rect area;       /* the part that is in view */
    rect whole_area; /* with any part that is scrolled out of view */
    control_role role;
    const char *label;   /* what a person would call it, such as "Boxes" */
    const char *value;   /* such as "1,000"; may be NULL */
    const char *tooltip; /* may be NULL */
    double fraction;     /* of a slider: where its knob is, from 0 to 1 */
    int steps;           /* of a slider: how many presses of an arrow key cross it */
    bool is_checkable;   /* it is either on or off */
    bool is_default;     /* the focus starts here, as on a dialog's main button */
    bool is_on;          /* it is pressed in, ticked or chosen */
    bool has_menu;       /* it opens a menu */
    bool is_expanded;    /* that menu is open */
    bool is_pinned;      /* it stays where it is when its panel scrolls */
    bool drags;          /* dragging it changes its value, and does not scroll its panel */
    size_t panel;        /* the index in ui.panels of the panel that it is on */
    bool is_unrecorded;  /* it is left out of a recording; see draw_list.h */
} control;

typedef struct panel {
    control_name name;
    rect scrolled_part; /* empty if the whole panel scrolls */
    int scroll, max_scroll;
    int shown_scroll; /* what `scroll` was in the last pass */
} panel;

/* What the focus remembers from pass to pass; see focus.h. */
typedef struct focus_state {
    bool follows_keys;  /* a key was used last, so a menu or a dialog that opens takes the focus */
    bool shows_tooltip; /* the tooltip is the focused control's, and not the hovered one's */
    rect area, screen;  /* the focused control's area and the screen's, in the last pass */
    size_t panel;
    control_name popup;        /* the open menu or dialog */
    control_name before_popup; /* what had the focus when that opened */
    control_name activated[8]; /* the controls that keys have clicked, the latest first */
} focus_state;

/* A slider's move that was not made by the pointer. */
typedef struct slider_change {
    control_name name;
    double fraction;
    int steps; /* 0 unless it was asked for in steps */
} slider_change;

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

    bool prefers_touch;   /* the device's main pointer is a finger */
    bool uses_touch;      /* the pointer that was last used is a finger */
    bool shows_keys;      /* controls show the names of their keys */
    control_name focused; /* the control that gets the keys; empty if there is none */
    focus_state focus;
    slider_change slid; /* for the next pass to carry out */

    point pointer, pressed_at;
    control hovered, pressed, clicked; /* each has an empty name if there is none */
    bool is_scrolling;                 /* the press has become a drag of its panel */
    bool is_sliding;                   /* the press moves the slider that it is on */
    double hover_ms;                   /* how long the pointer has rested on `hovered` */

    control controls[MAX_CONTROLS];
    size_t control_count;
    panel panels[1 + MAX_PANELS]; /* the first stands for no panel */
    struct {
        size_t index, first_shape, first_control;
        rect area;
        anchor anchor;
        int padding;
        bool is_pinning;     /* what is added now will not scroll */
        int scrolled_height; /* of the contents of its scrolled part */
    } open_panel;
    draw_list list;
    passage_list passages;
} ui;

/* ---- Input. Those that return a bool say whether the pointer is on a panel or control ---- */

bool ui_move(ui *self, point to);
bool ui_press(ui *self);
void ui_release(ui *self);
void ui_cancel_press(ui *self);
bool ui_wheel(ui *self, double notches);

/* NULL unless the last pass showed a control of this name. */
const control *ui_find(const ui *self, const char *name);

/* Whether the pointer or the focus rests on a control whose tooltip is not showing yet. */
bool ui_awaits_tooltip(const ui *self);

/* ---- A pass ---- */

void ui_begin(ui *self, rect screen);
void ui_end(ui *self);

/* A panel takes the clicks that land on it, and scrolls if its contents are too tall. Panels do not
 * nest. ui_end_panel returns the panel's final area. */
void ui_begin_panel(ui *self, const char *name, rect area, anchor place, int padding);
rect ui_end_panel(ui *self);

/* Like ui_begin_panel, but only what is added between ui_begin_scrolled_part and
 * ui_end_scrolled_part scrolls. Everything else stays where it is, such as a row of buttons. */
void ui_begin_pinned_panel(ui *self, const char *name, rect area, int padding);
void ui_begin_scrolled_part(ui *self, rect part);
void ui_end_scrolled_part(ui *self);

/* Does nothing if no panel of this name has been shown yet. */
void ui_scroll_to_top(ui *self, const char *panel_name);

/* The next row of the open panel. */
rect ui_row(ui *self, int height);

/* Registers `area` as a control, which the caller draws itself. True if it was clicked. */
bool ui_control(ui *self, rect area, const char *name, const char *tooltip);

/* The control that was added last, so that the caller can set its role, label and state. */
control *ui_last_control(ui *self);

/* Sets the role, the label and the value of the control or panel that was added last, and returns
 * it. The texts are copied, and `value` may be NULL. */
control *ui_describe(ui *self, control_role role, const char *label, const char *value);

bool ui_is_hovered(const ui *self, const char *name);

/* True while the control is held. Then *fraction is the pointer's place along the control, from 0
 * at the left to 1 at the right. A finger must first move along it, or tap it. */
bool ui_drag(ui *self, rect area, const char *name, double *fraction);

#endif
