/* What the library's tests share. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include "layouts.h"
#include "oracle.h"
#include "testing.h"

#define FOR_EACH_METHOD(method)                                                                    \
    for (bp_method method = BP_METHOD_BRUTE; bp_method_name(method); (method)++)

#define OPTIONS(...) ((bp_options){.size = sizeof(bp_options), __VA_ARGS__})
#define CAST(...) (&(bp_cast){.size = sizeof(bp_cast), __VA_ARGS__})
#define SEARCH(...) (&(bp_search){.size = sizeof(bp_search), __VA_ARGS__})

static inline uint64_t method_count(void) {
    uint64_t count = 0;
    FOR_EACH_METHOD (method) {
        count++;
    }
    require(count > 0, "the library names no method");
    return count;
}

/* Each method in turn, going round again after the last. */
static inline bp_method method_in_turn(uint64_t turn) {
    return (bp_method)(BP_METHOD_BRUTE + turn % method_count());
}

static inline bp_detector *build(bp_options options, const bp_box *boxes, size_t count) {
    bp_detector *detector;
    assert_int_equal(bp_create(&options, &detector), BP_OK);
    assert_int_equal(bp_update(detector, boxes, count), BP_OK);
    return detector;
}

static inline bp_detector *build_filtered(bp_options options, oracle_set set) {
    bp_detector *detector = build(options, NULL, 0);
    assert_int_equal(bp_update_layers(detector, set.boxes, set.filters, set.count), BP_OK);
    return detector;
}

static inline bp_box *named_layout(const char *name, size_t count) {
    size_t layout = 0;
    while (strcmp(layout_name(layout), name) != 0) {
        layout++;
    }
    return layout_make(layout, count, 1);
}

static inline bool ignore_box(void *user, uint32_t index) {
    (void)user;
    (void)index;
    return true;
}

static inline bp_counts count_pairs(const bp_detector *detector) {
    bp_counts counts;
    assert_int_equal(bp_find_pairs(detector, NULL, &counts), BP_OK);
    return counts;
}

static inline bool matches_oracle(bp_detector *detector, oracle_set set, bool strict) {
    const bp_pair *pairs;
    size_t count;
    return bp_collect_pairs(detector, &pairs, &count) == BP_OK &&
           oracle_agrees(set, NULL, strict, pairs, count);
}

static inline bool have_same_pairs(bp_detector *one, bp_detector *other) {
    const bp_pair *pairs[2];
    size_t counts[2];
    return bp_collect_pairs(one, &pairs[0], &counts[0]) == BP_OK &&
           bp_collect_pairs(other, &pairs[1], &counts[1]) == BP_OK && counts[0] == counts[1] &&
           memcmp(pairs[0], pairs[1], counts[0] * sizeof(bp_pair)) == 0;
}

#endif
