#include "tool_list.h"
#include "file_dialog.h"

/* The bar, the menus and the help show the tools in this order. */
static const tool *const tools[] = {
    &lesson_tool,      &replay_tool,      &editor_tool,        &check_lines_tool,
    &find_tool,        &race_tool,        &scaling_chart_tool, &setting_chart_tool,
    &verifier_tool,    &marks_tool,       &inspector_tool,     &open_dialog_tool,
    &save_dialog_tool, &quit_prompt_tool, &group_prompt_tool,  &help_tool,
};

void register_tools(void) {
    set_tool_list(tools, COUNT_OF(tools));
}
