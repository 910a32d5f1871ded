/* Seeded random input through the real loop. It is meant for the sanitizers. MONKEY_ACTIONS and
 * MONKEY_FRAMES lengthen the two tests. */
#include "../app/driver.h"
#include "loop.h"
#include "oracle.h"
#include "shell.h"
#include "tool_list.h"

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
        size_t tools = 0;
        size_t own = 0;
        while (tool_at(tools)) {
            tools++;
        }
        const tool *chosen = tool_at(random_below(random, tools));
        while (chosen->commands && chosen->commands[own].run) {
            own++;
        }
        made.text = own ? chosen->commands[random_below(random, own)].key : chosen->key;
    } else if (roll < 34) {
        made.text = "down"; /* a nudge towards scenes that are quick */
    }
    command key;
    size_t keys = 0;
    while (command_at(keys, &key)) {
        keys++;
    }
    while (made.kind == ACTION_KEY && !made.text) {
        const char *name = command_at(random_below(random, keys), &key) ? key.key : NULL;
        made.text = name && (strcmp(name, "P") != 0 || random_below(random, 20) == 0) ? name : NULL;
    }
    return made;
}

static app *open_small_app(thread_pool *pool, uint32_t threads) {
    message error;
    assert_true(thread_pool_open(pool, threads, &error));
    const method_config config = {
        method_named("grid"), with_threads((bp_options){.grid_columns = 4, .grid_rows = 4}, pool)};
    register_tools();
    app *state = app_create(&(app_options){*pool, config, .width = 320, .height = 180,
                                           .overlay = true, .timings = true},
                            &error);
    require(state && show_scene(state->doc, DEFAULT_SCENE), "no app");
    return state;
}

static bool check_frame(void *user, const app *state, uint64_t frame, double work_ms,
                        message *error) {
    (void)work_ms;
    *(uint64_t *)user = frame;
    bool is_exact = true;
    for (size_t i = 0; i < state->doc->pane_count; i++) {
        is_exact = is_exact && !state->doc->panes[i].config.method->inexact;
    }
    const char *text = screen_text(state);
    if (strstr(text, "Their pairs differ") || (is_exact && strstr(text, "Wrong "))) {
        set_message(error, "the pairs differ");
        return false;
    }
    return true;
}

TEST(random_input_breaks_nothing) {
    succeed("broadphase --headless --frames 1 --boxes 300 --save good.csv; echo x,y,w,h | tee "
            "empty.csv bad.csv; "
            "echo 1,2 >>bad.csv; printf "
            "'x1,y1,x2,y2,vx,vy\\n-3e38,0,3e38,0,1,1e38\\n0,0,1e-40,1e-40,-3e38,0\\n' >wild.csv");
    thread_pool pool;
    app *state = open_small_app(&pool, 2);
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
        loop_options setup = {true, frames, &(script){actions, ACTIONS_PER_RUN, NULL},
                              .on_frame = check_frame, .user = &reached};
        require(run_loop(state, &setup, &error), "after %zu actions: %s", played, error.text);
        /* A Q or an Esc ends a run early. The next goes on with the same state. */
        state->requests.quit = false;
        for (size_t i = 0; i < ACTIONS_PER_RUN && actions[i].frame <= reached; i++) {
            played++;
        }
    }
    app_destroy(state);
    thread_pool_close(&pool);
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

typedef struct heap_use {
    uint64_t frames;
    size_t early, late; /* bytes */
} heap_use;

static bool read_heap_use(void *user, const app *state, uint64_t frame, double work_ms,
                          message *error) {
    (void)state;
    (void)work_ms;
    (void)error;
    heap_use *heap = user;
    if (frame == heap->frames / 4 || frame == heap->frames) {
        *(frame == heap->frames ? &heap->late : &heap->early) = heap_in_use();
    }
    return true;
}

TEST(memory_stays_flat) {
    if (strcmp(succeed("echo \"$SANITIZER\""), "none\n") != 0 || heap_in_use() == 0) {
        skip();
    }
    thread_pool pool;
    app *state = open_small_app(&pool, 1);
    script busy;
    message error;
    assert_true(script_parse("1:7 2:click@picture 2:tab", &busy, &error));
    heap_use heap = {.frames = setting("MONKEY_FRAMES", 2000)};
    assert_true(run_loop(
        state, &(loop_options){true, heap.frames, &busy, .on_frame = read_heap_use, .user = &heap},
        &error));
    print_message("heap in use: %zu bytes, then %zu\n", heap.early, heap.late);
    assert_in_range(heap.late, 1, heap.early + 16384);
    assert_non_null(tool_state(state, &inspector_tool));
    script_free(&busy);
    app_destroy(state);
    thread_pool_close(&pool);
}

int main(void) {
    /* A click may start a task, and only the real program can run one. */
    setenv("CC", "false", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_input_breaks_nothing),
        cmocka_unit_test(memory_stays_flat),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
