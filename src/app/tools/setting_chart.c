/* The focused method's checks and time at each value of its setting, on the boxes in view. */
#include "chart_panel.h"
#include "charts.h"
#include "commands.h"
#include "panels.h"
#include "tool_list.h"

enum { ROUNDS = 3, SAMPLING_MS = 4 };

typedef struct chart {
    const method_info *method;
    bench_result values[MAX_SETTING_VALUES];
    size_t count;
    size_t turn; /* one value is measured in each frame, round after round */
    world boxes; /* as they were at the start */
    method_instance instance;
} chart;

static void reset(chart *own) {
    instance_free(&own->instance);
    world_free(&own->boxes);
    *own = (chart){0};
}

static void close_tool(void *state, app *self) {
    (void)self;
    reset(state);
}

static bool is_busy(const void *state) {
    const chart *own = state;
    return !own->method || own->turn < ROUNDS * own->count;
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    chart *own = state;
    const method_config *config = &focused_pane(self)->config;
    if (!own->method ||
        self->doc->changes & (CHANGED_METHOD | CHANGED_ALL_BOXES | CHANGED_BY_HAND)) {
        reset(own);
        own->method = config->method;
        for (; own->method->setting && own->count < own->method->setting->count; own->count++) {
            own->values[own->count].config = *config;
            own->method->setting->set(&own->values[own->count].config.options, own->count);
        }
        if (!world_copy_still(&own->boxes, &self->doc->drawing.boxes)) {
            return BP_ERROR_MEMORY;
        }
    }
    bench_result *next = is_busy(own) ? &own->values[own->turn++ % own->count] : NULL;
    return next && (next->runs == 0 || finished(next))
               ? sample_method(next, &own->instance, &own->boxes, SAMPLING_MS)
               : BP_OK;
}

static short_string label_of(const chart *own, size_t index) {
    return own->method->setting->value(&own->values[index].config.options);
}

static double cost_of(const bench_result *value, bool is_time) {
    return is_time ? value->run.ms : total_tests(value);
}

static rect column_of(const chart *own, rect plot, size_t index) {
    const int count = max_int((int)own->count, 1);
    const int left = plot.w * (int)index / count;
    return (rect){plot.x + left, plot.y, plot.w * ((int)index + 1) / count - left, plot.h};
}

/* An automatic value is a point apart from the curve. */
static void add_curve(const chart *own, ui *gui, rect area, bool is_time) {
    const theme *look = gui->theme;
    const size_t on_curve = own->count - own->method->setting->last_is_auto;
    log_axis axis = {.is_time = is_time};
    const bench_result *best = NULL;
    for (const bench_result *each = own->values; each < own->values + own->count; each++) {
        if (finished(each)) {
            widen_axis(&axis, cost_of(each, is_time));
            best = each < own->values + on_curve &&
                           (!best || cost_of(each, is_time) < cost_of(best, is_time))
                       ? each
                       : best;
        }
    }
    rect title = cut_top(&area, look->control_height + look->gap);
    ui_text_left(gui, &title, TEXT_BUTTON, look->text, is_time ? "Time" : "Checks and node tests");
    if (best) {
        ui_text_right(gui, &title, TEXT_BODY, look->accent,
                      format("%s at %s",
                             is_time ? format_duration(best->run.ms).text
                                     : format_number((uint64_t)total_tests(best)).text,
                             label_of(own, (size_t)(best - own->values)).text)
                          .text);
    }
    const rect plot = add_vertical_axis(gui, area, &axis);
    point last = {0, 0};
    for (size_t i = 0; i < own->count; i++) {
        const bench_result *each = &own->values[i];
        const point at = {centre_of(column_of(own, plot, i)).x,
                          plot.y + plot.h * (1 - axis_share(&axis, cost_of(each, is_time)))};
        if (finished(each)) {
            ui_line(gui, i > 0 && i < on_curve && finished(each - 1) ? last : at, at, 2, look->dim);
            ui_dot(gui, at, 3, look->dim);
        }
        last = at;
    }
    if (best) {
        ui_dot(gui,
               (point){centre_of(column_of(own, plot, (size_t)(best - own->values))).x,
                       plot.y + plot.h * (1 - axis_share(&axis, cost_of(best, is_time)))},
               5.5, look->accent);
    }
}

/* A click sets that value. The one that is set is marked, and those that have room are labelled. */
static void add_columns(const chart *own, app *self, rect plot, rect labels) {
    ui *gui = &self->ui;
    int free_to = labels.x + labels.w + gui->theme->padding;
    for (size_t i = own->count; i-- > 0;) {
        const rect area = column_of(own, plot, i);
        const short_string name = format("value-%zu", i + 1);
        const short_string label = label_of(own, i);
        const rect text = centred((rect){area.x, labels.y, area.w, labels.h},
                                  ui_text_width(gui, TEXT_SMALL, label.text), labels.h);
        if (i == own->method->setting->index(&focused_pane(self)->config.options) ||
            ui_is_hovered(gui, name.text)) {
            ui_rect(gui, area, 4, gui->theme->raised);
        }
        if (ui_control(gui, area, name.text, format("Set it to %s", label.text).text)) {
            queue_command(self, choose_setting, (int)i);
        }
        if (text.x + text.w + gui->theme->gap <= free_to) {
            ui_label(gui, text, ALIGN_CENTRE, TEXT_SMALL, gui->theme->dim, label.text);
            free_to = text.x - gui->theme->padding;
        }
    }
}

static void add_panels(const void *state, app *self, rect *room) {
    const chart *own = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const method_info *method = focused_pane(self)->config.method;
    begin_chart_panel(self, room);
    if (!method->setting) {
        ui_paragraph(
            gui, TEXT_BODY, look->dim,
            format("%s has no setting to chart. Choose Grid, Quadtree or Sweep.", method->title)
                .text);
    } else if (method == own->method) {
        ui_label(gui, ui_row(gui, look->row_height), ALIGN_LEFT, TEXT_STRONG, look->text,
                 format("%s at each %s", method->title, method->setting->name).text);
        rect area = ui_row(gui, max_int(gui->room.h - 2 * look->row_height, 6 * look->row_height));
        const int top = look->control_height + look->gap;
        add_columns(own, self,
                    (rect){area.x + AXIS_LABEL_WIDTH, area.y + top, area.w - AXIS_LABEL_WIDTH,
                           area.h - top},
                    ui_row(gui, look->row_height));
        if (self->shows_timings) {
            add_curve(own, gui, cut_bottom(&area, area.h / 2), true);
        }
        add_curve(own, gui, area, false);
        ui_label(gui, ui_row(gui, look->row_height), ALIGN_LEFT, TEXT_SMALL, look->dim,
                 is_busy(own) ? "Measuring…" : "Lower is better. Click to set that value.");
    }
    ui_end_panel(gui);
}

const tool setting_chart_tool = {.name = "setting-chart",
                                 .key = "A",
                                 .title = "Chart by setting",
                                 .slot = SLOT_PANEL,
                                 .state_size = sizeof(chart),
                                 .runs_searches = true,
                                 .close = close_tool,
                                 .add_panels = add_panels,
                                 .update = update,
                                 .is_busy = is_busy};
