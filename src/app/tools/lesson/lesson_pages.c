#include "lesson_pages.h"
#include "tool_list.h"

/* ---- The layouts ----
 *
 * A check is drawn as a line between two boxes. No box lies on the line between two others, so no
 * such line hides another. */

/* A world of WIDTH by FULL_HEIGHT fills the space beside the lesson's panel at 1280x720. */
enum {
    WIDTH = 832,
    FULL_HEIGHT = 688,
    HEIGHT_ABOVE_TREE = 466,  /* leaves room for the diagram of a quadtree */
    HEIGHT_ABOVE_STRIP = 638, /* leaves room for the strip of a sweep's bars */
};

#define RECTANGLE(x, y, width, height)                                                             \
    { x, y, (x) + (width), (y) + (height) }
#define SQUARE(x, y, side) RECTANGLE(x, y, side, side)

#define SIX_BOXES                                                                                  \
    SQUARE(70, 130, 84), SQUARE(270, 50, 84), SQUARE(620, 90, 84), SQUARE(690, 410, 84),           \
        SQUARE(630, 470, 84), SQUARE(70, 440, 84)

static const page_layout six_boxes = {
    .width = WIDTH,
    .height = FULL_HEIGHT,
    .count = 6,
    .boxes = {SIX_BOXES},
};

static const page_layout seven_boxes = {
    .width = WIDTH,
    .height = FULL_HEIGHT,
    .count = 7,
    .boxes = {SIX_BOXES, SQUARE(290, 570, 84)},
};

static const page_layout near_a_border = {
    .width = WIDTH,
    .height = FULL_HEIGHT,
    .count = 4,
    .boxes = {RECTANGLE(170, 100, 235, 150), RECTANGLE(290, 150, 200, 150), SQUARE(490, 420, 100),
              SQUARE(680, 520, 100)},
};

static const page_layout all_alike = {
    .width = WIDTH,
    .height = FULL_HEIGHT,
    .count = 14,
    .boxes = {SQUARE(230, 450, 64), SQUARE(700, 100, 64), SQUARE(580, 460, 64),
              SQUARE(300, 120, 64), SQUARE(80, 530, 64), SQUARE(260, 260, 64), SQUARE(640, 250, 64),
              SQUARE(110, 100, 64), SQUARE(400, 430, 64), SQUARE(70, 290, 64), SQUARE(450, 110, 64),
              SQUARE(742, 66, 64), SQUARE(622, 494, 64), SQUARE(342, 154, 64)},
};

/* Each small box fits a cell of a 16 by 16 grid, and the two large ones fit a quarter. */
static const page_layout crowd = {
    .width = WIDTH,
    .height = HEIGHT_ABOVE_TREE,
    .count = 10,
    .boxes = {SQUARE(282, 121, 18), SQUARE(338, 119, 18), SQUARE(388, 149, 18),
              SQUARE(392, 184, 18), SQUARE(334, 212, 18), SQUARE(276, 211, 18),
              SQUARE(213, 182, 18), SQUARE(217, 147, 18), RECTANGLE(440, 245, 310, 165),
              RECTANGLE(500, 275, 315, 180)},
};

static const page_layout almost_full = {
    .width = WIDTH,
    .height = HEIGHT_ABOVE_TREE,
    .count = 5,
    .boxes = {SQUARE(50, 36, 48), SQUARE(300, 150, 48), SQUARE(620, 80, 48), SQUARE(160, 330, 48),
              SQUARE(660, 340, 48)},
};

static const page_layout two_in_each_quarter = {
    .width = WIDTH,
    .height = HEIGHT_ABOVE_TREE,
    .count = 8,
    .boxes = {SQUARE(270, 130, 48), SQUARE(70, 50, 48), SQUARE(480, 30, 48), SQUARE(720, 110, 48),
              SQUARE(60, 290, 48), SQUARE(260, 390, 48), SQUARE(520, 390, 48),
              SQUARE(730, 300, 48)},
};

static const page_layout three_points = {
    .width = WIDTH,
    .height = HEIGHT_ABOVE_TREE,
    .count = 6,
    .boxes = {SQUARE(279, 156, 0), SQUARE(279, 156, 0), SQUARE(279, 156, 0), SQUARE(620, 80, 48),
              SQUARE(160, 330, 48), SQUARE(660, 340, 48)},
};

static const page_layout on_a_midline = {
    .width = WIDTH,
    .height = HEIGHT_ABOVE_STRIP,
    .count = 5,
    .boxes = {SQUARE(40, 265, 84), SQUARE(190, 295, 84), SQUARE(360, 245, 84), SQUARE(420, 305, 84),
              SQUARE(660, 275, 84)},
};

/* ---- The quadtree's depth limit, which only the lesson has a slider for ---- */

static short_string depth_value(const bp_options *options) {
    return format_number(options->max_depth);
}

/* The slider's first value, at index 0, is a depth limit of 1. */
static void set_depth(bp_options *options, size_t index) {
    options->max_depth = (uint32_t)index + 1;
}

static size_t depth_index(const bp_options *options) {
    return options->max_depth - 1;
}

static const setting_info depth_setting = {
    .label = "Depth limit", .value = depth_value, .set = set_depth, .index = depth_index};

/* ---- The pages ---- */

static const page pages[] = {
    {.title = "Brute force",
     .text = "A game wraps each thing in a box, and must find the boxes that collide, shown in "
             "red. The plain way is to test every box against every other. Each test is a check, "
             "drawn as a line.",
     .task = {.mouse = "Drag on empty ground to draw a seventh box.",
              .keys = "Tab to the boxes, and press A to add a seventh."},
     .result = "[checks] became {checks}: a new box adds one for each box that was there. A "
               "thousand boxes would take 499,500. Every other method is a way to rub out most of "
               "these lines.",
     .judge = judge_seventh_box,
     .method = "brute",
     .layout = &six_boxes,
     .mode = &editor_tool},

    {.title = "A grid",
     .text = "Most of these lines join boxes that are far apart. So cut the world into cells, and "
             "check only the boxes that share a cell. At first the whole world is one cell.",
     .task = {.mouse = "Slide Cells to the right.",
              .keys = "Tab to Cells, and press the right arrow."},
     .result = "[checks] became {checks}, and the red pair is still found. Boxes with no cell in "
               "common cannot touch, so their lines are gone.",
     .judge = judge_first_grid,
     .method = "grid",
     .options = {.grid_columns = 1, .grid_rows = 1},
     .layout = &seven_boxes,
     .mode = &check_lines_tool,
     .slider = &grid_setting,
     .slider_values = 4},

    {.title = "A tempting mistake",
     .text =
         "Which cell is a box in, if it lies across a border? Many tutorials take the cell of its "
         "centre, the dot. Boxes 0 and 1 start with their dots in one cell, so it seems to work.",
     .task = {.mouse = "Drag box 0 or 1 right, until its dot is just over the border.",
              .keys = "Move box 0 or 1 right, until its dot is just over the border."},
     .result = "Boxes 0 and 1 overlap at the ring, but were never checked. That makes {missed}. So "
               "a real grid puts a box in every cell that it touches.",
     .figure = FACT_MISSED,
     .judge = judge_missed_pair,
     .method = "centre-grid",
     .options = {.grid_columns = 2, .grid_rows = 2},
     .layout = &near_a_border,
     .mode = &editor_tool},

    {.title = "How large is a cell?",
     .text =
         "Here is the real grid, with {boxes}. Large cells hold many boxes. But small cells cost "
         "too: two boxes are checked once in each cell that they share, with a line for each "
         "check.",
     .task = {.mouse = "Slide Cells to get under 10 checks.",
              .keys = "Use the arrows on Cells to get under 10 checks."},
     .result = "{cells} take {checks}, where brute force takes {brute}. The best cell is about "
               "twice as wide as a box. That is easy while all the boxes are alike.",
     .judge = judge_cell_size,
     .hides_numbers = true,
     .method = "grid",
     .options = {.grid_columns = 2, .grid_rows = 2},
     .layout = &all_alike,
     .mode = &check_lines_tool,
     .slider = &grid_setting,
     .slider_values = 8},

    {.title = "No size fits",
     .text = "A real game has a crowd of small things here, and a few large ones there. While the "
             "crowd is all in one cell, the grid does no better there than brute force.",
     .task = {.mouse = "Slide Cells until the crowd has no lines.",
              .keys = "Use the arrows on Cells until the crowd has no lines."},
     .result = "The crowd is parted, but boxes 8 and 9 are checked in every cell that they share: "
               "{checks} for one pair. No size takes under 20. We need small cells only where the "
               "crowd is.",
     .judge = judge_crowd_in_grid,
     .method = "grid",
     .options = {.grid_columns = 2, .grid_rows = 2},
     .layout = &crowd,
     .mode = &check_lines_tool,
     .slider = &grid_setting,
     .slider_values = 8},

    {.title = "A quadtree",
     .text = "Start with one cell, the root. When a cell has more boxes than its capacity, here "
             "two, split it into four quarters. The page opens after one split. Cells within cells "
             "make a tree, and each is a node of it.",
     .task = {.mouse = "Draw or drag a third box into the quarter that has two.",
              .keys = "Add a box with A, and move it into the quarter that has two."},
     .result =
         "More than two boxes are too many, so the {detail} quarter, framed in green, split. "
         "The tree grew from [nodes] to {nodes}: small cells, but only where they are needed.",
     .figure = FACT_NODES,
     .judge = judge_split,
     .method = "quadtree",
     .options = {.capacity = 2},
     .layout = &almost_full,
     .mode = &editor_tool},

    {.title = "The crowd again",
     .text = "These boxes cost the grid 20 checks or more at every size. Now they are in a "
             "quadtree, whose capacity starts so high that the whole crowd shares a cell.",
     .task = {.mouse = "Slide Capacity down to 1.",
              .keys = "Use the arrows to lower Capacity to 1."},
     .result = "[checks] became {checks}. Each of the crowd has a small cell, and boxes 8 and 9 "
               "share the large one framed in green. Nobody had to choose a size.",
     .judge = judge_crowd_in_tree,
     .method = "quadtree",
     .options = {.capacity = 8},
     .layout = &crowd,
     .mode = &check_lines_tool,
     .slider = &capacity_setting,
     .slider_values = 6},

    {.title = "On the midlines",
     .text = "A quadtree keeps each box in one cell: the smallest that holds all of it. The lines "
             "that split a cell are its midlines. What of a box that lies across them?",
     .task = {.mouse = "Drag a box to where the midlines cross.",
              .keys = "Move a box to where the midlines cross."},
     .result = "{detail} fits no quarter, so it stays in the root, the top node, and is checked "
               "against the boxes in every cell that it touches. [checks] became {checks}. With "
               "every box on these lines, a quadtree is brute force.",
     .judge = judge_midlines,
     .method = "quadtree",
     .options = {.capacity = 2},
     .layout = &two_in_each_quarter,
     .mode = &editor_tool},

    {.title = "All in one place",
     .text = "Three bullets leave one gun: boxes 0, 1 and 2, of no size, at one point. That is too "
             "many for a cell, so it splits, and splits again, until a depth limit stops it.",
     .task = {.mouse = "Slide Depth limit up to 6.",
              .keys = "Use the arrows to raise Depth limit to 6."},
     .result = "After {depth} and {nodes}, all three still share a cell, as no split can part "
               "them. With no limit it would split for ever, so every quadtree needs one.",
     .figure = FACT_NODES,
     .judge = judge_depth_limit,
     .method = "quadtree",
     .options = {.capacity = 2, .max_depth = 1},
     .layout = &three_points,
     .mode = &check_lines_tool,
     .has_points = true,
     .slider = &depth_setting,
     .slider_values = 6},

    {.title = "Sort and sweep",
     .text = "A row of boxes like this would lie on a quadtree's midline. A sweep has no cells. It "
             "sorts the boxes from left to right, and checks only those whose bars overlap in the "
             "strip below.",
     .task = {.mouse = "Drag one box high above another.",
              .keys = "Move one box high above another."},
     .result = "The bars of {detail} overlap though the boxes do not, so the sweep now wastes "
               "{wasted}. It suits a row, and a column defeats it. Every method has such a layout.",
     .judge = judge_wasted_check,
     .method = "sweep",
     .options = {.axis = BP_AXIS_X},
     .layout = &on_a_midline,
     .mode = &editor_tool},

    {.title = "Asking about one place",
     .text = "Pairs are not all that a game asks for. What does this blast, the square, reach? "
             "That is a query. A quadtree checks only the boxes in the cells under it, and those "
             "that stayed on the midlines of larger cells. The rest are dimmed.",
     .task = {.mouse = "Click where the blast will reach two boxes.",
              .finger = "Tap where the blast will reach two boxes.",
              .keys = "On the boxes, use the arrows to make the blast reach two."},
     .result = "It reaches {found}, framed in green. That took {checked}, one for each bright "
               "box, where brute force would check all {boxes}.",
     .figure = FACT_CHECKED,
     .judge = judge_blast,
     .method = "quadtree",
     .options = {.capacity = 2},
     .layout = &all_alike,
     .mode = &find_tool},

    {.title = "Checks are not time",
     .text = "Here are {boxes}, too many to draw the lines. The quadtree finds their pairs in "
             "[checks]. Bands, a sweep within strips, needs more. The figure below is the time "
             "taken, and a µs is a millionth of a second.",
     .task = {.mouse = "Switch to Bands, and watch the time."},
     .result = "{detail} Count checks to understand a method, but time it to choose one.",
     .figure = FACT_TIME,
     .judge = judge_times,
     .method = "quadtree",
     .scene = {.boxes = 1000, .seed = 1, .box_size = 10},
     .other_method = "bands"},

    {.title = "Now write your own",
     .text = "You have seen all that a quadtree does: split a full cell, keep a box that lies on a "
             "midline, and stop at a depth limit.",
     .method = "quadtree",
     .scene = {.boxes = 200, .seed = 1, .box_size = 16}},
};

const page *page_at(size_t index) {
    return index < COUNT_OF(pages) ? &pages[index] : NULL;
}

size_t page_count(void) {
    return COUNT_OF(pages);
}
