/* Every colour but the methods' own, as 0xRRGGBB. Pure red and blue are for boxes alone. */
#ifndef PALETTE_H
#define PALETTE_H

#include <stdint.h>

typedef uint32_t colour;

enum {
    COLLIDING = 0xFF0000,
    CLEAR = 0x0000FF,

    PAPER = 0xFAF8F3,   /* the world */
    OUTSIDE = 0xDEDFE1, /* beyond it */
    FULLEST = 0xEFE3C2, /* a cell that holds every box */
    RULE = 0xB3AB96,    /* the edges of cells */

    PANEL = 0xFFFFFF,
    HAIRLINE = 0xE3E3E0,
    FRAME = 0xB9BBBF,
    INK = 0x1F2328,
    MUTED = 0x646A73,
    GOOD = 0x14733B,
    ALERT = 0xB04A00,
};

/* `from` moved towards `to` by `amount` out of 256. */
static inline colour mix(colour from, colour to, uint32_t amount) {
    uint32_t red_blue = (from & 0xFF00FF) * (256 - amount) + (to & 0xFF00FF) * amount;
    uint32_t green = (from & 0x00FF00) * (256 - amount) + (to & 0x00FF00) * amount;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0x00FF00);
}

#endif
