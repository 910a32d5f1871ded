#include "textbook.h"

exercise_fn brute_pairs;
static const unsigned char brute_source[] = {
#include "brute.inc"
    0};
const textbook textbook_brute = {brute_pairs, "brute.c", brute_source};

exercise_fn grid_pairs;
static const unsigned char grid_source[] = {
#include "grid.inc"
    0};
const textbook textbook_grid = {grid_pairs, "grid.c", grid_source};

exercise_fn centre_grid_pairs;
static const unsigned char centre_grid_source[] = {
#include "centre_grid.inc"
    0};
const textbook textbook_centre_grid = {
    centre_grid_pairs, "centre_grid.c", centre_grid_source};

exercise_fn quadtree_pairs;
static const unsigned char quadtree_source[] = {
#include "quadtree.inc"
    0};
const textbook textbook_quadtree = {quadtree_pairs, "quadtree.c",
                                    quadtree_source};

exercise_fn sweep_pairs;
static const unsigned char sweep_source[] = {
#include "sweep.inc"
    0};
const textbook textbook_sweep = {sweep_pairs, "sweep.c", sweep_source};
