/* The view that a saved file notes in its "# broadphase:" comment: the panes' methods and settings.
 */
#ifndef VIEW_COMMENT_H
#define VIEW_COMMENT_H

#include "view_fields.h"

/* "quadtree cap 6 max-depth=3 versus=grid". The first pane's method and its own setting come first,
 * and then the other fields that are not the default. */
short_string write_view_comment(const view *written);

/* The reverse. A setting that is not named gets its default, but a method stays as it is. A word
 * that is not valid is ignored, and empty text changes nothing. */
void read_view_comment(const char *text, view *changed);

#endif
