#include "box_location.h"

#include <assert.h>
#include <string.h>

typedef struct location_search {
    uint32_t index; /* of the box that is looked for */
    bp_box box;
    bp_cell entered;     /* the cell that the query is in */
    bp_cell found;       /* the last cell that was found to hold the box */
    size_t cells;        /* how many cells hold the box */
    bool is_after_found; /* look_for_children has passed `found` */
    bool is_inner;       /* `found` has children, and the box belongs in none of them */
    bool may_descend;    /* the box may really be in a node below `found`: see belongs_in_child */
} location_search;

static bool enter_cell(void *user, const bp_cell *cell) {
    location_search *self = user;
    self->entered = *cell;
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

/* The library's own query shows which cells hold which boxes. */
static void trace_query(bp_detector *detector, bp_box region, const bp_query_trace *trace) {
    bp_trace_queries(detector, trace);
    bp_query_region(detector, region, BP_ALL_LAYERS, ignore_box, NULL);
    bp_trace_queries(detector, NULL);
}

/* An exercise tells us only what it drew, so the box is taken to be in the deepest cell around its
 * centre. */
static bool keep_if_around_centre(void *user, const bp_cell *cell) {
    location_search *self = user;
    if (contains_centre(&cell->box, &self->box) && cell->depth >= self->found.depth) {
        self->found = *cell;
        self->cells = 1;
    }
    return true;
}

/* Whether a box that lies under `parent` belongs in `child`. This is needed because a quadtree
 * query that has tested more nodes than there are boxes starts to report whole subtrees as single
 * nodes. Only the parent's midlines are tested, and each midline belongs to the child on its right
 * or below it. */
static bool belongs_in_child(const bp_box *child, const bp_box *parent, const bp_box *box) {
    const bool fits_left = child->min_x == parent->min_x || box->min_x >= child->min_x;
    const bool fits_top = child->min_y == parent->min_y || box->min_y >= child->min_y;
    const bool fits_right = child->max_x == parent->max_x || box->max_x < child->max_x;
    const bool fits_bottom = child->max_y == parent->max_y || box->max_y < child->max_y;
    return fits_left && fits_top && fits_right && fits_bottom;
}

/* Cells are listed depth first, so the descendants of `found` come straight after it. */
static bool look_for_children(void *user, const bp_cell *cell) {
    location_search *self = user;
    if (!self->is_after_found) {
        self->is_after_found = is_same_cell(cell, &self->found);
        return true;
    }
    if (cell->depth <= self->found.depth) {
        return false;
    }
    if (cell->depth == self->found.depth + 1) {
        if (self->may_descend && belongs_in_child(&cell->box, &self->found.box, &self->box)) {
            self->found = *cell;
            self->is_inner = false;
        } else {
            self->is_inner = true;
        }
    }
    return true;
}

static short_string describe_drawn_cell(const bp_cell *cell) {
    const short_string boxes = format_count(cell->load, "box", "boxes");
    if (cell->depth == 0) {
        return format("Its centre is in a cell of %s", boxes.text);
    }
    return format("Its centre is in a cell of %s, at depth %u", boxes.text, cell->depth);
}

/* What the method's replay calls the parts that hold its boxes. */
static const char *name_of_part(const method_info *method) {
    if (method->library == BP_METHOD_BANDS) {
        return "band";
    }
    return method->structure == STRUCTURE_BOUNDS ? "leaf" : "cell";
}

static short_string describe_location(const location_search *search, const method_info *method) {
    if (!method->library) {
        return describe_drawn_cell(&search->found);
    }
    const char *part = name_of_part(method);
    if (search->cells > 1) {
        return format("It lies across a border, so it is in %s %ss",
                      format_number(search->cells).text, part);
    }
    const uint32_t depth = search->found.depth;
    short_string where = {"in the root"};
    if (depth > 0) {
        where = format("in a %s %s deep", part, format_count(depth, "split", "splits").text);
    }
    short_string others = {"alone"};
    if (search->found.load > 1) {
        others = format("with %s", format_count(search->found.load - 1, "other", "others").text);
    }
    if (search->is_inner) {
        return format("It lies across a midline, so it stays %s, %s", where.text, others.text);
    }
    if (depth > 0 && !method->vectorised) {
        return format("It ends up %s, %s", where.text, others.text);
    }
    return format("It fits in 1 %s, %s", part, others.text);
}

static short_string describe_interval(const world *boxes, bp_box box, bool along_y) {
    const float begin = along_y ? box.min_y : box.min_x;
    const float end = along_y ? box.max_y : box.max_x;
    return format("It runs from %s to %s on %c, and meets all that overlap it there",
                  file_coordinate(boxes, along_y, begin).text,
                  file_coordinate(boxes, along_y, end).text, along_y ? 'y' : 'x');
}

box_location locate_box(const method_instance *method, const world *boxes, uint32_t box) {
    assert(box < boxes->count);
    const method_info *info = method->config.method;
    if (info->structure == STRUCTURE_NONE) {
        return (box_location){0};
    }
    if (info->structure == STRUCTURE_INTERVALS) {
        const bool along_y = instance_options(method).axis == BP_AXIS_Y;
        return (box_location){.text = describe_interval(boxes, boxes->boxes[box], along_y)};
    }
    location_search search = {.index = box, .box = boxes->boxes[box]};
    if (method->detector) {
        const bp_query_trace trace = {sizeof trace, enter_cell, note_box, &search};
        trace_query(method->detector, search.box, &trace);
        search.may_descend = info->is_tree;
    } else {
        instance_list_cells(method, keep_if_around_centre, &search);
    }
    if (search.cells == 0) {
        return (box_location){0};
    }
    instance_list_cells(method, look_for_children, &search);
    if (search.found.load == 0) {
        return (box_location){0};
    }
    return (box_location){.cells = search.cells, .text = describe_location(&search, info)};
}

short_string describe_box(const world *boxes, uint32_t box) {
    const char *name = box_name(boxes, box);
    if (name[0]) {
        return format("Box %.24s", printable(name).text);
    }
    return format("Box %s", format_number(box).text);
}

typedef struct tree_trace {
    cell_tree *cells;
    const bp_box *boxes;
    uint32_t *cell_of;
    uint32_t entered; /* the node that the query is in */
    /* The query gives a node's own boxes first, and then any from the nodes below it. */
    uint32_t own_boxes_left;
} tree_trace;

static bool enter_node(void *user, const bp_cell *cell) {
    tree_trace *trace = user;
    trace->entered = cell_tree_add(trace->cells, cell);
    trace->own_boxes_left = cell->load;
    return true;
}

/* The deepest node that holds the box, at or below `node`. */
static uint32_t descend(const cell_node *nodes, uint32_t node, const bp_box *box) {
    uint32_t child = nodes[node].first_child;
    while (child != BP_NONE) {
        if (belongs_in_child(&nodes[child].cell.box, &nodes[node].cell.box, box)) {
            node = child;
            child = nodes[node].first_child;
        } else {
            child = nodes[child].next_sibling;
        }
    }
    return node;
}

static bool place_box(void *user, uint32_t index) {
    tree_trace *trace = user;
    uint32_t node = trace->entered;
    if (trace->own_boxes_left > 0) {
        trace->own_boxes_left--;
    } else if (node != BP_NONE) {
        node = descend(trace->cells->cells, node, &trace->boxes[index]);
    }
    trace->cell_of[index] = node;
    return true;
}

void locate_boxes(const method_instance *method, const world *boxes, cell_tree *cells,
                  uint32_t *cell_of) {
    assert(method->detector);
    for (size_t box = 0; box < boxes->count; box++) {
        cell_of[box] = BP_NONE;
    }
    cell_tree_clear(cells);
    tree_trace state = {
        .cells = cells, .boxes = boxes->boxes, .cell_of = cell_of, .entered = BP_NONE};
    instance_list_cells(method, enter_node, &state);
    const bp_query_trace trace = {sizeof trace, enter_node, place_box, &state};
    trace_query(method->detector, world_extent(boxes), &trace);
}
