/* Driving the app as a user would, and reading its screen. */
#ifndef DRIVER_H
#define DRIVER_H

#include "command_list.h"
#include "commands.h"
#include "files.h"
#include "input.h"
#include "lesson.h"
#include "script.h"
#include "testing.h"
#include "tool_list.h"

static inline void advance(app *state, unsigned frames) {
    message error;
    for (; frames > 0; frames--) {
        require(app_update(state, 1, &error), "%s", error.text);
        const char *problem = validate_history(&state->doc->history, &state->doc->drawing);
        require(!problem, "in the undo history, %s", problem);
    }
}

static inline app *open_app(const char *scene, size_t boxes) {
    const app_options options = {
        .config = {method_named("grid"), {.grid_columns = 4, .grid_rows = 4, .axis = BP_AXIS_X}},
        .width = 1280,
        .height = 720,
        .overlay = true};
    message error;
    register_tools();
    app *state = app_create(&options, &error);
    require(state && show_scene(state->doc, (scene_options){scene_named(scene), boxes, 1, 10}),
            "no app");
    advance(state, 1);
    return state;
}

/* Plays a script's actions, such as "3 click@more", with a frame after each. */
static inline void play(app *state, const char *actions) {
    for (; *actions; actions += strcspn(actions, " "), actions += *actions == ' ') {
        script parsed;
        message error;
        require(script_parse(format("1:%.*s", (int)strcspn(actions, " "), actions).text, &parsed,
                             &error) &&
                    play_action(state, parsed.actions, &error),
                "%s", error.text);
        script_free(&parsed);
        advance(state, 1);
    }
}

/* All the text of the widgets, with a space after each piece. It lasts until the next call. */
static inline const char *screen_text(const app *state) {
    static char text[MAX_LIST_TEXT + MAX_SHAPES];
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < state->ui.list.count; i++) {
        const char *piece = state->ui.list.shapes[i].text;
        if (piece) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%s ",
                                       piece + strspn(piece, " "));
        }
    }
    return text;
}

#define assert_shown(state, part) assert_contains(screen_text(state), part)
#define assert_not_shown(state, part)                                                              \
    require(!strstr(screen_text(state), part), "\"%s\" is on screen", part)

/* The whole number that follows some text on screen. */
static inline uint64_t number_after(const app *state, const char *before) {
    const char *at = strstr(screen_text(state), before);
    require(at, "\"%s\" is not in \"%s\"", before, screen_text(state));
    uint64_t number = 0;
    for (at += strlen(before); *at && strchr("0123456789,", *at); at++) {
        number = *at == ',' ? number : number * 10 + (uint64_t)(*at - '0');
    }
    return number;
}

/* Moves the pointer to a point of the world, in the first pane. */
static inline void point_at(app *state, double x, double y) {
    const transform projection = camera_transform(&state->doc->camera);
    const point at = project(&projection, x, y);
    move_pointer(state, (point){state->pane_areas[0].x + at.x, state->pane_areas[0].y + at.y});
}

static inline void drag_in_world(app *state, double x, double y, double to_x, double to_y) {
    point_at(state, x, y);
    press_button(state, MOUSE_LEFT);
    point_at(state, to_x, to_y);
    release_button(state, MOUSE_LEFT);
    advance(state, 1);
}

/* Holds a slider at a share of its length, and lets go. */
static inline void slide(app *state, const char *name, double fraction) {
    const control *found = ui_find(&state->ui, name);
    require(found, "no slider %s", name);
    const rect area = grow(found->area, -state->ui.theme->gap);
    const point at = centre_of(found->area);
    move_pointer(state, (point){at.x * state->scale, at.y * state->scale});
    press_button(state, MOUSE_LEFT);
    move_pointer(state, (point){(area.x + fraction * area.w) * state->scale, at.y * state->scale});
    release_button(state, MOUSE_LEFT);
    advance(state, 1);
}

/* Opens the inspector on a box, wherever it is. */
static inline void inspect(app *state, uint32_t box) {
    assert_non_null(open_tool(state, &inspector_tool));
    state->doc->selected = box;
    state->doc->changes |= CHANGED_ALL_BOXES; /* so the camera does not jump to follow it */
    advance(state, 1);
}

/* Whether Q would ask before it quits. It answers "Keep editing". */
static inline bool quitting_asks(app *state) {
    state->asks_before_quitting = true;
    press_key(state, "q", false);
    const bool asks = !state->requests.quit;
    state->asks_before_quitting = false;
    state->requests.quit = false;
    if (asks) {
        play(state, "click@keep-editing");
    }
    return asks;
}

#endif
