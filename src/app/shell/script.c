#include "script.h"

#include "command_list.h"
#include "input.h"
#include "plugin.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_NUMBER = 100000, /* of pixels or notches */
    MAX_SCRIPT_BYTES = 1 << 24,
    MAX_QUOTED_BYTES = 64 /* of the script, in an error message */
};

/* A comma ends an action too, unless it is in typed text or a file's name. */
#define SPACES " \t\r\n;"
#define SEPARATORS SPACES ","

/* An action that is not a key. */
typedef struct verb {
    const char *name;
    const char *form; /* for error messages */
    action_kind kind;
    size_t numbers; /* how many follow the '@'; 0 if text does */
} verb;

static const verb verbs[] = {
    {"click", "click@X,Y or click@NAME", ACTION_CLICK, 2},
    {"rightclick", "rightclick@X,Y", ACTION_RIGHT_CLICK, 2},
    {"move", "move@X,Y", ACTION_MOVE, 2},
    {"press", "press@X,Y", ACTION_PRESS, 2},
    {"release", "release@X,Y", ACTION_RELEASE, 2},
    {"wheel", "wheel@X,Y,NOTCHES", ACTION_WHEEL, 3},
    {"drag", "drag@X,Y,X2,Y2", ACTION_DRAG, 4},
    {"resize", "resize@W,H", ACTION_RESIZE, 2},
    {"type", "type@TEXT", ACTION_TYPE, 0},
    {"drop", "drop@FILE", ACTION_DROP, 0},
};

/* ---- Reading a script ---- */

typedef struct script_reader {
    const char *text;
    const char *at; /* the next character of `text` */
    char *copy;     /* of `text`; an action's text is made by writing a '\0' after it here */
} script_reader;

static short_string quoted_part(const char *text, size_t length) {
    const int shown = length < MAX_QUOTED_BYTES ? (int)length : MAX_QUOTED_BYTES;
    return format("%.*s", shown, text);
}

static bool is_ascii(char character) {
    return (unsigned char)character < 0x80;
}

static bool refuse_name(const char *name, message *error) {
    short_string keys = {""};
    short_string forms = {""};
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        /* The arrows' keys are symbols, so the message names them in words. */
        if (each.key && is_ascii(each.key[0])) {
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

/* Moves past the character if it is next, and returns whether it was. */
static bool skip_character(script_reader *in, char expected) {
    if (*in->at != expected) {
        return false;
    }
    in->at++;
    return true;
}

static bool read_integer(script_reader *in, int *number) {
    const bool is_negative = skip_character(in, '-');
    uint64_t magnitude;
    if (!read_whole_number(&in->at, MAX_NUMBER, &magnitude)) {
        return false;
    }
    *number = is_negative ? -(int)magnitude : (int)magnitude;
    return true;
}

/* Reads "@1,2,3", which must end the action. */
static bool read_numbers(script_reader *in, size_t count, action *made) {
    assert(count <= COUNT_OF(made->numbers));
    for (size_t i = 0; i < count; i++) {
        if (!skip_character(in, i == 0 ? '@' : ',')) {
            return false;
        }
        if (!read_integer(in, &made->numbers[i])) {
            return false;
        }
    }
    return *in->at == '\0' || strchr(SEPARATORS, *in->at) != NULL;
}

/* Reads "@TEXT", up to any of the characters in `enders`. */
static bool read_text(script_reader *in, const char *enders, action *made) {
    if (!skip_character(in, '@')) {
        return false;
    }
    const size_t length = strcspn(in->at, enders);
    if (length == 0) {
        return false;
    }
    char *kept = in->copy + (in->at - in->text);
    kept[length] = '\0';
    made->text = kept;
    in->at += length;
    return true;
}

static bool is_window_side(int pixels) {
    return pixels >= SMALLEST_WINDOW && pixels <= LARGEST_WINDOW;
}

static bool read_arguments(script_reader *in, const verb *used, action *made) {
    const bool starts_with_letter = in->at[0] == '@' && isalpha((unsigned char)in->at[1]);
    if (used->kind == ACTION_CLICK && starts_with_letter) {
        made->kind = ACTION_CLICK_CONTROL;
        return read_text(in, SEPARATORS, made);
    }
    made->kind = used->kind;
    if (used->numbers == 0) {
        return read_text(in, SPACES, made);
    }
    if (!read_numbers(in, used->numbers, made)) {
        return false;
    }
    if (used->kind == ACTION_RESIZE) {
        return is_window_side(made->numbers[0]) && is_window_side(made->numbers[1]);
    }
    return true;
}

static bool refuse_arguments(const verb *used, message *error) {
    if (used->kind == ACTION_RESIZE) {
        return fail(error, "expected %s, each from %d to %d", used->form, SMALLEST_WINDOW,
                    LARGEST_WINDOW);
    }
    return fail(error, "expected %s", used->form);
}

static const verb *find_verb(const char *name) {
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcasecmp(name, verbs[i].name) == 0) {
            return &verbs[i];
        }
    }
    return NULL;
}

static bool read_frame(script_reader *in, uint64_t *frame) {
    if (!read_whole_number(&in->at, MAX_FRAMES, frame)) {
        return false;
    }
    return skip_character(in, ':');
}

static bool read_action(script_reader *in, action *made, message *error) {
    if (!read_frame(in, &made->frame)) {
        return fail(error, "expected FRAME:ACTION, such as 10:space");
    }
    const size_t length = strcspn(in->at, SEPARATORS "@");
    const short_string name = quoted_part(in->at, length);
    in->at += length;
    const verb *used = find_verb(name.text);
    if (used) {
        if (!read_arguments(in, used, made)) {
            return refuse_arguments(used, error);
        }
        return true;
    }
    if (strcmp(name.text, PLUGIN_KEY) == 0 && !method_named(PLUGIN_NAME)) {
        return fail(error, "key %s chooses the plug-in, so it needs --plugin FILE", PLUGIN_KEY);
    }
    made->kind = ACTION_KEY;
    made->text = find_key(name.text);
    if (!made->text || *in->at == '@') {
        return refuse_name(name.text, error);
    }
    return true;
}

static bool append_action(script_reader *in, script *parsed, message *error) {
    action made = {0};
    if (!read_action(in, &made, error)) {
        return false;
    }
    if (parsed->count > 0 && made.frame < parsed->actions[parsed->count - 1].frame) {
        return fail(error, "frames must not go backwards");
    }
    parsed->actions[parsed->count] = made;
    parsed->count++;
    return true;
}

static size_t count_colons(const char *text) {
    size_t count = 0;
    for (const char *at = text; *at; at++) {
        if (*at == ':') {
            count++;
        }
    }
    return count;
}

bool script_parse(const char *text, script *parsed, message *error) {
    /* Every action has a colon. One more is allocated, as calloc may return NULL for none. */
    const size_t max_actions = count_colons(text);
    *parsed = (script){.actions = calloc(max_actions + 1, sizeof(action)), .texts = strdup(text)};
    if (!parsed->actions || !parsed->texts) {
        script_free(parsed);
        return fail(error, "out of memory");
    }
    script_reader in = {.text = text, .at = text, .copy = parsed->texts};
    in.at += strspn(in.at, SEPARATORS);
    while (*in.at != '\0') {
        const char *start = in.at;
        message cause;
        if (!append_action(&in, parsed, &cause)) {
            const short_string culprit = quoted_part(start, strcspn(start, SPACES));
            script_free(parsed);
            return fail(error, "at \"%s\": %.700s", printable(culprit.text).text, cause.text);
        }
        assert(parsed->count <= max_actions);
        in.at += strspn(in.at, SEPARATORS);
    }
    return true;
}

static bool fail_to_read(const char *path, message *error) {
    const char *reason = strerror(errno);
    return fail(error, "%s: cannot read: %s", printable(path).text, reason);
}

/* `text` is zeroed. It has room for one byte too many, which reveals a long file, and a '\0'. */
static bool read_script_file(const char *path, char *text, message *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return fail_to_read(path, error);
    }
    const size_t length = fread(text, 1, MAX_SCRIPT_BYTES + 1, stream);
    if (ferror(stream)) {
        fail_to_read(path, error);
        (void)fclose(stream);
        return false;
    }
    (void)fclose(stream);
    if (length > MAX_SCRIPT_BYTES || strlen(text) != length) {
        return fail(error, "%s: not a text file of at most 16 MiB", printable(path).text);
    }
    return true;
}

bool script_load(const char *path, script *parsed, message *error) {
    *parsed = (script){0};
    char *text = calloc(MAX_SCRIPT_BYTES + 2, 1);
    if (!text) {
        return fail_to_read(path, error);
    }
    if (!read_script_file(path, text, error)) {
        free(text);
        return false;
    }
    const bool is_parsed = script_parse(text, parsed, error);
    free(text);
    return is_parsed;
}

void script_free(script *self) {
    free(self->actions);
    free(self->texts);
    *self = (script){0};
}

/* ---- Playing a script ---- */

static bool refuse_control(const ui *gui, const char *name, message *error) {
    message names = {""};
    for (size_t i = 0; i < gui->control_count; i++) {
        const size_t used = strlen(names.text);
        (void)snprintf(names.text + used, sizeof names.text - used, " %s",
                       gui->controls[i].name.text);
    }
    return fail(error, "click@%s: no such control is on screen; there %s%.800s",
                printable(name).text, names.text[0] ? "are:" : "are none", names.text);
}

static void click_at(app *self, point at, mouse_button which) {
    move_pointer(self, at);
    press_button(self, which);
    release_button(self, which);
}

static bool click_control(app *self, const char *name, message *error) {
    const control *found = ui_find(&self->ui, name);
    if (!found) {
        return refuse_control(&self->ui, name, error);
    }
    click_at(self, centre_of(to_pixels(found->area, self->scale)), MOUSE_LEFT);
    return true;
}

static bool send_action(app *self, const action *played, message *error) {
    const int *numbers = played->numbers;
    const point at = {numbers[0] * self->density, numbers[1] * self->density};
    switch (played->kind) {
    case ACTION_KEY:
        press_key(self, played->text, false);
        break;
    case ACTION_TYPE:
        type_text(self, played->text);
        break;
    case ACTION_DROP:
        drop_file(self, played->text);
        break;
    case ACTION_CLICK_CONTROL:
        return click_control(self, played->text, error);
    case ACTION_CLICK:
        click_at(self, at, MOUSE_LEFT);
        break;
    case ACTION_RIGHT_CLICK:
        click_at(self, at, MOUSE_RIGHT);
        break;
    case ACTION_MOVE:
        move_pointer(self, at);
        break;
    case ACTION_PRESS:
        move_pointer(self, at);
        press_button(self, MOUSE_LEFT);
        break;
    case ACTION_RELEASE:
        move_pointer(self, at);
        release_button(self, MOUSE_LEFT);
        break;
    case ACTION_DRAG:
        move_pointer(self, at);
        press_button(self, MOUSE_LEFT);
        move_pointer(self, (point){numbers[2] * self->density, numbers[3] * self->density});
        release_button(self, MOUSE_LEFT);
        break;
    case ACTION_WHEEL:
        move_pointer(self, at);
        turn_wheel(self, numbers[2]);
        break;
    case ACTION_RESIZE:
        break; /* the caller has the window */
    }
    return true;
}

bool play_action(app *self, const action *played, message *error) {
    /* A script that quits is not asked about unsaved changes, as nobody is there to answer. */
    const bool asked_before = self->asks_before_quitting;
    self->asks_before_quitting = false;
    const bool is_sent = send_action(self, played, error);
    self->asks_before_quitting = asked_before;
    return is_sent;
}
