/* Every colour but the methods' own, as 0xRRGGBB. Pure red and blue are for boxes alone. */
#ifndef PALETTE_H
#define PALETTE_H

#include <stdint.h>

typedef uint32_t colour;

enum {
    COLLIDING = 0xFF0000,
    CLEAR = 0x0000FF,
    COLLIDING_EDGE = 0x640000, /* the outlines of large boxes */
    CLEAR_EDGE = 0x000064,

    PAPER = 0xFAF8F3,   /* the world */
    OUTSIDE = 0xDEDFE1, /* beyond it */
    FULLEST = 0xEDD69A, /* the fullest cell */
    RULE = 0x77705F,    /* the edges of cells: 3:1 against any shading, for a projector */
    STAYED = 0xA85F00,  /* the midlines of a node, if boxes lie across them */
    VISITED = 0x9FDCE8, /* a cell that a query entered */
    ASKED = 0x006E8A,   /* the query itself */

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
