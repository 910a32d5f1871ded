/* The screenshots and GIFs that the user asks for in the window, and the GIF of --record. */
#ifndef CAPTURE_H
#define CAPTURE_H

#include "app.h"
#include "gif_file.h"
#include "paint_frame.h"

/* The state of one GIF recording. Set it to all zeros before its first use. */
typedef struct recording {
    gif_file *gif;      /* NULL unless a recording is in progress */
    uint64_t steps;     /* simulation steps so far */
    double most_pixels; /* a larger window is painted smaller; 0 sets no limit */
    painter frame_painter;
} recording;

/* With a NULL path the GIF gets a file name that is not yet in use. */
bool start_recording(recording *self, const char *path, message *error);

/* Paints a frame for the GIF, and adds it, if the next GIF frame is due. `steps` is the number of
 * simulation steps since the last call. On failure the recording is discarded. */
bool record_frame(recording *self, const app *state, unsigned steps, message *error);

/* Saves the GIF, ends the recording, and sets `name` to the name of the file. */
bool finish_recording(recording *self, short_string *name, message *error);

/* Ends the recording, if there is one, and leaves no file. */
void discard_recording(recording *self);

/* Carries out the Screenshot and Record commands, and says where each file went. */
void capture_for_user(app *state, recording *of_user, const canvas *picture, unsigned steps);

/* Saves a recording that the user has not stopped, if there is one. */
void save_unfinished_recording(app *state, recording *of_user);

#endif
