#include "script.h"

#include "commands.h"
#include "plugin.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FARTHEST = 100000 /* pixels or notches */, LARGEST_SCRIPT = 1 << 24 };

#define SPACES " \t\r\n;"
#define SEPARATORS SPACES ","

static const struct {
    const char *name, *form;
    action_kind kind;
    size_t numbers;
} verbs[] = {{"click", "click@X,Y", ACTION_CLICK, 2},
             {"rightclick", "rightclick@X,Y", ACTION_RIGHT_CLICK, 2},
             {"move", "move@X,Y", ACTION_MOVE, 2},
             {"press", "press@X,Y", ACTION_PRESS, 2},
             {"release", "release@X,Y", ACTION_RELEASE, 2},
             {"wheel", "wheel@X,Y,NOTCHES", ACTION_WHEEL, 3},
             {"drag", "drag@X,Y,X2,Y2", ACTION_DRAG, 4},
             {"resize", "resize@W,H", ACTION_RESIZE, 2},
             {"drop", "drop@FILE", ACTION_DROP, 0}};

static bool refuse_name(const char *name, message *error) {
    short_string keys = {""};
    short_string forms = {""};
    key_row key;
    for (size_t i = 0; key_at(i, &key); i++) {
        if (key.name) {
            add_to_list(&keys, key.name);
        }
    }
    for (tool_id tool = NO_TOOL; tool < TOOL_IDS; tool++) {
        for (size_t i = 0; tool_key_at(tool, i); i++) {
            const char *own = tool_key_at(tool, i)->name;
            if (own && !strstr(keys.text, format(" %s,", own).text)) {
                add_to_list(&keys, own);
            }
        }
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        add_to_list(&forms, verbs[i].form);
    }
    return fail(error, "unknown action \"%s\"; choose from %s, %s", printable(name).text, keys.text,
                forms.text);
}

static bool read_numbers(const char **at, size_t count, action *made) {
    for (size_t i = 0; i < count; i++) {
        if (**at != (i == 0 ? '@' : ',')) {
            return false;
        }
        bool negative = *++*at == '-';
        *at += negative;
        uint64_t number;
        if (!read_whole_number(at, FARTHEST, &number)) {
            return false;
        }
        made->numbers[i] = negative ? -(int)number : (int)number;
        if (made->kind == ACTION_RESIZE &&
            (made->numbers[i] < SMALLEST_WINDOW || made->numbers[i] > LARGEST_WINDOW)) {
            return false;
        }
    }
    return strchr(SEPARATORS, **at) != NULL;
}

/* `paths` mirrors the script's text, so a path is kept by ending it in place. */
static bool read_path(const char **at, const char *text, char *paths, action *made) {
    size_t length = **at == '@' ? strcspn(*at + 1, SPACES) : 0;
    if (length == 0) {
        return false;
    }
    char *path = paths + (*at + 1 - text);
    path[length] = '\0';
    made->text = path;
    *at += length + 1;
    return true;
}

static bool read_action(const char **at, const char *text, char *paths, action *made,
                        message *error) {
    if (!read_whole_number(at, MAX_FRAMES, &made->frame) || **at != ':') {
        return fail(error, "expected FRAME:ACTION, such as 10:space");
    }
    size_t length = strcspn(++*at, SEPARATORS "@");
    short_string name = format("%.*s", (int)(length < 64 ? length : 64), *at);
    *at += length;
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcasecmp(name.text, verbs[i].name) == 0) {
            made->kind = verbs[i].kind;
            bool ok = made->kind == ACTION_DROP ? read_path(at, text, paths, made)
                                                : read_numbers(at, verbs[i].numbers, made);
            return ok || fail(error, "expected %s%s", verbs[i].form,
                              made->kind == ACTION_RESIZE ? ", each from 64 to 8192" : "");
        }
    }
    name = strcasecmp(name.text, "enter") == 0 ? format("return") : name;
    made->text = find_key(strcasecmp(name.text, "esc") == 0 ? "escape" : name.text);
    if (!made->text && strcmp(name.text, PLUGIN_KEY) == 0) {
        return fail(error, "key %s chooses the plug-in, so it needs --plugin FILE", PLUGIN_KEY);
    }
    if (!made->text || **at == '@') {
        return refuse_name(name.text, error);
    }
    return true;
}

bool script_parse(const char *text, script *parsed, message *error) {
    size_t most = 1;
    for (const char *at = text; *at; at++) {
        most += *at == ':';
    }
    *parsed = (script){.actions = calloc(most, sizeof(action)), .paths = strdup(text)};
    if (!parsed->actions || !parsed->paths) {
        script_free(parsed);
        return fail(error, "out of memory");
    }
    for (const char *at = text; *(at += strspn(at, SEPARATORS)); parsed->count++) {
        const char *start = at;
        action *made = &parsed->actions[parsed->count];
        message cause;
        if (!read_action(&at, text, parsed->paths, made, &cause) ||
            (parsed->count > 0 && made->frame < made[-1].frame &&
             !fail(&cause, "frames must not go backwards"))) {
            size_t length = strcspn(start, SPACES);
            script_free(parsed);
            return fail(
                error, "at \"%s\": %.700s",
                printable(format("%.*s", (int)(length < 64 ? length : 64), start).text).text,
                cause.text);
        }
    }
    return true;
}

bool script_load(const char *path, script *parsed, message *error) {
    *parsed = (script){0};
    FILE *stream = fopen(path, "rb");
    char *text = stream ? calloc(LARGEST_SCRIPT + 2, 1) : NULL;
    size_t length = text ? fread(text, 1, LARGEST_SCRIPT + 1, stream) : 0;
    bool ok = (text && !ferror(stream)) ||
              fail(error, "%s: cannot read: %s", printable(path).text, strerror(errno));
    ok = ok && ((length <= LARGEST_SCRIPT && strlen(text) == length) ||
                fail(error, "%s: not a text file of at most 16 MiB", printable(path).text));
    ok = ok && script_parse(text, parsed, error);
    free(text);
    if (stream) {
        (void)fclose(stream);
    }
    return ok;
}

void script_free(script *self) {
    free(self->actions);
    free(self->paths);
    *self = (script){0};
}
