/* The screenshots and GIFs that the user asks for in the window, and the GIF of --record. */
#ifndef CAPTURE_H
#define CAPTURE_H

#include "app.h"
#include "gif_file.h"

/* Starts zeroed. */
typedef struct recording {
    gif_file *gif;  /* NULL unless it is running */
    unsigned steps; /* that have passed since its last frame */
} recording;

/* With a NULL path it gets a new name. */
bool start_recording(recording *self, const char *path, message *error);

/* Adds the picture, if enough steps have passed. If it fails, the recording ends. */
bool record_frame(recording *self, const canvas *picture, unsigned steps, message *error);

/* Puts the file in place. */
bool finish_recording(recording *self, short_string *name, message *error);

/* Carries out the Screenshot and Record commands, and says where each file went. */
void capture_for_user(app *state, recording *own, const canvas *picture, unsigned steps);

#endif
