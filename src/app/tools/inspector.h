/* One box's checks, from the trace of each pane's real search. */
#ifndef INSPECTOR_H
#define INSPECTOR_H

#include "box_location.h"
#include "lab.h"

/* More lines than this would hide the scene; the counts go on. */
enum { MAX_LINKS = 5000 };

typedef struct inspection {
    bool complete;
    uint64_t checks;     /* each time that the box took part in one */
    size_t others, hits; /* distinct boxes */
    size_t miss_links, hit_links;
    uint32_t missed[MAX_LINKS], hit[MAX_LINKS];
} inspection;

typedef struct inspector {
    uint32_t box;
    bp_box place;     /* where it was last seen */
    uint64_t seen_at; /* the world's revision then */
    inspection in[MAX_PANES];
    box_location homes[MAX_PANES];
} inspector;

void open_inspector(lab *state, uint32_t box);

bp_status inspect(inspection *result, uint32_t box, const method_instance *method,
                  const world *boxes);

/* "checked against 71 of 999, 1 hit" */
short_string describe_inspection(const inspection *result, size_t box_count);

#endif
