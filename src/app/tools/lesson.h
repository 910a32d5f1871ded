/* The lesson: each page sets its own scene, and notices when its task is done. */
#ifndef LESSON_H
#define LESSON_H

#include "lab.h"
#include "pages.h"

typedef struct lesson {
    size_t page;
    unsigned frames; /* on this page */
    bool is_done;

    /* What leaving restores. */
    struct {
        stage stage;
        method_config config[MAX_PANES];
        size_t pane_count, focus;
        camera camera;
        bool paused, structure, caption;
        tool_id open[LAYERS];
        uint32_t inspected;
    } before;
} lesson;

#endif
