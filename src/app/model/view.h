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

/* Points are in the coordinates of the drawing's file. Empty text means that a field is not given.
 * So does 0 in a field that counts from 1. */
typedef struct view {
    method_config panes[MAX_PANES]; /* with one pane, the second has no method */
    uint64_t focus;                 /* the pane that the keys act on, from 1 */

    scene_options scene;
    uint64_t step; /* how many steps the scene has taken */
    bool paused, hides_cells;

    short_string tools; /* the open tools' names, separated by commas */
    uint64_t inspected; /* a box's number, or BP_NONE */

    /* The camera, and each tool's "place": how far the user has got in it, such as the replay's
     * step. In the lesson, these fields apply to the lesson's page and not to the user's
     * document. */
    double zoom; /* 0 means the zoom that the scene opens with */
    optional_point centre;
    short_string query;
    optional_point query_start, query_end, region_size;
    uint64_t replay_step; /* from 1 */
    double replay_speed;
    short_string lesson_page, page_method;
    uint64_t page_setting;     /* the position of the page's slider, from 1 */
    bool page_switched;        /* the user chose the page's second method, and switched back */
    short_string written_task; /* the task that the web page's code editor shows */

    /* The window. */
    short_string theme;
    double text_scale; /* 0 if it is not given */
    bool is_figure, hides_overlay, hides_timings;

    /* The drawing that a link holds. */
    uint64_t drawn;         /* its number of boxes, or BP_NONE if there is no drawing */
    short_string file_name; /* empty if the drawing came from a scene, not a file */
    bool is_edited;
} view;

/* The demo's first screen. */
view default_view(void);

#endif
