/* What must happen around a user callback. The callback runs in the user's floating-point mode, and
 * may update the detector. The structure being searched is then gone, so the search must return
 * without reading any more of it. */
#ifndef BP_CALLBACK_H
#define BP_CALLBACK_H

#include "atomic_counter.h"
#include "broadphase.h"
#include "fp_mode.h"

/* A detector's counters for noticing an update during a search. */
typedef struct bp_usage {
    bp_atomic updates;           /* calls of bp_update so far, even failed ones */
    bp_atomic parallel_searches; /* multi-threaded searches in progress; these block updates */
} bp_usage;

/* The one or two detectors that a search reads, and the sum of their update counts when the search
 * began. If the sum changes, a callback has updated one of them. */
typedef struct bp_update_stamp {
    const bp_usage *first, *second;
    uint64_t updates;
} bp_update_stamp;

static inline bp_update_stamp bp_take_stamp(const bp_usage *first, const bp_usage *second) {
    const uint64_t updates = bp_atomic_load(&first->updates) + bp_atomic_load(&second->updates);
    return (bp_update_stamp){.first = first, .second = second, .updates = updates};
}

static inline bp_update_stamp bp_take_single_stamp(const bp_usage *usage) {
    return bp_take_stamp(usage, usage);
}

static inline bool bp_was_updated(const bp_update_stamp *stamp) {
    return bp_take_stamp(stamp->first, stamp->second).updates != stamp->updates;
}

/* What one thread needs in order to call a user callback. */
typedef struct bp_callback_state {
    bp_update_stamp stamp;
    bp_fp_mode caller_mode;
} bp_callback_state;

static inline void bp_before_callback(const bp_callback_state *callback) {
    bp_restore_fp_mode(callback->caller_mode);
}

/* `running` is what the callback returned. Any result but BP_OK ends the search. */
static inline bp_status bp_after_callback(const bp_callback_state *callback, bool running) {
    if (callback->caller_mode != BP_DEFAULT_FP_MODE) {
        bp_set_fp_mode(BP_DEFAULT_FP_MODE);
    }
    if (bp_was_updated(&callback->stamp)) {
        return BP_ERROR_UPDATED;
    }
    return running ? BP_OK : BP_STOPPED;
}

#endif
