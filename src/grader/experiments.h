/* The experiments of a diagnosis. */
#ifndef EXPERIMENTS_H
#define EXPERIMENTS_H

#include "diagnosis.h"
#include "observation.h"

/* `seen` is the failing run on the diagnosis's boxes. Adds a sentence for each finding. */
void run_experiments(diagnosis *result, const observation *seen);

#endif
