/* The view that a saved file notes: its method, and every setting that is not the default. */
#ifndef VIEW_H
#define VIEW_H

#include "method.h"

/* "quadtree cap 6 max-depth=3 strict". The method and its own setting come first. */
short_string describe_view(const method_config *config);

/* The reverse. A setting that is not named gets its default, and a word that is not known is
 * ignored, as is the method of a student. Empty text changes nothing. */
void read_view(const char *text, method_config *config);

#endif
