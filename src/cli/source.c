#include "source.h"

#include "box_file.h"
#include "output.h"

bool obtain_boxes(const options *given, world *boxes, message *error) {
    if (!given->file) {
        if (scene_make(&given->scene, boxes)) {
            return true;
        }
        return fail(error, "out of memory for %s boxes", format_number(given->scene.boxes).text);
    }
    if (!load_boxes(given->file, &given->reading, boxes, error)) {
        return false;
    }
    log_message(error->text); /* after a success, `error` holds a warning or is empty */
    return true;
}
