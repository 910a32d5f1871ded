/* Any bytes give a clean error, or valid boxes that can move and that reopen with their names. */
#include "box_file.h"
#include "fuzz.h"

static bool read_memory(const void *bytes, size_t size, const read_options *asked, world *loaded,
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
    insist(write_boxes(stream, boxes, "") && fflush(stream) == 0);
    world again;
    message note;
    /* A box that has moved may come to equal the sum of those before it. */
    insist(read_memory(text, length, &(read_options){0}, &again, &note)
               ? again.count == boxes->count
               : strstr(note.text, "totals row") != NULL);
    for (size_t i = 0; i < again.count; i++) {
        insist(strcmp(box_name(&again, i), box_name(boxes, i)) == 0);
    }
    if (boxes->count > 0) {
        write_pairs(stream, boxes, &(bp_pair){0, (uint32_t)boxes->count - 1}, 1);
    }
    world_free(&again);
    (void)fclose(stream);
    free(text);
}

static void check_reading(const uint8_t *data, size_t size, const read_options *asked) {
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
        world_step(&loaded, &(thread_pool){0});
    }
    bp_destroy(detector);
    world_free(&loaded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0) {
        check_reading(data, size,
                      &(read_options){size % 4 ? NULL : "name,x,y,w,h", .keeps_digits = true,
                                      .may_ask = true});
        check_reading(data, size,
                      &(read_options){.encoding = size % 3 ? NULL : "UTF-16",
                                      .groups = {"x"},
                                      .group_count = 1});
    }
    return 0;
}
