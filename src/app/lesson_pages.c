#include "lesson_pages.h"

#include "text.h"

#define SIX_APART                                                                                  \
    {                                                                                              \
        {60, 50, 150, 130}, {230, 90, 330, 170}, {560, 60, 660, 150}, {250, 310, 340, 400},        \
            {480, 290, 570, 380}, {                                                                \
            660, 340, 740, 430                                                                     \
        }                                                                                          \
    }

static const page pages[] = {
    {.title = "What is a collision?",
     .text = "A game must know which things touch. It wraps each in a box, and looks for the boxes "
             "that overlap. Here a box is red while it collides with another, and blue while it "
             "does not.",
     .task = "Drag box 0 onto box 1.",
     .result = "Both are red, and the panel on the left counts 1 pair. The rest of this lesson is "
               "about finding all such pairs quickly.",
     .method = "brute",
     .box_count = 6,
     .boxes = SIX_APART,
     .mode = &editor_tool,
     .watched = GAUGE_PAIRS,
     .least = 1},

    {.title = "Brute force",
     .text = "The plain way is to test every box against every other. One such test is a check. "
             "Six boxes take 15 checks, as the panel shows, even though none of them collide.",
     .task = "Drag on empty ground to draw a seventh box, and watch the checks.",
     .result = "One more box cost six more checks, one for each box that was there. A thousand "
               "boxes take 499,500. All the other methods are ways to skip checks.",
     .method = "brute",
     .box_count = 6,
     .boxes = SIX_APART,
     .mode = &editor_tool,
     .watched = GAUGE_BOXES,
     .least = 7},

    {.title = "A grid",
     .text = "Boxes that are far apart cannot collide. So divide the world into cells, and check "
             "only the boxes that share one. Six boxes now take 2 checks, not 15. The number in a "
             "cell's corner counts its boxes.",
     .task = "Drag box 3 onto a line between two cells. How many cells is it in?",
     .result = "It is in all the cells that it touches, or it could miss a box on the other side "
               "of the line. The thin lines from it are its checks.",
     .method = "grid",
     .options = {.grid_columns = 2, .grid_rows = 2},
     .box_count = 6,
     .boxes = SIX_APART,
     .mode = &editor_tool,
     .inspected = 3 + 1,
     .watched = GAUGE_CELLS_OF_INSPECTED,
     .least = 2},

    {.title = "A tempting mistake",
     .text =
         "Many tutorials save trouble by putting each box only in the cell of its centre, the "
         "white dot. Boxes 0 and 1 collide, and both dots are in one cell, so it seems to work.",
     .task = "Drag box 1 right until its dot is just past the line, but it still overlaps box 0.",
     .result =
         "The method is wrong: they overlap, yet they are blue. Their centres are in different "
         "cells, so they are never checked. The ring marks the collision that it missed.",
     .method = "centre-grid",
     .options = {.grid_columns = 2, .grid_rows = 2},
     .box_count = 6,
     .boxes = {{270, 50, 390, 150},
               {300, 110, 460, 200},
               {600, 60, 700, 150},
               {150, 310, 240, 400},
               {480, 290, 570, 380},
               {660, 340, 740, 430}},
     .mode = &editor_tool,
     .watched = GAUGE_MISSED_PAIRS,
     .least = 1},

    {.title = "How large should a cell be?",
     .text = "Here are a thousand boxes, and the real grid again. With 16 cells there are some 65 "
             "boxes in each, and so still about 35,000 checks. Smaller cells hold fewer boxes.",
     .task = "Press the Right arrow key until there are fewer than 2,000 checks.",
     .result = "Far fewer checks. But press on and watch detection, the time taken: it rises, as "
               "each box lands in many tiny cells. The best cell is a few boxes wide.",
     .method = "grid",
     .options = {.grid_columns = 4, .grid_rows = 4},
     .scene = "uniform",
     .box_count = 1000,
     .watched = GAUGE_CHECKS,
     .least = 1,
     .most = 1999},

    {.title = "A quadtree",
     .text = "A grid has one cell size everywhere. A quadtree makes small cells only where the "
             "boxes crowd: any cell with too many splits into four. Here two is the most, its cap. "
             "It began as one cell, the root, which has already split once.",
     .task = "Drag box 3 into the top left quarter, clear of the lines, to make three there.",
     .result = "That quarter split, and the others did not. Cells within cells make a tree: press "
               "T to watch it grow, drawn as one under the boxes.",
     .method = "quadtree",
     .options = {.capacity = 2},
     .box_count = 6,
     .boxes = {{40, 30, 110, 90},
               {270, 140, 340, 200},
               {560, 60, 660, 150},
               {250, 330, 310, 390},
               {480, 290, 570, 380},
               {660, 340, 740, 430}},
     .mode = &editor_tool,
     .watched = GAUGE_DEPTH,
     .least = 2},

    {.title = "When a quadtree fails",
     .text = "Unlike the grid, a quadtree keeps each box in one cell. A box across a line fits no "
             "quarter, so it stays in the larger cell. It is checked against all that stayed "
             "there, and all in the quarters that it touches. Four are stuck in the root.",
     .task = "Make the quadtree as slow as brute force: drag boxes 4 and 5 onto the lines too.",
     .result =
         "15 checks, which is 100% of brute force. Every method has a layout that defeats it.",
     .method = "quadtree",
     .options = {.capacity = 2},
     .box_count = 6,
     .boxes = {{60, 205, 140, 275},
               {230, 205, 310, 275},
               {360, 50, 440, 120},
               {620, 205, 700, 275},
               {130, 350, 210, 420},
               {560, 50, 640, 120}},
     .mode = &editor_tool,
     .watched = GAUGE_SHARE_OF_BRUTE,
     .least = 100},

    {.title = "Sort and sweep",
     .text = "This method needs no cells. The bar under each box shows its width, and only boxes "
             "whose bars overlap can collide. To find those, it sorts the boxes by their left "
             "edges, and passes a line over them from left to right.",
     .task = "Press T to watch its real code run, until two boxes turn red. Up makes it faster.",
     .result = "It checked only the boxes whose bars overlap. T replays any method like this; N "
               "and B step on and back.",
     .method = "sweep",
     .options = {.axis = BP_AXIS_X},
     .box_count = 6,
     .boxes = {{330, 230, 430, 310},
               {60, 50, 170, 130},
               {560, 60, 660, 150},
               {120, 230, 220, 310},
               {380, 170, 500, 260},
               {630, 240, 740, 320}},
     .watched = GAUGE_REPLAYED_PAIRS,
     .least = 1},

    {.title = "Asking about one place",
     .text = "Back to the quadtree. It can also answer a question about one place, a query: what "
             "does this blast reach? It checks only the boxes in nearby cells, and those stuck on "
             "the lines of the larger cells around them.",
     .task = "Press F, and move the pointer over the boxes.",
     .result =
         "Blue cells were visited. Framed boxes were checked, and green ones found; the far ones "
         "are stuck on lines. F again fires a bullet, a ray; once more finds the nearest boxes.",
     .method = "quadtree",
     .scene = "uniform",
     .box_count = 1000,
     .watched = GAUGE_FOUND_BY_QUERY,
     .least = 1},

    {.title = "Checks are not time",
     .text = "A tree skips checks, but must be built anew whenever the boxes move. What counts is "
             "time; 1 ms is 1,000 µs. The race runs each method on these boxes, with two new ones: "
             "bvh, another tree, and bands, a sweep within strips.",
     .task = "Press Tab, then click the row with the shortest time bar, on the right.",
     .result = "Bands makes more checks than either tree, and still wins: it has little to build, "
               "and the processor does many of its checks at once.",
     .method = "quadtree",
     .options = {.grid_columns = 4, .grid_rows = 4},
     .scene = "uniform",
     .box_count = 1000,
     .watched = GAUGE_RACING_TUNED,
     .least = 1},

    {.title = "A million boxes",
     .text = "Brute force would need 500 billion checks for a million boxes. The bands method "
             "needs about seven for each box, however many there are. We start with 100,000.",
     .task = "Press the Up arrow key until there are a million. The wheel zooms in.",
     .result = "Every pair is still found, every time the boxes move. That is the lesson. After "
               "it, press S for scenes that defeat each method, and E to build your own.",
     .method = "bands",
     .scene = "uniform",
     .box_count = 100000,
     .watched = GAUGE_BOXES,
     .least = 1000000},

};

const page *page_at(size_t index) {
    return index < COUNT_OF(pages) ? &pages[index] : NULL;
}

size_t page_count(void) {
    return COUNT_OF(pages);
}
