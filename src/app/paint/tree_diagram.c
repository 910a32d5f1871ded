#include "tree_diagram.h"

#include <assert.h>
#include <string.h>

enum { ROOT = 0, MAX_NODES = 400, MAX_LEVELS = 10 };

/* A screen reader is given each node of a diagram that has at most this many. */
enum { MAX_READ_NODES = 21 };

/* In the theme's units. */
enum {
    PANEL_INSET = 12,
    LOW_PANEL = 140, /* in a shorter panel, the title is brief and goes beside the root */
    LOW_PANEL_INSET = 6,
    TITLE_RISE = 2,
    LINE_HEIGHT = 14,
    EMPTY_SIZE = 10, /* of a node with no label */
    NODE_RADIUS = 5,
    MAX_LEVEL_HEIGHT = 56,
    BRANCH_WIDTH = 1,
    LIT_BRANCH_WIDTH = 2
};
static const double dot_radius = 1.5;
static const double current_dot_radius = 4;

/* A narrow tree is spread to at most this many times the width that it needs. */
static const double max_stretch = 3;

/* What a node shows: the numbers of its boxes, how many they are, or nothing but a dot. */
typedef enum detail { BOXES, COUNTS, DOTS } detail;

typedef struct node_spacing {
    int min_width, min_height, padding, gap;
} node_spacing;

static const node_spacing roomy = {.min_width = 44, .min_height = 24, .padding = 8, .gap = 8};
static const node_spacing narrow = {.min_width = 24, .min_height = 24, .padding = 6, .gap = 4};
static const node_spacing tight = {
    .min_width = EMPTY_SIZE, .min_height = EMPTY_SIZE, .padding = 4, .gap = 3};
static const node_spacing packed = {.min_width = 2, .min_height = EMPTY_SIZE};

typedef struct node_style {
    detail shown;
    const node_spacing *spacing;
    size_t boxes_per_line;
} node_style;

/* The first style in which the tree fits its panel is used. The last always fits. */
static const node_style styles[] = {
    {.shown = BOXES, .spacing = &roomy, .boxes_per_line = 4},
    {.shown = BOXES, .spacing = &narrow, .boxes_per_line = 2},
    {.shown = BOXES, .spacing = &tight, .boxes_per_line = 4},
    {.shown = BOXES, .spacing = &tight, .boxes_per_line = 2},
    {.shown = BOXES, .spacing = &tight, .boxes_per_line = 1},
    {.shown = COUNTS, .spacing = &roomy},
    {.shown = COUNTS, .spacing = &tight},
    {.shown = DOTS, .spacing = &packed},
};

typedef struct extent {
    int w, h;
} extent;

typedef struct tree_layout {
    ui *gui;
    const tree_diagram *tree;
    uint32_t levels; /* how many are drawn, from the root down */
    const node_style *style;
    double stretch; /* of the widths, to fill the panel */
    int top, level_height;
} tree_layout;

static const cell_node *node_at(const tree_layout *self, uint32_t index) {
    assert(index < self->tree->cells->count);
    return &self->tree->cells->cells[index];
}

static bool is_drawn(const tree_layout *self, uint32_t index) {
    const bp_cell *cell = &node_at(self, index)->cell;
    return cell->load != BP_NONE && cell->depth < self->levels;
}

/* The first of this node and its later siblings that is drawn, or BP_NONE. */
static uint32_t skip_undrawn(const tree_layout *self, uint32_t index) {
    while (index != BP_NONE && !is_drawn(self, index)) {
        index = node_at(self, index)->next_sibling;
    }
    return index;
}

static uint32_t first_child(const tree_layout *self, uint32_t parent) {
    return skip_undrawn(self, node_at(self, parent)->first_child);
}

static uint32_t next_child(const tree_layout *self, uint32_t child) {
    return skip_undrawn(self, node_at(self, child)->next_sibling);
}

static int count_nodes(const tree_layout *self, uint32_t index) {
    int count = 1;
    for (uint32_t child = first_child(self, index); child != BP_NONE;
         child = next_child(self, child)) {
        count += count_nodes(self, child);
    }
    return count;
}

/* Returns the numbers of a node's boxes, separated by commas. Only a leaf's list is broken into
 * lines, because any other node needs the space below it for its children. */
static short_string list_boxes(const tree_layout *self, uint32_t index) {
    const bool is_leaf = first_child(self, index) == BP_NONE;
    short_string list = {""};
    size_t listed = 0;
    for (size_t box = 0; box < self->tree->box_count; box++) {
        if (self->tree->cell_of[box] != index) {
            continue;
        }
        const char *separator = ", ";
        if (listed == 0) {
            separator = "";
        } else if (is_leaf && listed % self->style->boxes_per_line == 0) {
            separator = "\n";
        }
        list = format("%s%s%zu", list.text, separator, box);
        listed++;
    }
    return list;
}

/* The label's lines are separated by '\n'. */
static short_string label_of(const tree_layout *self, uint32_t index) {
    short_string label = {""};
    if (self->style->shown == DOTS) {
        return label;
    }
    const uint32_t load = node_at(self, index)->cell.load;
    if (self->style->shown == BOXES) {
        label = list_boxes(self, index);
        if (label.text[0] == '\0' && load > 0) {
            label = format_count(load, "box", "boxes"); /* a BVH names them only in its leaves */
        }
    } else if (load > 0) {
        label = format("%u", load);
    }
    if (index == ROOT && label.text[0] == '\0') {
        return format("root");
    }
    return label;
}

static size_t line_length(const char *line) {
    return strcspn(line, "\n");
}

static const char *next_line(const char *line) {
    const char *end = line + line_length(line);
    return *end == '\n' ? end + 1 : end;
}

static extent measure_node(const tree_layout *self, const char *label) {
    const node_spacing *spacing = self->style->spacing;
    const font type = self->gui->theme->fonts[TEXT_SMALL];
    extent size = {spacing->min_width, spacing->padding};
    for (const char *line = label; *line; line = next_line(line)) {
        /* The cast drops the fraction, so one is added to leave room for the whole text. */
        const int width = (int)text_width(self->gui->glyphs, type, line, line_length(line)) + 1;
        size.w = max_int(size.w, width + 2 * spacing->padding);
        size.h += LINE_HEIGHT;
    }
    size.h = max_int(size.h, spacing->min_height);
    return size;
}

/* The width that a subtree needs, and the height of its tallest node. */
static extent measure_subtree(const tree_layout *self, uint32_t index) {
    extent size = measure_node(self, label_of(self, index).text);
    int width_of_children = 0;
    for (uint32_t child = first_child(self, index); child != BP_NONE;
         child = next_child(self, child)) {
        const extent below = measure_subtree(self, child);
        width_of_children += below.w;
        size.h = max_int(size.h, below.h);
    }
    size.w = max_int(size.w + self->style->spacing->gap, width_of_children);
    return size;
}

static bool is_lit(const tree_layout *self, uint32_t index) {
    return index == self->tree->current || index == self->tree->other;
}

/* Whether `node` is in the subtree at `index`. */
static bool leads_to(const tree_layout *self, uint32_t index, uint32_t node) {
    while (node != BP_NONE && node != index) {
        node = node_at(self, node)->parent;
    }
    return node == index;
}

static void add_dot(const tree_layout *self, uint32_t index, point centre) {
    const theme *look = self->gui->theme;
    if (is_lit(self, index)) {
        ui_dot(self->gui, centre, current_dot_radius, look->accent);
        return;
    }
    const bool has_boxes = node_at(self, index)->cell.load > 0;
    ui_dot(self->gui, centre, dot_radius, has_boxes ? look->text : look->line);
}

static void add_node(const tree_layout *self, uint32_t index, point top, const char *label) {
    ui *gui = self->gui;
    const theme *look = gui->theme;
    const bool is_current = is_lit(self, index);
    const extent size = measure_node(self, label);
    rect area = {(int)(top.x - size.w / 2.0), (int)top.y, size.w, size.h};
    ui_rect(gui, area, NODE_RADIUS, label[0] ? look->raised : look->panel);
    ui_outline(gui, area, NODE_RADIUS, is_current ? look->accent : look->edge);

    const int spare_height = area.h % LINE_HEIGHT;
    cut_top(&area, spare_height / 2);
    const colour paint = is_current ? look->accent : look->text;
    for (const char *line = label; *line; line = next_line(line)) {
        const rect row = cut_top(&area, LINE_HEIGHT);
        const short_string text = format("%.*s", (int)line_length(line), line);
        ui_label(gui, row, ALIGN_CENTRE, TEXT_SMALL, paint, text.text);
    }
}

static void add_branch(const tree_layout *self, uint32_t child, point from, point to) {
    const theme *look = self->gui->theme;
    if (leads_to(self, child, self->tree->current) || leads_to(self, child, self->tree->other)) {
        ui_line(self->gui, from, to, LIT_BRANCH_WIDTH, look->accent);
    } else {
        const colour paint = mix(look->edge, look->line, look->tints.tree_branch);
        ui_line(self->gui, from, to, BRANCH_WIDTH, paint);
    }
}

static double stretched_width(const tree_layout *self, uint32_t index) {
    return measure_subtree(self, index).w * self->stretch;
}

/* A node is added after its branches, so that it covers their ends. */
static void add_subtree(const tree_layout *self, uint32_t index, double middle) {
    const bool is_dot = self->style->shown == DOTS;
    const short_string label = label_of(self, index);
    const int depth = (int)node_at(self, index)->cell.depth;
    const point top = {middle, self->top + depth * self->level_height};
    point bottom = top;
    if (!is_dot) {
        bottom.y += measure_node(self, label.text).h;
    }
    double left = middle;
    for (uint32_t child = first_child(self, index); child != BP_NONE;
         child = next_child(self, child)) {
        left -= stretched_width(self, child) / 2;
    }
    for (uint32_t child = first_child(self, index); child != BP_NONE;
         child = next_child(self, child)) {
        const double width = stretched_width(self, child);
        const point child_top = {left + width / 2, top.y + self->level_height};
        add_branch(self, child, bottom, child_top);
        add_subtree(self, child, child_top.x);
        left += width;
    }
    if (is_dot) {
        add_dot(self, index, top);
    } else {
        add_node(self, index, top, label.text);
    }
}

/* Raises self->levels as far as MAX_LEVELS and MAX_NODES allow. Returns whether those levels hold
 * the whole tree. */
static bool choose_levels(tree_layout *self) {
    int nodes = count_nodes(self, ROOT);
    for (;;) {
        tree_layout deeper = *self;
        deeper.levels++;
        const int deeper_nodes = count_nodes(&deeper, ROOT);
        if (deeper_nodes == nodes) {
            return true;
        }
        if (deeper.levels > MAX_LEVELS || deeper_nodes > MAX_NODES) {
            return false;
        }
        self->levels = deeper.levels;
        nodes = deeper_nodes;
    }
}

static bool style_fits(const tree_layout *self, rect area) {
    if (self->style->shown == DOTS) {
        return true;
    }
    if (self->style->shown == BOXES && self->tree->box_count == 0) {
        return false;
    }
    const node_spacing *spacing = self->style->spacing;
    const int one_line_node = max_int(spacing->min_height, LINE_HEIGHT + spacing->padding);
    const int upper_levels = ((int)self->levels - 1) * (one_line_node + spacing->gap);
    const extent size = measure_subtree(self, ROOT);
    return size.w <= area.w && upper_levels + size.h <= area.h;
}

static void fit_to_area(tree_layout *self, rect area) {
    while (!style_fits(self, area)) {
        self->style++;
        assert(self->style < styles + COUNT_OF(styles));
    }
    const extent size = measure_subtree(self, ROOT);
    const int steps_down = max_int((int)self->levels - 1, 1);
    self->stretch = clamp((double)area.w / size.w, 0, max_stretch);
    self->top = area.y;
    self->level_height = min_int((area.h - size.h) / steps_down, MAX_LEVEL_HEIGHT);
}

static short_string title_of(detail shown, bool is_whole) {
    static const char *const endings[] = {[BOXES] = ", with the boxes in each node",
                                          [COUNTS] = ", with how many boxes each node holds",
                                          [DOTS] = ""};
    return format("%s%s", is_whole ? "The tree" : "The tree's top levels", endings[shown]);
}

static short_string short_title_of(detail shown, bool is_whole) {
    if (shown == COUNTS) {
        return format("%s", is_whole ? "Boxes per node" : "Top nodes' counts");
    }
    return format("%s", is_whole ? "The tree" : "The tree's top");
}

static short_string describe_contents(const tree_layout *self, uint32_t index) {
    const node_style one_line = {.shown = BOXES, .boxes_per_line = SIZE_MAX};
    tree_layout unwrapped = *self;
    unwrapped.style = &one_line;
    const short_string boxes = list_boxes(&unwrapped, index);
    if (boxes.text[0]) {
        return format("%s %s", strchr(boxes.text, ',') ? "boxes" : "box", boxes.text);
    }
    const uint32_t load = node_at(self, index)->cell.load;
    if (load > 0) {
        return format_count(load, "box", "boxes");
    }
    return format("%s", first_child(self, index) == BP_NONE ? "empty" : "a branch");
}

/* Adds a sentence for each node of the subtree, or only for those that are highlighted. */
static void describe_nodes(const tree_layout *self, uint32_t index, bool lit_only, message *to) {
    if (!lit_only || is_lit(self, index)) {
        const message before = *to;
        const uint32_t depth = node_at(self, index)->cell.depth;
        const short_string place = index == ROOT ? format("Root") : format("Depth %u", depth);
        set_message(to, "%s %s%s: %s.", before.text, place.text,
                    is_lit(self, index) ? ", highlighted" : "",
                    describe_contents(self, index).text);
    }
    for (uint32_t child = first_child(self, index); child != BP_NONE;
         child = next_child(self, child)) {
        describe_nodes(self, child, lit_only, to);
    }
}

static message describe_diagram(const tree_layout *self) {
    const int nodes = count_nodes(self, ROOT);
    message words;
    set_message(&words, "The diagram has %s on %s.",
                format_count((uint64_t)nodes, "node", "nodes").text,
                format_count(self->levels, "level", "levels").text);
    describe_nodes(self, ROOT, /*lit_only=*/nodes > MAX_READ_NODES, &words);
    return words;
}

void draw_tree_diagram(ui *gui, rect area, const tree_diagram *tree) {
    const theme *look = gui->theme;
    tree_layout self = {.gui = gui, .tree = tree, .levels = 1, .style = &styles[0]};
    const bool is_low = area.h < LOW_PANEL;
    const int vertical_inset = is_low ? LOW_PANEL_INSET : PANEL_INSET;
    area = centred(area, area.w - 2 * PANEL_INSET, area.h - 2 * vertical_inset);
    rect title = {area.x, area.y, area.w, look->line_heights[TEXT_SMALL]};
    if (!is_low) {
        cut_top(&area, title.h);
        title.y -= TITLE_RISE;
    }
    if (tree->cells->count == 0 || !is_drawn(&self, ROOT)) {
        ui_text_left(gui, &title, TEXT_SMALL, look->dim, "The tree");
        return;
    }
    const bool is_whole = choose_levels(&self);
    fit_to_area(&self, area);
    short_string words = title_of(self.style->shown, is_whole);
    if (is_low || ui_text_width(gui, TEXT_SMALL, words.text) > title.w) {
        words = short_title_of(self.style->shown, is_whole);
    }
    ui_text_left(gui, &title, TEXT_SMALL, look->dim, words.text);
    ui_begin_passage(gui);
    add_subtree(&self, ROOT, centre_of(area).x);
    ui_end_passage(gui, PASSAGE_PARAGRAPH, describe_diagram(&self).text);
}

void add_tree_diagram(ui *gui, rect area, const tree_diagram *tree) {
    ui_begin_panel(gui, "tree", area, ANCHOR_FILL, gui->theme->gap);
    ui_describe(gui, ROLE_PANEL, "Tree", /*value=*/NULL);
    draw_tree_diagram(gui, area, tree);
    ui_end_panel(gui);
}
