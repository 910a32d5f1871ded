#include "canvas.h"

#include <math.h>

bool canvas_resize(canvas *self, int width, int height, message *error) {
    if (self->surface && self->width == width && self->height == height) {
        return true;
    }
    canvas_free(self);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    if (!surface) {
        return fail(error, "cannot make a picture of %dx%d: %s", width, height, SDL_GetError());
    }
    *self = (canvas){.surface = surface, .width = width, .height = height};
    return true;
}

void canvas_free(canvas *self) {
    SDL_FreeSurface(self->surface);
    *self = (canvas){0};
}

canvas canvas_part(const canvas *whole, rect area) {
    rect inside;
    if (!SDL_IntersectRect(&area, &(rect){0, 0, whole->width, whole->height}, &inside)) {
        inside = (rect){0};
    }
    return (canvas){whole->surface, whole->left + inside.x, whole->top + inside.y, inside.w,
                    inside.h};
}

void stamp(const canvas *self, int x, int y, SDL_Surface *mask, colour paint) {
    SDL_SetClipRect(self->surface, &(rect){self->left, self->top, self->width, self->height});
    SDL_SetSurfaceColorMod(mask, (Uint8)(paint >> 16), (Uint8)(paint >> 8), (Uint8)paint);
    SDL_BlitSurface(mask, NULL, self->surface, &(rect){self->left + x, self->top + y, 0, 0});
}

/* Not SDL_FillRect: its streaming stores push the picture out of the cache between layers. */
void fill(const canvas *self, rect area, colour paint) {
    const int left = max_int(area.x, 0);
    const int right = min_int(area.x + area.w, self->width);
    const int bottom = min_int(area.y + area.h, self->height);
    for (int y = max_int(area.y, 0); y < bottom; y++) {
        uint32_t *row = canvas_row(self, y);
        for (int x = left; x < right; x++) {
            row[x] = paint;
        }
    }
}

void tint(const canvas *self, rect area, colour paint, double opacity) {
    const canvas part = canvas_part(self, area);
    const uint32_t amount = (uint32_t)(opacity * 256);
    for (int y = 0; y < part.height; y++) {
        uint32_t *row = canvas_row(&part, y);
        for (int x = 0; x < part.width; x++) {
            row[x] = mix(row[x], paint, amount);
        }
    }
}

void outline(const canvas *self, rect area, int thickness, colour paint) {
    fill(self, (rect){area.x, area.y, area.w, thickness}, paint);
    fill(self, (rect){area.x, area.y + area.h - thickness, area.w, thickness}, paint);
    fill(self, (rect){area.x, area.y, thickness, area.h}, paint);
    fill(self, (rect){area.x + area.w - thickness, area.y, thickness, area.h}, paint);
}

static double clamp(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

static void blend(const canvas *self, int x, int y, colour paint, double coverage) {
    uint32_t *pixel = canvas_row(self, y) + x;
    *pixel = mix(*pixel, paint, (uint32_t)(coverage * 256));
}

/* Walks the longer axis a pixel at a time, and covers each by how much of it the line's width
 * takes. */
void stroke(const canvas *self, point from, point to, double width, colour paint, double opacity) {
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

void dashed_stroke(const canvas *self, point from, point to, double width, colour paint) {
    const int dashes = (int)clamp(hypot(to.x - from.x, to.y - from.y) / (8 * width), 1, 2000);
    const point step = {(to.x - from.x) / dashes, (to.y - from.y) / dashes};
    for (int i = 0; i < dashes; i++) {
        stroke(self, (point){from.x + step.x * i, from.y + step.y * i},
               (point){from.x + step.x * (i + 0.6), from.y + step.y * (i + 0.6)}, width, paint, 1);
    }
}

void ring(const canvas *self, point centre, double radius, double width, colour paint) {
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
