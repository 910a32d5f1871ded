/* What a player may expect of any frame, judged from the header's rules alone. */
#ifndef MOVER_ORACLE_H
#define MOVER_ORACLE_H

#include "mover_frame.h"

/* The first rule that the result breaks, or NULL. Each rule has one address. */
const char *broken_rule(const mover_frame *frame, const frame_result *result);

#endif
