#include "box_location.h"

#include <string.h>

typedef struct location_search {
    uint32_t index;
    bp_box place;
    bp_cell entered, found;
    size_t cells;
    bool is_after_found, is_inner, may_sink;
} location_search;

static bool enter_cell(void *user, const bp_cell *cell) {
    ((location_search *)user)->entered = *cell;
    return true;
}

static bool note_box(void *user, uint32_t index) {
    location_search *self = user;
    if (index == self->index) {
        self->found = self->entered;
        self->cells++;
    }
    return true;
}

static bool ignore_box(void *user, uint32_t index) {
    (void)user;
    (void)index;
    return true;
}

/* The library's own query shows which cells hold the box. */
static void ask_library(location_search *self, bp_detector *detector) {
    bp_trace_queries(detector,
                     &(bp_query_trace){sizeof(bp_query_trace), enter_cell, note_box, self});
    bp_query_region(detector, self->place, BP_ALL_LAYERS, ignore_box, NULL);
    bp_trace_queries(detector, NULL);
}

/* Of an exercise there is only what it drew: the deepest cell around the box's centre. */
static bool take_if_around(void *user, const bp_cell *cell) {
    location_search *self = user;
    float x = self->place.min_x / 2 + self->place.max_x / 2;
    float y = self->place.min_y / 2 + self->place.max_y / 2;
    if (cell->box.min_x <= x && x <= cell->box.max_x && cell->box.min_y <= y &&
        y <= cell->box.max_y && cell->depth >= self->found.depth) {
        self->found = *cell;
        self->cells = 1;
    }
    return true;
}

/* A query that has tested more nodes than there are boxes takes a quadtree's subtrees whole, so the
 * boxes that it finds there must still sink to their own nodes. Only the parent's midlines decide,
 * and each belongs to its right or lower side. */
static bool sinks_into(const bp_box *child, const bp_box *parent, const bp_box *box) {
    return (child->min_x == parent->min_x || box->min_x >= child->min_x) &&
           (child->min_y == parent->min_y || box->min_y >= child->min_y) &&
           (child->max_x == parent->max_x || box->max_x < child->max_x) &&
           (child->max_y == parent->max_y || box->max_y < child->max_y);
}

static bool look_for_children(void *user, const bp_cell *cell) {
    location_search *self = user;
    if (self->is_after_found) {
        if (cell->depth == self->found.depth + 1) {
            self->is_inner =
                !self->may_sink || !sinks_into(&cell->box, &self->found.box, &self->place);
            self->found = self->is_inner ? self->found : *cell;
            return true;
        }
        return cell->depth > self->found.depth;
    }
    self->is_after_found = cell->depth == self->found.depth &&
                           memcmp(&cell->box, &self->found.box, sizeof cell->box) == 0;
    return true;
}

static short_string describe(const location_search *search, const method_info *method,
                             bool is_tree) {
    const uint32_t depth = search->found.depth;
    const short_string deep =
        format("in a cell %s deep", format_count(depth, "split", "splits").text);
    short_string others =
        search->found.load > 1
            ? format("with %s", format_count(search->found.load - 1, "other", "others").text)
            : format("alone");
    if (!method->library) {
        return format("Its centre is in a cell of %s%s",
                      format_count(search->found.load, "box", "boxes").text,
                      depth ? format(", at depth %u", depth).text : "");
    }
    if (search->cells > 1) {
        return format("It lies across a border, so it is in %s cells",
                      format_number(search->cells).text);
    }
    if (search->is_inner) {
        return format("It lies across a midline, so it stays %s, %s",
                      depth ? deep.text : "in the root", others.text);
    }
    return is_tree ? format("It ends up %s, %s", deep.text, others.text)
                   : format("It fits in 1 cell, %s", others.text);
}

box_location locate_box(const method_instance *method, const world *boxes, uint32_t box) {
    const method_info *row = method->config.method;
    location_search search = {
        .index = box, .place = boxes->boxes[box], .may_sink = method->detector && row->is_tree};
    if (row->structure == STRUCTURE_INTERVALS) {
        bool along_y = instance_options(method).axis == BP_AXIS_Y;
        return (box_location){
            0,
            format(
                "It runs from %s to %s on %c, and meets all that overlap it there",
                file_coordinate(boxes, along_y, along_y ? search.place.min_y : search.place.min_x)
                    .text,
                file_coordinate(boxes, along_y, along_y ? search.place.max_y : search.place.max_x)
                    .text,
                along_y ? 'y' : 'x')};
    }
    if (row->structure == STRUCTURE_NONE) {
        return (box_location){0};
    }
    if (method->detector) {
        ask_library(&search, method->detector);
    } else {
        instance_list_cells(method, take_if_around, &search);
    }
    if (search.cells > 0) {
        instance_list_cells(method, look_for_children, &search);
    }
    if (search.cells == 0 || search.found.load == 0) {
        return (box_location){0};
    }
    return (box_location){search.cells,
                          describe(&search, row, search.found.depth > 0 && !row->vectorised)};
}

short_string describe_box(const world *boxes, uint32_t box) {
    const char *name = box_name(boxes, box);
    return name[0] ? format("Box %.24s", printable(name).text)
                   : format("Box %s", format_number(box).text);
}

typedef struct tree_trace {
    cell_tree *cells;
    const bp_box *boxes;
    uint32_t *cell_of;
    uint32_t entered, own_left; /* the node's own boxes come first, and then any from below it */
} tree_trace;

static bool enter_node(void *user, const bp_cell *cell) {
    tree_trace *trace = user;
    trace->entered = cell_tree_add(trace->cells, cell);
    trace->own_left = cell->load;
    return true;
}

static bool place_box(void *user, uint32_t index) {
    tree_trace *trace = user;
    const cell_node *nodes = trace->cells->cells;
    uint32_t at = trace->entered;
    uint32_t child = at != BP_NONE && trace->own_left == 0 ? nodes[at].first_child : BP_NONE;
    while (child != BP_NONE) {
        const bool sinks =
            sinks_into(&nodes[child].cell.box, &nodes[at].cell.box, &trace->boxes[index]);
        at = sinks ? child : at;
        child = sinks ? nodes[child].first_child : nodes[child].next_sibling;
    }
    trace->own_left -= trace->own_left > 0;
    trace->cell_of[index] = at;
    return true;
}

void locate_boxes(const method_instance *method, const world *boxes, cell_tree *cells,
                  uint32_t *cell_of) {
    tree_trace trace = {cells, boxes->boxes, cell_of, .entered = BP_NONE};
    memset(cell_of, 0xFF, boxes->count * sizeof *cell_of);
    cell_tree_clear(cells);
    instance_list_cells(method, enter_node, &trace);
    bp_trace_queries(method->detector,
                     &(bp_query_trace){sizeof(bp_query_trace), enter_node, place_box, &trace});
    bp_query_region(method->detector, world_extent(boxes), BP_ALL_LAYERS, ignore_box, NULL);
    bp_trace_queries(method->detector, NULL);
}
