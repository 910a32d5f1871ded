#include "tree_diagram.h"

#include <string.h>

enum { MAX_NODES = 400, MAX_LEVELS = 10, LINE = 14, NODE_PADDING = 4, EMPTY_WIDTH = 10 };

/* The most that fits is shown: a node's boxes, four, two or one to a line; or how many it has; or
 * only a dot. */
typedef enum detail { FOUR_TO_A_LINE, TWO_TO_A_LINE, ONE_TO_A_LINE, COUNTS, DOTS } detail;

typedef struct tree_layout {
    ui *gui;
    const tree_diagram *tree;
    uint32_t levels; /* those below are left out */
    detail shown;
    double stretch; /* of the widths, to fill the panel */
    int top, level_height;
} tree_layout;

static const cell_node *node_at(const tree_layout *self, uint32_t index) {
    return &self->tree->cells->cells[index];
}

/* The first of this node and its later siblings that is drawn, or BP_NONE. */
static uint32_t next_drawn(const tree_layout *self, uint32_t index) {
    while (index != BP_NONE && (node_at(self, index)->cell.load == BP_NONE ||
                                node_at(self, index)->cell.depth >= self->levels)) {
        index = node_at(self, index)->next_sibling;
    }
    return index;
}

#define EACH_CHILD(child, self, index)                                                             \
    for (uint32_t child = next_drawn(self, node_at(self, index)->first_child); (child) != BP_NONE; \
         (child) = next_drawn(self, node_at(self, child)->next_sibling))

static int count_nodes(const tree_layout *self, uint32_t index) {
    int count = 1;
    EACH_CHILD(child, self, index) {
        count += count_nodes(self, child);
    }
    return count;
}

/* Its lines are separated by '\n'. An inner node has one line, as its children are below it. */
static short_string label_of(const tree_layout *self, uint32_t index) {
    const cell_node *node = node_at(self, index);
    if (self->shown >= COUNTS) {
        return self->shown == COUNTS && node->cell.load > 0 ? format("%u", node->cell.load)
                                                            : format("%s", "");
    }
    const size_t per_line =
        next_drawn(self, node->first_child) == BP_NONE ? 4U >> self->shown : SIZE_MAX;
    short_string label = {""};
    for (size_t box = 0, listed = 0; box < self->tree->box_count; box++) {
        if (self->tree->cell_of[box] == index) {
            label = format("%s%s%zu", label.text,
                           listed == 0         ? ""
                           : listed % per_line ? ", "
                                               : "\n",
                           box);
            listed++;
        }
    }
    return label;
}

/* The size of the node's own patch. */
static rect measure(const tree_layout *self, const char *label) {
    rect size = {0, 0, self->shown == DOTS ? 2 : EMPTY_WIDTH,
                 label[0] ? NODE_PADDING : EMPTY_WIDTH};
    for (; *label; label += strcspn(label, "\n"), label += *label == '\n') {
        const double width = text_width(self->gui->glyphs, self->gui->theme->fonts[TEXT_SMALL],
                                        label, strcspn(label, "\n"));
        size.w = max_int(size.w, (int)width + 1 + 2 * NODE_PADDING);
        size.h += LINE;
    }
    return size;
}

/* The width that a subtree needs, and the height of its tallest node. */
static rect measure_subtree(const tree_layout *self, uint32_t index) {
    rect size = measure(self, label_of(self, index).text);
    int children = 0;
    EACH_CHILD(child, self, index) {
        const rect below = measure_subtree(self, child);
        children += below.w;
        size.h = max_int(size.h, below.h);
    }
    size.w = max_int(size.w + (self->shown == DOTS ? 0 : 3), children);
    return size;
}

static bool leads_to_current(const tree_layout *self, uint32_t index) {
    uint32_t at = self->tree->current;
    while (at != BP_NONE && at != index) {
        at = node_at(self, at)->parent;
    }
    return at == index;
}

static void add_node(const tree_layout *self, uint32_t index, point top, const char *label) {
    ui *gui = self->gui;
    const theme *look = gui->theme;
    const bool is_current = index == self->tree->current;
    rect area = measure(self, label);
    area = (rect){(int)(top.x - area.w / 2.0), (int)top.y, area.w, area.h};
    if (self->shown == DOTS) {
        ui_dot(gui, top, is_current ? 4 : 1.5,
               is_current                        ? look->accent
               : node_at(self, index)->cell.load ? look->text
                                                 : look->line);
        return;
    }
    ui_rect(gui, area, 5, look->raised);
    ui_outline(gui, area, 5, is_current ? look->accent : label[0] ? look->line : look->edge);
    cut_top(&area, NODE_PADDING / 2);
    for (; *label; label += strcspn(label, "\n"), label += *label == '\n') {
        ui_label(gui, cut_top(&area, LINE), ALIGN_CENTRE, TEXT_SMALL,
                 is_current ? look->accent : look->text,
                 format("%.*s", (int)strcspn(label, "\n"), label).text);
    }
}

static void add_subtree(const tree_layout *self, uint32_t index, double middle) {
    const theme *look = self->gui->theme;
    const short_string label = label_of(self, index);
    const point top = {middle,
                       self->top + (int)node_at(self, index)->cell.depth * self->level_height};
    const point bottom = {middle, top.y + (self->shown == DOTS ? 0 : measure(self, label.text).h)};
    EACH_CHILD(child, self, index) {
        middle -= measure_subtree(self, child).w * self->stretch / 2;
    }
    EACH_CHILD(child, self, index) {
        const double width = measure_subtree(self, child).w * self->stretch;
        const bool is_lit = leads_to_current(self, child);
        ui_line(self->gui, bottom, (point){middle + width / 2, top.y + self->level_height},
                is_lit ? 2 : 1, is_lit ? look->accent : mix(look->edge, look->line, 128));
        add_subtree(self, child, middle + width / 2);
        middle += width;
    }
    add_node(self, index, top, label.text);
}

void add_tree_diagram(ui *gui, rect area, const tree_diagram *tree) {
    const theme *look = gui->theme;
    tree_layout self = {gui, tree, .levels = 1,
                        .shown = tree->box_count > 0 ? FOUR_TO_A_LINE : COUNTS};
    ui_begin_panel(gui, "tree", area, ANCHOR_FILL, look->gap);
    area = grow(area, -look->gap * 3 / 2);
    rect title = {area.x, area.y - 2, area.w, look->line_heights[TEXT_SMALL]};
    if (tree->cells->count == 0 || next_drawn(&self, 0) != 0) {
        ui_text_left(gui, &title, TEXT_SMALL, look->dim, "The tree");
        ui_end_panel(gui);
        return;
    }
    cut_top(&area, title.h);
    bool is_whole = false;
    for (int nodes = 1; !is_whole && self.levels < MAX_LEVELS; self.levels++) {
        const int more = count_nodes(&(tree_layout){gui, tree, .levels = self.levels + 1}, 0);
        is_whole = more == nodes;
        if (is_whole || more > MAX_NODES) {
            break;
        }
        nodes = more;
    }
    rect size = measure_subtree(&self, 0);
    while (
        self.shown < DOTS &&
        (size.w > area.w || size.h + ((int)self.levels - 1) * (LINE + NODE_PADDING + 2) > area.h)) {
        self.shown++;
        size = measure_subtree(&self, 0);
    }
    self.stretch = clamp((double)area.w / size.w, 0, 3);
    self.top = area.y;
    self.level_height = min_int((area.h - size.h) / max_int((int)self.levels - 1, 1), 4 * LINE);
    ui_text_left(gui, &title, TEXT_SMALL, look->dim,
                 format("The tree%s%s", is_whole ? "" : "'s top levels",
                        self.shown < COUNTS    ? ", with the boxes in each node"
                        : self.shown == COUNTS ? ", with how many boxes each node holds"
                                               : "")
                     .text);
    add_subtree(&self, 0, centre_of(area).x);
    ui_end_panel(gui);
}
