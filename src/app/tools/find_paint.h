/* What the Find tool paints: its query, the cells that were visited and the boxes that were found.
 */
#ifndef FIND_PAINT_H
#define FIND_PAINT_H

#include "find_query.h"
#include "viewport.h"

void paint_visited_cells(const query_work *work, const viewport *port);
void paint_query(const query *asked, const query_work *work, const viewport *port);

#endif
