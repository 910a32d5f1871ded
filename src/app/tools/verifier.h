/* What the verifier has found in the first pane. */
#ifndef VERIFIER_H
#define VERIFIER_H

#include "app.h"

/* Returns how many colliding pairs the method failed to report, or 0 while the verifier is
 * closed. */
uint64_t pairs_missed(const app *self);

#endif
