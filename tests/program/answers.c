#include "answers.h"

#include "shell.h"

static char text[1 << 15];

static void replace(char *start, const char *end, const char *with, size_t length) {
    memmove(start + length, end, strlen(end) + 1);
    memcpy(start, with, length);
    FILE *stream = fopen("mine.c", "wb");
    require(stream && fputs(text, stream) >= 0 && fclose(stream) == 0, "cannot write mine.c");
}

static char *function_after(const char *comment) {
    return strstr(comment, "*/\n") + strlen("*/\n");
}

bool write_answer(const char *task, int steps) {
    (void)snprintf(
        text, sizeof text, "%s",
        succeed("rm -f mine.c && broadphase new %s mine.c >/dev/null && cat mine.c", task));
    const char *answers =
        succeed("cat \"$SOURCE/src/grader/answers/$(echo %s | tr - _).txt\"", task);
    for (int step = 1; step <= steps; step++) {
        const char *comment = strstr(answers, format("/* Step %d */", step).text);
        if (!comment) {
            return false;
        }
        const char *answer = function_after(comment);
        char *stub = function_after(strstr(text, format("/* Step %d.", step).text));
        replace(stub, strstr(stub, "\n}"), answer, (size_t)(strstr(answer, "\n}") - answer));
    }
    return true;
}

int edit_answer(const char *old, const char *replacement) {
    char *found = strstr(text, old);
    require(found && !strstr(found + 1, old), "not in exactly one place: %s", old);
    int line = 1;
    for (const char *at = text; at < found; at++) {
        if (*at == '\n') {
            line++;
        }
    }
    replace(found, found + strlen(old), replacement, strlen(replacement));
    return line;
}
