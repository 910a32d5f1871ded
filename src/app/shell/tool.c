/* The list of tools, and opening and closing them in their slots. */
#include "app.h"

#include <assert.h>
#include <stdlib.h>

static const tool *const *tool_list;
static size_t tool_count;

void set_tool_list(const tool *const *tools, size_t count) {
    assert(count <= MAX_TOOLS);
    tool_list = tools;
    tool_count = count;
}

const tool *tool_at(size_t index) {
    assert(tool_list);
    return index < tool_count ? tool_list[index] : NULL;
}

void *tool_memory(const app *self, const tool *wanted) {
    size_t index = 0;
    while (tool_at(index) != wanted) {
        assert(tool_at(index));
        index++;
    }
    return self->tool_memories[index];
}

/* ---- Slots ---- */

/* Whether the slot's tool is kept in user_tools, and not in guide_tools. The guide itself is always
 * in user_tools. Every other slot belongs to whichever document is on show. */
static bool is_users_slot(const app *self, int slot) {
    assert(slot >= 0 && slot < SLOTS);
    return slot == SLOT_GUIDE || self->doc == &self->user_doc;
}

static tool_instance *instance_in(app *self, int slot) {
    if (is_users_slot(self, slot)) {
        return &self->user_tools[slot];
    }
    return &self->guide_tools[slot];
}

tool_instance tool_in(const app *self, int slot) {
    static const tool none = {0};
    tool_instance found =
        is_users_slot(self, slot) ? self->user_tools[slot] : self->guide_tools[slot];
    if (!found.tool) {
        found.tool = &none;
    }
    return found;
}

void *tool_state(const app *self, const tool *wanted) {
    const tool_instance found = tool_in(self, (int)wanted->slot);
    return found.tool == wanted ? found.state : NULL;
}

static void close_instance(app *self, int slot) {
    const tool_instance closed = tool_in(self, slot);
    *instance_in(self, slot) = (tool_instance){0};
    if (closed.tool->close) {
        closed.tool->close(closed.state, self);
    }
    free(closed.state);
}

/* ---- A guide's document ---- */

static void show_user_document(app *self) {
    if (self->doc == &self->user_doc) {
        return;
    }
    for (int slot = SLOT_GUIDE + 1; slot < SLOTS; slot++) {
        close_instance(self, slot);
    }
    document_free(&self->guide_doc);
    self->doc = &self->user_doc;
}

document *show_guide_document(app *self, method_config config) {
    assert(tool_in(self, SLOT_GUIDE).state);
    show_user_document(self);
    document_init(&self->guide_doc, config, self->width, self->height);
    self->doc = &self->guide_doc;
    return self->doc;
}

/* ---- Opening and closing ---- */

void close_slot(app *self, int slot) {
    if (!tool_in(self, slot).state) {
        return;
    }
    close_instance(self, slot);
    if (slot != SLOT_INSPECTOR && slot != SLOT_VERIFIER) {
        self->holds_picture = false; /* the panes may grow into the room of the tool's panels */
    }
    const tool_instance guide = tool_in(self, SLOT_GUIDE);
    if (slot == SLOT_GUIDE) {
        show_user_document(self);
    } else if (guide.tool->on_tool_closed) {
        guide.tool->on_tool_closed(guide.state, self);
    }
}

void *open_tool(app *self, const tool *opened) {
    close_slot(self, (int)opened->slot);
    /* A tool that freezes the boxes needs the room that a panel would take. */
    if (opened->freezes) {
        close_slot(self, SLOT_PANEL);
    } else if (opened->slot == SLOT_PANEL && is_frozen(self)) {
        close_slot(self, SLOT_MODE);
    }
    /* Even a tool with no state gets a byte, since a NULL state means a closed tool. */
    void *state = calloc(1, opened->state_size + 1);
    if (!state) {
        notify_out_of_memory(self);
        return NULL;
    }
    *instance_in(self, (int)opened->slot) = (tool_instance){.tool = opened, .state = state};
    if (opened->open) {
        opened->open(state, self);
    }
    return state;
}

static bool must_close(const app *self, tool_instance open) {
    if (open.was_auto_opened && open.tool->auto_opens) {
        return !open.tool->auto_opens(self);
    }
    return open.tool->auto_closes && open.tool->auto_closes(self);
}

void open_and_close_automatic_tools(app *self) {
    for (int slot = 0; slot < SLOTS; slot++) {
        if (must_close(self, tool_in(self, slot))) {
            close_slot(self, slot);
        }
    }
    for (size_t i = 0; tool_at(i); i++) {
        const tool *each = tool_at(i);
        const int slot = (int)each->slot;
        const bool wants_to_open = each->auto_opens && each->auto_opens(self);
        const bool is_slot_taken = tool_in(self, slot).state != NULL;
        if (!wants_to_open || is_slot_taken) {
            continue;
        }
        if (open_tool(self, each)) {
            instance_in(self, slot)->was_auto_opened = true;
        }
    }
}

void offer_picked_box(app *self, uint32_t box) {
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->on_box_picked) {
            tool_at(i)->on_box_picked(self, box);
        }
    }
}
