/* The C side of the mirror, which is the HTML that a screen reader reads; see script/mirror.ts. */
#include "box_descriptions.h"
#include "focus.h"
#include "input.h"
#include "reading.h"
#include "web_app.h"

#include <assert.h>

/* What is on screen, as the JSON that script/reading.ts declares. It lasts until the next call. */
EXPORTED const char *web_reading(void);

/* Each of these functions takes the name of a control, and passes it to a function of input.h. */
EXPORTED void web_focus(const char *name);
EXPORTED void web_activate(const char *name);
EXPORTED void web_step_slider(const char *name, int steps);
EXPORTED void web_set_slider(const char *name, double fraction);

/* ---- Writing JSON ---- */

typedef struct json {
    text_buffer text;
    bool has_failed; /* memory ran out */
} json;

static void put_bytes(json *self, const char *bytes, size_t count) {
    if (!append_bytes(&self->text, bytes, count)) {
        self->has_failed = true;
    }
}

static void put(json *self, const char *text) {
    put_bytes(self, text, strlen(text));
}

/* Adds a comma, unless this is the first entry of its array or object. */
static void begin_entry(json *self) {
    if (self->has_failed) {
        return;
    }
    const char last = self->text.text[self->text.size - 1];
    if (last != '[' && last != '{') {
        put(self, ",");
    }
}

/* NULL is written as an empty string. */
static void put_string(json *self, const char *text) {
    put(self, "\"");
    for (; text && *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte == '"' || byte == '\\') {
            put(self, format("\\u%04x", byte).text);
        } else {
            put_bytes(self, text, 1);
        }
    }
    put(self, "\"");
}

static void put_key(json *self, const char *key) {
    begin_entry(self);
    put_string(self, key);
    put(self, ":");
}

static void put_text_field(json *self, const char *key, const char *text) {
    put_key(self, key);
    put_string(self, text);
}

static void put_flag(json *self, const char *key, bool is_set) {
    put_key(self, key);
    put(self, is_set ? "true" : "false");
}

/* ---- The screen ---- */

static const char *role_of(const reading_item *item) {
    static const char *const names[] = {
        [ROLE_BUTTON] = "button",       [ROLE_TOGGLE] = "button",
        [ROLE_MENU_ITEM] = "menu item", [ROLE_LIST_ITEM] = "list item",
        [ROLE_SLIDER] = "slider",       [ROLE_PICTURE] = "picture",
        [ROLE_TEXT] = "paragraph",      [ROLE_PANEL] = "panel",
        [ROLE_MENU] = "menu",           [ROLE_DIALOG] = "dialog",
        [ROLE_TEXT_FIELD] = "editor", /* the page's only text field is the code editor */
    };
    /* ARIA allows no heading in a menu, and every button there must be a menu item. */
    const control *popup = ui_popup(&web_app()->ui);
    const bool is_in_menu = popup && popup->role == ROLE_MENU && item->control != popup;
    if (!item->control) {
        const bool is_heading = item->is_heading && !is_in_menu;
        return is_heading ? "heading" : "paragraph";
    }
    if (is_in_menu) {
        return "menu item";
    }
    assert(item->control->role < COUNT_OF(names));
    return names[item->control->role];
}

/* The boxes are the same in both panes, so only the first picture lists them. */
static void put_boxes(json *self, const control *shown) {
    const app *state = web_app();
    const bool is_first_picture = strcmp(shown->name.text, "picture") == 0;
    const size_t count = is_first_picture ? count_listed_boxes(state) : 0;
    put_key(self, "boxes");
    put(self, "[");
    for (uint32_t i = 0; i < count; i++) {
        begin_entry(self);
        put_string(self, describe_one_box(state, i).text);
    }
    put(self, "]");
}

static void put_control(json *self, const control *shown) {
    put_text_field(self, "name", shown->name.text);
    put_text_field(self, "label", shown->label);
    put_text_field(self, "value", shown->value);
    put_text_field(self, "tooltip", shown->tooltip);
    put_key(self, "fraction");
    put(self, format("%g", shown->fraction).text);
    put_flag(self, "isFocusable", ui_is_focusable(&web_app()->ui, shown));
    put_flag(self, "isCheckable", shown->is_checkable || shown->role == ROLE_TOGGLE);
    put_flag(self, "isOn", shown->is_on);
    put_flag(self, "hasMenu", shown->has_menu);
    put_flag(self, "isExpanded", shown->is_expanded);
    put_boxes(self, shown);
}

static void put_item(void *context, const reading_item *item) {
    json *self = context;
    const app *state = web_app();
    const rect area = to_pixels(item->area, state->scale / state->density);
    begin_entry(self);
    put(self, "{");
    put_text_field(self, "role", role_of(item));
    put_text_field(self, "panel", state->ui.panels[item->panel].name.text);
    put_text_field(self, "text", item->text);
    put_key(self, "area");
    put(self, format("[%d,%d,%d,%d]", area.x, area.y, area.w, area.h).text);
    if (item->control) {
        put_key(self, "control");
        put(self, "{");
        put_control(self, item->control);
        put(self, "}");
    }
    put(self, "}");
}

static void put_announcement(json *self, const announcement *offered) {
    begin_entry(self);
    put(self, "{");
    put_text_field(self, "topic", offered->topic);
    put_text_field(self, "text", offered->text);
    put_flag(self, "isError", offered->is_error);
    put(self, "}");
}

/* Returns "null" if memory has run out. */
const char *web_reading(void) {
    static json out;
    const ui *gui = &web_app()->ui;
    out.text.size = 0;
    out.has_failed = false;
    put(&out, "{");
    put_text_field(&out, "focused", gui->focused.text);
    put_key(&out, "items");
    put(&out, "[");
    ui_read(gui, put_item, &out);
    put(&out, "]");
    put_key(&out, "announcements");
    put(&out, "[");
    for (size_t i = 0; i < gui->passages.announcement_count; i++) {
        put_announcement(&out, &gui->passages.announcements[i]);
    }
    put(&out, "]}");
    return out.has_failed ? "null" : out.text.text;
}

/* ---- Working the controls ---- */

void web_focus(const char *name) {
    focus_control(web_app(), name);
    note_input();
}

void web_activate(const char *name) {
    activate_control(web_app(), name);
    after_input();
}

void web_step_slider(const char *name, int steps) {
    step_slider(web_app(), name, steps);
    after_input();
}

void web_set_slider(const char *name, double fraction) {
    set_slider(web_app(), name, fraction);
    after_input();
}
