#include "script.h"

#include "command_list.h"
#include "input.h"
#include "plugin.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NUMBER = 100000 /* pixels or notches */, MAX_SCRIPT_BYTES = 1 << 24 };

#define SPACES " \t\r\n;"
#define SEPARATORS SPACES ","

static const struct {
    const char *name, *form;
    action_kind kind;
    size_t numbers;
} verbs[] = {{"click", "click@X,Y or click@NAME", ACTION_CLICK, 2},
             {"rightclick", "rightclick@X,Y", ACTION_RIGHT_CLICK, 2},
             {"move", "move@X,Y", ACTION_MOVE, 2},
             {"press", "press@X,Y", ACTION_PRESS, 2},
             {"release", "release@X,Y", ACTION_RELEASE, 2},
             {"wheel", "wheel@X,Y,NOTCHES", ACTION_WHEEL, 3},
             {"drag", "drag@X,Y,X2,Y2", ACTION_DRAG, 4},
             {"resize", "resize@W,H", ACTION_RESIZE, 2},
             {"type", "type@TEXT", ACTION_TYPE, 0},
             {"drop", "drop@FILE", ACTION_DROP, 0}};

static bool refuse_name(const char *name, message *error) {
    short_string keys = {""};
    short_string forms = {""};
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.key && (unsigned char)each.key[0] < 0x80) {
            add_to_list(&keys, each.key);
        }
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        add_to_list(&forms, verbs[i].form);
    }
    return fail(error,
                "unknown action \"%s\"; choose from %s, left, right, up, down, a tool's keys, %s",
                printable(name).text, keys.text, forms.text);
}

static bool read_numbers(const char **at, size_t count, action *made) {
    for (size_t i = 0; i < count; i++) {
        if (**at != (i == 0 ? '@' : ',')) {
            return false;
        }
        bool negative = *++*at == '-';
        *at += negative;
        uint64_t number;
        if (!read_whole_number(at, MAX_NUMBER, &number)) {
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

/* `texts` is a copy of the script, so the text is kept by ending it in place there. */
static bool read_text(const char **at, const char *text, char *texts, action *made) {
    size_t length = **at == '@'
                        ? strcspn(*at + 1, made->kind == ACTION_CLICK_CONTROL ? SEPARATORS : SPACES)
                        : 0;
    if (length == 0) {
        return false;
    }
    char *path = texts + (*at + 1 - text);
    path[length] = '\0';
    made->text = path;
    *at += length + 1;
    return true;
}

static bool read_action(const char **at, const char *text, char *texts, action *made,
                        message *error) {
    if (!read_whole_number(at, MAX_FRAMES, &made->frame) || **at != ':') {
        return fail(error, "expected FRAME:ACTION, such as 10:space");
    }
    size_t length = strcspn(++*at, SEPARATORS "@");
    short_string name = format("%.*s", (int)(length < 64 ? length : 64), *at);
    *at += length;
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcasecmp(name.text, verbs[i].name) == 0) {
            const bool is_named =
                verbs[i].kind == ACTION_CLICK && **at == '@' && isalpha((unsigned char)(*at)[1]);
            made->kind = is_named ? ACTION_CLICK_CONTROL : verbs[i].kind;
            bool ok = is_named || verbs[i].numbers == 0 ? read_text(at, text, texts, made)
                                                        : read_numbers(at, verbs[i].numbers, made);
            return ok || fail(error, "expected %s%s", verbs[i].form,
                              made->kind == ACTION_RESIZE ? ", each from 64 to 8192" : "");
        }
    }
    made->text = find_key(name.text);
    if (strcmp(name.text, PLUGIN_KEY) == 0 && !method_named(PLUGIN_NAME)) {
        return fail(error, "key %s chooses the plug-in, so it needs --plugin FILE", PLUGIN_KEY);
    }
    if (!made->text || **at == '@') {
        return refuse_name(name.text, error);
    }
    return true;
}

bool script_parse(const char *text, script *parsed, message *error) {
    size_t colons = 1;
    for (const char *at = text; *at; at++) {
        colons += *at == ':';
    }
    *parsed = (script){.actions = calloc(colons, sizeof(action)), .texts = strdup(text)};
    if (!parsed->actions || !parsed->texts) {
        script_free(parsed);
        return fail(error, "out of memory");
    }
    for (const char *at = text; *(at += strspn(at, SEPARATORS)); parsed->count++) {
        const char *start = at;
        action *made = &parsed->actions[parsed->count];
        message cause;
        if (!read_action(&at, text, parsed->texts, made, &cause) ||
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
    char *text = stream ? calloc(MAX_SCRIPT_BYTES + 2, 1) : NULL;
    size_t length = text ? fread(text, 1, MAX_SCRIPT_BYTES + 1, stream) : 0;
    bool ok = (text && !ferror(stream)) ||
              fail(error, "%s: cannot read: %s", printable(path).text, strerror(errno));
    ok = ok && ((length <= MAX_SCRIPT_BYTES && strlen(text) == length) ||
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
    free(self->texts);
    *self = (script){0};
}

static bool click_control(app *self, const char *name, message *error) {
    const control *found = ui_find(&self->ui, name);
    if (!found) {
        message names = {""};
        for (size_t i = 0; i < self->ui.control_count; i++) {
            const size_t used = strlen(names.text);
            (void)snprintf(names.text + used, sizeof names.text - used, " %s",
                           self->ui.controls[i].name.text);
        }
        return fail(error, "click@%s: no such control is on screen; there %s%.800s",
                    printable(name).text, names.text[0] ? "are:" : "are none", names.text);
    }
    move_pointer(self, centre_of(to_pixels(found->area, self->scale)));
    press_button(self, MOUSE_LEFT);
    release_button(self, MOUSE_LEFT);
    return true;
}

static bool send_action(app *self, const action *played, message *error) {
    const int *numbers = played->numbers;
    const action_kind kind = played->kind;
    const mouse_button which = kind == ACTION_RIGHT_CLICK ? MOUSE_RIGHT : MOUSE_LEFT;
    if (kind == ACTION_KEY) {
        press_key(self, played->text, false);
    } else if (kind == ACTION_TYPE) {
        type_text(self, played->text);
    } else if (kind == ACTION_DROP) {
        drop_file(self, played->text);
    } else if (kind == ACTION_CLICK_CONTROL) {
        return click_control(self, played->text, error);
    } else {
        move_pointer(self, (point){numbers[0] * self->density, numbers[1] * self->density});
    }
    const bool is_whole_click =
        kind == ACTION_CLICK || kind == ACTION_RIGHT_CLICK || kind == ACTION_DRAG;
    if (is_whole_click || kind == ACTION_PRESS) {
        press_button(self, which);
    }
    if (kind == ACTION_DRAG) {
        move_pointer(self, (point){numbers[2] * self->density, numbers[3] * self->density});
    }
    if (is_whole_click || kind == ACTION_RELEASE) {
        release_button(self, which);
    }
    if (kind == ACTION_WHEEL) {
        turn_wheel(self, numbers[2]);
    }
    return true;
}

/* Nobody is there to answer for a script. */
bool play_action(app *self, const action *played, message *error) {
    const bool asks = self->asks_before_quitting;
    self->asks_before_quitting = false;
    const bool ok = send_action(self, played, error);
    self->asks_before_quitting = asks;
    return ok;
}
