/* What the tests of box files share. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include "box_file.h"
#include "testing.h"

static message note;

static inline bool read_bytes(const char *bytes, size_t length, read_options options,
                              world *loaded) {
    FILE *stream = stream_of(bytes, length);
    options.keeps_digits = true;
    bool ok = read_boxes(stream, "f.csv", &options, loaded, &note);
    (void)fclose(stream);
    return ok;
}

static inline bool read_with(const char *text, read_options options, world *loaded) {
    return read_bytes(text, strlen(text), options, loaded);
}

static inline bool read_text(const char *text, const char *list, world *loaded) {
    return read_with(text, (read_options){.columns = list}, loaded);
}

/* The text that saving writes, malloc'd. */
static inline char *saved_text(const world *boxes) {
    FILE *stream = stream_of("", 0);
    assert_true(write_boxes(stream, boxes, ""));
    return text_of(stream);
}

static inline bool collide(const world *all, size_t i, size_t k, bool strict) {
    const bp_box a = all->boxes[i];
    const bp_box b = all->boxes[k];
    return strict ? a.min_x < b.max_x && b.min_x < a.max_x && a.min_y < b.max_y && b.min_y < a.max_y
                  : a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y &&
                        b.min_y <= a.max_y;
}

static inline void expect_the_two_boxes(const char *bytes, size_t length, read_options options) {
    static const bp_box expected[] = {{1.5F, 2, 4.5F, 6}, {-1200, 0, 50, 0.25F}};
    world loaded;
    require(read_bytes(bytes, length, options, &loaded), "%s\n%s", bytes, note.text);
    require(loaded.count == 2, "%s\n%s", bytes, note.text);
    assert_memory_equal(loaded.boxes, expected, sizeof expected);
    assert_memory_equal(&loaded.bounds, (&(bp_box){-1200, 0, 50, 6}), sizeof(bp_box));
    world_free(&loaded);
}

#define ROWS "1.5,2,3,4\n-1200,0,1250,0.25\n"
#define CORNERS "1.5,2,4.5,6\n-1200,0,50,0.25\n"

#endif
