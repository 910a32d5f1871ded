/* A search for the pairs between two structures, as a method sees it. */
#ifndef BP_JOIN_H
#define BP_JOIN_H

#include "probe.h"
#include "worker.h"

typedef struct bp_join {
    bp_probe one_by_one; /* visiting it with an asking box finds that one's pairs by a query */
    bp_worker *worker;
    enum { BP_ASKER_FIRST, BP_ASKER_SECOND, BP_LOWER_FIRST } order;
} bp_join;

static inline bool bp_report_joined(const bp_join *join, uint32_t asker, uint32_t found) {
    bool asker_first =
        join->order == BP_LOWER_FIRST ? asker < found : join->order == BP_ASKER_FIRST;
    return bp_report(join->worker, asker_first ? asker : found, asker_first ? found : asker);
}

#endif
