#include "document_view.h"

/* ---- The panes ---- */

void describe_panes(const document *doc, view *described) {
    for (size_t i = 0; i < doc->pane_count; i++) {
        described->panes[i] = doc->panes[i].config;
    }
    described->focus = doc->focus + 1; /* a view counts panes from 1 */
}

void set_panes(document *doc, const view *wanted, const thread_pool *pool) {
    const method_config *first = &wanted->panes[0];
    const method_config *second = &wanted->panes[1];
    set_second_pane(doc, second->method);
    doc->panes[1].config.options = with_threads(second->options, pool);
    set_first_pane(doc, (method_config){.method = first->method,
                                        .options = with_threads(first->options, pool)});
    if (wanted->focus <= doc->pane_count) {
        doc->focus = (size_t)wanted->focus - 1;
    }
    doc->changes |= CHANGED_METHOD | CHANGED_OPTIONS;
}

/* ---- The camera ---- */

/* Returns where the world's (0, 0) lies in the coordinates of the box file. */
static point origin_of(const document *doc) {
    const source_file *source = doc->drawing.boxes.source;
    return source ? (point){source->origin[0], source->origin[1]} : (point){0, 0};
}

optional_point point_for_view(const document *doc, point in_world) {
    const point origin = origin_of(doc);
    return (optional_point){.is_given = true, .at = {in_world.x + origin.x, in_world.y + origin.y}};
}

point point_in_world(const document *doc, optional_point in_view) {
    const point origin = origin_of(doc);
    return (point){in_view.at.x - origin.x, in_view.at.y - origin.y};
}

void describe_camera(const document *doc, view *described) {
    if (!camera_is_fitted(&doc->camera)) {
        described->zoom = doc->camera.zoom;
        described->centre = point_for_view(doc, doc->camera.centre);
    } else if (may_open_zoomed_in(&doc->drawing)) {
        /* With no zoom in the view, this scene would open zoomed in. */
        described->zoom = 1;
    }
}

void set_camera(document *doc, const view *wanted) {
    if (wanted->zoom > 0) {
        camera_fit(&doc->camera);
        doc->camera.zoom = wanted->zoom;
    }
    if (wanted->centre.is_given) {
        doc->camera.centre = point_in_world(doc, wanted->centre);
    }
}

/* ---- The drawing ---- */

/* A link holds only the group that is on show, so the name includes that group. */
static short_string name_for_link(const drawing *shown) {
    const grouping *groups = groups_of(shown);
    if (groups && groups->count > 1) {
        return format("%.120s, %.120s", shown->file->name.text,
                      describe_group(groups, shown->group).text);
    }
    return shown->file->name;
}

const world *describe_drawing(const document *doc, bool is_still, view *described) {
    const drawing *shown = &doc->drawing;
    described->scene = shown->scene;
    if (is_as_generated(shown)) {
        described->step = is_still ? shown->steps : 0;
        return NULL;
    }
    described->drawn = shown->boxes.count;
    described->is_edited = is_edited(shown);
    if (shown->file) {
        described->file_name = name_for_link(shown);
    }
    return &shown->boxes;
}

bool set_drawing(document *doc, const view *wanted, world *boxes, const thread_pool *pool) {
    if (boxes) {
        drawing linked;
        if (!drawing_from_link(&linked, boxes, wanted)) {
            return false;
        }
        return show_drawing(doc, &linked);
    }
    if (!show_scene(doc, wanted->scene)) {
        return false;
    }
    return step_document(doc, (unsigned)wanted->step, pool);
}
