/* Where a box lives in a method's structure, and why. */
#ifndef HOME_H
#define HOME_H

#include "finder.h"

typedef struct home {
    size_t cells; /* that hold it */
    phrase text;  /* empty if the method has no structure */
} home;

home find_home(const finder *method, const world *boxes, uint32_t box);

#endif
