/* A view is how a drawing is shown. The options, a link and a saved file's comment all describe
 * one, through the table of view_fields.c. */
#ifndef VIEW_H
#define VIEW_H

#include "pane.h"
#include "rect.h"
#include "scenes.h"

typedef struct optional_point {
    bool is_given;
    point at;
} optional_point;

/* Points are in the coordinates of the drawing's file. Text that is empty, and a number that counts
 * from 1 and is 0, are not given. */
typedef struct view {
    method_config panes[MAX_PANES]; /* with one pane, the second has no method */
    uint64_t focus;                 /* the pane that the keys act on, from 1 */

    scene_options scene;
    uint64_t step; /* that the scene has reached */
    bool paused, hides_cells;

    short_string tools; /* their names, with commas */
    uint64_t inspected; /* a box's number, or BP_NONE */

    /* The camera and the tools' places. In the lesson they are those of its page. */
    double zoom; /* 0 for the scene's own */
    optional_point centre;
    short_string query;
    optional_point query_start, query_end, region_size;
    uint64_t replay_step; /* from 1 */
    double replay_speed;
    short_string lesson_page, page_method;
    uint64_t page_setting;     /* the place of the page's slider, from 1 */
    short_string written_task; /* that the page's editor is open on */

    /* The window. */
    short_string theme;
    double text_scale; /* 0 if it is not given */
    bool is_figure, hides_overlay, hides_timings;

    /* Of a drawing that a link holds. */
    uint64_t drawn;         /* its number of boxes, or BP_NONE if there is no drawing */
    short_string file_name; /* empty if it began as the scene */
    bool is_edited;
} view;

/* The demo's first screen. */
view default_view(void);

#endif
