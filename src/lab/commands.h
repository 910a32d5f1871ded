/* What the keys and the mouse do. The help and the scripts' key names come from the same table. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "lab.h"

typedef struct key_binding {
    const char *name; /* as SDL names the key, in lower case */
    void (*run)(lab *self, int argument);
    int argument;
    bool repeats;             /* while held */
    const char *label, *help; /* NULL if another row's help covers this key */
} key_binding;

/* Ends with a row whose help and name are both NULL. Rows with help and no name are the mouse's. */
extern const key_binding key_bindings[];

/* Ignores case. NULL if the key does nothing. */
const key_binding *find_key(const char *name);

/* Inspects the box at a pixel, or stops inspecting if there is none. */
void click_at(lab *self, double x, double y);

/* Shows a dropped file, or what is wrong with it. */
void drop_file(lab *self, const char *path);

#endif
