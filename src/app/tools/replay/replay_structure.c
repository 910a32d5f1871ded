/* The structure that a replay's method builds: its tree, or the sweep's sorted list. */
#include "band_list.h"
#include "replay_parts.h"
#include "tree_diagram.h"

#include <stdlib.h>

/* Each box is an item of the sweep's sorted list. If the list is too long for its panel, it scrolls
 * so that the step's box is in view, with at most ITEMS_BEFORE others before it. */
enum { LIST_INSET = 12, ITEM_GAP = 4, ITEM_RADIUS = 5, ITEMS_BEFORE = 2 };

typedef struct box_list {
    const char *title;
    const uint32_t *boxes; /* NULL for every box, in the order of their numbers */
    size_t count;
    size_t reached;   /* how many of them the sweep has come to */
    bool shows_flags; /* a box that began in an earlier band gets a star */
} box_list;

static uint32_t box_at(const box_list *list, size_t index) {
    return list->boxes ? list->boxes[index] : (uint32_t)index;
}

/* Returns list->count if the box is not in the list. */
static size_t index_of(const box_list *list, uint32_t box) {
    size_t index = 0;
    while (index < list->count && box_at(list, index) != box) {
        index++;
    }
    return index;
}

/* The list's indices of the two boxes that the step is about, which are highlighted. An index is
 * the list's count if there is no such box. */
typedef struct lit_items {
    size_t first, second;
} lit_items;

static lit_items find_lit_items(const replay_state *replay, const box_list *list) {
    const replay_log *log = &replay->log;
    if (!log->playhead.step || is_over(replay)) {
        return (lit_items){list->count, list->count};
    }
    return (lit_items){index_of(list, log->playhead.step->a),
                       index_of(list, log->playhead.other_box)};
}

typedef struct item_colours {
    colour fill, border, text;
} item_colours;

static item_colours colours_of_item(const theme *look, size_t index, size_t reached,
                                    lit_items lit) {
    if (index == lit.first) {
        return (item_colours){.fill = look->accent, .border = look->accent, .text = look->panel};
    }
    if (index == lit.second) {
        return (item_colours){.fill = look->raised, .border = look->accent, .text = look->text};
    }
    if (index < reached) {
        return (item_colours){.fill = look->panel, .border = look->edge, .text = look->dim};
    }
    return (item_colours){.fill = look->raised, .border = look->edge, .text = look->text};
}

static size_t first_item_in_view(const box_list *list, lit_items lit, size_t places) {
    if (list->count <= places) {
        return 0;
    }
    size_t wanted = lit.first < lit.second ? lit.first : lit.second;
    if (wanted == list->count) {
        wanted = list->reached;
    }
    size_t before = places / 4;
    if (before > ITEMS_BEFORE) {
        before = ITEMS_BEFORE;
    }
    return wanted > before ? wanted - before : 0;
}

/* If a highlighted box lies beyond the end of the panel, the last two places show "···" and then
 * that box. */
static void draw_list_of_boxes(const replay_state *replay, ui *gui, rect area,
                               const box_list *list) {
    const theme *look = gui->theme;
    const replay_log *log = &replay->log;
    const short_string widest = format("%zu%s", log->box_count, list->shows_flags ? "*" : "");
    const int item_width = ui_text_width(gui, TEXT_SMALL, widest.text) + LIST_INSET;
    const int item_height = look->line_heights[TEXT_BODY] + ITEM_GAP;

    area = grow(area, -LIST_INSET);
    const rect title = cut_top(&area, look->line_heights[TEXT_SMALL] + ITEM_GAP);
    ui_label(gui, title, ALIGN_LEFT, TEXT_SMALL, look->dim, list->title);
    const int columns = (area.w + ITEM_GAP) / (item_width + ITEM_GAP);
    const int rows = (area.h + ITEM_GAP) / (item_height + ITEM_GAP);
    const int places = max_int(columns, 0) * max_int(rows, 0);
    const lit_items lit = find_lit_items(replay, list);
    const size_t last_lit = lit.first > lit.second ? lit.first : lit.second;
    size_t index = first_item_in_view(list, lit, (size_t)places);
    const bool skips = last_lit < list->count && last_lit >= index + (size_t)places;
    for (int place = 0; place < places && index < list->count; place++) {
        const int column = place % columns;
        const int row = place / columns;
        const rect item = {.x = area.x + column * (item_width + ITEM_GAP),
                           .y = area.y + row * (item_height + ITEM_GAP),
                           .w = item_width,
                           .h = item_height};
        if (skips && place == places - 2) {
            ui_label(gui, item, ALIGN_CENTRE, TEXT_SMALL, look->dim, "···");
            index = last_lit;
            continue;
        }
        const uint32_t box = box_at(list, index);
        const bool is_flagged = list->shows_flags && began_earlier(log, box);
        const item_colours colours = colours_of_item(look, index, list->reached, lit);
        ui_rect(gui, item, ITEM_RADIUS, colours.fill);
        ui_outline(gui, item, ITEM_RADIUS, colours.border);
        ui_label(gui, item, ALIGN_CENTRE, TEXT_SMALL, colours.text,
                 format("%u%s", box, is_flagged ? "*" : "").text);
        index++;
    }
}

static void draw_band_list(const replay_state *replay, ui *gui, rect area) {
    const replay_log *log = &replay->log;
    const band_list band = list_band(log);
    short_string title = {"There are no bands yet"};
    if (log->playhead.cell != BP_NONE) {
        title = format("Band %u, %s (* is in the band above too)", log->playhead.cell + 1,
                       band.is_sorted ? "sorted" : "unsorted");
    }
    const box_list list = {.title = title.text,
                           .boxes = band.boxes,
                           .count = band.count,
                           .reached = band.reached,
                           .shows_flags = true};
    draw_list_of_boxes(replay, gui, area, &list);
    free(band.boxes);
}

static void draw_sorted_list(const replay_state *replay, ui *gui, rect area) {
    const replay_log *log = &replay->log;
    if (log->is_banded) {
        draw_band_list(replay, gui, area);
        return;
    }
    const size_t reached =
        log->playhead.sweeps < log->swept_count ? log->playhead.sweeps : log->swept_count;
    const bool is_past_sort = log->sort_step > 0 && log->playhead.steps >= log->sort_step;
    /* Neither title says "left to right", since a student's sort may be wrong or not logged. */
    box_list list = {.title = "The boxes, by their numbers", .count = log->box_count};
    if (reached > 0 || is_past_sort) {
        list = (box_list){.title = "The boxes, as sorted for the sweep",
                          .boxes = log->swept,
                          .count = log->swept_count,
                          .reached = reached};
    }
    draw_list_of_boxes(replay, gui, area, &list);
}

static tree_diagram diagram_of(const replay_state *replay) {
    const replay_log *log = &replay->log;
    const bool lists_boxes = log->locates_boxes && log->box_count <= FEW_BOXES;
    return (tree_diagram){.cells = &log->cells,
                          .current = is_over(replay) ? BP_NONE : log->playhead.cell,
                          .other = is_over(replay) ? BP_NONE : second_lit_cell(log),
                          .cell_of = log->cell_of,
                          .box_count = lists_boxes ? log->box_count : 0};
}

void draw_structure(const replay_state *replay, ui *gui, rect area) {
    if (replay->log.is_tree) {
        const tree_diagram diagram = diagram_of(replay);
        draw_tree_diagram(gui, area, &diagram);
    } else {
        draw_sorted_list(replay, gui, area);
    }
}

void add_structure_panel(const replay_state *replay, ui *gui, rect area) {
    if (replay->log.is_tree) {
        const tree_diagram diagram = diagram_of(replay);
        add_tree_diagram(gui, area, &diagram);
        return;
    }
    ui_begin_panel(gui, "sorted-list", area, ANCHOR_FILL, LIST_INSET);
    ui_describe(gui, ROLE_PANEL, "Sorted list", NULL);
    draw_sorted_list(replay, gui, area);
    ui_end_panel(gui);
}
