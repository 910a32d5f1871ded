/* The parts of the replay's picture that have files of their own. */
#ifndef REPLAY_PARTS_H
#define REPLAY_PARTS_H

#include "replay.h"
#include "views.h"

enum { SOURCE_COLUMNS = 76 }; /* a textbook file's, with the line numbers */

/* source_view.c: the method's source with the current line lit, or else its story. */
void draw_source(const painter *brush, rect area, const replay_log *played,
                 const method_info *method);

/* diagram_view.c: the tree, or the sweep's sorted list. */
void draw_tree(const painter *brush, rect area, const replay_log *played);
void draw_sorted_list(const painter *brush, rect area, const replay_log *played,
                      const world *boxes);

#endif
