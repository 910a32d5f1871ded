/* The library's methods. Each defines its table in the file of its name, and has a row in
 * detector.c. */
#ifndef BP_METHODS_H
#define BP_METHODS_H

#include "method_table.h"

extern const bp_method_table bp_brute, bp_grid, bp_quadtree, bp_sweep, bp_bvh, bp_bands;

#endif
