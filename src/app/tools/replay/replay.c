/* The replay: a frozen frame, played through the method's own code. The build comes first, and then
 * the search. */
#include "commands.h"
#include "menus.h"
#include "panels.h"
#include "replay_player.h"
#include "source_listing.h"
#include "tool_list.h"
#include "tree_diagram.h"

#include <ctype.h>
#include <math.h>

enum {
    SLOWEST = -4,
    FASTEST = 12,
    TRAIL = 30 /* entries of the log */
};

static bool is_building(const replay_log *log) {
    return log->playhead.steps <= log->build_steps && log->build_steps > 0;
}

static bool is_over(const replay *self) {
    return self->progress >= 1;
}

static bp_status update(void *state, const app *self, unsigned steps) {
    replay *own = state;
    if (!own->log.entries || self->doc->changes) {
        const bp_status status =
            record_replay(&own->log, &focused_pane(self)->instance, &self->doc->drawing.boxes);
        go_to_progress(own, 0);
        return status;
    }
    if (!own->paused) {
        go_to_progress(own, own->progress +
                                ldexp(steps, own->speed) / STEPS_PER_SECOND / replay_duration(own));
    }
    return BP_OK;
}

static bool is_busy(const void *state) {
    const replay *own = state;
    return !own->paused && !is_over(own);
}

static void close_replay(void *state, app *self) {
    (void)self;
    replay_log_free(&((replay *)state)->log);
}

/* ---- Commands ---- */

enum { BAR_PARTS = 1 << 20 };

static void set_speed(app *self, int speed) {
    ((replay *)tool_state(self, &replay_tool))->speed = (int)clamp(speed, SLOWEST, FASTEST);
}

static void change_speed(app *self, int direction) {
    set_speed(self, ((replay *)tool_state(self, &replay_tool))->speed + direction);
}

COMMAND(toggle_pause) {
    replay *own = tool_state(self, &replay_tool);
    own->paused = !own->paused;
}

static void take_step(app *self, int direction) {
    replay *own = tool_state(self, &replay_tool);
    const size_t now = own->log.playhead.steps;
    own->paused = true;
    go_to_step(own, direction > 0 ? now + 1 : now - (now > 1 && !is_over(own)));
}

COMMAND(start_again) {
    go_to_progress(tool_state(self, &replay_tool), 0);
}

static void seek(app *self, int parts) {
    replay *own = tool_state(self, &replay_tool);
    own->paused = true;
    go_to_progress(own, (double)parts / BAR_PARTS);
}

COMMAND(use_fewer_boxes) {
    scene_options scene = self->doc->drawing.scene;
    scene.boxes = 12;
    scene.box_size = 80;
    go_to_scene(self, scene);
    camera_fit(&self->doc->camera);
}

static const command commands[] = {
    {"back", "B", "One step back", take_step, -1, .repeats = true},
    {"pause", "Space", "Pause or play", .run = toggle_pause},
    {"step", "N", "One step on", take_step, 1, .repeats = true},
    {"restart", "R", "Start again", .run = start_again},
    {NULL, "↓", NULL, change_speed, -1, .repeats = true},
    {NULL, "↑", NULL, change_speed, 1, .repeats = true},
    {0},
};

/* ---- Widgets ---- */

enum { SOURCE_WIDTH = 590, MIN_WIDTH_WITH_SOURCE = 760, SPEED_WIDTH = 170, LIST_HEIGHT = 72 };
enum { TEXT_INSET = 10 }; /* lines text up with the title of a button */

static void add_progress(const replay *own, app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const replay_log *log = &own->log;
    rect phases = cut_top(&area, look->line_heights[TEXT_SMALL]);
    const rect counts = cut_bottom(&area, look->line_heights[TEXT_SMALL]);
    const int split = (int)(area.w * search_begins(own));
    double progress = own->progress;
    if (split > 0) {
        ui_label(gui, cut_left(&phases, split), ALIGN_LEFT, TEXT_SMALL,
                 is_building(log) ? look->accent : look->dim, "Build");
    }
    if (split < area.w) {
        ui_label(gui, phases, ALIGN_LEFT, TEXT_SMALL, is_building(log) ? look->dim : look->accent,
                 "Search");
        ui_rect(gui, centred((rect){phases.x, area.y, 0, area.h}, split > 0 ? 2 : 0, 10), 1,
                look->line);
    }
    if (ui_slider(gui, area, "progress", &progress)) {
        queue_command(self, seek, (int)ceil(progress * BAR_PARTS));
    }
    ui_label(gui, counts, ALIGN_LEFT, TEXT_SMALL, look->dim,
             format("step %s of %s%s · %s · %s", format_number(log->playhead.steps).text,
                    log->cut_short.text[0] ? "the first " : "", format_number(log->steps).text,
                    format_count(log->playhead.checks, "check", "checks").text,
                    format_count(log->playhead.pairs, "pair", "pairs").text)
                 .text);
}

static void add_speed(const replay *own, app *self, rect area) {
    ui *gui = &self->ui;
    double fraction = (double)(own->speed - SLOWEST) / (FASTEST - SLOWEST);
    area =
        centred(area, area.w - 2 * gui->theme->padding, 3 * gui->theme->line_heights[TEXT_SMALL]);
    rect label = cut_top(&area, area.h / 3);
    ui_text_left(gui, &label, TEXT_SMALL, gui->theme->dim, "Speed  ↓↑");
    ui_text_right(gui, &label, TEXT_SMALL, gui->theme->text,
                  own->speed < 0 ? format("1/%d×", 1 << -own->speed).text
                                 : format("%d×", 1 << own->speed).text);
    if (ui_slider(gui, cut_top(&area, area.h / 2), "speed", &fraction)) {
        queue_command(self, set_speed, SLOWEST + (int)lround(fraction * (FASTEST - SLOWEST)));
    }
}

/* In a narrow window the sliders get a row of their own. */
static void add_transport(const replay *own, app *self, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const icon icons[] = {ICON_BACK, own->paused ? ICON_PLAY : ICON_PAUSE, ICON_NEXT, ICON_RESTART};
    const int sliders_height = 3 * look->line_heights[TEXT_SMALL];
    const bool is_narrow = room->w < MIN_WIDTH_WITH_SOURCE;
    ui_begin_panel(gui, "replay-bar", *room, ANCHOR_BOTTOM, look->gap * 3 / 2);
    rect sliders = ui_row(gui, sliders_height);
    rect row = is_narrow ? ui_row(gui, look->control_height)
                         : centred(sliders, sliders.w, look->control_height);
    add_close_button(self, &row, SLOT_MODE);
    for (size_t i = 0; i < COUNT_OF(icons); i++) {
        const button shown = {commands[i].name, NULL,
                              commands[i].key,  commands[i].title,
                              icons[i],         .look = i == 1 ? BUTTON_SOLID : BUTTON_PLAIN};
        if (ui_button(gui, cut_left(&row, ui_button_width(gui, &shown)), &shown)) {
            self->queued = commands[i];
        }
    }
    sliders = is_narrow ? sliders : centred(row, row.w, sliders_height);
    if (sliders.w > 3 * SPEED_WIDTH || row.w > SPEED_WIDTH * 2 / 3) {
        add_speed(own, self,
                  sliders.w > 3 * SPEED_WIDTH
                      ? cut_right(&sliders, SPEED_WIDTH)
                      : cut_right(is_narrow ? &row : &sliders, SPEED_WIDTH * 3 / 4));
    }
    add_progress(own, self, centred(sliders, sliders.w - 2 * look->gap, sliders.h));
    cut_bottom(room, ui_end_panel(gui).h + gutter(self));
}

static short_string sentence_for(const replay *own) {
    const replay_log *log = &own->log;
    short_string sentence = !is_over(own) ? describe_step(log)
                            : log->cut_short.text[0]
                                ? log->cut_short
                                : format("done: %s found %s",
                                         format_count(log->playhead.checks, "check", "checks").text,
                                         format_count(log->playhead.pairs, "pair", "pairs").text);
    sentence.text[0] = (char)toupper((unsigned char)sentence.text[0]);
    return format(
        "%s%s", sentence.text,
        sentence.text[0] && !strchr(".!?", sentence.text[strlen(sentence.text) - 1]) ? "." : "");
}

/* The method's menu, and a way to few enough boxes for them to be numbered. */
static void add_heading(app *self, const char *file) {
    ui *gui = &self->ui;
    rect row = ui_row(gui, gui->theme->control_height);
    const button chooser = {"method", focused_pane(self)->config.method->title, .after = ICON_DOWN};
    const button fewer = {"fewer-boxes", "Use 12 large boxes",
                          .tooltip = "With few boxes, each one shows its number.",
                          .look = BUTTON_RAISED};
    add_menu_button(self, cut_left(&row, ui_button_width(gui, &chooser)), &chooser, MENU_METHOD);
    if (self->doc->drawing.boxes.count > FEW_BOXES && !self->doc->drawing.file) {
        if (ui_button(gui, cut_right(&row, ui_button_width(gui, &fewer)), &fewer)) {
            queue_command(self, use_fewer_boxes, 0);
        }
    }
    cut_right(&row, TEXT_INSET);
    if (ui_text_width(gui, TEXT_SMALL, file) <= row.w) {
        ui_text_right(gui, &row, TEXT_SMALL, gui->theme->dim, file);
    }
}

/* The method, the step's sentence and, if there is room, the source. */
static void add_story(const replay *own, app *self, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const replay_log *log = &own->log;
    const char *description = focused_pane(self)->config.method->description;
    const short_string sentence = sentence_for(own);
    const bool has_source = room->w >= MIN_WIDTH_WITH_SOURCE;
    rect area = has_source ? dock_beside(self, room, min_int(SOURCE_WIDTH, room->w / 2), SIDE_RIGHT)
                           : *room;
    const int width = area.w - 2 * (look->gap + TEXT_INSET);
    /* Most sentences get the same height, so that what lies below holds still. */
    const int sentence_height =
        max_int((area.w < look->dialog_width ? 3 : 2) * look->line_heights[TEXT_LARGE],
                ui_paragraph_height(gui, TEXT_LARGE, width, sentence.text));
    if (!has_source) {
        area = cut_top(room, look->control_height + sentence_height + 3 * look->gap);
        cut_top(room, gutter(self));
    }
    ui_begin_panel(gui, "replay-panel", area, ANCHOR_FILL, look->gap);
    add_heading(self, has_source && log->source ? log->file.text : "");
    ui_row(gui, look->gap / 2);
    gui->room = centred(gui->room, width, gui->room.h);
    const int end = gui->room.y + sentence_height;
    ui_paragraph(gui, TEXT_LARGE, is_over(own) && log->cut_short.text[0] ? look->bad : look->text,
                 sentence.text);
    if (has_source) {
        ui_row(gui, end - gui->room.y);
        ui_separator(gui);
    }
    if (has_source && log->source) {
        add_step_listing(gui, (rect){area.x + 2, gui->room.y, area.w - 4, gui->room.h}, log->source,
                         log->playhead.step && !is_over(own) ? (int)log->playhead.step->line : 0);
    } else if (has_source) {
        ui_paragraph(gui, TEXT_BODY, look->dim,
                     description ? description
                                 : "Its source has moved or changed since it was compiled.");
    }
    ui_end_panel(gui);
}

/* The sweep's list. The box that the line has reached is lit, and so is the one being checked. */
static void add_sorted_list(const replay_log *log, ui *gui, rect area) {
    const theme *look = gui->theme;
    const size_t reached =
        log->playhead.sweeps < log->swept_count ? log->playhead.sweeps : log->swept_count;
    const size_t count = reached ? log->swept_count : log->box_count;
    const int width = ui_text_width(gui, TEXT_SMALL, format("%zu", count).text) + look->gap * 3 / 2;
    const log_entry *now = log->playhead.step;
    ui_begin_panel(gui, "sorted-list", area, ANCHOR_FILL, look->gap * 3 / 2);
    ui_label(
        gui, ui_row(gui, look->line_heights[TEXT_SMALL] + 4), ALIGN_LEFT, TEXT_SMALL, look->dim,
        reached ? "The boxes, in the order in which they begin" : "The boxes are not sorted yet");
    rect row = ui_row(gui, look->line_heights[TEXT_BODY] + 4);
    for (size_t i = reached > 3 && (int)count * (width + 4) > row.w ? reached - 3 : 0;
         i < count && row.w >= width; i++) {
        const uint32_t box = reached ? log->swept[i] : (uint32_t)i;
        const rect chip = cut_left(&row, width);
        const bool is_current = i + 1 == reached;
        cut_left(&row, 4);
        ui_rect(gui, chip, 5, is_current ? look->accent : i < reached ? look->panel : look->raised);
        ui_outline(gui, chip, 5,
                   is_current || (now && now->kind != EVENT_NARRATION && now->b == box)
                       ? look->accent
                       : look->edge);
        ui_label(gui, chip, ALIGN_CENTRE, TEXT_SMALL,
                 is_current    ? look->panel
                 : i < reached ? look->dim
                               : look->text,
                 format("%u", box).text);
    }
    ui_end_panel(gui);
}

static void add_panels(const void *state, app *self, rect *room) {
    const replay *own = state;
    const replay_log *log = &own->log;
    add_transport(own, self, room);
    add_story(own, self, room);
    if (log->is_tree) {
        const bool lists_boxes = log->locates_boxes && log->box_count <= FEW_BOXES;
        add_tree_diagram(&self->ui, cut_bottom(room, room->h / 3),
                         &(tree_diagram){&log->cells, is_over(own) ? BP_NONE : log->playhead.cell,
                                         log->cell_of, lists_boxes ? log->box_count : 0});
    } else if (log->is_swept) {
        add_sorted_list(log, &self->ui, cut_bottom(room, LIST_HEIGHT));
    }
    cut_bottom(room, log->is_tree || log->is_swept ? gutter(self) : 0);
}

/* ---- Paint ---- */

static void adjust_viewport(const void *state, viewport *port) {
    const replay_log *log = &((const replay *)state)->log;
    port->colliding = log->colliding;
    port->cells = &log->cells;
    port->lit = is_building(log) && log->is_narrated ? log->mentioned : NULL;
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
}

static void light_cell(const void *state, const viewport *port) {
    const replay_log *log = &((const replay *)state)->log;
    if (log->playhead.cell != BP_NONE && !is_over(state)) {
        light_area(port, &log->cells.cells[log->playhead.cell].cell.box);
    }
}

static void paint_step(const void *state, const viewport *port) {
    const replay_log *log = &((const replay *)state)->log;
    const log_entry *now = log->playhead.step;
    const theme *look = port->theme;
    if (!now || is_over(state)) {
        return;
    }
    if (log->playhead.sweeps > 0) {
        const bp_box all = port->boxes->bounds;
        const float at = log->playhead.line_at;
        outline_cell_area(port,
                          project_box(port, log->along_y ? &(bp_box){all.min_x, at, all.max_x, at}
                                                         : &(bp_box){at, all.min_y, at, all.max_y}),
                          2, look->accent);
    }
    /* The last few checks fade with age. */
    for (size_t age = log->playhead.entries < TRAIL ? log->playhead.entries : TRAIL; age > 0;
         age--) {
        const log_entry *then = &log->entries[log->playhead.entries - age];
        if (then->kind == EVENT_CHECK) {
            paint_check(port, (check_line){then->a, then->b, .is_hit = then->is_hit},
                        age == 1 ? look->accent : look->dim,
                        age == 1 ? 1 : 0.6 - 0.5 * (double)age / TRAIL);
        }
    }
    if (now->a != BP_NONE) {
        outline_box(port, now->a, look->accent);
    }
    if (now->kind != EVENT_NARRATION) {
        outline_box(port, now->b, look->accent);
    }
}

const tool replay_tool = {.name = "replay",
                          .key = "T",
                          .title = "Replay",
                          .tooltip = "Watch the method's own code work, step by step.",
                          .section = SECTION_BAR,
                          .slot = SLOT_MODE,
                          .state_size = sizeof(replay),
                          .freezes = true,
                          .hides_bar = true,
                          .commands = commands,
                          .close = close_replay,
                          .add_panels = add_panels,
                          .update = update,
                          .is_busy = is_busy,
                          .adjust_viewport = adjust_viewport,
                          .paint_under_boxes = light_cell,
                          .paint_over_boxes = paint_step};
