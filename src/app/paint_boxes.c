/* Drawing up to millions of boxes with no GPU. Each thread marks its share of them in a map of one
 * byte a pixel, small enough to stay in cache; the maps are then merged, red over blue. */
#include "bits.h"
#include "paint.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COVERED = 1,
    COVERED_RED = 2,
    UNDER_LARGE = 4,
    HORIZONTAL_EDGE = 8,
    VERTICAL_EDGE = 16,
    LARGEST_FLAT = 12, /* thin lines; a larger box has an outline */
    CHUNK = 256,       /* boxes projected together, so that their pixels can be fetched ahead */
    MAX_MAPS = 4,
    MAX_OVERDRAW = 32, /* of the canvas, before filling gives way to counting */
    FEW_BOXES = 20000, /* up to which a box is drawn at least two thin lines wide */
};

/* A box's four edges in one register, by GCC's and Clang's vector extension. */
typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

/* pixel = (edge - origin) * scale + offset, held between 0 and limit */
typedef struct projection {
    four_floats origin, offset, limit;
    float scale;
} projection;

typedef struct paint_job {
    projection to_screen;
    const canvas *picture;
    const world *boxes;
    const uint64_t *colliding;
    int min_size, thin;
    uint8_t *maps;
    uint32_t tasks;
    bool overdrawn[MAX_MAPS];
} paint_job;

/* Pixel edges, shifted by BORDER so that rounding never meets a negative number. */
typedef struct span {
    int32_t edge[4];
} span;

enum { BORDER = 64 };

static void set_projection(projection *self, transform view, const canvas *picture) {
    self->scale = (float)fmax(fmin(view.scale, FLT_MAX), FLT_MIN);
    for (size_t lane = 0; lane < 4; lane++) {
        double origin = lane % 2 ? view.origin.y : view.origin.x;
        self->origin[lane] = (float)fmax(-FLT_MAX, fmin(origin, FLT_MAX));
        double offset = ((double)self->origin[lane] - origin) * view.scale + BORDER + 0.5;
        self->offset[lane] = (float)fmax(-FLT_MAX, fmin(offset, FLT_MAX));
        self->limit[lane] = (float)((lane % 2 ? picture->height : picture->width) + 2 * BORDER);
    }
}

static inline span project_span(const projection *self, const bp_box *box) {
    four_floats pixel;
    memcpy(&pixel, box, sizeof pixel);
    pixel = (pixel - self->origin) * self->scale + self->offset;
    four_ints low = pixel > 0;
    four_ints high = pixel > self->limit;
    pixel = (four_floats)(((four_ints)pixel & low & ~high) | ((four_ints)self->limit & high));
    four_ints edges = __builtin_convertvector(pixel, four_ints) - BORDER;
    span result;
    memcpy(&result, &edges, sizeof result);
    return result;
}

/* Zoomed in, nearly every box fails this, so it is one branch and a predictable one. */
static bool is_near_canvas(const canvas *picture, span box) {
    return ((box.edge[2] + BORDER / 2) | (box.edge[3] + BORDER / 2) |
            (picture->width + BORDER / 2 - box.edge[0]) |
            (picture->height + BORDER / 2 - box.edge[1])) >= 0;
}

/* Widens a span to the least size and clips it; false if nothing is left. */
static bool make_visible(const paint_job *job, span *box) {
    for (size_t axis = 0; axis < 2; axis++) {
        int size = axis ? job->picture->height : job->picture->width;
        int missing = max_int(job->min_size - (box->edge[axis + 2] - box->edge[axis]), 0);
        /* A box with no width that lies on the far edge still belongs in the picture. */
        int shift = max_int(missing / 2, missing > 0 && box->edge[axis] == size);
        box->edge[axis] = max_int(box->edge[axis] - shift, 0);
        box->edge[axis + 2] = min_int(box->edge[axis + 2] + missing - shift, size);
    }
    return box->edge[0] < box->edge[2] && box->edge[1] < box->edge[3];
}

static int64_t fill_span(uint8_t *map, ptrdiff_t width, span box, uint8_t mark) {
    for (ptrdiff_t y = box.edge[1]; y < box.edge[3]; y++) {
        for (ptrdiff_t x = box.edge[0]; x < box.edge[2]; x++) {
            map[y * width + x] |= mark;
        }
    }
    /* A row costs about as much as 32 pixels. */
    return (int64_t)(box.edge[2] - box.edge[0] + 32) * (box.edge[3] - box.edge[1] - 1);
}

static size_t pixel_count(const canvas *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

/* Whether a parallel line lies within two thin lines of this pixel. `step` leads across the line.
 */
static bool is_beside_line(const uint8_t *at, ptrdiff_t step, int before, int after, uint8_t edge) {
    bool found = false;
    for (ptrdiff_t i = -before; i <= after; i++) {
        found |= (at[i * step] & edge) != 0;
    }
    return found;
}

/* One side, at `place` on the other axis. It is left out if there is a line all along it already,
 * so that touching boxes share one, and a pile does not fill with them. */
static void mark_side(const paint_job *job, uint8_t *map, span box, size_t axis, int place) {
    const ptrdiff_t steps[2] = {1, job->picture->width};
    const int size = axis ? job->picture->width : job->picture->height;
    const uint8_t edge = axis ? VERTICAL_EDGE : HORIZONTAL_EDGE;
    if (place < 0 || place + job->thin > size) {
        return;
    }
    uint8_t *line = map + place * steps[1 - axis];
    const int from = box.edge[axis];
    const int last = box.edge[axis + 2] - 1;
    bool is_drawn = true;
    for (int quarter = 1; quarter < 4; quarter++) {
        is_drawn =
            is_drawn && is_beside_line(line + (from + (last - from) * quarter / 4) * steps[axis],
                                       steps[1 - axis], min_int(2 * job->thin, place),
                                       min_int(2 * job->thin, size - 1 - place), edge);
    }
    for (ptrdiff_t out = 0; !is_drawn && out < job->thin; out++) {
        for (ptrdiff_t i = from; i <= last; i++) {
            line[i * steps[axis] + out * steps[1 - axis]] |= edge;
        }
    }
}

static bool is_large(const paint_job *job, span box) {
    return max_int(box.edge[2] - box.edge[0], box.edge[3] - box.edge[1]) > LARGEST_FLAT * job->thin;
}

/* `shown` is the part of `whole` that is on the canvas. */
static void mark_outline(const paint_job *job, uint8_t *map, span whole, span shown) {
    if (min_int(whole.edge[2] - whole.edge[0], whole.edge[3] - whole.edge[1]) < 4 * job->thin) {
        return;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        mark_side(job, map, shown, axis, whole.edge[1 - axis]);
        mark_side(job, map, shown, axis, whole.edge[3 - axis] - job->thin);
    }
}

/* Returns about what it cost, in pixels. */
static int64_t mark_box(const paint_job *job, uint8_t *map, span whole, uint8_t mark) {
    span shown = whole;
    if (!is_near_canvas(job->picture, whole) || !make_visible(job, &shown)) {
        return 0;
    }
    if (is_large(job, whole)) {
        mark_outline(job, map, whole, shown);
        mark |= UNDER_LARGE;
    }
    return fill_span(map, job->picture->width, shown, mark);
}

/* A small box would vanish in a large one, so there it has an outline too. */
static void outline_small_in_large(const paint_job *job) {
    for (size_t i = 0; i < job->boxes->count; i++) {
        const span whole = project_span(&job->to_screen, &job->boxes->boxes[i]);
        span shown = whole;
        if (!is_large(job, whole) && make_visible(job, &shown) &&
            job->maps[(shown.edge[1] + shown.edge[3]) / 2 * job->picture->width +
                      (shown.edge[0] + shown.edge[2]) / 2] &
                UNDER_LARGE) {
            mark_outline(job, job->maps, whole, shown);
        }
    }
}

static void mark_task(void *context, uint32_t task) {
    paint_job *job = context;
    /* Copies, which writing to the map's bytes cannot be suspected of changing. */
    const projection to_screen = job->to_screen;
    const bp_box *boxes = job->boxes->boxes;
    const uint64_t *colliding = job->colliding;
    const uint32_t width = (uint32_t)job->picture->width;
    const uint32_t dot_rows = job->min_size == 1 ? (uint32_t)job->picture->height : 0;
    uint8_t *map =
        memset(job->maps + task * pixel_count(job->picture), 0, pixel_count(job->picture));
    int64_t paint_left =
        (int64_t)pixel_count(job->picture) * MAX_OVERDRAW + 64 * (int64_t)job->boxes->count;
    const size_t end = task_start(job->boxes->count, task + 1, job->tasks);
    for (size_t first = task_start(job->boxes->count, task, job->tasks); first < end;
         first += CHUNK) {
        uint32_t dots[CHUNK]; /* a pixel's place, doubled, plus 1 for red */
        size_t dot_count = 0;
        for (size_t i = first; i < first + CHUNK && i < end; i++) {
            span box = project_span(&to_screen, &boxes[i]);
            uint32_t red = has_bit(colliding, i);
            uint32_t x = (uint32_t)box.edge[0];
            uint32_t y = (uint32_t)box.edge[1];
            if ((((uint32_t)box.edge[2] - x) | ((uint32_t)box.edge[3] - y)) <= 1 && x < width &&
                y < dot_rows) {
                __builtin_prefetch(map + y * width + x, 1);
                dots[dot_count++] = (y * width + x) * 2 + red;
            } else if ((paint_left -= mark_box(job, map, box, (uint8_t)(COVERED + red))) < 0) {
                job->overdrawn[task] = true;
                return;
            }
        }
        for (size_t i = 0; i < dot_count; i++) {
            map[dots[i] / 2] |= (uint8_t)(COVERED + dots[i] % 2);
        }
    }
}

/* For a deep pile of large boxes: note each one's four corners, and running sums then give the
 * number of boxes over every pixel. The cost does not depend on their size. */
static bool mark_by_counting(const paint_job *job, uint8_t mark) {
    const size_t stride = (size_t)job->picture->width + 1;
    int32_t *corners = calloc(stride * ((size_t)job->picture->height + 1), sizeof *corners);
    if (!corners) {
        return false;
    }
    for (size_t i = 0; i < job->boxes->count; i++) {
        span box = project_span(&job->to_screen, &job->boxes->boxes[i]);
        const span whole = box;
        if (COVERED + has_bit(job->colliding, i) == mark && make_visible(job, &box)) {
            if (is_large(job, whole) && i % (job->boxes->count / FEW_BOXES + 1) == 0) {
                mark_outline(job, job->maps, whole,
                             box); /* of so many, a sample fills every line */
            }
            int32_t *top = corners + (size_t)box.edge[1] * stride;
            int32_t *bottom = corners + (size_t)box.edge[3] * stride;
            top[box.edge[0]]++;
            top[box.edge[2]]--;
            bottom[box.edge[0]]--;
            bottom[box.edge[2]]++;
        }
    }
    uint8_t *map = job->maps;
    for (size_t y = 0; y < (size_t)job->picture->height; y++) {
        int32_t depth = 0;
        for (size_t x = 0; x + 1 < stride; x++) {
            depth += corners[y * stride + x];
            corners[(y + 1) * stride + x] += corners[y * stride + x];
            *map++ |= depth > 0 ? mark : 0;
        }
    }
    free(corners);
    return true;
}

static void merge_row(const paint_job *job, int y) {
    const size_t pixels = pixel_count(job->picture);
    const size_t count = (size_t)job->picture->width;
    const size_t first = (size_t)y * count;
    uint8_t *restrict map = job->maps + first;
    uint32_t *restrict target = canvas_row(job->picture, y);
    for (uint32_t other = 1; other < job->tasks; other++) {
        const uint8_t *restrict more = job->maps + other * pixels + first;
        for (size_t i = 0; i < count; i++) {
            map[i] |= more[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t beneath = target[i];
        uint32_t paint = map[i] & COVERED_RED ? COLLIDING : CLEAR;
        uint32_t edge = map[i] & COVERED_RED ? COLLIDING_EDGE : CLEAR_EDGE;
        paint = map[i] >= HORIZONTAL_EDGE ? edge : paint;
        target[i] = map[i] ? paint : beneath;
    }
}

static void merge_task(void *context, uint32_t task) {
    const paint_job *job = context;
    const size_t rows = (size_t)job->picture->height;
    const size_t end = task_start(rows, task + 1, job->tasks);
    for (size_t y = task_start(rows, task, job->tasks); y < end; y++) {
        merge_row(job, (int)y);
    }
}

bool paint_boxes(const viewport *port, uint8_t **maps) {
    const thread_pool *pool = &port->app->pool;
    paint_job job = {.picture = &port->canvas,
                     .boxes = port->boxes,
                     .colliding = port->colliding,
                     .thin = port->thin,
                     .min_size = port->boxes->count <= FEW_BOXES ? 2 * port->thin : 1,
                     .tasks =
                         (uint32_t)min_int((int)count_tasks(pool, port->boxes->count), MAX_MAPS)};
    if (!resize_array(maps, job.tasks * pixel_count(job.picture), 1)) {
        return false;
    }
    job.maps = *maps;
    set_projection(&job.to_screen, port->view, job.picture);
    run_tasks(pool, job.tasks, mark_task, &job);
    if (memchr(job.overdrawn, true, sizeof job.overdrawn) &&
        !(mark_by_counting(&job, COVERED) && mark_by_counting(&job, COVERED_RED))) {
        return false;
    }
    if (job.boxes->count <= FEW_BOXES) {
        outline_small_in_large(&job);
    }
    run_tasks(pool, job.tasks, merge_task, &job);
    return true;
}
