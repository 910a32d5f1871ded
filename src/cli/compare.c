/* `broadphase compare`: every method on the same frames, and which one to use. */
#include "advice.h"
#include "charts.h"
#include "groups.h"
#include "output.h"
#include "source.h"
#include "split.h"
#include "subcommands.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

enum { DEFAULT_FRAMES = 20, MIN_CHECKS_PER_BOX = 100 };

/* By default, one method may make this many checks over all its frames together. That takes about
 * ten seconds. */
static const uint64_t total_checks = UINT64_C(10000000000);

/* A time that is used as a divisor is first raised to at least this, because a coarse clock may
 * measure 0. */
static const double least_ms = 1e-9;

static const char clear_line[] = "\r\033[K";

static void show_progress(const bench_result *running, size_t frame, size_t frames) {
    const size_t max_updates = 20;
    const size_t frames_per_update = frames / max_updates + 1; /* never 0 */
    if (frame % frames_per_update == 0) {
        (void)fprintf(stderr, "%s%s: frame %zu of %zu", clear_line,
                      describe_method(&running->config).text, frame + 1, frames);
    }
}

static void clear_progress(const comparison *runs) {
    if (runs->on_progress) {
        (void)fputs(clear_line, stderr);
    }
}

static const bench_result *fastest_of_all(const bench_result *rows, size_t count) {
    const bool only_simple = false;
    return fastest(rows, count, only_simple);
}

static const bench_result *fastest_simple(const bench_result *rows, size_t count) {
    const bool only_simple = true;
    return fastest(rows, count, only_simple);
}

static void print_csv(const bench_result *rows, size_t count, size_t boxes) {
    puts("method,boxes,pairs,checks,node_tests,ms,bytes,status");
    for (const bench_result *row = rows; row < rows + count; row++) {
        const bp_counts *counts = &row->run.counts;
        printf("%s,%zu,", row->config.method->name, boxes);
        if (finished(row)) {
            printf("%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%.6f,%zu,ok\n", counts->pairs,
                   counts->checks, counts->node_tests, row->run.ms, row->bytes);
        } else {
            printf(",,,,%zu,over budget\n", row->bytes);
        }
    }
}

/* printf's own widths count bytes, and would misalign "µs". */
static void print_cell(int width, const char *text) {
    const int padding = max_int(width - text_length(text), 0);
    printf(" %*s%s", padding, "", text);
}

static void print_table_notes(const comparison *runs, size_t finished_count, size_t count) {
    printf("\nCounts are of the first frame; time is the median of %s.\n",
           format_count(runs->frames, "frame", "frames").text);
    if (runs->recording) {
        const grouping *groups = runs->recording->groups;
        printf("The frames are the file's %s in turn, from %s; the largest has %s.\n",
               format_count(groups->count, "group", "groups").text, describe_group(groups, 0).text,
               format_count(largest_group_size(runs->recording), "box", "boxes").text);
    }
    if (finished_count > 1) {
        printf("The %zu methods that finished found the same pairs in every frame.\n",
               finished_count);
    }
    if (finished_count < count) {
        printf("The budget is %s checks a frame; --budget raises it.\n",
               format_number(runs->budget).text);
    }
}

static void print_table(const bench_result *rows, size_t count, const comparison *runs) {
    printf("%-17s %13s %14s %12s %9s %9s %9s\n", "method", "pairs", "checks", "node tests", "time",
           "relative", "memory");
    const bench_result *best = fastest_of_all(rows, count);
    size_t finished_count = 0;
    for (const bench_result *row = rows; row < rows + count; row++) {
        printf("%-17s", describe_method(&row->config).text);
        if (!finished(row)) {
            puts("   over budget");
            continue;
        }
        finished_count++;
        print_cell(13, format_number(row->run.counts.pairs).text);
        print_cell(14, format_number(row->run.counts.checks).text);
        print_cell(12, format_number(row->run.counts.node_tests).text);
        print_cell(9, format_duration(row->run.ms).text);
        print_cell(9, format("%.1fx", row->run.ms / fmax(best->run.ms, least_ms)).text);
        print_cell(9, format_bytes(row->bytes).text);
        putchar('\n');
    }
    print_table_notes(runs, finished_count, count);
}

static const char *describe_sizes(const box_stats *stats) {
    if (stats->large > 4 * stats->small) {
        return "widely mixed";
    }
    if (stats->largest > 10 * stats->typical) {
        return "similar, with a few giants";
    }
    return "similar";
}

static const char *describe_crowding(double crowding) {
    if (crowding < 0.2) {
        return "evenly spread";
    }
    if (crowding < 0.5) {
        return "uneven";
    }
    return "clustered";
}

/* `finished_row` is NULL if no method finished. */
static bool print_box_stats(const comparison *runs, const bench_result *finished_row,
                            message *error) {
    const world *boxes = runs->start;
    box_stats stats;
    if (!measure_boxes(boxes, &stats)) {
        return fail(error, "out of memory");
    }
    printf("\nThe data%s\n  %s in an area of %.7g by %.7g\n",
           runs->recording ? ", in its first frame" : "",
           format_count(boxes->count, "box", "boxes").text,
           (double)boxes->bounds.max_x - boxes->bounds.min_x,
           (double)boxes->bounds.max_y - boxes->bounds.min_y);
    printf("  sizes: %s; longer side %.4g, nine in ten from %.4g to %.4g, largest %.4g\n",
           describe_sizes(&stats), stats.typical, stats.small, stats.large, stats.largest);
    if (isnan(stats.crowding)) {
        puts("  clustering: too few boxes to say");
    } else {
        printf("  clustering: %s; the fullest tenth of the area holds %s of the boxes\n",
               describe_crowding(stats.crowding), format_percent(stats.crowding).text);
    }
    if (finished_row) {
        printf("  pairs per box: %.2f\n",
               (double)finished_row->run.counts.pairs / (double)boxes->count);
    }
    return true;
}

static void print_choice(const char *title, const bench_result *choice, const comparison *runs,
                         const options *given) {
    if (!choice) {
        return;
    }
    printf("  %s: %s, %s a frame\n", title, describe_method(&choice->config).text,
           format_duration(choice->run.ms).text);
    if (choice->config.method->library) {
        const bp_box *bounds = given->file ? NULL : &runs->start->bounds;
        printf("    bp_options options = %s;\n", describe_options(&choice->config, bounds).text);
    }
}

static void print_split(const split *parts, const bench_result *whole) {
    printf("  rebuilding everything with %s: %s a frame\n", describe_method(&whole->config).text,
           format_duration(whole->run.ms).text);
    if (parts->over_budget) {
        puts("  a level and movers: over budget");
        return;
    }
    printf("  a level and movers: %s a frame, after %s once for the level\n",
           format_duration(parts->split_ms).text, format_duration(parts->level_ms).text);
    const double gain = whole->run.ms / fmax(parts->split_ms, least_ms);
    const double least_clear_gain = 1.2; /* a smaller one may be noise */
    if (gain < least_clear_gain) {
        puts("  the split gains nothing clear here: keep one detector");
        return;
    }
    printf(
        "  the split is %.1f times as fast: keep the still boxes in a detector of their own; each\n"
        "    frame, update only the movers', and call bp_find_pairs and bp_find_pairs_between\n"
        "  pairs of two still boxes (%s here) are then found only once, not in every frame\n",
        gain, format_number(parts->still_pairs).text);
}

/* Times keeping the still boxes and the moving ones in two detectors, with the fastest method. A
 * plug-in has no detector, so it is left out. */
static bool advise_on_still_boxes(const comparison *runs, const bench_result *rows, size_t count,
                                  message *error) {
    const bench_result *whole = NULL;
    for (const bench_result *row = rows; row < rows + count; row++) {
        if (!finished(row) || !row->config.method->library) {
            continue;
        }
        if (!whole || row->run.ms < whole->run.ms) {
            whole = row;
        }
    }
    if (!whole) {
        return true;
    }
    split parts;
    if (!flush_stdout(error)) {
        return false;
    }
    if (!measure_split(runs, &whole->config, &parts, error)) {
        return false;
    }
    if (parts.still > 0) {
        printf("\nStill boxes\n  %s (%s) %s\n", format_count(parts.still, "box", "boxes").text,
               format_percent(parts.share).text,
               runs->recording ? "are the same in every frame" : "have no velocity");
        print_split(&parts, whole);
    }
    return true;
}

/* Prints each method's best setting, and puts that result in its row if it is faster. */
static bool tune_rows(comparison *runs, bench_result *rows, size_t count, message *error) {
    const char *heading = "\nBest settings, found by trying\n";
    for (bench_result *row = rows; row < rows + count; row++) {
        bench_result best;
        size_t tried;
        if (!flush_stdout(error)) {
            return false;
        }
        const bool ok = tune(runs, row, &best, &tried, error);
        clear_progress(runs);
        if (!ok) {
            return false;
        }
        if (finished(&best)) {
            printf("%s  %s, %s (of %zu %s)\n", heading, describe_method(&best.config).text,
                   format_duration(best.run.ms).text, tried, best.config.method->setting->plural);
            heading = ""; /* it is printed only above the first result */
            if (!finished(row) || best.run.ms < row->run.ms) {
                *row = best;
            }
        }
    }
    return true;
}

static bool advise(comparison *runs, const options *given, bench_result *rows, message *error) {
    const size_t count = given->method_count;
    if (!print_box_stats(runs, fastest_of_all(rows, count), error)) {
        return false;
    }
    if (!tune_rows(runs, rows, count, error)) {
        return false;
    }
    puts("\nRecommendation");
    if (!fastest_of_all(rows, count)) {
        puts("  none: no method finished within the budget");
    }
    print_choice("fastest", fastest_of_all(rows, count), runs, given);
    print_choice("fastest simple method", fastest_simple(rows, count), runs, given);
    return advise_on_still_boxes(runs, rows, count, error);
}

static bool compare(comparison *runs, const options *given, message *error) {
    bench_result rows[MAX_METHODS];
    const size_t count = given->method_count;
    const size_t boxes = runs->start->count;
    for (size_t i = 0; i < count; i++) {
        rows[i] = (bench_result){.config = {given->methods[i], given->library}};
        const bool ok = comparison_run(runs, &rows[i], error);
        clear_progress(runs);
        if (!ok) {
            return false;
        }
    }
    if (given->csv) {
        print_csv(rows, count, boxes);
    } else {
        print_table(rows, count, runs);
    }
    if (given->plot && !save_plot(given->plot, given->theme, boxes, rows, count, error)) {
        return false;
    }
    if (given->csv || boxes == 0) {
        return true;
    }
    return advise(runs, given, rows, error);
}

static size_t default_frames(const grouping *groups) {
    if (!groups) {
        return DEFAULT_FRAMES;
    }
    return groups->count < MAX_COMPARED_FRAMES ? groups->count : MAX_COMPARED_FRAMES;
}

static uint64_t default_budget(const world *boxes, size_t frames) {
    const uint64_t least = (uint64_t)largest_group_size(boxes) * MIN_CHECKS_PER_BOX;
    const uint64_t per_frame = total_checks / frames;
    return per_frame > least ? per_frame : least;
}

static bool compare_from(const world *first_frame, const world *boxes, const options *given,
                         message *error) {
    comparison runs = {.start = first_frame,
                       .recording = boxes->groups ? boxes : NULL,
                       .frames = (size_t)given->frames,
                       .budget = given->budget};
    if (runs.frames == 0) {
        runs.frames = default_frames(boxes->groups);
    }
    if (runs.budget == 0) {
        runs.budget = default_budget(boxes, runs.frames);
    }
    if (isatty(STDERR_FILENO)) {
        runs.on_progress = show_progress;
    }
    bool ok = comparison_open(&runs, error);
    if (ok) {
        ok = compare(&runs, given, error);
    }
    comparison_close(&runs);
    return ok;
}

bool run_compare(const options *given, message *error) {
    world boxes;
    if (!obtain_boxes(given, &boxes, error)) {
        return false;
    }
    world first_group = {0};
    bool ok;
    if (!boxes.groups) {
        ok = compare_from(&boxes, &boxes, given, error);
    } else if (copy_group(&first_group, &boxes, 0)) {
        ok = compare_from(&first_group, &boxes, given, error);
    } else {
        ok = fail(error, "out of memory");
    }
    world_free(&first_group);
    world_free(&boxes);
    return ok;
}
