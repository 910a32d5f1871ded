/* Seeded random input through the real loop. It is meant for the sanitizers. MONKEY_ACTIONS and
 * MONKEY_FRAMES lengthen the two tests. */
#include "commands.h"
#include "host.h"
#include "loop.h"
#include "oracle.h"
#include "race.h"
#include "shell.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { ACTIONS_PER_RUN = 500 };

static size_t setting(const char *name, size_t fallback) {
    const char *value = getenv(name);
    return value ? strtoul(value, NULL, 10) : fallback;
}

static action random_action(rng *random, uint64_t frame) {
    static const char *const files[] = {"good.csv", "wild.csv", "empty.csv", "bad.csv",
                                        "missing.csv"};
    action made = {.frame = frame, .kind = ACTION_KEY};
    for (size_t i = 0; i < COUNT_OF(made.numbers); i++) {
        made.numbers[i] = (int)random_below(random, 700) - 50;
    }
    uint32_t roll = random_below(random, 100);
    if (roll < 27) {
        static const action_kind pointing[] = {ACTION_CLICK,       ACTION_WHEEL, ACTION_DRAG,
                                               ACTION_RIGHT_CLICK, ACTION_MOVE,  ACTION_PRESS,
                                               ACTION_RELEASE};
        made.kind = pointing[roll % COUNT_OF(pointing)];
        made.numbers[2] = made.kind == ACTION_WHEEL ? made.numbers[2] % 41 - 18 : made.numbers[2];
    } else if (roll < 31) {
        made =
            (action){frame, ACTION_RESIZE, NULL, {made.numbers[0] + 114, made.numbers[1] / 2 + 89}};
    } else if (roll < 32) {
        made = (action){frame, ACTION_DROP, files[random_below(random, COUNT_OF(files))], {0}};
    } else if (roll >= 85) {
        tool_id tool = (tool_id)random_below(random, TOOL_IDS);
        size_t own = 0;
        while (tool_key_at(tool, own)) {
            own++;
        }
        made.text = own ? tool_key_at(tool, random_below(random, own))->name : tool_at(tool)->key;
    } else if (roll < 34) {
        made.text = "down"; /* a nudge towards scenes that are quick */
    }
    key_row key;
    size_t keys = 0;
    while (key_at(keys, &key)) {
        keys++;
    }
    while (made.kind == ACTION_KEY && !made.text) {
        const char *name = key_at(random_below(random, keys), &key) ? key.name : NULL;
        made.text = name && (strcmp(name, "p") != 0 || random_below(random, 20) == 0) ? name : NULL;
    }
    return made;
}

static lab *open_lab(host *on, uint32_t threads) {
    message error;
    assert_true(host_open(on, threads, &error));
    lab *state = lab_create(
        &(lab_setup){.on = *on,
                     .config = {method_named("grid"), {.grid_columns = 4, .grid_rows = 4}},
                     .recipe = DEFAULT_SCENE,
                     .width = 320,
                     .height = 180,
                     .overlay = true,
                     .timings = true});
    require(state && lab_show_scene(state, DEFAULT_SCENE, &error), "no lab");
    return state;
}

static bool check_frame(void *user, const lab *state, uint64_t frame, double work_ms,
                        message *error) {
    (void)work_ms;
    *(uint64_t *)user = frame;
    const pane *shown = &state->panes[0];
    const race *contest = state->tools[TOOL_RACE];
    bool exact = !lab_is_open(state, TOOL_VERIFIER) || shown->config.method->inexact ||
                 shown->verdict.result == FINDING_SAME || shown->verdict.result == FINDING_UNKNOWN;
    return (exact && (!contest->judged || contest->agree)) ||
           set_message(error, "the pairs differ");
}

TEST(random_input_breaks_nothing) {
    succeed("broadphase --headless --frames 1 --boxes 300 --save good.csv; echo x,y,w,h | tee "
            "empty.csv bad.csv; "
            "echo 1,2 >>bad.csv; printf "
            "'x1,y1,x2,y2,vx,vy\\n-3e38,0,3e38,0,1,1e38\\n0,0,1e-40,1e-40,-3e38,0\\n' >wild.csv");
    host on;
    lab *state = open_lab(&on, 2);
    rng random = {1};
    static action actions[ACTIONS_PER_RUN];
    for (size_t played = 0; played < setting("MONKEY_ACTIONS", 1500);) {
        uint64_t frames = 1;
        for (size_t i = 0; i < ACTIONS_PER_RUN; i++) {
            frames += random_below(&random, 3) == 0;
            actions[i] = random_action(&random, frames);
        }
        uint64_t reached = 0;
        message error;
        loop_setup setup = {true, frames, &(script){actions, ACTIONS_PER_RUN, NULL},
                            .on_frame = check_frame, .user = &reached};
        require(run_loop(state, &setup, &error), "after %zu actions: %s", played, error.text);
        /* A Q or an Esc ends a run early. The next goes on with the same state. */
        state->wants.quit = false;
        for (size_t i = 0; i < ACTIONS_PER_RUN && actions[i].frame <= reached; i++) {
            played++;
        }
    }
    lab_destroy(state);
    host_close(&on);
}

/* 0 where it cannot be known. */
static size_t heap_in_use(void) {
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

typedef struct gauge {
    uint64_t frames;
    size_t early, late; /* bytes */
} gauge;

static bool read_gauge(void *user, const lab *state, uint64_t frame, double work_ms,
                       message *error) {
    (void)state;
    (void)work_ms;
    (void)error;
    gauge *heap = user;
    if (frame == heap->frames / 4 || frame == heap->frames) {
        *(frame == heap->frames ? &heap->late : &heap->early) = heap_in_use();
    }
    return true;
}

TEST(memory_stays_flat) {
    if (strcmp(succeed("echo \"$SANITIZER\""), "none\n") != 0 || heap_in_use() == 0) {
        skip();
    }
    host on;
    lab *state = open_lab(&on, 1);
    script busy;
    message error;
    assert_true(script_parse("1:7 1:tab 1:click@160,120", &busy, &error));
    gauge heap = {.frames = setting("MONKEY_FRAMES", 2000)};
    assert_true(run_loop(
        state, &(loop_setup){true, heap.frames, &busy, .on_frame = read_gauge, .user = &heap},
        &error));
    print_message("heap in use: %zu bytes, then %zu\n", heap.early, heap.late);
    assert_in_range(heap.late, 1, heap.early + 16384);
    assert_true(lab_is_open(state, TOOL_INSPECTOR));
    script_free(&busy);
    lab_destroy(state);
    host_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_input_breaks_nothing),
        cmocka_unit_test(memory_stays_flat),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
