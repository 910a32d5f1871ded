/* The generated scenes. A new scene is one function and one row in scenes.c. */
#ifndef SCENES_H
#define SCENES_H

#include "world.h"

enum { MAX_BOX_SIZE = 700 };

typedef struct scene_options {
    size_t scene; /* below scene_count() */
    size_t boxes;
    uint64_t seed;
    float box_size; /* px, at most MAX_BOX_SIZE */
} scene_options;

#define DEFAULT_SCENE ((scene_options){.scene = 0, .boxes = 1000, .seed = 1, .box_size = 10})

size_t scene_count(void);

/* NULL past the last scene. */
const char *scene_name(size_t scene);

/* A one-line caption that says which methods do badly on the scene, and why. A method is "defeated"
 * if it makes nearly as many checks as brute force, and "slowed" if it makes at least half as many
 * again as on the uniform scene. */
const char *scene_caption(size_t scene);

/* False if the scene has its own sizes, and ignores scene_options.box_size. */
bool scene_uses_box_size(size_t scene);

/* Where to zoom in on a scene whose boxes would be too small to see. */
typedef struct initial_zoom {
    double x, y;       /* as fractions of the world's size */
    double box_pixels; /* how large a box is then drawn, in a window 720 high; 0 for no zoom */
} initial_zoom;

initial_zoom scene_initial_zoom(size_t scene);

/* Returns the index of the scene with this name, or scene_count() if there is none. */
size_t scene_named(const char *name);

/* False, with `made` empty, when memory runs out. */
bool scene_make(const scene_options *options, world *made);

#endif
