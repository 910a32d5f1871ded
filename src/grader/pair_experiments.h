/* The experiments for a pair that is missed or reported twice. */
#ifndef PAIR_EXPERIMENTS_H
#define PAIR_EXPERIMENTS_H

#include "experiment.h"

void run_pair_experiments(experiment *self);

#endif
