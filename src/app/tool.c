#include "app.h"

#include <stdlib.h>

const tool *tool_at(size_t index) {
#define TOOL_ADDRESS(name) &name##_tool,
    static const tool *const tools[] = {EACH_TOOL(TOOL_ADDRESS)};
    return index < COUNT_OF(tools) ? tools[index] : NULL;
}

/* A guide belongs to the user's document, which it hides. Every other tool belongs to the document
 * that is on show. */
static tool_instance *instance_in(app *self, int slot) {
    return &(slot == SLOT_GUIDE ? &self->user_doc : self->doc)->tools[slot];
}

tool_instance tool_in(const app *self, int slot) {
    static const tool none = {0};
    const tool_instance found = (slot == SLOT_GUIDE ? &self->user_doc : self->doc)->tools[slot];
    return found.tool ? found : (tool_instance){.tool = &none};
}

void *tool_state(const app *self, const tool *wanted) {
    const tool_instance found = tool_in(self, (int)wanted->slot);
    return found.tool == wanted ? found.state : NULL;
}

void *open_tool(app *self, const tool *opened) {
    close_slot(self, (int)opened->slot);
    /* A tool that freezes the boxes needs the room that a panel would take. */
    if (opened->freezes || (opened->slot == SLOT_PANEL && is_frozen(self))) {
        close_slot(self, opened->freezes ? SLOT_PANEL : SLOT_MODE);
    }
    void *state = calloc(1, opened->state_size + 1);
    warn_if_out_of_memory(self, state);
    if (state) {
        *instance_in(self, (int)opened->slot) = (tool_instance){opened, .state = state};
        if (opened->open) {
            opened->open(state, self);
        }
    }
    return state;
}

void close_slot(app *self, int slot) {
    const tool_instance closed = tool_in(self, slot);
    *instance_in(self, slot) = (tool_instance){0};
    if (closed.tool->close) {
        closed.tool->close(closed.state, self);
    }
    free(closed.state);
}

void auto_open_tools(app *self) {
    for (size_t i = 0; tool_at(i); i++) {
        const tool *each = tool_at(i);
        tool_instance *slot = instance_in(self, (int)each->slot);
        const bool is_wanted = each->auto_opens && each->auto_opens(self);
        if (is_wanted && !slot->tool && open_tool(self, each)) {
            slot->was_auto_opened = true;
        } else if (!is_wanted && slot->tool == each && slot->was_auto_opened) {
            close_slot(self, (int)each->slot);
        }
    }
}
