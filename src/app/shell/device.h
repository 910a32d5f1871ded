/* Which input device is in use, so that a hint can name that device's gesture. */
#ifndef DEVICE_H
#define DEVICE_H

#include "ui.h"

/* In desktop units. A target for a finger is FINGER_SIZE across if there is room. */
enum { FINGER_SIZE = 44 };

typedef enum device { DEVICE_MOUSE, DEVICE_FINGER, DEVICE_KEYS } device;

/* The keys are in use while a control has the focus. A shortcut alone does not count, since people
 * who use a mouse press those too. */
static inline device device_in_use(const ui *gui) {
    if (gui->focused.text[0]) {
        return DEVICE_KEYS;
    }
    return gui->uses_touch ? DEVICE_FINGER : DEVICE_MOUSE;
}

/* One sentence in the words of each device. If `finger` or `keys` is NULL, `mouse` is used. */
typedef struct device_text {
    const char *mouse, *finger, *keys;
} device_text;

static inline const char *text_for_device(const ui *gui, device_text texts) {
    const device used = device_in_use(gui);
    if (used == DEVICE_FINGER && texts.finger) {
        return texts.finger;
    }
    if (used == DEVICE_KEYS && texts.keys) {
        return texts.keys;
    }
    return texts.mouse;
}

#endif
