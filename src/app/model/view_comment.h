/* A saved file's "# broadphase:" comment, which holds the panes' methods and settings. */
#ifndef VIEW_COMMENT_H
#define VIEW_COMMENT_H

#include "view_fields.h"

/* Returns the comment's text, such as "quadtree cap 6 max-depth=3 versus=grid". The first pane's
 * method and that method's setting come first. Then come the panes' other fields that differ from
 * their defaults. */
short_string write_view_comment(const view *written);

/* Reads such text into a view. A setting that the text does not name gets its default, but a method
 * that it does not name stays as it is. A word that is not valid is ignored, and empty text changes
 * nothing. */
void read_view_comment(const char *text, view *changed);

#endif
