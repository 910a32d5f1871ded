/* The judges of the pages whose boxes stay put, while a slider or a button changes the method. */
#include "lesson_judges.h"

#include "lesson_geometry.h"
#include "lesson_pages.h"

/* The goals that two tasks in lesson_pages.c set: under 10 checks, and a depth limit of 6. */
enum { FEW_CHECKS = 10, DEEPEST_LIMIT = 6 };

/* The number of cells in the coarsest grid that takes under FEW_CHECKS checks on its page. */
enum { CELLS_THAT_FIT = 36 };

static pane *pane_of(const attempt *tried) {
    return focused_pane(tried->app);
}

/* ---- The cell that two boxes share ---- */

typedef struct cell_search {
    bp_box a, b;
    bp_cell deepest;
} cell_search;

static bool note_shared_cell(void *user, const bp_cell *cell) {
    cell_search *search = user;
    const bool is_shared = do_overlap(cell->box, search->a) && do_overlap(cell->box, search->b);
    if (is_shared && cell->depth >= search->deepest.depth) {
        search->deepest = *cell;
    }
    return true;
}

static judgement frame_shared_cell(const attempt *tried, bp_pair pair) {
    cell_search search = {.a = tried->boxes->boxes[pair.a], .b = tried->boxes->boxes[pair.b]};
    instance_list_cells(&pane_of(tried)->instance, note_shared_cell, &search);
    return (judgement){.has_frame = true, .frame = search.deepest.box};
}

static bool stop_at_check_in_crowd(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)outcome;
    if (a >= CROWD_BOXES || b >= CROWD_BOXES) {
        return true;
    }
    bp_pair *found = user;
    *found = a < b ? (bp_pair){a, b} : (bp_pair){b, a};
    return false;
}

/* The task is done when no two boxes of the crowd are checked against each other. `setting` starts
 * the hint, and `way` says where the slider must go. */
static judgement judge_crowd(const attempt *tried, const char *setting, const char *way) {
    bp_pair pair = {BP_NONE, BP_NONE};
    const bp_search search = {
        .size = sizeof search, .on_check = stop_at_check_in_crowd, .user = &pair};
    bp_counts unused = {0};
    instance_search(&pane_of(tried)->instance, &search, &unused);
    if (pair.a == BP_NONE) {
        return (judgement){.is_done = true};
    }
    judgement found = frame_shared_cell(tried, pair);
    found.hint = format("%s, boxes %u and %u share the cell framed in green. Slide to the %s.",
                        setting, pair.a, pair.b, way);
    return found;
}

/* ---- The judges ---- */

judgement judge_first_grid(const attempt *tried) {
    if (tried->now->of[FACT_CELLS] > 1) {
        return (judgement){.is_done = true};
    }
    return (judgement){
        .hint = {"One cell holds every box, so it saves nothing. The Cells slider is below."}};
}

judgement judge_cell_size(const attempt *tried) {
    const facts *now = tried->now;
    if (now->of[FACT_CHECKS] < FEW_CHECKS) {
        return (judgement){.is_done = true};
    }
    const char *advice = "Cells this small put a box in several. Slide to the left.";
    if (now->of[FACT_CELLS] < CELLS_THAT_FIT) {
        advice = "Cells this large hold boxes that are far apart. Slide to the right.";
    }
    return (judgement){.hint = format("That is %s, with %s. %s", fact_text(now, FACT_CHECKS).text,
                                      fact_text(now, FACT_CELLS).text, advice)};
}

judgement judge_crowd_in_grid(const attempt *tried) {
    const short_string setting = format("With %s", fact_text(tried->now, FACT_CELLS).text);
    return judge_crowd(tried, setting.text, "right");
}

judgement judge_crowd_in_tree(const attempt *tried) {
    const uint32_t capacity = pane_of(tried)->config.options.capacity;
    judgement judged = judge_crowd(tried, format("At a capacity of %u", capacity).text, "left");
    if (judged.is_done) {
        const world *all = tried->boxes;
        const bp_box large_box = all->boxes[CROWD_BOXES];
        const size_t quarter = quarter_of_point(all->bounds, middle_of_box(large_box));
        judged.has_frame = true;
        judged.frame = quarter_area(all->bounds, quarter);
    }
    return judged;
}

judgement judge_depth_limit(const attempt *tried) {
    const uint32_t limit = pane_of(tried)->config.options.max_depth;
    judgement found = frame_shared_cell(tried, (bp_pair){0, 1});
    found.is_done = limit >= DEEPEST_LIMIT;
    found.hint = format("At a limit of %u, boxes 0, 1 and 2 share the cell framed in green. Slide "
                        "to the right.",
                        limit);
    return found;
}

short_string compare_times(const method_times *times) {
    const short_string tree_checks = format_count(times->checks[FIRST_METHOD], "check", "checks");
    const short_string bands_checks = format_count(times->checks[OTHER_METHOD], "check", "checks");
    if (times->ms[FIRST_METHOD] == 0) {
        const char *note =
            times->is_measuring ? "Their times are being measured." : "No times are shown here.";
        return format("Bands makes %s, and the quadtree %s. %s", bands_checks.text,
                      tree_checks.text, note);
    }
    const short_string tree_time = format_duration(times->ms[FIRST_METHOD]);
    const short_string bands_time = format_duration(times->ms[OTHER_METHOD]);
    const char *conclusion = "Bands was no faster this time. Switch to measure again.";
    const bool look_equal = strcmp(tree_time.text, bands_time.text) == 0;
    if (times->ms[OTHER_METHOD] < times->ms[FIRST_METHOD] && !look_equal) {
        conclusion = "Bands was faster, as a tree takes time to build and to walk.";
    }
    return format("Bands took %s for %s, and the quadtree %s for %s. %s", bands_time.text,
                  bands_checks.text, tree_time.text, tree_checks.text, conclusion);
}

judgement judge_times(const attempt *tried) {
    if (!tried->times->has_switched) {
        return (judgement){.hint = {"This is still the quadtree. The Bands button is below."}};
    }
    return (judgement){.is_done = true, .detail = compare_times(tried->times)};
}
