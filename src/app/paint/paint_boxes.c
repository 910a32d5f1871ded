/* Painting up to millions of boxes with no GPU.
 *
 * Threads first classify the boxes. One that is a single pixel is marked in a map of one byte a
 * pixel, which is small enough to stay in cache, and any other that is in view goes on a list. The
 * maps are merged onto the picture, and then the listed boxes are drawn, red over blue. */
#include "bits.h"
#include "pane_parts.h"

#include <assert.h>
#include <float.h>
#include <math.h>

enum {
    /* Boxes are projected in batches of this many, so that their bytes of the map can be
     * prefetched. */
    CHUNK = 256,
    MAX_TASKS = 4,
    /* If the boxes together cover the canvas more times than this, they are a "pile", which
     * fill_pile paints all at once. */
    MAX_OVERDRAW = 8,
    PILE_OUTLINES = 40,  /* how many boxes of a pile get an outline */
    MAX_WIDENED = 20000, /* up to this many boxes, each is at least WIDENED_SIDE across */
    BORDER = 64,         /* edges far off the canvas are clamped to this many pixels outside it */
    MAX_STEADY_SIDE = 64 /* in pixels; a smaller box keeps one size while it moves */
};

/* The sides of boxes, as multiples of port->line_width. */
enum {
    WIDENED_SIDE = 2,
    MIN_OUTLINED_SIDE = 4,
    MIN_BLENDED_SIDE = 32, /* a smaller box is opaque, which is quicker to paint */
    LARGEST_PLAIN_RED = 16 /* if any red box is larger, red boxes have outlines */
};

/* The bits of a map's byte. */
enum { CLEAR_DOT = 1, RED_DOT = 2 };

/* A box's four edges in one register, by GCC's and Clang's vector extension. */
typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

/* pixel = (edge - origin) * scale + offset, held between 0 and limit */
typedef struct projection {
    four_floats origin, offset, limit;
    float scale;
} projection;

typedef struct paint_job {
    const viewport *port;
    projection to_screen;
    bool has_dots; /* whether boxes of one pixel go in the maps */
    uint32_t tasks;
    uint8_t *maps; /* one for each task, with a byte for each pixel */
    /* The indices of the boxes to draw one by one; each task's part starts at the index of its
     * first box. */
    uint32_t *listed;
    size_t list_ends[MAX_TASKS];
    int64_t areas[MAX_TASKS]; /* of the listed boxes, in pixels */
} paint_job;

static float to_finite_float(double value) {
    return (float)clamp(value, -FLT_MAX, FLT_MAX);
}

static projection make_projection(const viewport *port) {
    const transform exact = port->projection;
    const double origins[4] = {exact.origin.x, exact.origin.y, exact.origin.x, exact.origin.y};
    const int sizes[4] = {port->canvas.width, port->canvas.height, port->canvas.width,
                          port->canvas.height};
    projection made = {.scale = (float)clamp(exact.scale, FLT_MIN, FLT_MAX)};
    for (size_t edge = 0; edge < 4; edge++) {
        made.origin[edge] = to_finite_float(origins[edge]);
        /* The offset makes up for what the origin lost in becoming a float. The 0.5 makes the later
         * conversion to int round to the nearest pixel. */
        const double lost = (double)made.origin[edge] - origins[edge];
        made.offset[edge] = to_finite_float(lost * exact.scale + BORDER + 0.5);
        made.limit[edge] = (float)(sizes[edge] + 2 * BORDER);
    }
    return made;
}

/* Holds each value between 0 and its limit. Comparing vectors gives a mask for each value. */
static inline four_floats clamp_four(four_floats values, four_floats limits) {
    const four_ints is_positive = values > 0;
    const four_ints is_too_large = values > limits;
    const four_ints kept = (four_ints)values & is_positive & ~is_too_large;
    const four_ints replaced = (four_ints)limits & is_too_large;
    return (four_floats)(kept | replaced);
}

/* The edges are shifted by BORDER while they are rounded, so that none is negative. */
static inline rect project_quickly(const projection *self, const bp_box *box) {
    four_floats in_world;
    static_assert(sizeof in_world == sizeof *box, "a box is four floats");
    memcpy(&in_world, box, sizeof in_world);
    const four_floats exact = (in_world - self->origin) * self->scale + self->offset;
    const four_floats held = clamp_four(exact, self->limit);
    const four_ints edges = __builtin_convertvector(held, four_ints) - BORDER;
    return (rect){edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
}

static size_t pixel_count(const canvas *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

/* is_dot_on_map and touches_canvas run for every box, so they join their tests to save branches.
 * A negative position becomes huge when cast to unsigned, so one comparison tests both ends. */
static inline bool is_dot_on_map(rect box, uint32_t map_width, uint32_t map_height) {
    const bool is_one_pixel = (box.w | box.h) <= 1;
    return is_one_pixel && (uint32_t)box.x < map_width && (uint32_t)box.y < map_height;
}

static inline bool touches_canvas(rect box, const canvas *picture) {
    const int right = box.x + box.w;
    const int bottom = box.y + box.h;
    const int room_right = picture->width - box.x;
    const int room_below = picture->height - box.y;
    /* The result has its sign bit set if any of the four is negative. */
    return (right | bottom | room_right | room_below) >= 0;
}

/* Marks each of the task's boxes in its map, or lists it, or skips it if it is out of view. */
static void classify_boxes(void *context, uint32_t task) {
    paint_job *job = context;
    assert(task < MAX_TASKS);
    /* Without local copies, the compiler would load these again after each write to the map. */
    const projection to_screen = job->to_screen;
    const viewport port = *job->port;
    const bp_box *boxes = port.boxes->boxes;

    const uint32_t map_width = (uint32_t)port.canvas.width;
    const uint32_t map_height = job->has_dots ? (uint32_t)port.canvas.height : 0;
    const size_t map_size = (size_t)map_width * map_height;
    uint8_t *map = job->maps + task * map_size;
    memset(map, 0, map_size);

    const size_t start = task_start(port.boxes->count, task, job->tasks);
    const size_t end = task_start(port.boxes->count, task + 1, job->tasks);
    size_t list_end = start;
    int64_t covered = 0;
    for (size_t first = start; first < end; first += CHUNK) {
        const size_t chunk_end = first + CHUNK < end ? first + CHUNK : end;
        uint32_t dot_places[CHUNK];
        uint8_t dot_kinds[CHUNK];
        size_t dot_count = 0;
        for (size_t i = first; i < chunk_end; i++) {
            const rect box = project_quickly(&to_screen, &boxes[i]);
            if (is_dot_on_map(box, map_width, map_height)) {
                const uint32_t place = (uint32_t)box.y * map_width + (uint32_t)box.x;
                __builtin_prefetch(map + place, /*for_writing=*/1);
                dot_places[dot_count] = place;
                dot_kinds[dot_count] = has_bit(port.colliding, i) ? RED_DOT : CLEAR_DOT;
                dot_count++;
            } else if (touches_canvas(box, &port.canvas)) {
                job->listed[list_end] = (uint32_t)i;
                list_end++;
                covered += (int64_t)box.w * box.h;
            }
        }
        for (size_t i = 0; i < dot_count; i++) {
            map[dot_places[i]] |= dot_kinds[i];
        }
    }
    job->list_ends[task] = list_end;
    job->areas[task] = covered;
}

typedef enum box_kind { CLEAR_BOX, RED_BOX } box_kind;

static box_kind kind_of_box(const viewport *port, uint32_t box) {
    return has_bit(port->colliding, box) ? RED_BOX : CLEAR_BOX;
}

static colour box_colour(const viewport *port, box_kind kind, bool is_dim) {
    const colour full = kind == RED_BOX ? port->theme->red : port->theme->blue;
    if (is_dim) {
        return mix(port->ground, full, port->theme->tints.dimmed_box);
    }
    return full;
}

/* A pixel of a dot or a pile may stand for many boxes, so all such pixels are dimmed while a tool
 * lights any box. */
static colour crowd_colour(const viewport *port, box_kind kind) {
    return box_colour(port, kind, port->lit != NULL);
}

/* Merges the task's rows of every map into the first map, and paints them. */
static void paint_dots(void *context, uint32_t task) {
    const paint_job *job = context;
    const canvas *picture = &job->port->canvas;
    const size_t width = (size_t)picture->width;
    const colour red = crowd_colour(job->port, RED_BOX);
    const colour blue = crowd_colour(job->port, CLEAR_BOX);
    const size_t start = task_start((size_t)picture->height, task, job->tasks);
    const size_t end = task_start((size_t)picture->height, task + 1, job->tasks);
    for (size_t y = start; y < end; y++) {
        uint8_t *restrict map = job->maps + y * width;
        colour *restrict row = canvas_row(picture, (int)y);
        for (uint32_t other = 1; other < job->tasks; other++) {
            const uint8_t *restrict more = job->maps + other * pixel_count(picture) + y * width;
            for (size_t x = 0; x < width; x++) {
                map[x] |= more[x];
            }
        }
        /* Every pixel is written, even with its own colour, so that the loop is vectorised. */
        for (size_t x = 0; x < width; x++) {
            const colour beneath = row[x];
            const colour paint = (map[x] & RED_DOT) ? red : blue;
            row[x] = map[x] ? paint : beneath;
        }
    }
}

/* Returns a moving box's size in pixels on one axis. For a small box it rounds the exact size,
 * because the distance between two rounded edges would flicker by a pixel as the box moved. */
static int steady_size(int between_edges, double exact) {
    if (exact < MAX_STEADY_SIDE) {
        return (int)(exact + 0.5);
    }
    return between_edges;
}

/* On one axis, widens a box that is too thin to see. One that lies on the canvas's far edge is
 * moved into the picture. */
static void widen(int *start, int *size, int min_size, int far_edge) {
    if (*size >= min_size) {
        return;
    }
    int shift = (min_size - *size) / 2;
    if (*start == far_edge) {
        shift = max_int(shift, 1);
    }
    *start -= shift;
    *size = min_size;
}

static rect area_of(const paint_job *job, uint32_t index) {
    const viewport *port = job->port;
    rect area = project_quickly(&job->to_screen, &port->boxes->boxes[index]);
    if (port->boxes->motions) {
        const motion *move = &port->boxes->motions[index];
        if (move->vx != 0 || move->vy != 0) {
            area.w = steady_size(area.w, move->width * port->projection.scale);
            area.h = steady_size(area.h, move->height * port->projection.scale);
        }
    }
    const int min_size = job->has_dots ? 1 : WIDENED_SIDE * port->line_width;
    widen(&area.x, &area.w, min_size, port->canvas.width);
    widen(&area.y, &area.h, min_size, port->canvas.height);
    return area;
}

static bool has_room_for_outline(const viewport *port, rect area) {
    return min_int(area.w, area.h) >= MIN_OUTLINED_SIDE * port->line_width;
}

static void paint_outlined_box(const viewport *port, rect area, colour paint) {
    const theme *look = port->theme;
    const bool is_small = max_int(area.w, area.h) < MIN_BLENDED_SIDE * port->line_width;
    if (is_small && !port->shows_numbers) {
        fill_rect(&port->canvas, area, mix(port->ground, paint, look->tints.small_box));
    } else {
        blend_rect(&port->canvas, area, paint, look->pane_opacities.large_box);
    }
    outline_rect(&port->canvas, area, port->line_width, paint);
}

/* Fills the clear boxes or the colliding ones, and returns the longest side among them. */
static int fill_boxes(const paint_job *job, size_t count, box_kind kind) {
    const viewport *port = job->port;
    int longest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t box = job->listed[i];
        if (kind_of_box(port, box) != kind) {
            continue;
        }
        const rect area = area_of(job, box);
        const colour paint = box_colour(port, kind, is_dimmed(port, box));
        longest = max_int(longest, max_int(area.w, area.h));
        if (kind == CLEAR_BOX && has_room_for_outline(port, area)) {
            paint_outlined_box(port, area, paint);
        } else {
            fill_rect(&port->canvas, area, paint);
        }
    }
    return longest;
}

/* Sums the corners' marks along the rows and down the columns, which counts the boxes over each
 * pixel, and paints the pixels that have any. */
static void paint_covered_pixels(const viewport *port, int32_t *corners, size_t stride,
                                 colour paint) {
    const size_t width = (size_t)port->canvas.width;
    for (int y = 0; y < port->canvas.height; y++) {
        const int32_t *marks = corners + (size_t)y * stride;
        int32_t *marks_below = corners + (size_t)(y + 1) * stride;
        colour *row = canvas_row(&port->canvas, y);
        int32_t boxes_here = 0;
        for (size_t x = 0; x < width; x++) {
            boxes_here += marks[x];
            marks_below[x] += marks[x];
            if (boxes_here > 0) {
                row[x] = paint;
            }
        }
    }
}

/* Fills a pile's boxes of one kind, at a cost that does not depend on their size. Each box adds 1
 * at its top left and bottom right corners, and subtracts 1 at the other two. Running sums then
 * give the number of boxes over every pixel. Returns false when memory runs out. */
static bool fill_pile(const paint_job *job, size_t count, box_kind kind) {
    const viewport *port = job->port;
    /* The array has an extra column and row, for the corners on the canvas's right and bottom
     * edges. */
    const size_t stride = (size_t)port->canvas.width + 1;
    int32_t *corners = calloc(stride * ((size_t)port->canvas.height + 1), sizeof *corners);
    if (!corners) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t box = job->listed[i];
        if (kind_of_box(port, box) != kind) {
            continue;
        }
        const rect area = intersect(area_of(job, box), canvas_area(&port->canvas));
        if (area.w > 0 && area.h > 0) {
            int32_t *top = corners + (size_t)area.y * stride + area.x;
            int32_t *bottom = top + (size_t)area.h * stride;
            top[0]++;
            top[area.w]--;
            bottom[0]--;
            bottom[area.w]++;
        }
    }
    paint_covered_pixels(port, corners, stride, crowd_colour(port, kind));
    free(corners);
    return true;
}

/* Outlines the red boxes among every `step`th listed box. Without outlines, large red boxes would
 * merge into one shape, and hide the small ones among them. */
static void outline_red_boxes(const paint_job *job, size_t count, size_t step) {
    const viewport *port = job->port;
    for (size_t i = 0; i < count; i += step) {
        const uint32_t box = job->listed[i];
        const rect area = area_of(job, box);
        if (has_bit(port->colliding, box) && has_room_for_outline(port, area)) {
            const colour red = box_colour(port, RED_BOX, is_dimmed(port, box));
            const colour outline = mix(red, port->ground, port->theme->tints.red_box_outline);
            outline_rect(&port->canvas, area, port->line_width, outline);
        }
    }
}

static bool paint_as_pile(const paint_job *job, size_t count) {
    if (!fill_pile(job, count, CLEAR_BOX)) {
        return false;
    }
    if (!fill_pile(job, count, RED_BOX)) {
        return false;
    }
    const size_t step = count / PILE_OUTLINES + 1; /* the 1 keeps the step above 0 */
    outline_red_boxes(job, count, step);
    return true;
}

static void paint_one_by_one(const paint_job *job, size_t count) {
    fill_boxes(job, count, CLEAR_BOX);
    const int longest_red = fill_boxes(job, count, RED_BOX);
    if (longest_red > LARGEST_PLAIN_RED * job->port->line_width) {
        outline_red_boxes(job, count, /*step=*/1);
    }
}

/* Closes the gaps between the tasks' parts of the list, and returns its length. */
static size_t join_lists(const paint_job *job) {
    size_t count = 0;
    for (uint32_t task = 0; task < job->tasks; task++) {
        const size_t first = task_start(job->port->boxes->count, task, job->tasks);
        assert(count <= first && first <= job->list_ends[task]);
        const size_t length = job->list_ends[task] - first;
        memmove(job->listed + count, job->listed + first, length * sizeof *job->listed);
        count += length;
    }
    return count;
}

static bool is_pile(const paint_job *job, size_t count) {
    int64_t covered = 0;
    for (uint32_t task = 0; task < job->tasks; task++) {
        covered += job->areas[task];
    }
    return count > FEW_BOXES && covered > (int64_t)pixel_count(&job->port->canvas) * MAX_OVERDRAW;
}

bool paint_boxes(const viewport *port, box_painter *memory) {
    assert(port->line_width >= 1);
    const size_t boxes = port->boxes->count;
    paint_job job = {.port = port,
                     .to_screen = make_projection(port),
                     .has_dots = boxes > MAX_WIDENED,
                     .tasks = (uint32_t)min_int((int)count_tasks(port->pool, boxes), MAX_TASKS)};
    const size_t map_bytes = job.has_dots ? job.tasks * pixel_count(&port->canvas) : 0;
    if (!resize_array(&memory->maps, map_bytes, sizeof *memory->maps)) {
        return false;
    }
    if (!resize_array(&memory->listed, boxes, sizeof *memory->listed)) {
        return false;
    }
    job.maps = memory->maps;
    job.listed = memory->listed;
    run_tasks(port->pool, job.tasks, classify_boxes, &job);
    if (job.has_dots) {
        run_tasks(port->pool, job.tasks, paint_dots, &job);
    }
    const size_t count = join_lists(&job);
    if (is_pile(&job, count)) {
        return paint_as_pile(&job, count);
    }
    paint_one_by_one(&job, count);
    return true;
}
