#include "tree_diagram.h"

#include <string.h>

enum { MAX_NODES = 400, MAX_LEVELS = 10, LINE = 14, EMPTY_SIZE = 10, MAX_LEVEL_HEIGHT = 56 };

typedef enum detail { BOXES, COUNTS, DOTS } detail;

typedef struct node_style {
    detail shown;
    size_t boxes_per_line;
    int min_width, min_height, padding, gap;
} node_style;

/* The first that fits is used. */
static const node_style styles[] = {
    {BOXES, 4, 44, 24, 8, 8},
    {BOXES, 2, 24, 24, 6, 4},
    {BOXES, 4, EMPTY_SIZE, EMPTY_SIZE, 4, 3},
    {BOXES, 2, EMPTY_SIZE, EMPTY_SIZE, 4, 3},
    {BOXES, 1, EMPTY_SIZE, EMPTY_SIZE, 4, 3},
    {COUNTS, 0, 44, 24, 8, 8},
    {COUNTS, 0, EMPTY_SIZE, EMPTY_SIZE, 4, 3},
    {DOTS, 0, 2, EMPTY_SIZE, 0, 0},
};

typedef struct tree_layout {
    ui *gui;
    const tree_diagram *tree;
    uint32_t levels; /* those below are left out */
    const node_style *style;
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
    const size_t per_line =
        next_drawn(self, node->first_child) == BP_NONE ? self->style->boxes_per_line : SIZE_MAX;
    short_string label = {""};
    if (self->style->shown == COUNTS && node->cell.load > 0) {
        return format("%u", node->cell.load);
    }
    for (size_t box = 0, listed = 0; self->style->shown == BOXES && box < self->tree->box_count;
         box++) {
        if (self->tree->cell_of[box] == index) {
            label = format("%s%s%zu", label.text,
                           listed == 0         ? ""
                           : listed % per_line ? ", "
                                               : "\n",
                           box);
            listed++;
        }
    }
    return index == 0 && !label.text[0] && self->style->shown != DOTS ? format("root") : label;
}

/* The size of the node's own patch. */
static rect measure(const tree_layout *self, const char *label) {
    rect size = {0, 0, self->style->min_width, self->style->padding};
    for (; *label; label += strcspn(label, "\n"), label += *label == '\n') {
        const double width = text_width(self->gui->glyphs, self->gui->theme->fonts[TEXT_SMALL],
                                        label, strcspn(label, "\n"));
        size.w = max_int(size.w, (int)width + 1 + 2 * self->style->padding);
        size.h += LINE;
    }
    size.h = max_int(size.h, self->style->min_height);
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
    size.w = max_int(size.w + self->style->gap, children);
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
    if (self->style->shown == DOTS) {
        ui_dot(gui, top, is_current ? 4 : 1.5,
               is_current                        ? look->accent
               : node_at(self, index)->cell.load ? look->text
                                                 : look->line);
        return;
    }
    ui_rect(gui, area, 5, label[0] ? look->raised : look->panel);
    ui_outline(gui, area, 5, is_current ? look->accent : look->edge);
    cut_top(&area, area.h % LINE / 2);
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
    const point bottom = {middle,
                          top.y + (self->style->shown == DOTS ? 0 : measure(self, label.text).h)};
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

static bool fits(const tree_layout *self, rect area) {
    const rect size = measure_subtree(self, 0);
    const int level_height =
        max_int(self->style->min_height, LINE + self->style->padding) + self->style->gap;
    return self->style->shown == DOTS ||
           ((self->style->shown != BOXES || self->tree->box_count > 0) && size.w <= area.w &&
            size.h + ((int)self->levels - 1) * level_height <= area.h);
}

void add_tree_diagram(ui *gui, rect area, const tree_diagram *tree) {
    const theme *look = gui->theme;
    tree_layout self = {gui, tree, .levels = 1, .style = styles};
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
    while (!fits(&self, area)) {
        self.style++;
    }
    const rect size = measure_subtree(&self, 0);
    self.stretch = clamp((double)area.w / size.w, 0, 3);
    self.top = area.y;
    self.level_height =
        min_int((area.h - size.h) / max_int((int)self.levels - 1, 1), MAX_LEVEL_HEIGHT);
    ui_text_left(gui, &title, TEXT_SMALL, look->dim,
                 format("The tree%s%s", is_whole ? "" : "'s top levels",
                        self.style->shown == BOXES    ? ", with the boxes in each node"
                        : self.style->shown == COUNTS ? ", with how many boxes each node holds"
                                                      : "")
                     .text);
    add_subtree(&self, 0, centre_of(area).x);
    ui_end_panel(gui);
}
