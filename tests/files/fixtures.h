/* What the tests of box files share. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include "box_file.h"
#include "testing.h"

static message note;

static inline bool read_bytes(const char *bytes, size_t length, const char *list, world *loaded) {
    columns given;
    assert_true(!list || columns_from_list(list, &(reading){0}, &given, &note));
    FILE *stream = stream_of(bytes, length);
    bool ok = read_boxes(stream, "f.csv", &(reading){.given = list ? &given : NULL}, loaded, &note);
    (void)fclose(stream);
    return ok;
}

static inline bool read_text(const char *text, const char *list, world *loaded) {
    return read_bytes(text, strlen(text), list, loaded);
}

static inline void expect_the_two_boxes(const char *bytes, size_t length, const char *list) {
    static const bp_box expected[] = {{1.5F, 2, 4.5F, 6}, {-1200, 0, 50, 0.25F}};
    world loaded;
    require(read_bytes(bytes, length, list, &loaded), "%s\n%s", bytes, note.text);
    require(loaded.count == 2 && !note.text[0], "%s\n%s", bytes, note.text);
    assert_memory_equal(loaded.boxes, expected, sizeof expected);
    assert_memory_equal(&loaded.bounds, (&(bp_box){-1200, 0, 50, 6}), sizeof(bp_box));
    world_free(&loaded);
}

#define ROWS "1.5,2,3,4\n-1200,0,1250,0.25\n"
#define CORNERS "1.5,2,4.5,6\n-1200,0,50,0.25\n"

#endif
