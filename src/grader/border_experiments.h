/* The experiments for a wrong pair where a box lies across the border of a cell. */
#ifndef BORDER_EXPERIMENTS_H
#define BORDER_EXPERIMENTS_H

#include "experiment.h"

/* True if a border explains the mistake. */
bool run_border_experiments(experiment *self);

#endif
