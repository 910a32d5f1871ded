/* The engines that the rows of method.c run on. */
#ifndef ENGINES_H
#define ENGINES_H

#include "method.h"

extern const engine library_engine;  /* its state is a bp_detector */
extern const engine exercise_engine; /* runs the row's textbook */

#endif
