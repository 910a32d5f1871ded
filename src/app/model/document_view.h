/* Between a document and the fields of a view that describe it. */
#ifndef DOCUMENT_VIEW_H
#define DOCUMENT_VIEW_H

#include "document.h"
#include "view.h"

/* Each `describe` sets some fields of a view from the document, and each `set` does the reverse. */

void describe_panes(const document *doc, view *described);
void set_panes(document *doc, const view *wanted, const thread_pool *pool);

void describe_camera(const document *doc, view *described);
void set_camera(document *doc, const view *wanted);

/* The scene and its step or, for boxes that no scene gives, the fields of a link's drawing. Returns
 * those boxes, or else NULL. The step of boxes that are moving is left out. */
const world *describe_drawing(const document *doc, bool is_still, view *described);

/* Shows the view's scene at its step or, unless they are NULL, a link's boxes, which it takes over.
 * It fails as show_scene does. */
bool set_drawing(document *doc, const view *wanted, world *boxes, const thread_pool *pool);

/* Between the world's coordinates and those of its file, which a view has. */
optional_point point_for_view(const document *doc, point in_world);
point point_in_world(const document *doc, optional_point in_view);

#endif
