/* A file's pairs are those of its numbers as written, and saving keeps them. */
#include "editing.h"
#include "fixtures.h"
#include "oracle.h"

#include <inttypes.h>

TEST(edges_compare_as_their_decimals_do) {
    static const struct {
        const char *text;
        bool touching, strict;
    } cases[] = {
        {"x,y,w,h\n500000,5400000.0,20,20.1\n500000,5400020.2,20,20\n", false, false},
        {"minx,miny,maxx,maxy\n2.35,48.850000,2.3501,48.850100\n2.35,48.850101,2.3501,48.850200\n",
         false, false},
        {"x,y,w,h\n0.1,0,0.7,1\n0.8,0,1,1\n", true, false},
        {"x,y,w,h\n0.1,0,0.2,1\n0.3,0,1,1\n", true, false},
        {"x,y,w,h\n-1000.1,0,1000.2,1\n0.1,0,1,1\n", true, false},
        {"x,y,w,h\n-1.0001e-30,0,1.0002e-30,1\n1e-34,0,1,1\n", true, false},
        {"x,y,w,h\n1000000000000,0,0.010000000,1\n1000000000000.01,0,1,1\n", true, false},
        {"x,y,w,h\n0,0,1e-60,1\n2e-60,0,1,1\n", false, false},
        {"x,y,w,h\n0,0,1.00000000000001,1\n1,0,1,1\n", true, true},
        /* Digits past the 15th are the noise of binary fractions, as numpy and pandas print them.
         */
        {"x y w h\n1.000000000000000056e-01 0 6.999999999999999556e-01 1\n8.000000000000000444e-01 "
         "0 1 1\n",
         true, false},
        {"x,y,w,h\n0.3333333333333333,0,0.3333333333333333,1\n0.6666666666666666,0,1,1\n", true,
         false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world loaded;
        require(read_text(cases[i].text, NULL, &loaded) && !note.text[0], "%s", note.text);
        require(collide(&loaded, 0, 1, false) == cases[i].touching &&
                    collide(&loaded, 0, 1, true) == cases[i].strict,
                "%s", cases[i].text);
        world_free(&loaded);
    }
}

enum { ROWS_EACH = 40 };

/* A file, and its edges in halves of its last decimal place, so that all arithmetic is exact. */
typedef struct sample {
    char *text;
    int64_t min[ROWS_EACH][2], max[ROWS_EACH][2];
} sample;

static void write_fixed(FILE *stream, int64_t units, int places) {
    const int64_t one = (int64_t)pow(10, places);
    (void)fprintf(stream, "%s%" PRId64 ".%0*" PRId64 ",", units < 0 ? "-" : "",
                  imaxabs(units) / one, places, imaxabs(units) % one);
}

/* The origin is a power of ten up to 1e12, and the numbers have up to so many digits. */
static sample make_sample(rng *random, int digits, bool has_outliers) {
    static const char *const headers[] = {"x,y,w,h", "minx,miny,maxx,maxy", "cx,cy,w,h"};
    const int power = (int)random_below(random, (size_t)digits - 2);
    const int places = 1 + (int)random_below(random, (size_t)(digits - 1 - power));
    const int64_t origin =
        ((int64_t)random_below(random, 11) - 5) * (int64_t)pow(10, power + places);
    const int64_t step =
        (int64_t)pow(10, (double)random_below(random, (size_t)power + (size_t)places));
    const size_t form = random_below(random, 3);
    sample made;
    FILE *stream = stream_of("", 0);
    (void)fprintf(stream, "%s,vx,vy\n", headers[form]);
    for (size_t row = 0; row < ROWS_EACH; row++) {
        int64_t numbers[4];
        for (size_t axis = 0; axis < 2; axis++) {
            const int64_t at = (has_outliers && row % 16 == 0 ? 0 : origin) +
                               (int64_t)random_below(random, 9) * step +
                               (int64_t)random_below(random, 3);
            const int64_t size =
                (int64_t)random_below(random, 5) * step + (int64_t)random_below(random, 2);
            numbers[axis] = at;
            numbers[axis + 2] = form == 1 ? at + size : size;
            made.min[row][axis] = 2 * at - (form == 2 ? size : 0);
            made.max[row][axis] = made.min[row][axis] + 2 * size;
        }
        for (size_t i = 0; i < 4; i++) {
            write_fixed(stream, numbers[i], places);
        }
        (void)fprintf(stream, "%g,0\n", row % 3 ? 0 : (double)step / pow(10, places));
    }
    made.text = text_of(stream);
    return made;
}

TEST(pairs_are_those_of_exact_arithmetic_at_any_origin) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        rng random = {seed};
        const sample file = make_sample(&random, 15, seed % 2);
        world loaded;
        require(read_text(file.text, NULL, &loaded), "%s", note.text);
        for (size_t i = 0; i < 2 * ROWS_EACH * ROWS_EACH; i++) {
            const size_t a = i / 2 / ROWS_EACH;
            const size_t b = i / 2 % ROWS_EACH;
            const int64_t gap = (int64_t)(i % 2);
            bool expected = true;
            for (size_t axis = 0; axis < 2; axis++) {
                expected = expected && file.min[a][axis] + gap <= file.max[b][axis] &&
                           file.min[b][axis] + gap <= file.max[a][axis];
            }
            require(collide(&loaded, a, b, gap) == expected, "rows %zu, %zu of\n%s", a, b,
                    file.text);
        }
        world_free(&loaded);
        free(file.text);
    }
}

/* Boxes are also put down exactly against ones that have not moved. Two digits are left free, for
 * the boxes that come to lie between two of the file's numbers. */
TEST(what_is_saved_reopens_with_the_same_pairs) {
    for (uint64_t seed = 0; seed < 1000; seed++) {
        rng random = {seed};
        const sample file = make_sample(&random, 13, seed % 2);
        world boxes;
        require(read_text(file.text, NULL, &boxes), "%s", note.text);
        for (size_t steps = random_below(&random, 3); steps > 0; steps--) {
            world_step(&boxes, &(thread_pool){0});
        }
        assert_true(prepare_to_edit(&boxes));
        const bp_box one = boxes.boxes[1];
        const box_record drawn = still_box(
            (bp_box){one.max_x, one.min_y, fmaxf(one.max_x, boxes.boxes[2].min_x), one.max_y});
        insert_box(&boxes, 0, &drawn);
        char *saved = saved_text(&boxes);
        world again;
        require(read_text(saved, NULL, &again) && again.count == boxes.count, "%s", note.text);
        for (size_t i = 0; i < 2 * boxes.count * boxes.count; i++) {
            const size_t a = i / 2 / boxes.count;
            const size_t b = i / 2 % boxes.count;
            require(collide(&again, a, b, i % 2) == collide(&boxes, a, b, i % 2),
                    "seed %d, rows %zu, %zu of\n%s", (int)seed, a, b, saved);
        }
        world_free(&boxes);
        world_free(&again);
        free(saved);
        free(file.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_compare_as_their_decimals_do),
        cmocka_unit_test(pairs_are_those_of_exact_arithmetic_at_any_origin),
        cmocka_unit_test(what_is_saved_reopens_with_the_same_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
