/* Every tool. */
#ifndef TOOL_LIST_H
#define TOOL_LIST_H

#include "tool.h"

extern const tool lesson_tool, replay_tool, editor_tool, check_lines_tool, find_tool, race_tool,
    scaling_chart_tool, setting_chart_tool, verifier_tool, marks_tool, inspector_tool,
    open_dialog_tool, save_dialog_tool, quit_prompt_tool, group_prompt_tool, help_tool;

/* Passes the list of tools to set_tool_list. Call it before any other function of src/app. */
void register_tools(void);

#endif
