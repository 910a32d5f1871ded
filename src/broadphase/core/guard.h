/* Calling the caller back in the middle of a search. The callback runs in its own floating-point
 * mode, and may have updated the detector; the search's structure is then gone, and it must unwind
 * without reading any of it. */
#ifndef BP_GUARD_H
#define BP_GUARD_H

#include "broadphase.h"
#include "counter.h"
#include "mode.h"

/* What searches and updates tell each other. */
typedef struct bp_usage {
    bp_counter updates;         /* ever asked for */
    bp_counter shared_searches; /* running on several threads, which no update can make safe */
} bp_usage;

/* The one or two detectors that a search reads. */
typedef struct bp_watch {
    const bp_usage *first, *second;
    uint64_t updates;
} bp_watch;

static inline bp_watch bp_start_watch(const bp_usage *first, const bp_usage *second) {
    return (bp_watch){first, second, bp_read(&first->updates) + bp_read(&second->updates)};
}

static inline bool bp_was_updated(const bp_watch *watch) {
    return bp_start_watch(watch->first, watch->second).updates != watch->updates;
}

/* One thread's. */
typedef struct bp_guard {
    bp_watch watch;
    bp_mode callers;
} bp_guard;

static inline void bp_before_callback(const bp_guard *guard) {
    bp_leave_plain_mode(guard->callers);
}

/* `going` is what the callback returned. Anything but BP_OK ends the search. */
static inline bp_status bp_after_callback(const bp_guard *guard, bool going) {
    if (guard->callers != BP_PLAIN_MODE) {
        bp_set_mode(BP_PLAIN_MODE);
    }
    if (bp_was_updated(&guard->watch)) {
        return BP_ERROR_UPDATED;
    }
    return going ? BP_OK : BP_STOPPED;
}

#endif
