#include "canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool canvas_resize(canvas *self, int width, int height, message *error) {
    if (self->pixels && self->width == width && self->height == height) {
        return true;
    }
    canvas_free(self);
    *self = (canvas){calloc((size_t)width * (size_t)height, sizeof(colour)), width, height, width};
    return self->pixels || fail(error, "out of memory for a picture of %dx%d", width, height);
}

void canvas_free(canvas *self) {
    free(self->pixels);
    *self = (canvas){0};
}

canvas canvas_part(const canvas *whole, rect area) {
    const rect inside = intersect(area, canvas_area(whole));
    return inside.w > 0 && inside.h > 0
               ? (canvas){canvas_row(whole, inside.y) + inside.x, inside.w, inside.h, whole->stride}
               : (canvas){.pixels = whole->pixels};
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
                row[x] = mix(row[x], paint, amount + amount / 128);
            }
        }
    }
}

static void blend(const canvas *self, int x, int y, colour paint, double coverage) {
    uint32_t *pixel = canvas_row(self, y) + x;
    *pixel = mix(*pixel, paint, (uint32_t)(coverage * 256));
}

/* `x` and `y` count pixels from the corner of `area`, which is drawn at all four. */
static void blend_corners(const canvas *self, rect area, int x, int y, colour paint,
                          double coverage) {
    for (int corner = 0; corner < 4; corner++) {
        const point at = {area.x + (corner % 2 ? area.w - 1 - x : x),
                          area.y + (corner / 2 ? area.h - 1 - y : y)};
        if (contains(canvas_area(self), at)) {
            blend(self, (int)at.x, (int)at.y, paint, coverage);
        }
    }
}

void draw_rounded(const canvas *self, rect area, double radius, int width, colour paint) {
    const int half = min_int(area.w, area.h) / 2;
    const int corner = min_int(max_int((int)ceil(radius), width), half);
    const int band = width > 0 ? width : corner;
    radius = fmin(radius, half);
    for (int y = 0; y < corner; y++) {
        for (int x = 0; x < corner; x++) {
            const double dx = radius - x - 0.5;
            const double dy = radius - y - 0.5;
            const double depth =
                radius - (dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : fmax(dx, dy));
            const double hole = width > 0 ? clamp(depth + 0.5 - width, 0, 1) : 0;
            blend_corners(self, area, x, y, paint, clamp(depth + 0.5, 0, 1) - hole);
        }
    }
    const rect across = {area.x + corner, area.y, area.w - 2 * corner, band};
    const rect down = {area.x, area.y + corner, width > 0 ? width : area.w, area.h - 2 * corner};
    fill_rect(self, across, paint);
    fill_rect(self, (rect){across.x, area.y + area.h - band, across.w, band}, paint);
    fill_rect(self, down, paint);
    fill_rect(self, (rect){area.x + area.w - width, down.y, width, down.h}, paint);
}

/* Walks the longer axis a pixel at a time, and covers each by how much of it the line's width
 * takes. */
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
    const double half = width / 2 * sqrt(1 + slope * slope);
    const int last = (int)clamp(fmax(from.x, to.x) + 0.5, 0, length);
    for (int along = (int)clamp(fmin(from.x, to.x) + 0.5, 0, length); along < last; along++) {
        double middle = from.y + (along + 0.5 - from.x) * slope;
        double top = clamp(middle - half, 0, breadth);
        double bottom = clamp(middle + half, 0, breadth);
        for (int across = (int)top; across < bottom; across++) {
            double covered = clamp(bottom - across, 0, 1) - clamp(top - across, 0, 1);
            blend(self, steep ? across : along, steep ? along : across, paint, covered * opacity);
        }
    }
}

void draw_dashed_line(const canvas *self, point from, point to, double width, colour paint) {
    const int dashes = (int)clamp(hypot(to.x - from.x, to.y - from.y) / (8 * width), 1, 2000);
    const point step = {(to.x - from.x) / dashes, (to.y - from.y) / dashes};
    for (int i = 0; i < dashes; i++) {
        draw_line(self, (point){from.x + step.x * i, from.y + step.y * i},
                  (point){from.x + step.x * (i + 0.6), from.y + step.y * (i + 0.6)}, width, paint,
                  1);
    }
}

void draw_ring(const canvas *self, point centre, double radius, double width, colour paint) {
    const double reach = radius + width;
    const int right = (int)clamp(centre.x + reach + 1, 0, self->width);
    const int bottom = (int)clamp(centre.y + reach + 1, 0, self->height);
    const double hole = fmax(radius - width - 1, 0);
    for (int y = (int)clamp(centre.y - reach, 0, self->height); y < bottom; y++) {
        const double half_hole = sqrt(fmax(hole * hole - pow(y + 0.5 - centre.y, 2), 0));
        for (int x = (int)clamp(centre.x - reach, 0, self->width); x < right; x++) {
            if (fabs(x + 0.5 - centre.x) < half_hole) {
                x = max_int(x, (int)clamp(centre.x + half_hole - 1, 0, self->width));
                continue;
            }
            double dx = x + 0.5 - centre.x;
            double dy = y + 0.5 - centre.y;
            double off = fabs(sqrt(dx * dx + dy * dy) - radius);
            blend(self, x, y, paint, clamp(width / 2 + 0.5 - off, 0, 1));
        }
    }
}

static double distance_to_triangle(const point corners[3], point at) {
    double nearest = INFINITY;
    int sides = 0; /* 3 or -3 if the point is on the same side of every edge, and so inside */
    for (size_t i = 0; i < 3; i++) {
        const point edge = {corners[(i + 1) % 3].x - corners[i].x,
                            corners[(i + 1) % 3].y - corners[i].y};
        const point to = {at.x - corners[i].x, at.y - corners[i].y};
        const double along = clamp(
            (to.x * edge.x + to.y * edge.y) / (edge.x * edge.x + edge.y * edge.y + 1e-9), 0, 1);
        const point off = {to.x - along * edge.x, to.y - along * edge.y};
        const double cross = edge.x * to.y - edge.y * to.x;
        nearest = fmin(nearest, off.x * off.x + off.y * off.y);
        sides += (cross > 0) - (cross < 0);
    }
    return abs(sides) == 3 ? 0 : sqrt(nearest);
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
