#include "screen_size.h"

#include "device.h"
#include "os.h"

#include <math.h>

/* Sizes of the screen, in the theme's units. */
typedef struct screen_shape {
    point usual;    /* text grows with the window so that about this much fits */
    point enlarged; /* however large the user makes the text, at least this much fits */
    point smallest; /* text shrinks below its usual size only so that this much fits */
} screen_shape;

static const screen_shape wide_screen = {
    .usual = {1200, 720}, .enlarged = {800, 480}, .smallest = {560, 300}};
static const screen_shape tall_screen = {
    .usual = {390, 844}, .enlarged = {340, 600}, .smallest = {320, 480}};

/* A figure's text is as large as the text of the page around it. It shrinks only if the figure
 * would otherwise be smaller than this, in the theme's units. */
static const point smallest_figure = {320, 240};

/* A wide desktop window keeps the usual layout while its text would be no smaller than this. Any
 * other window that is too small for that layout has text of full size, and another layout. */
static const double min_shrunk_scale = 0.75;

/* A wide screen counts as small if its width or its height, in units, is less than this. */
enum { LARGE_SCREEN_WIDTH = 860, LARGE_SCREEN_HEIGHT = 480 };

static double scale_that_fits(const app *self, point size) {
    return fmin(self->width / size.x, self->height / size.y);
}

/* Zooming in a browser raises the density, but the window keeps the same number of pixels. Text
 * sized by the window would ignore the zoom, so a page with a mouse uses only the density. */
static double usual_scale(const app *self, const screen_shape *sizes) {
    if (is_web_page && !self->ui.prefers_touch) {
        return self->density;
    }
    const double fitting = scale_that_fits(self, sizes->usual);
    const bool may_shrink = !self->ui.prefers_touch && !is_tall_window(self);
    if (may_shrink && fitting >= min_shrunk_scale * self->density) {
        return fitting;
    }
    return fmax(fitting, self->density);
}

static double choose_scale(const app *self) {
    if (self->is_figure && !is_in_guide(self)) {
        return fmin(self->density * self->text_scale, scale_that_fits(self, smallest_figure));
    }
    const screen_shape *sizes = is_tall_window(self) ? &tall_screen : &wide_screen;
    const double unenlarged = fmin(self->density, scale_that_fits(self, sizes->smallest));
    const double largest = fmax(scale_that_fits(self, sizes->enlarged), unenlarged);
    return fmin(usual_scale(self, sizes) * self->text_scale, largest);
}

/* A figure is small because its author made it so, which says nothing about the device. */
bool has_finger_sizes(const app *self) {
    return self->ui.prefers_touch || (is_small_screen(self) && !self->is_figure);
}

/* A wide window has little height to spare, so there the controls grow only as far as they must. */
static int finger_in_units(const app *self) {
    if (is_tall_window(self)) {
        return FINGER_SIZE;
    }
    const int needed = (int)ceil(FINGER_SIZE * self->density / self->scale);
    return min_int(needed, FINGER_SIZE);
}

rect fit_to_window(app *self) {
    self->scale = choose_scale(self);
    const rect screen = {.w = (int)lround(self->width / self->scale),
                         .h = (int)lround(self->height / self->scale)};
    self->is_small =
        is_tall_window(self) || screen.w < LARGE_SCREEN_WIDTH || screen.h < LARGE_SCREEN_HEIGHT;
    self->sized_theme = *self->chosen_theme;
    if (has_finger_sizes(self)) {
        size_for_finger(&self->sized_theme, finger_in_units(self));
    }
    if (self->is_small) {
        size_for_small_screen(&self->sized_theme);
    }
    self->ui.theme = &self->sized_theme;
    return screen;
}
