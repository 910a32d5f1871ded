/* What a method keeps beside its cells. The node that is lit here is the cell that is lit there. */
#include "replay_parts.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_LEVELS = 12, MAX_NODES = 50000 };

/* Each node has a share of the width for each leaf that ends up under it, so none ever moves. */
typedef struct tree_drawing {
    const painter *brush;
    const replay_log *played;
    rect area;
    uint32_t *leaves;
    double leaf_width, level_height;
} tree_drawing;

static bool is_above_current(const replay_log *played, uint32_t index) {
    uint32_t at = played->now.cell;
    while (at != BP_NONE && at != index) {
        at = played->cells.cells[at].parent;
    }
    return at == index;
}

static point place_of(const tree_drawing *self, uint32_t index, double left) {
    return (point){left + self->leaves[index] * self->leaf_width / 2,
                   self->area.y + self->brush->line * 0.6 +
                       self->played->cells.cells[index].cell.depth * self->level_height};
}

static void draw_subtree(const tree_drawing *self, uint32_t index, double left, bool is_on_path) {
    const painter *brush = self->brush;
    const drawn_cell *nodes = self->played->cells.cells;
    const point at = place_of(self, index, left);
    const double width = self->leaves[index] * self->leaf_width;
    bool is_leaf = true;
    for (uint32_t child = nodes[index].first_child; child != BP_NONE;
         child = nodes[child].next_sibling) {
        if (nodes[child].cell.load != BP_NONE && nodes[child].cell.depth < MAX_LEVELS) {
            bool leads_on = is_on_path && is_above_current(self->played, child);
            stroke(&brush->page, at, place_of(self, child, left), brush->hair * (leads_on ? 3 : 1),
                   leads_on ? ASKED : RULE, leads_on ? 1 : 0.5);
            draw_subtree(self, child, left, leads_on);
            is_leaf = false;
        }
        left += self->leaves[child] * self->leaf_width;
    }
    const uint32_t load = nodes[index].cell.load;
    const bool is_current = index == self->played->now.cell;
    const colour patch = is_current ? ASKED : load == 0 ? HAIRLINE : is_leaf ? FULLEST : STAYED;
    if (is_current || (width >= 3 * brush->cell && self->level_height >= brush->line)) {
        write_tag(brush, (int)at.x, (int)at.y, patch == ASKED || patch == STAYED ? PANEL : INK,
                  patch, format("%u", load).text);
    } else if (load > 0) {
        fill(&brush->page, grown((rect){(int)at.x, (int)at.y, 0, 0}, brush->hair),
             is_leaf ? RULE : STAYED);
    }
}

void draw_tree(const painter *brush, rect area, const replay_log *played) {
    const cell_tree *all = &played->cells;
    const painter quiet = painter_quiet(brush);
    tree_drawing self = {
        &quiet, played, area,
        .leaves = all->count <= MAX_NODES ? calloc(all->count + 1, sizeof(uint32_t)) : NULL};
    write_text(&quiet, area.x, area.y, MUTED,
               self.leaves ? "the tree, and each node's boxes" : "the tree is too large to draw");
    if (!self.leaves) {
        return;
    }
    uint32_t deepest = 1;
    uint32_t total = 0;
    for (size_t i = all->count; i-- > 0;) {
        const drawn_cell *node = &all->cells[i];
        self.leaves[i] += node->first_child == BP_NONE;
        *(node->parent == BP_NONE ? &total : &self.leaves[node->parent]) += self.leaves[i];
        deepest = node->cell.depth > deepest && node->cell.depth < MAX_LEVELS ? node->cell.depth
                                                                              : deepest;
    }
    self.leaf_width = (double)area.w / fmax(total, 1);
    self.level_height = (area.h - quiet.line * 1.2) / deepest;
    double left = area.x;
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->cells[i].parent == BP_NONE && all->cells[i].cell.load != BP_NONE) {
            draw_subtree(&self, i, left, true);
        }
        left += all->cells[i].parent == BP_NONE ? self.leaves[i] * self.leaf_width : 0;
    }
    free(self.leaves);
}

static bool begins_before_end(const replay_log *played, const bp_box *later,
                              const bp_box *earlier) {
    return played->along_y ? later->min_y <= earlier->max_y : later->min_x <= earlier->max_x;
}

void draw_sorted_list(const painter *brush, rect area, const replay_log *played,
                      const world *boxes) {
    const painter quiet = painter_quiet(brush);
    const size_t reached =
        played->now.sweeps < played->swept_count ? played->now.sweeps : played->swept_count;
    const moment *now = played->now.step;
    write_text(&quiet, area.x, area.y, MUTED,
               reached ? "the sorted list: the line's box, and those that begin before it ends"
                       : "the list is not sorted yet");
    const int pitch = (text_length(format("%zu", boxes->count).text) + 2) * brush->cell;
    const size_t first =
        reached > 3 && played->swept_count > (size_t)(area.w / pitch) ? reached - 3 : 0;
    const size_t count = reached ? played->swept_count : boxes->count;
    int x = area.x + pitch / 2;
    for (size_t i = first; i < count && x + pitch / 2 <= area.x + area.w; i++, x += pitch) {
        const uint32_t box = reached ? played->swept[i] : (uint32_t)i;
        const bool is_current = i + 1 == reached;
        const bool is_in_reach = reached && i >= reached &&
                                 begins_before_end(played, &boxes->boxes[box],
                                                   &boxes->boxes[played->swept[reached - 1]]);
        const colour patch = is_current ? ASKED : is_in_reach ? VISITED : HAIRLINE;
        rect chip = write_tag(brush, x, area.y + quiet.line + brush->line * 3 / 4,
                              is_current    ? PANEL
                              : i < reached ? MUTED
                                            : INK,
                              patch, format("%u", box).text);
        if (now && now->kind != STEP_NARRATION && now->b == box) {
            outline(&brush->page, grown(chip, 2 * brush->hair), 2 * brush->hair, INK);
        }
    }
}
