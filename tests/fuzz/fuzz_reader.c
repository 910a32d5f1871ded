/* Any bytes give a clean error, or valid boxes that can move and that save to the same bits. */
#include "box_file.h"
#include "fuzz.h"

static bool read_memory(const void *bytes, size_t size, const reading *asked, world *loaded,
                        message *note) {
    FILE *stream = fmemopen((void *)bytes, size, "rb");
    insist(stream);
    bool ok = read_boxes(stream, "fuzz", asked, loaded, note);
    (void)fclose(stream);
    return ok;
}

static void check_saving(const world *boxes) {
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    write_boxes(stream, boxes);
    insist(fflush(stream) == 0);
    world again;
    message note;
    insist(read_memory(text, length, &(reading){0}, &again, &note) && again.count == boxes->count);
    if (boxes->count > 0) {
        insist(memcmp((const void *)again.boxes, (const void *)boxes->boxes,
                      boxes->count * sizeof(bp_box)) == 0);
        write_pairs(stream, boxes, &(bp_pair){0, (uint32_t)boxes->count - 1}, 1);
    }
    world_free(&again);
    (void)fclose(stream);
    free(text);
}

static void check_reading(const uint8_t *data, size_t size, const reading *asked) {
    world loaded;
    message note;
    if (!read_memory(data, size, asked, &loaded, &note)) {
        insist_on_clean(note.text);
        return;
    }
    bp_detector *detector;
    insist(bp_create(NULL, &detector) == BP_OK);
    for (int step = 0; step < 3; step++) {
        insist(bp_update(detector, loaded.boxes, loaded.count) == BP_OK);
        check_saving(&loaded);
        world_step(&loaded, &(crew){0});
    }
    bp_destroy(detector);
    world_free(&loaded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static columns given;
    message error;
    insist(given.count > 0 || columns_from_list("name,x,y,w,h", &(reading){0}, &given, &error));
    if (size > 0) {
        check_reading(data, size, &(reading){.given = size % 4 ? NULL : &given});
        check_reading(data, size, &(reading){.layers = size % 2, .group = "x"});
    }
    return 0;
}
