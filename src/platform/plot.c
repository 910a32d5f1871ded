#include "plot.h"

#include "bars.h"
#include "png_file.h"

bool save_plot(const char *path, size_t boxes, const bench_result *rows, size_t count,
               message *error) {
    size_t done = 0;
    result_axes axes = {0};
    for (size_t i = 0; i < count; i++) {
        make_room_for(&axes, &rows[i]);
        done += finished(&rows[i]);
    }
    painter brush = {0};
    /* Type as large as on a 1080p screen, on a canvas that is then cut to fit. */
    bool ok = painter_resize(&brush, 1920, 1080, 1, error);
    rect area = panel_size(&brush, PANEL_COLUMNS, 0);
    ok = ok && canvas_resize(&brush.page, area.w, bar_chart_height(&brush, count), error);
    if (ok) {
        draw_bars(&brush, area,
                  &(bar_chart){format_count(boxes, "box", "boxes"), rows, count, axes, NULL, true,
                               done > 1, true});
        ok = save_picture(&brush.page, path, error);
    }
    painter_free(&brush);
    return ok;
}
