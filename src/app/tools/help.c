/* The list of keys. It is all view. */
#include "tool.h"

const tool_row help_tool = {
    .key = "h", .label = "H", .help = "help", .button = "help", .layer = LAYER_PANEL};
