/* Points and rectangles on a screen. */
#ifndef RECT_H
#define RECT_H

#include <stdbool.h>

typedef struct point {
    double x, y;
} point;

typedef struct rect {
    int x, y, w, h;
} rect;

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    if (value > low) {
        return value < high ? value : high;
    }
    return low; /* also for NaN */
}

static inline rect grow(rect area, int by) {
    return (rect){area.x - by, area.y - by, area.w + 2 * by, area.h + 2 * by};
}

static inline rect intersect(rect a, rect b) {
    const int x = max_int(a.x, b.x);
    const int y = max_int(a.y, b.y);
    const int right = min_int(a.x + a.w, b.x + b.w);
    const int bottom = min_int(a.y + a.h, b.y + b.h);
    return (rect){x, y, max_int(right - x, 0), max_int(bottom - y, 0)};
}

static inline bool contains(rect area, point at) {
    return at.x >= area.x && at.y >= area.y && at.x < area.x + area.w && at.y < area.y + area.h;
}

static inline point centre_of(rect area) {
    return (point){area.x + area.w / 2.0, area.y + area.h / 2.0};
}

/* A rectangle of this size in the middle of `area`. */
static inline rect centred(rect area, int w, int h) {
    return (rect){area.x + (area.w - w) / 2, area.y + (area.h - h) / 2, w, h};
}

/* Layout is done by cutting: each of these takes a strip off one side of `room` and returns it. */

static inline rect cut_left(rect *room, int w) {
    const rect strip = {room->x, room->y, w, room->h};
    *room = (rect){room->x + w, room->y, room->w - w, room->h};
    return strip;
}

static inline rect cut_right(rect *room, int w) {
    room->w -= w;
    return (rect){room->x + room->w, room->y, w, room->h};
}

static inline rect cut_top(rect *room, int h) {
    const rect strip = {room->x, room->y, room->w, h};
    *room = (rect){room->x, room->y + h, room->w, room->h - h};
    return strip;
}

static inline rect cut_bottom(rect *room, int h) {
    room->h -= h;
    return (rect){room->x, room->y + room->h, room->w, h};
}

#endif
