/* --group and --layers, as a script sees them. */
#include "rng.h"
#include "shell.h"

#include <stdio.h>

enum { ROWS = 300 };

typedef struct row {
    unsigned group, x, y, w, h, layers, mask;
} row;

static unsigned below(rng *source, unsigned limit) {
    return (unsigned)(rng_bits(source) % limit);
}

static void write_rows(row *rows, uint64_t seed) {
    FILE *stream = fopen("rows.csv", "w");
    require(stream, "no file");
    (void)fputs("frame,x,y,w,h,layers,mask\n", stream);
    rng source = {seed};
    for (row *at = rows; at < rows + ROWS; at++) {
        at->group = below(&source, 1 + (unsigned)(seed * seed));
        at->x = below(&source, 40);
        at->y = below(&source, 40);
        at->w = below(&source, 15);
        at->h = below(&source, 15);
        at->layers = below(&source, 8) << 29;
        at->mask = below(&source, 8) << 29;
        (void)fprintf(stream, "f%u,%u,%u,%u,%u,%u,0x%x\n", at->group, at->x, at->y, at->w, at->h,
                      at->layers, at->mask);
    }
    (void)fclose(stream);
}

static unsigned write_expected(const row *rows, bool groups, bool layers) {
    FILE *stream = fopen("expected.csv", "w");
    require(stream, "no file");
    (void)fputs("a,b\n", stream);
    unsigned total = 0;
    for (const row *a = rows; a < rows + ROWS; a++) {
        for (const row *b = a + 1; b < rows + ROWS; b++) {
            if (a->x <= b->x + b->w && b->x <= a->x + a->w && a->y <= b->y + b->h &&
                b->y <= a->y + a->h && (!groups || a->group == b->group) &&
                (!layers || (a->layers & b->mask && b->layers & a->mask))) {
                (void)fprintf(stream, "%td,%td\n", a - rows, b - rows);
                total++;
            }
        }
    }
    (void)fclose(stream);
    return total;
}

TEST(pairs_are_those_of_a_plain_loop) {
    static const char *const methods[] = {"brute", "grid", "quadtree", "sweep", "bvh", "bands"};
    static const char *const flags[] = {"", "--group frame", "--layers", "--layers --group frame"};
    for (uint64_t seed = 0; seed < 18; seed++) {
        row rows[ROWS];
        write_rows(rows, seed);
        for (unsigned i = 0; i < COUNT_OF(flags); i++) {
            const unsigned total = write_expected(rows, i & 1, i & 2);
            const phrase command = say("broadphase pairs rows.csv --method %s %s",
                                       methods[seed % COUNT_OF(methods)], flags[i]);
            succeed("%s | cmp - expected.csv", command.text);
            assert_string_equal(succeed("%s --total", command.text), say("%u\n", total).text);
        }
    }
}

TEST(the_list_of_columns_may_name_the_group_and_filters) {
    succeed("printf '1,0,0,4,4,1,1\\n2,0,0,4,4,1,1\\n1,1,1,4,4,1,1\\n1,1,1,4,4,2,2\\n' >bare.csv");
    assert_string_equal(
        succeed("broadphase pairs bare.csv --columns t,x,y,w,h,layers,mask --group t --layers"),
        "a,b\n0,2\n");
    assert_int_equal(shell("broadphase pairs bare.csv --columns t,x,y,w,h")->status, 2);
    assert_int_equal(shell("broadphase pairs --group t")->status, 2);
    assert_int_equal(shell("broadphase compare --layers")->status, 2);
}

TEST(compare_times_each_group_and_advises_on_still_boxes) {
    succeed("printf "
            "'t,x,y,w,h\\n1,0,0,4,4\\n1,2,2,4,4\\n1,9,9,1,1\\n2,0,0,4,4\\n2,2,2,4,4\\n2,3,3,1,1\\n'"
            " >two.csv");
    const char *report = succeed("broadphase compare two.csv --group t");
    assert_contains(report, "median of 2 frames");
    assert_contains(report, "2 boxes (67%) are the same in every frame");
    assert_contains(report, "a level and movers: ");
    assert_contains(succeed("broadphase compare two.csv --group t --format csv"), "bands,3,1,");
    /* Only the second frame is too much for the budget. */
    succeed("for i in $(seq 3000); do echo 2,0,0,1,1; done >>two.csv");
    assert_contains(succeed("broadphase compare two.csv --group t --method brute --budget 9"),
                    "over budget");
}

TEST(saving_never_loses_the_groups_or_filters) {
    succeed("printf 'x,y,w,h\\n0,0,4,4\\n7,2,4,4\\n' >plain.csv");
    const outcome *refusal = shell("broadphase --headless plain.csv --group x --save plain.csv");
    assert_int_equal(refusal->status, 1);
    assert_contains(refusal->err, "would lose");
    assert_string_equal(succeed("broadphase --headless plain.csv --group x --frames 1 --save -"),
                        "x,y,w,h,vx,vy\n7,2,4,4,0,0\n");
    succeed("printf 'id,x,y,w,h,layers,mask\\na,0,0,4,4,0x10,-1\\n' >filters.csv");
    assert_string_equal(
        succeed("broadphase --headless filters.csv --layers --frames 2 --input '1:e 2:w' && cat "
                "broadphase-*.csv"),
        "# world 0 0 4 4\nx,y,w,h,vx,vy,layers,mask,name\n0,0,4,4,0,0,16,4294967295,\"a\"\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_those_of_a_plain_loop),
        cmocka_unit_test(the_list_of_columns_may_name_the_group_and_filters),
        cmocka_unit_test(compare_times_each_group_and_advises_on_still_boxes),
        cmocka_unit_test(saving_never_loses_the_groups_or_filters),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
