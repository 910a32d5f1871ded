#include "score.h"

#include <string.h>

static const char letters[] = {[MARK_WAITING] = 'w', [MARK_PASSED] = 'p', [MARK_FAILED] = 'f'};

score score_of(const marks *all) {
    score made = {.count = all->count, .passed = all->passed};
    memcpy(made.of, all->of, sizeof made.of);
    return made;
}

short_string score_as_letters(const marks *all) {
    short_string text = {""};
    for (size_t i = 0; i < all->count; i++) {
        text.text[i] = letters[all->of[i]];
    }
    return text;
}

score score_from_letters(const char *text) {
    score read = {0};
    for (; *text; text++) {
        const char *letter = memchr(letters, *text, sizeof letters);
        if (!letter || read.count == MAX_MARKS) {
            return (score){0};
        }
        const mark_state state = (mark_state)(letter - letters);
        read.of[read.count] = state;
        read.count++;
        if (state == MARK_PASSED) {
            read.passed++;
        }
    }
    return read;
}
