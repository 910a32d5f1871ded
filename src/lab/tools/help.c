/* The list of keys. It is all view. */
#include "tool.h"

const tool_row help_tool = {.layer = LAYER_PANEL};
