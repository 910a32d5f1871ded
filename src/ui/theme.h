/* Every colour and size. Sizes are in units: one unit is one pixel in a window of 1280x720. */
#ifndef THEME_H
#define THEME_H

#include "font.h"

typedef enum text_style {
    TEXT_SMALL,
    TEXT_BODY,
    TEXT_BUTTON,
    TEXT_STRONG,
    TEXT_LARGE,
    TEXT_TITLE,
    TEXT_FIGURE,
    TEXT_CODE,
    TEXT_STYLES
} text_style;

/* How much of a colour is mixed into what lies behind it, out of 256. */
typedef struct tints {
    uint32_t small_box;           /* inside a small box that is clear */
    uint32_t dimmed_box;          /* a box that a tool has not lit */
    uint32_t red_box_outline;     /* how much of `ground` is in a colliding box's outline */
    uint32_t number_patch;        /* behind the number of a clear box */
    uint32_t node_tests_bar;      /* the part of a bar that stands for node tests */
    uint32_t tree_branch;         /* how much `line` is mixed into `edge` for a tree's branches */
    uint32_t lit_source;          /* behind the lit lines of source code */
    uint32_t visited_cell_border; /* of a cell that a query has entered */
} tints;

/* The opacities in a pane's picture, from 0 to 1. */
typedef struct pane_opacities {
    double large_box;     /* inside a large box that is clear */
    double lit_cell;      /* inside a highlighted cell */
    double interval_band; /* between a box and its interval */
    double smallest_cell; /* the border of a tiny cell; larger cells' borders are stronger */
    double deep_cell;     /* a factor for the borders of cells below the root's children */
} pane_opacities;

/* Lines get fainter as there are more of them. Each of n lines has an opacity of `scale` / sqrt(n),
 * but no more than `most`. */
typedef struct line_fade {
    double scale, most;
} line_fade;

/* The opacities of what the tools paint, from 0 to 1. */
typedef struct tool_opacities {
    line_fade editor_misses, inspector_misses; /* the checks that found no pair */
    double visited_cell;                       /* inside a cell that a query has entered */
    double trail;                              /* of a replay's recent checks */
    double trail_fade; /* how much fainter than `trail` the oldest of those checks is */
} tool_opacities;

typedef struct theme {
    const char *name;
    colour ground, floor;       /* behind everything, and behind the boxes when the panels dock */
    colour line;                /* the borders of cells */
    colour panel, edge, raised; /* a panel, its border, and what stands out on it */
    colour text, dim;
    colour blue, red;         /* a clear box, and a colliding one */
    colour accent, good, bad; /* highlights; text for a right result; text for a wrong one */
    colour keyword, call;     /* in source code */
    colour series[8];         /* the lines of a chart */

    tints tints;
    tool_opacities tool_opacities;
    pane_opacities pane_opacities;

    font fonts[TEXT_STYLES];
    int line_heights[TEXT_STYLES];
    int gap, margin, padding; /* between controls, between panels, and inside a panel */
    int panel_radius, control_radius;
    int control_height, row_height; /* of a button, and of a row of a list */
    int min_button_width;
    int button_inset; /* a button is drawn this far inside the area that takes the pointer */
    int knob_radius;  /* of a slider */
    int text_inset;   /* from a button's edge to its title */
    int card_width, panel_width, dialog_width, menu_width, notice_width, guide_width;
    int wide_card_height, card_note_height;
    int roomy_screen_width; /* on a narrower screen, panels are `gap` apart, not `margin` */
} theme;

extern const theme dark_theme, light_theme;

/* Makes every control and row at least `finger` units high, and every button as wide. */
void size_for_finger(theme *self, int finger);

/* Narrows the space inside panels. */
void size_for_small_screen(theme *self);

#endif
