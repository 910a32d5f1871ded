/* What the verifier has found in the first pane. */
#ifndef VERIFIER_H
#define VERIFIER_H

#include "app.h"

/* 0 while it is closed. */
uint64_t pairs_missed(const app *self);

#endif
