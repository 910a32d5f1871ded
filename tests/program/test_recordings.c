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
    static const char *const flags[] = {"--no-group --no-layers", "--group frame --no-layers",
                                        "--no-group", "--layers --group frame"};
    for (uint64_t seed = 0; seed < 18; seed++) {
        row rows[ROWS];
        write_rows(rows, seed);
        for (unsigned i = 0; i < COUNT_OF(flags); i++) {
            const unsigned total = write_expected(rows, i & 1, i & 2);
            const short_string command = format("broadphase pairs rows.csv --method %s %s",
                                                methods[seed % COUNT_OF(methods)], flags[i]);
            succeed("%s | cmp - expected.csv", command.text);
            assert_string_equal(succeed("%s --total", command.text), format("%u\n", total).text);
        }
    }
}

TEST(the_list_of_columns_may_name_the_group_and_filters) {
    succeed("printf '1,0,0,4,4,1,1\\n2,0,0,4,4,1,1\\n1,1,1,4,4,1,1\\n1,1,1,4,4,2,2\\n' >bare.csv");
    assert_string_equal(
        succeed("broadphase pairs bare.csv --columns t,x,y,w,h,layers,mask --group t --layers"),
        "a,b\n0,2\n");
    assert_int_equal(shell("broadphase pairs bare.csv --columns k,x,y,w,h")->status, 2);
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
                        "# broadphase: grid 4x4\n# world 0 0 11 6\nx,y,w,h,vx,vy\n7,2,4,4,0,0\n");
    succeed("printf 'id,x,y,w,h,layers,mask\\na,0,0,4,4,0x10,-1\\n' >filters.csv");
    assert_string_equal(
        succeed("broadphase --headless filters.csv --frames 2 --input '1:e 2:w' && cat "
                "broadphase-*.csv"),
        "# broadphase: grid "
        "4x4\nx,y,w,h,vx,vy,layers,mask,name\n0,0,4,4,0,0,16,4294967295,\"a\"\n");
}

TEST(a_file_of_many_scenes_stops_a_command_and_makes_the_window_ask) {
    succeed("printf 'frame,x,y,w,h\\n1,0,0,4,4\\n2,1,1,4,4\\n' >frames.csv");
    static const char *const commands[] = {"pairs", "compare", "--headless"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const outcome *result = shell("broadphase %s frames.csv", commands[i]);
        assert_true(result->status == 1 && !result->out[0]);
        assert_contains(result->err, "--group frame");
    }
    static const char *const answers[][2] = {{"y", "1\n"}, {"n", "2\n"}, {"esc", "1000\n"}};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_string_equal(succeed("broadphase --headless --frames 3 --input '1:drop@frames.csv "
                                    "2:%s' --stats - | tail -1 | cut -d, -f3",
                                    answers[i][0]),
                            answers[i][1]);
    }
}

TEST(every_command_and_method_is_exact_at_map_coordinates) {
    succeed("printf "
            "'x,y,w,h\\n500000,5400000.0,20,20.1\\n500000,5400020.2,20,20\\n500020,5400040.2,1,"
            "1\\n' >map.csv");
    assert_string_equal(succeed("broadphase pairs map.csv"), "a,b\n1,2\n");
    assert_string_equal(
        succeed("broadphase compare map.csv --strict --format csv | cut -d, -f3 | uniq"),
        "pairs\n0\n");
    assert_string_equal(succeed("broadphase --headless map.csv --frames 6 --input '1:1 2:2 3:3 4:4 "
                                "5:5 6:6' --stats - | cut -d, -f6 | uniq"),
                        "pairs\n1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_those_of_a_plain_loop),
        cmocka_unit_test(the_list_of_columns_may_name_the_group_and_filters),
        cmocka_unit_test(compare_times_each_group_and_advises_on_still_boxes),
        cmocka_unit_test(saving_never_loses_the_groups_or_filters),
        cmocka_unit_test(a_file_of_many_scenes_stops_a_command_and_makes_the_window_ask),
        cmocka_unit_test(every_command_and_method_is_exact_at_map_coordinates),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
