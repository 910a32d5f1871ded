/* The section on layers. */
#include "layouts.h"
#include "sections.h"
#include "text.h"

#include <stdio.h>

enum { BOXES = 100000, ROUNDS = 15 };

typedef struct layered_frame {
    layered_layout all;
    size_t count;
    bp_detector *detectors[2];
    uint64_t kept;
} layered_frame;

typedef void frame_fn(layered_frame *frame);

static bool count_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)pairs;
    (void)worker;
    ((layered_frame *)user)->kept += count;
    return true;
}

static bool filter_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    layered_frame *frame = user;
    for (size_t i = 0; i < count; i++) {
        const bp_filter a = frame->all.filters[pairs[i].a];
        const bp_filter b = frame->all.filters[pairs[i].b];
        frame->kept += (a.layers & b.mask) && (b.layers & a.mask);
    }
    return true;
}

static void find(layered_frame *frame, const bp_filter *filters, bp_pairs_fn *on_pairs) {
    require(bp_update_layers(frame->detectors[0], frame->all.boxes, filters, frame->count) ==
                    BP_OK &&
                bp_find_pairs(
                    frame->detectors[0],
                    &(bp_search){.size = sizeof(bp_search), .on_pairs = on_pairs, .user = frame},
                    NULL) == BP_OK,
            "detecting");
}

static void with_layers(layered_frame *frame) {
    find(frame, frame->all.filters, count_pairs);
}

static void filtered_afterwards(layered_frame *frame) {
    find(frame, NULL, filter_pairs);
}

static void as_two_halves(layered_frame *frame) {
    const size_t half = frame->count / 2;
    require(bp_update(frame->detectors[0], frame->all.boxes, half) == BP_OK &&
                bp_update(frame->detectors[1], frame->all.boxes + half, half) == BP_OK &&
                bp_find_pairs_between(
                    frame->detectors[0], frame->detectors[1],
                    &(bp_search){.size = sizeof(bp_search), .on_pairs = count_pairs, .user = frame},
                    NULL) == BP_OK,
            "detecting");
}

/* Sets layers against another way, on the same boxes unless `other_boxes` are given. */
static void print_row(const char *name, layered_frame ours_frame, const char *other_name,
                      frame_fn *other, const layered_layout *other_boxes) {
    layered_frame frames[2] = {ours_frame, ours_frame};
    frame_fn *ways[2] = {with_layers, other};
    frames[1].all = other_boxes ? *other_boxes : ours_frame.all;
    double times[2][ROUNDS];
    for (size_t i = 0; i < 4; i++) {
        frames[i / 2].detectors[i % 2] = make_detector(BP_METHOD_BANDS);
    }
    for (size_t turn = 0; turn < (size_t)2 * ROUNDS; turn++) {
        ways[turn % 2](&frames[turn % 2]);
        const double begun = now_ms();
        ways[turn % 2](&frames[turn % 2]);
        times[turn % 2][turn / 2] = now_ms() - begun;
    }
    require(other_boxes || frames[0].kept == frames[1].kept, name);
    const double ms[2] = {median(times[0], ROUNDS), median(times[1], ROUNDS)};
    printf("| %s | %s | %s | %s | %.2f |\n", name, format_duration(ms[0]).text, other_name,
           format_duration(ms[1]).text, ms[0] / ms[1]);
    for (size_t i = 0; i < 4; i++) {
        bp_destroy(frames[i / 2].detectors[i % 2]);
    }
}

void bench_layers(void) {
    static const char *const afterwards = "no layers, pairs filtered afterwards";
    puts("| Boxes | With layers | The other way | Its time | Layers take |\n|---|--:|---|--:|--:|");
    layered_layout pile = layout_ignoring_pile(BOXES);
    world uniform = make_scene("uniform", BOXES);
    print_row("a pile that ignores itself", (layered_frame){pile, BOXES, .kept = 0}, "`uniform`",
              with_layers, &(layered_layout){uniform.boxes, NULL});
    layered_layout horde = layout_horde(40000);
    const layered_frame crowd = {horde, 40000, .kept = 0};
    print_row("a horde", crowd, "two detectors", as_two_halves, NULL);
    print_row("a horde", crowd, afterwards, filtered_afterwards, NULL);
    static const uint32_t kind_counts[] = {4, 32};
    for (size_t mix = 0; mix < COUNT_OF(kind_counts); mix++) {
        const uint32_t kinds = kind_counts[mix];
        for (uint32_t i = 0; i < BOXES; i++) {
            const uint32_t layer = 1U << mix_bits(i) % kinds;
            pile.filters[i] = (bp_filter){layer, ~layer};
        }
        print_row(format("`uniform` in %u teams", kinds).text,
                  (layered_frame){{uniform.boxes, pile.filters}, BOXES, .kept = 0}, afterwards,
                  filtered_afterwards, NULL);
        print_row(format("the horde in %u teams", kinds).text,
                  (layered_frame){{horde.boxes, pile.filters}, crowd.count, .kept = 0}, afterwards,
                  filtered_afterwards, NULL);
    }
    layered_layout_free(pile);
    layered_layout_free(horde);
    world_free(&uniform);
}
