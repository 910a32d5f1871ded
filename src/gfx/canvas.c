#include "canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool canvas_resize(canvas *self, int width, int height, message *error) {
    if (self->pixels && self->width == width && self->height == height) {
        return true;
    }
    canvas_free(self);
    colour *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    if (!pixels) {
        return fail(error, "out of memory for a picture of %dx%d", width, height);
    }
    *self = (canvas){.pixels = pixels, .width = width, .height = height, .stride = width};
    return true;
}

void canvas_free(canvas *self) {
    free(self->pixels);
    *self = (canvas){0};
}

canvas canvas_part(const canvas *whole, rect area) {
    const rect inside = intersect(area, canvas_area(whole));
    if (inside.w == 0 || inside.h == 0) {
        return (canvas){.pixels = whole->pixels};
    }
    return (canvas){.pixels = canvas_row(whole, inside.y) + inside.x,
                    .width = inside.w,
                    .height = inside.h,
                    .stride = whole->stride};
}

void fill_rect(const canvas *self, rect area, colour paint) {
    enum { WIDE = 512 }; /* pixels; memcpy fills such a row about twice as fast as a loop */
    const canvas part = canvas_part(self, area);
    for (int y = 0; y < part.height; y++) {
        colour *row = canvas_row(&part, y);
        if (y > 0 && part.width >= WIDE) {
            memcpy(row, part.pixels, (size_t)part.width * sizeof *row);
            continue;
        }
        for (int x = 0; x < part.width; x++) {
            row[x] = paint;
        }
    }
}

void blend_rect(const canvas *self, rect area, colour paint, double opacity) {
    const canvas part = canvas_part(self, area);
    const uint32_t amount = (uint32_t)(opacity * 256);
    for (int y = 0; y < part.height; y++) {
        uint32_t *row = canvas_row(&part, y);
        for (int x = 0; x < part.width; x++) {
            row[x] = mix(row[x], paint, amount);
        }
    }
}

void outline_rect(const canvas *self, rect area, int thickness, colour paint) {
    fill_rect(self, (rect){area.x, area.y, area.w, thickness}, paint);
    fill_rect(self, (rect){area.x, area.y + area.h - thickness, area.w, thickness}, paint);
    fill_rect(self, (rect){area.x, area.y, thickness, area.h}, paint);
    fill_rect(self, (rect){area.x + area.w - thickness, area.y, thickness, area.h}, paint);
}

void draw_mask(const canvas *self, rect area, const uint8_t *mask, colour paint) {
    const rect shown = intersect(area, canvas_area(self));
    for (int y = shown.y; y < shown.y + shown.h; y++) {
        colour *row = canvas_row(self, y);
        const uint8_t *coverage = mask + (ptrdiff_t)(y - area.y) * area.w;
        for (int x = shown.x; x < shown.x + shown.w; x++) {
            const uint32_t amount = coverage[x - area.x];
            if (amount > 0) {
                /* A mask's 255 must become mix's 256. */
                row[x] = mix(row[x], paint, amount + amount / 128);
            }
        }
    }
}

static void blend(const canvas *self, int x, int y, colour paint, double coverage) {
    uint32_t *pixel = canvas_row(self, y) + x;
    *pixel = mix(*pixel, paint, (uint32_t)(coverage * 256));
}

/* Blends the pixel that is `x` and `y` inwards from each of the four corners of `area`. */
static void blend_corners(const canvas *self, rect area, int x, int y, colour paint,
                          double coverage) {
    const int left = area.x + x;
    const int right = area.x + area.w - 1 - x;
    const int top = area.y + y;
    const int bottom = area.y + area.h - 1 - y;
    const point pixels[] = {{left, top}, {right, top}, {left, bottom}, {right, bottom}};
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        if (contains(canvas_area(self), pixels[i])) {
            blend(self, (int)pixels[i].x, (int)pixels[i].y, paint, coverage);
        }
    }
}

void draw_rounded(const canvas *self, rect area, double radius, int width, colour paint) {
    const int max_radius = min_int(area.w, area.h) / 2;
    const int corner = min_int(max_int((int)ceil(radius), width), max_radius);
    const int strip_height = width > 0 ? width : corner;
    radius = fmin(radius, max_radius);
    for (int y = 0; y < corner; y++) {
        for (int x = 0; x < corner; x++) {
            const double dx = radius - x - 0.5;
            const double dy = radius - y - 0.5;
            const bool is_in_arc = dx > 0 && dy > 0;
            /* The corner's square may reach past the arc, as with a thick outline. There the edge
             * is straight, so only the distance along one axis counts. */
            const double from_centre = is_in_arc ? sqrt(dx * dx + dy * dy) : fmax(dx, dy);
            const double depth = radius - from_centre; /* how far the pixel is inside the edge */
            /* The share of the pixel that lies inside an outline's inner edge, and so stays
             * unpainted. */
            const double hole = width > 0 ? clamp(depth + 0.5 - width, 0, 1) : 0;
            blend_corners(self, area, x, y, paint, clamp(depth + 0.5, 0, 1) - hole);
        }
    }
    const rect top = {area.x + corner, area.y, area.w - 2 * corner, strip_height};
    const rect bottom = {top.x, area.y + area.h - strip_height, top.w, strip_height};
    fill_rect(self, top, paint);
    fill_rect(self, bottom, paint);
    const rect middle = {area.x, area.y + corner, area.w, area.h - 2 * corner};
    if (width > 0) {
        fill_rect(self, (rect){middle.x, middle.y, width, middle.h}, paint);
        fill_rect(self, (rect){middle.x + middle.w - width, middle.y, width, middle.h}, paint);
    } else {
        fill_rect(self, middle, paint);
    }
}

/* Steps along the longer axis. Each pixel across the line is blended by the share of it that the
 * line covers. For a steep line, x and y are swapped. */
void draw_line(const canvas *self, point from, point to, double width, colour paint,
               double opacity) {
    const bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    if (steep) {
        from = (point){from.y, from.x};
        to = (point){to.y, to.x};
    }
    if (from.x == to.x) {
        return;
    }
    const int length = steep ? self->height : self->width;
    const int breadth = steep ? self->width : self->height;
    const double slope = (to.y - from.y) / (to.x - from.x);
    const double half_thickness = width / 2 * sqrt(1 + slope * slope);
    const int start = (int)clamp(fmin(from.x, to.x) + 0.5, 0, length);
    const int end = (int)clamp(fmax(from.x, to.x) + 0.5, 0, length);
    for (int along = start; along < end; along++) {
        double middle = from.y + (along + 0.5 - from.x) * slope;
        double top = clamp(middle - half_thickness, 0, breadth);
        double bottom = clamp(middle + half_thickness, 0, breadth);
        for (int across = (int)top; across < bottom; across++) {
            double covered = clamp(bottom - across, 0, 1) - clamp(top - across, 0, 1);
            const int x = steep ? across : along;
            const int y = steep ? along : across;
            blend(self, x, y, paint, covered * opacity);
        }
    }
}

void draw_dashed_line(const canvas *self, point from, point to, double width, colour paint) {
    enum { MAX_DASHES = 2000 };
    const double period = 8 * width; /* of a dash and the gap after it */
    const double dash_share = 0.6;
    const double length = hypot(to.x - from.x, to.y - from.y);
    const int dashes = (int)clamp(length / period, 1, MAX_DASHES);
    const point step = {(to.x - from.x) / dashes, (to.y - from.y) / dashes};
    for (int i = 0; i < dashes; i++) {
        const point start = {from.x + step.x * i, from.y + step.y * i};
        const point end = {from.x + step.x * (i + dash_share), from.y + step.y * (i + dash_share)};
        draw_line(self, start, end, width, paint, /*opacity=*/1);
    }
}

void draw_ring(const canvas *self, point centre, double radius, double width, colour paint) {
    const double outer_radius = radius + width;
    const int right = (int)clamp(centre.x + outer_radius + 1, 0, self->width);
    const int bottom = (int)clamp(centre.y + outer_radius + 1, 0, self->height);
    const double hole = fmax(radius - width - 1, 0);
    for (int y = (int)clamp(centre.y - outer_radius, 0, self->height); y < bottom; y++) {
        const double half_hole = sqrt(fmax(hole * hole - pow(y + 0.5 - centre.y, 2), 0));
        for (int x = (int)clamp(centre.x - outer_radius, 0, self->width); x < right; x++) {
            if (fabs(x + 0.5 - centre.x) < half_hole) {
                /* Nothing is drawn in the hole, so jump to its far side. */
                x = max_int(x, (int)clamp(centre.x + half_hole - 1, 0, self->width));
                continue;
            }
            double dx = x + 0.5 - centre.x;
            double dy = y + 0.5 - centre.y;
            double from_circle = fabs(sqrt(dx * dx + dy * dy) - radius);
            blend(self, x, y, paint, clamp(width / 2 + 0.5 - from_circle, 0, 1));
        }
    }
}

static double distance_to_triangle(const point corners[3], point at) {
    double nearest_squared = INFINITY;
    int sides = 0; /* 3 or -3 if the point is on the same side of every edge, and so inside */
    for (size_t i = 0; i < 3; i++) {
        const point next = corners[(i + 1) % 3];
        const point edge = {next.x - corners[i].x, next.y - corners[i].y};
        const point from_corner = {at.x - corners[i].x, at.y - corners[i].y};
        /* The tiny term keeps an edge of no length from dividing by zero. */
        const double length_squared = edge.x * edge.x + edge.y * edge.y + 1e-9;
        const double along =
            clamp((from_corner.x * edge.x + from_corner.y * edge.y) / length_squared, 0, 1);
        const point from_edge = {from_corner.x - along * edge.x, from_corner.y - along * edge.y};
        const double cross = edge.x * from_corner.y - edge.y * from_corner.x;
        nearest_squared =
            fmin(nearest_squared, from_edge.x * from_edge.x + from_edge.y * from_edge.y);
        if (cross > 0) {
            sides++;
        } else if (cross < 0) {
            sides--;
        }
    }
    return abs(sides) == 3 ? 0 : sqrt(nearest_squared);
}

void draw_triangle(const canvas *self, const point corners[3], double radius, colour paint) {
    point min = corners[0];
    point max = corners[0];
    for (size_t i = 1; i < 3; i++) {
        min = (point){fmin(min.x, corners[i].x), fmin(min.y, corners[i].y)};
        max = (point){fmax(max.x, corners[i].x), fmax(max.y, corners[i].y)};
    }
    const int right = (int)clamp(max.x + radius + 1, 0, self->width);
    const int bottom = (int)clamp(max.y + radius + 1, 0, self->height);
    for (int y = (int)clamp(min.y - radius, 0, self->height); y < bottom; y++) {
        for (int x = (int)clamp(min.x - radius, 0, self->width); x < right; x++) {
            const double distance = distance_to_triangle(corners, (point){x + 0.5, y + 0.5});
            blend(self, x, y, paint, clamp(radius + 0.5 - distance, 0, 1));
        }
    }
}
