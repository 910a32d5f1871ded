/* The bar chart as a PNG file, for `compare --plot`. */
#include "charts.h"

#include "png_file.h"

#include <assert.h>
#include <stdlib.h>

enum {
    PLOT_WIDTH = 640,
    MAX_PLOT_HEIGHT = 120 * MAX_METHODS, /* more than the tallest rows need */
    PLOT_PADDING = 24,
    PIXELS_PER_UNIT = 2
};

/* Returns the height of the picture, in the theme's units. */
static int lay_out_plot(ui *gui, const bar_chart *chart, size_t boxes) {
    const int margin = gui->theme->margin;
    const rect room = {0, 0, PLOT_WIDTH, MAX_PLOT_HEIGHT};
    ui_begin(gui, room);
    ui_begin_panel(gui, "plot", grow(room, -margin), ANCHOR_TOP, PLOT_PADDING);
    const bool shows_times = true;
    add_bar_chart(gui, chart, boxes, room.h, shows_times, /*chosen=*/NULL);
    const rect placed = ui_end_panel(gui);
    return placed.h + 2 * margin;
}

static bool paint_and_save(const ui *gui, int height, const char *path, message *error) {
    canvas picture = {0};
    if (!canvas_resize(&picture, PLOT_WIDTH * PIXELS_PER_UNIT, height * PIXELS_PER_UNIT, error)) {
        return false;
    }
    fill_rect(&picture, canvas_area(&picture), gui->theme->ground);
    paint_draw_list(&gui->list, &picture, gui->glyphs, PIXELS_PER_UNIT, /*is_for_recording=*/false);
    const bool is_saved = save_png(&picture, path, error);
    canvas_free(&picture);
    return is_saved;
}

bool save_plot(const char *path, const theme *look, size_t boxes, const bench_result *rows,
               size_t count, message *error) {
    assert(count <= MAX_METHODS);
    bar_chart chart = {.count = count, .agree = true};
    for (size_t i = 0; i < count; i++) {
        chart.rows[i] = rows[i];
        chart.rows[i].times.is_settled = true; /* `compare` has finished measuring */
    }
    chart.was_compared = count_finished_rows(&chart) > 1;
    fit_bar_chart(&chart);

    ui *gui = calloc(1, sizeof *gui);
    if (!gui) {
        return fail(error, "out of memory");
    }
    gui->theme = look;
    gui->glyphs = glyph_cache_open(error);
    if (!gui->glyphs) {
        free(gui);
        return false;
    }
    const int height = lay_out_plot(gui, &chart, boxes);
    const bool is_saved = paint_and_save(gui, height, path, error);
    glyph_cache_close(gui->glyphs);
    free(gui);
    return is_saved;
}
