/* The kernel's loops, written once. The including file defines KERNEL_TABLE, KERNEL_TARGET, WIDTH
 * (the floats in a vector), the types `vector`, `int_vector` and `lane_mask`, and their operations;
 * kernel_scalar.c says what each must do. Whatever its width, every kernel makes the same checks
 * and adds floats in the same order.
 *
 * Queries work in blocks of BP_LANES. They are compiled into the table KERNEL_QUERIES; a kernel
 * with wider vectors sets that to a narrower kernel's table. */
#include "numbers.h"

#define INLINE KERNEL_TARGET BP_ALWAYS_INLINE

#include "kernel_block.h"
#include "kernel_build.h"
#include "kernel_join.h"
#include "kernel_merge.h"
#include "kernel_sweep.h"

#if WIDTH <= 8
#include "kernel_queries.h"

const bp_query_kernel KERNEL_QUERIES = {.query_columns = query_columns,
                                        .touches_leaf = touches_leaf,
                                        .walk = walk_tree,
                                        .touched_children = touched_children,
                                        .query_leaf = query_leaf,
                                        .to_columns = to_columns};
#endif

const bp_kernel_table KERNEL_TABLE = {.measure = measure,
                                      .find_bins = find_bins,
                                      .find_keys = find_keys,
                                      .find_bands = find_bands,
                                      .counts_to_starts = counts_to_starts,
                                      .fill_columns = fill_columns,
                                      .bounds_of_run = bounds_of_run,
                                      .sweep = sweep,
                                      .find_touching = find_touching,
                                      .pair_leaves = pair_leaves,
                                      .merge = merge,
                                      .queries = &KERNEL_QUERIES};
