/* `broadphase compare`: every method on the same frames, and which one to use. */
#include "advice.h"
#include "groups.h"
#include "output.h"
#include "plot.h"
#include "source.h"
#include "split.h"
#include "subcommands.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

enum { DEFAULT_FRAMES = 20, LEAST_CHECKS_PER_BOX = 100 };

/* For one method over all its frames: some ten seconds' worth. */
static const uint64_t total_checks = UINT64_C(10000000000);

static const char clear_line[] = "\r\033[K";

static void show_progress(const standing *running, size_t frame, size_t frames) {
    if (frame % (frames / 20 + 1) == 0) {
        (void)fprintf(stderr, "%s%s: frame %zu of %zu", clear_line,
                      describe_method(&running->chosen).text, frame + 1, frames);
    }
}

static bool end_progress(const comparison *runs, bool ok) {
    if (runs->on_progress) {
        (void)fputs(clear_line, stderr);
    }
    return ok;
}

static void print_csv(const standing *rows, size_t count, size_t boxes) {
    puts("method,boxes,pairs,checks,node_tests,ms,bytes,status");
    for (const standing *row = rows; row < rows + count; row++) {
        const bp_counts *counts = &row->result.counts;
        printf("%s,%zu,", row->chosen.method->name, boxes);
        if (finished(row)) {
            printf("%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%.6f,%zu,ok\n", counts->pairs,
                   counts->checks, counts->node_tests, row->result.ms, row->bytes);
        } else {
            printf(",,,,%zu,over budget\n", row->bytes);
        }
    }
}

static void print_cell(int width, const char *text) {
    printf(" %*s%s", width > text_length(text) ? width - text_length(text) : 0, "", text);
}

static void print_table(const standing *rows, size_t count, const comparison *runs) {
    printf("%-17s %13s %14s %12s %9s %9s %9s\n", "method", "pairs", "checks", "node tests", "time",
           "relative", "memory");
    const standing *best = fastest(rows, count, false);
    size_t done = 0;
    for (const standing *row = rows; row < rows + count; row++) {
        printf("%-17s", describe_method(&row->chosen).text);
        if (!finished(row)) {
            puts("   over budget");
            continue;
        }
        done++;
        print_cell(13, with_commas(row->result.counts.pairs).text);
        print_cell(14, with_commas(row->result.counts.checks).text);
        print_cell(12, with_commas(row->result.counts.node_tests).text);
        print_cell(9, as_duration(row->result.ms).text);
        print_cell(9, say("%.1fx", row->result.ms / fmax(best->result.ms, 1e-9)).text);
        print_cell(9, as_bytes(row->bytes).text);
        putchar('\n');
    }
    printf("\nCounts are of the first frame; time is the median of %s.\n",
           counted(runs->frames, "frame", "frames").text);
    if (runs->recording) {
        const grouping *groups = runs->recording->groups;
        printf("The frames are the file's %s in turn, from %s; the largest has %s.\n",
               counted(groups->count, "group", "groups").text, describe_group(groups, 0).text,
               counted(most_boxes_at_once(runs->recording), "box", "boxes").text);
    }
    if (done > 1) {
        printf("The %zu methods that finished found the same pairs in every frame.\n", done);
    }
    if (done < count) {
        printf("The budget is %s checks a frame; --budget raises it.\n",
               with_commas(runs->budget).text);
    }
}

static bool print_portrait(const comparison *runs, const standing *any, message *error) {
    const world *boxes = runs->start;
    portrait seen;
    if (!portray(boxes, &seen)) {
        return fail(error, "out of memory");
    }
    printf("\nThe data%s\n  %s in an area of %.7g by %.7g\n",
           runs->recording ? ", in its first frame" : "",
           counted(boxes->count, "box", "boxes").text,
           (double)boxes->bounds.max_x - boxes->bounds.min_x,
           (double)boxes->bounds.max_y - boxes->bounds.min_y);
    printf("  sizes: %s; longer side %.4g, nine in ten from %.4g to %.4g, largest %.4g\n",
           seen.large > 4 * seen.small        ? "widely mixed"
           : seen.largest > 10 * seen.typical ? "similar, with a few giants"
                                              : "similar",
           seen.typical, seen.small, seen.large, seen.largest);
    if (isnan(seen.crowding)) {
        puts("  clustering: too few boxes to say");
    } else {
        printf("  clustering: %s; the fullest tenth of the area holds %s of the boxes\n",
               seen.crowding < 0.2   ? "evenly spread"
               : seen.crowding < 0.5 ? "uneven"
                                     : "clustered",
               as_percent(seen.crowding).text);
    }
    if (any) {
        printf("  pairs per box: %.2f\n", (double)any->result.counts.pairs / (double)boxes->count);
    }
    return true;
}

static void print_choice(const char *title, const standing *choice, const comparison *runs,
                         const options *given) {
    if (!choice) {
        return;
    }
    printf("  %s: %s, %s a frame\n", title, describe_method(&choice->chosen).text,
           as_duration(choice->result.ms).text);
    if (choice->chosen.method->library) {
        const bp_box *bounds = given->file ? NULL : &runs->start->bounds;
        printf("    bp_options options = %s;\n",
               describe_options(&choice->chosen, runs->on, bounds).text);
    }
}

static void print_split(const split *parts, const standing *whole) {
    printf("  rebuilding everything with %s: %s a frame\n", describe_method(&whole->chosen).text,
           as_duration(whole->result.ms).text);
    if (parts->over_budget) {
        puts("  a level and movers: over budget");
        return;
    }
    printf("  a level and movers: %s a frame, after %s once for the level\n",
           as_duration(parts->split_ms).text, as_duration(parts->level_ms).text);
    const double gain = whole->result.ms / fmax(parts->split_ms, 1e-9);
    /* By a fifth, so that noise among equals does not count as winning. */
    if (gain < 1.2) {
        puts("  the split gains nothing clear here: keep one detector");
        return;
    }
    printf(
        "  the split is %.1f times as fast: keep the still boxes in a detector of their own; each\n"
        "    frame, update only the movers', and call bp_find_pairs and bp_find_pairs_between\n"
        "  pairs of two still boxes (%s here) are then found only once, not in every frame\n",
        gain, with_commas(parts->still_pairs).text);
}

/* The split needs two of the library's detectors, so a plug-in cannot take part. */
static bool advise_on_still_boxes(const comparison *runs, const standing *rows, size_t count,
                                  message *error) {
    const standing *whole = NULL;
    for (const standing *row = rows; row < rows + count; row++) {
        if (finished(row) && row->chosen.method->library &&
            (!whole || row->result.ms < whole->result.ms)) {
            whole = row;
        }
    }
    split parts = {0};
    if (whole && !(flush_stdout(error) && measure_split(runs, &whole->chosen, &parts, error))) {
        return false;
    }
    if (whole && parts.still > 0) {
        printf("\nStill boxes\n  %s (%s) %s\n", counted(parts.still, "box", "boxes").text,
               as_percent(parts.share).text,
               runs->recording ? "are the same in every frame" : "have no velocity");
        print_split(&parts, whole);
    }
    return true;
}

static bool advise(comparison *runs, const options *given, standing *rows, message *error) {
    const size_t count = given->method_count;
    if (!print_portrait(runs, fastest(rows, count, false), error)) {
        return false;
    }
    const char *heading = "\nBest settings, found by trying\n";
    for (standing *row = rows; row < rows + count; row++) {
        standing best;
        size_t tried;
        if (!flush_stdout(error) || !end_progress(runs, tune(runs, row, &best, &tried, error))) {
            return false;
        }
        if (finished(&best)) {
            printf("%s  %s, %s (of %zu %s)\n", heading, describe_method(&best.chosen).text,
                   as_duration(best.result.ms).text, tried, best.chosen.method->setting->plural);
            heading = "";
            *row = *fastest((standing[]){*row, best}, 2, false);
        }
    }
    puts("\nRecommendation");
    if (!fastest(rows, count, false)) {
        puts("  none: no method finished within the budget");
    }
    print_choice("fastest", fastest(rows, count, false), runs, given);
    print_choice("fastest simple method", fastest(rows, count, true), runs, given);
    return advise_on_still_boxes(runs, rows, count, error);
}

static bool compare(comparison *runs, const options *given, message *error) {
    standing rows[MOST_METHODS];
    const size_t count = given->method_count;
    const size_t boxes = runs->start->count;
    for (size_t i = 0; i < count; i++) {
        rows[i] = (standing){.chosen = {given->methods[i], given->library}};
        if (!end_progress(runs, comparison_run(runs, &rows[i], error))) {
            return false;
        }
    }
    if (given->csv) {
        print_csv(rows, count, boxes);
    } else {
        print_table(rows, count, runs);
    }
    return (!given->plot || save_plot(given->plot, boxes, rows, count, error)) &&
           (given->csv || boxes == 0 || advise(runs, given, rows, error));
}

static size_t default_frames(const grouping *groups) {
    if (!groups) {
        return DEFAULT_FRAMES;
    }
    return groups->count < MOST_COMPARED_FRAMES ? groups->count : MOST_COMPARED_FRAMES;
}

bool run_compare(const options *given, const host *on, message *error) {
    world boxes;
    if (!obtain_boxes(given, &boxes, error)) {
        return false;
    }
    world first = {0};
    comparison runs = {.on = on,
                       .start = boxes.groups ? &first : &boxes,
                       .recording = boxes.groups ? &boxes : NULL,
                       .frames =
                           given->frames ? (size_t)given->frames : default_frames(boxes.groups),
                       .budget = given->budget,
                       .on_progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    if (runs.budget == 0) {
        uint64_t least = (uint64_t)most_boxes_at_once(&boxes) * LEAST_CHECKS_PER_BOX;
        runs.budget = total_checks / runs.frames > least ? total_checks / runs.frames : least;
    }
    bool ok = (!boxes.groups || copy_group(&first, &boxes, 0) || fail(error, "out of memory")) &&
              comparison_open(&runs, error) && compare(&runs, given, error);
    comparison_close(&runs);
    world_free(&first);
    world_free(&boxes);
    return ok;
}
