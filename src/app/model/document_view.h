/* Converts between a document and the fields of a view that describe it. */
#ifndef DOCUMENT_VIEW_H
#define DOCUMENT_VIEW_H

#include "document.h"
#include "view.h"

/* Each `describe` sets some fields of a view from the document, and each `set` does the reverse. */

void describe_panes(const document *doc, view *described);
void set_panes(document *doc, const view *wanted, const thread_pool *pool);

void describe_camera(const document *doc, view *described);
void set_camera(document *doc, const view *wanted);

/* Describes where the boxes come from. If generating the scene again would give the same boxes,
 * this returns NULL, and it records the scene's step only if `is_still`. Otherwise it fills in the
 * view's fields about the drawing, and returns the boxes, which a link must then carry. */
const world *describe_drawing(const document *doc, bool is_still, view *described);

/* Shows a link's boxes, and takes them over. If `boxes` is NULL, it shows the view's scene at the
 * view's step. It fails as show_scene does. */
bool set_drawing(document *doc, const view *wanted, world *boxes, const thread_pool *pool);

/* A view's points are in the coordinates of the box file, which may be offset from the world's.
 * point_for_view converts from the world to the file, and point_in_world converts back. */
optional_point point_for_view(const document *doc, point in_world);
point point_in_world(const document *doc, optional_point in_view);

#endif
