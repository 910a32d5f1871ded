/* Any text gives a clean error, or actions that the loop can trust. */
#include "command_list.h"
#include "fuzz.h"
#include "script.h"
#include "tool_list.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    insist(text);
    memcpy(text, data, size);
    register_tools();
    script parsed;
    message error;
    if (!script_parse(text, &parsed, &error)) {
        insist_on_clean(error.text);
    }
    for (size_t i = 0; i < parsed.count; i++) {
        const action *one = &parsed.actions[i];
        insist(one->frame <= MAX_FRAMES && (i == 0 || one[-1].frame <= one->frame));
        insist(one->kind != ACTION_KEY || find_key(one->text));
        insist(one->kind != ACTION_DROP || strlen(one->text) > 0);
        insist(one->kind != ACTION_RESIZE ||
               (one->numbers[1] >= SMALLEST_WINDOW && one->numbers[0] <= LARGEST_WINDOW));
    }
    script_free(&parsed);
    free(text);
    return 0;
}
