#include "bare_js.h"

#include <assert.h>

static const char contract[] = "// Report every pair of boxes that collide, once, and no other\n"
                               "// pair. Boxes that touch collide. A box may have no width or no\n"
                               "// height, and may lie outside the world.\n"
                               "//\n"
                               "//   boxes          an array, which may be empty; a box is\n"
                               "//                  {minX, minY, maxX, maxY}, and y points down\n"
                               "//   world          a box, where the walls are\n"
                               "//   check(a, b)    whether boxes[a] and boxes[b] collide; use\n"
                               "//                  no other test\n"
                               "//   report(a, b)   call it once for each pair that collides\n"
                               "//\n";

static const char optional_calls[] =
    "// No task is named, so it only has to be exact. It may also use:\n"
    "//   gridColumns(), gridRows(), nodeCapacity(), maxDepth() and\n"
    "//   sweepsAlongY()                 the settings\n"
    "//   drawCell(area, depth, count)   shows a cell; area is a box\n"
    "//   drawSweep(alongY, at)          moves the replay's line\n"
    "//   narrate(a, text)               a step of the replay, about\n"
    "//                                  box a, or about none if -1\n";

static const char *const structures[] = {
    [USES_GRID] = "// Cut the world into gridColumns() by gridRows() equal cells.\n"
                  "// For each cell that holds a box, call drawCell(area, 0, count)\n"
                  "// with its area, which is a box, and its number of boxes.\n",
    [USES_QUADTREE] = "// The root covers the world, and each child is a quarter of its\n"
                      "// parent. Split a node that has more than nodeCapacity() boxes,\n"
                      "// unless it is at maxDepth(). For each node, call\n"
                      "// drawCell(area, depth, count) with its area, which is a box,\n"
                      "// and the number of its own boxes. The root's depth is 0, and a\n"
                      "// parent is drawn before its children.\n",
    [USES_SWEEP] = "// As the sweep meets each box, in order, call\n"
                   "// drawSweep(alongY, at) with the x or the y where it begins.\n"
                   "// alongY is false for a sweep along x.\n"};

static const char ending[] = "//\n"
                             "// Press Run to get your marks.\n"
                             "\n"
                             "// This is called for every frame.\n"
                             "function findPairs(boxes, world) {\n"
                             "}\n";

static bool write_task(const task *goal, text_buffer *text) {
    assert(goal->js_skeleton && goal->method < COUNT_OF(structures));
    char lines[2048];
    (void)snprintf(lines, sizeof lines,
                   "// Task: %s\n"
                   "//\n"
                   "// %s\n"
                   "//\n"
                   "%s"
                   "// The task counts only if you draw what you search.\n"
                   "%s"
                   "//\n"
                   "// Goal: %s.\n"
                   "// That scene has 1,000 boxes. The work must also grow far more\n"
                   "// slowly with the number of boxes than brute force's does.\n",
                   goal->name, goal->summary, contract, structures[goal->method],
                   describe_goal(goal).text);
    return append_text(text, lines);
}

static bool write_without_task(text_buffer *text) {
    if (!append_text(text, contract)) {
        return false;
    }
    return append_text(text, optional_calls);
}

bool write_bare_js(const task *goal, text_buffer *text) {
    const bool has_start = goal ? write_task(goal, text) : write_without_task(text);
    if (!has_start) {
        return false;
    }
    return append_text(text, ending);
}
