/* Mistakes that beginners make. Each must be caught, with a message that points to its cause. */
#include "answers.h"
#include "shell.h"

typedef struct wrong_method {
    const char *name, *task;
    const char *edits[2]; /* to the task's answer: the right text, and what takes its place */
    const char *said;     /* a part of the message; # stands for the line of the first edit */
} wrong_method;

#define SINK "        insert(ex, &at->children[child], item);\n        return;\n    }\n"
#define CHILD_LOOP "for (int i = 0; at->children && i < 4; i++) {\n        search"

static const wrong_method methods[] = {
    {"a straddler is dropped",
     "quadtree",
     {SINK, SINK "    if (at->children) return;\n"},
     "Your cells hold "},
    {"a parent never meets its children",
     "quadtree",
     {"        check_below(ex, item->box, at);\n", ""},
     "Are a parent's boxes ever checked against those in its children?"},
    {"a parent never meets its grandchildren",
     "quadtree",
     {"            check_below(ex, a, &at->children[i]);\n", ""},
     "only its children's boxes, and not those further down"},
    {"a box sinks by its centre",
     "quadtree",
     {"    if (column != (b.max_x >= at->mid_x) || row != (b.max_y >= at->mid_y)) {\n        "
      "return -1;\n    }\n",
      "    column = b.min_x + b.max_x >= 2 * at->mid_x;\n    row = b.min_y + b.max_y >= 2 * "
      "at->mid_y;\n"},
     "lies across a border"},
    {"only one midline stops a box",
     "quadtree",
     {" || row != (b.max_y >= at->mid_y)", ""},
     "lies across a border, at y ="},
    {"no limit on depth",
     "quadtree",
     {" && leaf->depth < max_depth(ex)", ""},
     "Does the splitting stop at max_depth(ex)"},
    {"a child is no deeper than its parent",
     "quadtree",
     {"make_node(quarters[i], at->depth + 1)", "make_node(quarters[i], at->depth)"},
     "Is each child one level deeper"},
    {"it never splits",
     "quadtree",
     {"leaf->count > node_capacity(ex)", "leaf->count < 0"},
     "so it never splits"},
    {"three children are searched",
     "quadtree",
     {CHILD_LOOP, "for (int i = 0; at->children && i < 3; i++) {\n        search"},
     "collide, but were never checked"},
    {"a leaf's children are searched",
     "quadtree",
     {CHILD_LOOP, "for (int i = 0; i < 4; i++) { search"},
     "called from line #"},
    {"a split forgets the old boxes",
     "quadtree",
     {"        item = next;\n", "        item = NULL;\n"},
     "the boxes that a node already holds when it splits"},
    {"a split follows a link that it has changed",
     "quadtree",
     {"        item = next;\n", "        item = item->next;\n"},
     "when it splits"},
    {"an array of 1,024 entries",
     "quadtree",
     {"items[i].box = i;", "static entry items[1024]; items[i].box = i;"},
     "On line #, it used an index outside an array"},
    {"each pair is met from both sides",
     "quadtree",
     {"*b = a->next; b; b = b->next) {", "*b = at->first; b; b = b->next) { if (a == b) continue;"},
     "Does it meet each pair from both sides?"},
    {"a box meets itself",
     "quadtree",
     {"*b = a->next; b;", "*b = a; b;"},
     "a box does not collide with itself"},
    {"a loop never moves on",
     "quadtree",
     {"for (const entry *b = a->next; b; b = b->next) {\n            if (check(ex, a->box, "
      "b->box)) {\n                report(ex, a->box, b->box);\n            }\n        }",
      "for (const entry *b = a->next; b;) { if (check(ex, a->box, b->box)) { report(ex, a->box, "
      "b->box); b = b->next; } }"},
     "it keeps running line #"},
    {"a box that ends on a midline misses the next child",
     "quadtree",
     {"child % 2 ? b.max_x >= at->mid_x", "child % 2 ? b.max_x > at->mid_x"},
     "Which side gets an edge that lies exactly on a border?"},
    {"a midline is half the width",
     "quadtree",
     {"(area.min_x + area.max_x) / 2", "(area.max_x - area.min_x) / 2"},
     "which is not inside its parent"},
    {"a search goes by the children's areas",
     "quadtree",
     {"(child % 2 ? b.max_x >= at->mid_x : b.min_x < at->mid_x) &&",
      "b.min_x <= at->children[child].area.max_x && b.max_x >= at->children[child].area.min_x &&"},
     "lies outside the world"},
    {"a box goes only in the cells of its corners",
     "grid",
     {"            add(ex, all, column, row, index);",
      "            if ((row == row_at(ex, b.min_y) || row == row_at(ex, b.max_y)) && (column == "
      "column_at(ex, b.min_x) || column == column_at(ex, b.max_x))) add(ex, all, column, row, "
      "index);"},
     "Does a box go only where its corners are?"},
    {"every shared cell reports a pair",
     "grid",
     {" && reports(ex, column, row, a->box, b->box)", ""},
     "does exactly one of those report them?"},
    {"the world is taken to begin at 0",
     "grid",
     {"(at - min) / (max - min) * (float)count;\n    if (place >= (float)count) {\n        return "
      "count - 1;\n    }\n    return place > 0 ? (int)place : 0;",
      "at / (max - min) * (float)count;\n    return place >= (float)count ? count - 1 : at < min ? "
      "0 : (int)place;"},
     "moved to begin at 0, 0"},
    {"a sweep stops at a box that touches",
     "sweep",
     {"list[j].begin <= list[i].end", "list[j].begin < list[i].end"},
     "They only touch, at x ="},
    {"a comparison subtracts floats",
     "sweep",
     {"(a->begin > b->begin) - (a->begin < b->begin)", "(int)(a->begin - b->begin)"},
     "Is a float cut down to an int"},
    {"places in the list are reported",
     "sweep",
     {"report(ex, list[i].box, list[j].box);", "report(ex, i, j);"},
     "reported on line #"},
    {"an overlap test of its own hides a double loop",
     "sweep",
     {" && list[j].begin <= list[i].end; j++) {",
      "; j++) { if (list[j].begin > list[i].end) continue;"},
     "an overlap test of its own"},
};

/* Writes mine.c, and returns what the grader should say about it. */
static short_string write_wrong_method(const wrong_method *wrong) {
    write_answer(wrong->task, ALL_STEPS);
    const int line = edit_answer(wrong->edits[0], wrong->edits[1]);
    /* A file that keeps the skeleton's functions is told which is wrong, in place of a question. */
    succeed("sed -i 's/by_begin/compare/; s/make_node/new_node/; s/row_at/row_of/g' mine.c");
    const char *mark = strchr(wrong->said, '#');
    if (!mark) {
        return format("%s", wrong->said);
    }
    return format("%.*s%d%s", (int)(mark - wrong->said), wrong->said, line, mark + 1);
}

/* With KEEP_WRONG_METHODS set to a folder, each file and its message are left there. */
TEST(each_is_caught_and_its_cause_is_named) {
    int unexplained = 0;
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const short_string said = write_wrong_method(&methods[i]);
        const outcome *result = shell("status=0; "
                                      "broadphase try mine.c >/dev/null 2>said || status=$?; "
                                      "cat said >&2; "
                                      "if [ -n \"$KEEP_WRONG_METHODS\" ]; then "
                                      "cp mine.c \"$KEEP_WRONG_METHODS/%zu.c\"; "
                                      "cp said \"$KEEP_WRONG_METHODS/%zu.txt\"; "
                                      "fi; "
                                      "exit $status",
                                      i + 1, i + 1);
        if (result->status != 1 || !strstr(result->err, said.text)) {
            print_error("%s: exit %d, without \"%s\":\n%s\n", methods[i].name, result->status,
                        said.text, result->err);
            unexplained++;
        }
    }
    assert_int_equal(unexplained, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_caught_and_its_cause_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
