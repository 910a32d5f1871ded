/* Painting up to millions of boxes with no GPU.
 *
 * Threads first sort the boxes. One that is a single pixel is marked in a map of one byte a pixel,
 * which is small enough to stay in cache, and any other that is in view goes on a list. The maps
 * are merged onto the picture, and then the listed boxes are drawn, red over blue. */
#include "bits.h"
#include "pane_parts.h"

#include <float.h>
#include <math.h>

enum {
    CHUNK = 256, /* boxes projected together, so that their pixels can be fetched ahead */
    MAX_TASKS = 4,
    MAX_OVERDRAW = 8,       /* of the canvas; past it the boxes are a pile */
    PILE_OUTLINES = 40,     /* that are drawn in a pile */
    MAX_WIDENED = 20000,    /* up to this many boxes, each is at least two thin lines wide */
    LARGEST_PLAIN_RED = 16, /* in thin lines; beside a larger one, red boxes have outlines */
    BORDER = 64             /* pixels beyond the canvas, where far edges are held */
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
    const viewport *port;
    projection to_screen;
    bool has_dots;
    uint32_t tasks;
    uint8_t *maps;    /* one for each task: 1 where there is a clear box, and 2 a colliding one */
    uint32_t *listed; /* each task fills it from its own first box's index on */
    size_t list_ends[MAX_TASKS];
    int64_t areas[MAX_TASKS]; /* of the listed boxes, in pixels */
} paint_job;

static projection make_projection(const viewport *port) {
    projection made = {.scale = (float)clamp(port->view.scale, FLT_MIN, FLT_MAX)};
    for (size_t i = 0; i < 4; i++) {
        const double origin = i % 2 ? port->view.origin.y : port->view.origin.x;
        made.origin[i] = (float)clamp(origin, -FLT_MAX, FLT_MAX);
        made.offset[i] = (float)clamp(
            ((double)made.origin[i] - origin) * port->view.scale + BORDER + 0.5, -FLT_MAX, FLT_MAX);
        made.limit[i] = (float)((i % 2 ? port->canvas.height : port->canvas.width) + 2 * BORDER);
    }
    return made;
}

/* The edges are shifted by BORDER while they are rounded, so that none is negative. */
static inline rect project_quickly(const projection *self, const bp_box *box) {
    four_floats pixel;
    memcpy(&pixel, box, sizeof pixel);
    pixel = (pixel - self->origin) * self->scale + self->offset;
    const four_ints low = pixel > 0;
    const four_ints high = pixel > self->limit;
    pixel = (four_floats)(((four_ints)pixel & low & ~high) | ((four_ints)self->limit & high));
    const four_ints edges = __builtin_convertvector(pixel, four_ints) - BORDER;
    return (rect){edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
}

static size_t pixel_count(const canvas *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

static void sort_boxes(void *context, uint32_t task) {
    paint_job *job = context;
    /* Copies, which writing to the map's bytes cannot be suspected of changing. */
    const projection to_screen = job->to_screen;
    const viewport port = *job->port;
    const bp_box *boxes = port.boxes->boxes;
    const uint32_t width = (uint32_t)port.canvas.width;
    const uint32_t dot_rows = job->has_dots ? (uint32_t)port.canvas.height : 0;
    const size_t map_size = job->has_dots ? pixel_count(&port.canvas) : 0;
    uint8_t *map = memset(job->maps + task * map_size, 0, map_size);
    const size_t end = task_start(port.boxes->count, task + 1, job->tasks);
    size_t listed = task_start(port.boxes->count, task, job->tasks);
    int64_t covered = 0;
    for (size_t first = listed; first < end; first += CHUNK) {
        uint32_t dots[CHUNK]; /* a pixel's place, doubled, plus 1 for red */
        size_t dot_count = 0;
        for (size_t i = first; i < first + CHUNK && i < end; i++) {
            const rect box = project_quickly(&to_screen, &boxes[i]);
            if ((box.w | box.h) <= 1 && (uint32_t)box.x < width && (uint32_t)box.y < dot_rows) {
                const uint32_t place = (uint32_t)box.y * width + (uint32_t)box.x;
                __builtin_prefetch(map + place, 1);
                dots[dot_count++] = place * 2 + has_bit(port.colliding, i);
            } else if (((box.x + box.w) | (box.y + box.h) | (port.canvas.width - box.x) |
                        (port.canvas.height - box.y)) >= 0) {
                job->listed[listed++] = (uint32_t)i;
                covered += (int64_t)box.w * box.h;
            }
        }
        for (size_t i = 0; i < dot_count; i++) {
            map[dots[i] / 2] |= (uint8_t)(1 + dots[i] % 2);
        }
    }
    job->list_ends[task] = listed;
    job->areas[task] = covered;
}

static colour box_colour(const viewport *port, bool is_red, bool is_lit) {
    return mix(port->ground, is_red ? port->theme->red : port->theme->blue, is_lit ? 256 : 56);
}

static void merge_maps(void *context, uint32_t task) {
    const paint_job *job = context;
    const canvas *picture = &job->port->canvas;
    const size_t width = (size_t)picture->width;
    const colour red = box_colour(job->port, true, !job->port->lit);
    const colour blue = box_colour(job->port, false, !job->port->lit);
    const size_t end = task_start((size_t)picture->height, task + 1, job->tasks);
    for (size_t y = task_start((size_t)picture->height, task, job->tasks); y < end; y++) {
        uint8_t *restrict map = job->maps + y * width;
        colour *restrict row = canvas_row(picture, (int)y);
        for (uint32_t other = 1; other < job->tasks; other++) {
            const uint8_t *restrict more = job->maps + other * pixel_count(picture) + y * width;
            for (size_t x = 0; x < width; x++) {
                map[x] |= more[x];
            }
        }
        for (size_t x = 0; x < width; x++) {
            const colour beneath = row[x];
            const colour paint = map[x] & 2 ? red : blue;
            row[x] = map[x] ? paint : beneath;
        }
    }
}

/* On one axis: a moving box keeps one size, or rounding would make it flicker. A box that is too
 * thin to see is widened, and is kept in the picture if it lies on the far edge. */
static void settle_size(int *start, int *size, double exact, int min_size, int limit) {
    *size = exact < BORDER ? (int)(exact + 0.5) : *size;
    const int missing = max_int(min_size - *size, 0);
    *start -= max_int(missing / 2, missing > 0 && *start == limit);
    *size += missing;
}

static rect area_of(const paint_job *job, uint32_t index) {
    const viewport *port = job->port;
    const motion *move = port->boxes->motions ? &port->boxes->motions[index] : NULL;
    const bool moves = move && (move->vx != 0 || move->vy != 0);
    const int min_size = job->has_dots ? 1 : 2 * port->line_width;
    rect area = project_quickly(&job->to_screen, &port->boxes->boxes[index]);
    settle_size(&area.x, &area.w, moves ? move->width * port->view.scale : BORDER, min_size,
                port->canvas.width);
    settle_size(&area.y, &area.h, moves ? move->height * port->view.scale : BORDER, min_size,
                port->canvas.height);
    return area;
}

static bool is_lit(const viewport *port, uint32_t box) {
    return !port->lit || has_bit(port->lit, box);
}

/* Fills the clear boxes or the colliding ones, and returns the longest side among them. */
static int fill_boxes(const paint_job *job, size_t count, bool is_red) {
    const viewport *port = job->port;
    int longest = 0;
    for (const uint32_t *box = job->listed; box < job->listed + count; box++) {
        if (has_bit(port->colliding, *box) != is_red) {
            continue;
        }
        const rect area = area_of(job, *box);
        const colour paint = box_colour(port, is_red, is_lit(port, *box));
        longest = max_int(longest, max_int(area.w, area.h));
        if (is_red || min_int(area.w, area.h) < 4 * port->line_width) {
            fill_rect(&port->canvas, area, paint);
        } else if (!port->shows_numbers &&
                   max_int(area.w, area.h) < BORDER / 2 * port->line_width) {
            fill_rect(&port->canvas, area,
                      mix(port->ground, paint, 82)); /* quicker than blending */
            outline_rect(&port->canvas, area, port->line_width, paint);
        } else {
            blend_rect(&port->canvas, area, paint, 0.2);
            outline_rect(&port->canvas, area, port->line_width, paint);
        }
    }
    return longest;
}

/* For a pile: each box marks its four corners, and running sums then give the number of boxes over
 * every pixel. The cost does not depend on their size. */
static bool fill_pile(const paint_job *job, size_t count, bool is_red) {
    const viewport *port = job->port;
    const size_t stride = (size_t)port->canvas.width + 1;
    const colour paint = box_colour(port, is_red, !port->lit);
    int32_t *corners = calloc(stride * ((size_t)port->canvas.height + 1), sizeof *corners);
    for (const uint32_t *box = job->listed; corners && box < job->listed + count; box++) {
        const rect area = intersect(area_of(job, *box), canvas_area(&port->canvas));
        if (has_bit(port->colliding, *box) == is_red && area.w > 0 && area.h > 0) {
            int32_t *top = corners + (size_t)area.y * stride + area.x;
            int32_t *bottom = top + (size_t)area.h * stride;
            top[0]++;
            top[area.w]--;
            bottom[0]--;
            bottom[area.w]++;
        }
    }
    for (int y = 0; corners && y < port->canvas.height; y++) {
        int32_t *marks = corners + (size_t)y * stride;
        colour *row = canvas_row(&port->canvas, y);
        int32_t depth = 0;
        for (size_t x = 0; x + 1 < stride; x++) {
            depth += marks[x];
            marks[stride + x] += marks[x];
            row[x] = depth > 0 ? paint : row[x];
        }
    }
    free(corners);
    return corners;
}

/* Large red boxes would merge into one shape, and hide the small ones among them. */
static void outline_red_boxes(const paint_job *job, size_t count, size_t every) {
    const viewport *port = job->port;
    for (size_t i = 0; i < count; i += every) {
        const uint32_t box = job->listed[i];
        const rect area = area_of(job, box);
        if (has_bit(port->colliding, box) && min_int(area.w, area.h) >= 4 * port->line_width) {
            outline_rect(&port->canvas, area, port->line_width,
                         mix(box_colour(port, true, is_lit(port, box)), port->ground, 140));
        }
    }
}

bool paint_boxes(const viewport *port, box_painter *memory) {
    const thread_pool *pool = port->pool;
    const size_t boxes = port->boxes->count;
    const size_t pixels = pixel_count(&port->canvas);
    paint_job job = {port, make_projection(port), boxes > MAX_WIDENED,
                     .tasks = (uint32_t)min_int((int)count_tasks(pool, boxes), MAX_TASKS)};
    if (!resize_array(&memory->maps, job.has_dots ? job.tasks * pixels : 0, 1) ||
        !resize_array(&memory->listed, boxes, sizeof(uint32_t))) {
        return false;
    }
    job.maps = memory->maps;
    job.listed = memory->listed;
    run_tasks(pool, job.tasks, sort_boxes, &job);
    if (job.has_dots) {
        run_tasks(pool, job.tasks, merge_maps, &job);
    }
    size_t count = 0;
    int64_t covered = 0;
    for (uint32_t task = 0; task < job.tasks; task++) {
        const size_t first = task_start(boxes, task, job.tasks);
        memmove(job.listed + count, job.listed + first,
                (job.list_ends[task] - first) * sizeof(uint32_t));
        count += job.list_ends[task] - first;
        covered += job.areas[task];
    }
    if (covered > (int64_t)pixels * MAX_OVERDRAW && count > FEW_BOXES) {
        const bool is_painted = fill_pile(&job, count, false) && fill_pile(&job, count, true);
        outline_red_boxes(&job, count, count / PILE_OUTLINES + 1);
        return is_painted;
    }
    fill_boxes(&job, count, false);
    if (fill_boxes(&job, count, true) > LARGEST_PLAIN_RED * port->line_width) {
        outline_red_boxes(&job, count, 1);
    }
    return true;
}
