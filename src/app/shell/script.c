/* Reading a script. */
#include "script.h"

#include "array.h"
#include "command_list.h"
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

/* Each row has the name, the form, the kind, and how many numbers follow. */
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

typedef struct script_reader {
    const char *text;
    const char *next; /* the first character of `text` that has not been read */
    /* A writable copy of `text`. An action's text points into this copy, where a '\0' is written to
     * end it. */
    char *copy;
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
                "unknown action \"%s\"; choose from %s, left, right, up, down, Tab, F10, Home, "
                "End, a tool's keys, %s",
                printable(name).text, keys.text, forms.text);
}

/* Moves past the character if it is next, and returns whether it was. */
static bool skip_character(script_reader *reader, char expected) {
    if (*reader->next != expected) {
        return false;
    }
    reader->next++;
    return true;
}

static bool read_integer(script_reader *reader, int *number) {
    const bool is_negative = skip_character(reader, '-');
    uint64_t magnitude;
    if (!read_whole_number(&reader->next, MAX_NUMBER, &magnitude)) {
        return false;
    }
    *number = is_negative ? -(int)magnitude : (int)magnitude;
    return true;
}

/* Reads "@1,2,3", which must end the action. */
static bool read_numbers(script_reader *reader, size_t count, action *made) {
    assert(count <= COUNT_OF(made->numbers));
    for (size_t i = 0; i < count; i++) {
        if (!skip_character(reader, i == 0 ? '@' : ',')) {
            return false;
        }
        if (!read_integer(reader, &made->numbers[i])) {
            return false;
        }
    }
    return *reader->next == '\0' || strchr(SEPARATORS, *reader->next) != NULL;
}

/* Reads "@TEXT", up to any of the characters in `enders`. */
static bool read_text(script_reader *reader, const char *enders, action *made) {
    if (!skip_character(reader, '@')) {
        return false;
    }
    const size_t length = strcspn(reader->next, enders);
    if (length == 0) {
        return false;
    }
    char *kept = reader->copy + (reader->next - reader->text);
    kept[length] = '\0';
    made->text = kept;
    reader->next += length;
    return true;
}

static bool is_window_side(int pixels) {
    return pixels >= SMALLEST_WINDOW && pixels <= LARGEST_WINDOW;
}

static bool read_arguments(script_reader *reader, const verb *syntax, action *made) {
    const bool starts_with_letter =
        reader->next[0] == '@' && isalpha((unsigned char)reader->next[1]);
    if (syntax->kind == ACTION_CLICK && starts_with_letter) {
        made->kind = ACTION_CLICK_CONTROL;
        return read_text(reader, SEPARATORS, made);
    }
    made->kind = syntax->kind;
    if (syntax->numbers == 0) {
        return read_text(reader, SPACES, made);
    }
    if (!read_numbers(reader, syntax->numbers, made)) {
        return false;
    }
    if (syntax->kind == ACTION_RESIZE) {
        return is_window_side(made->numbers[0]) && is_window_side(made->numbers[1]);
    }
    return true;
}

static bool refuse_arguments(const verb *syntax, message *error) {
    if (syntax->kind == ACTION_RESIZE) {
        return fail(error, "expected %s, each from %d to %d", syntax->form, SMALLEST_WINDOW,
                    LARGEST_WINDOW);
    }
    return fail(error, "expected %s", syntax->form);
}

static const verb *find_verb(const char *name) {
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcasecmp(name, verbs[i].name) == 0) {
            return &verbs[i];
        }
    }
    return NULL;
}

static bool read_frame(script_reader *reader, uint64_t *frame) {
    if (!read_whole_number(&reader->next, MAX_FRAMES, frame)) {
        return false;
    }
    return skip_character(reader, ':');
}

static bool read_action(script_reader *reader, action *made, message *error) {
    if (!read_frame(reader, &made->frame)) {
        return fail(error, "expected FRAME:ACTION, such as 10:space");
    }
    const size_t length = strcspn(reader->next, SEPARATORS "@");
    const short_string name = quoted_part(reader->next, length);
    reader->next += length;
    const verb *syntax = find_verb(name.text);
    if (syntax) {
        if (!read_arguments(reader, syntax, made)) {
            return refuse_arguments(syntax, error);
        }
        return true;
    }
    if (strcmp(name.text, PLUGIN_KEY) == 0 && !method_named(PLUGIN_NAME)) {
        return fail(error, "key %s chooses the plug-in, so it needs --plugin FILE", PLUGIN_KEY);
    }
    made->kind = ACTION_KEY;
    made->text = find_key(name.text);
    if (!made->text || *reader->next == '@') {
        return refuse_name(name.text, error);
    }
    return true;
}

static bool append_action(script_reader *reader, script *parsed, message *error) {
    action made = {0};
    if (!read_action(reader, &made, error)) {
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
    for (const char *next = text; *next; next++) {
        if (*next == ':') {
            count++;
        }
    }
    return count;
}

bool script_parse(const char *text, script *parsed, message *error) {
    /* Every action has a colon, so there are at most as many actions as colons. */
    const size_t max_actions = count_colons(text);
    *parsed =
        (script){.actions = allocate_array(max_actions, sizeof(action)), .texts = strdup(text)};
    if (!parsed->actions || !parsed->texts) {
        script_free(parsed);
        return fail(error, "out of memory");
    }
    script_reader reader = {.text = text, .next = text, .copy = parsed->texts};
    reader.next += strspn(reader.next, SEPARATORS);
    while (*reader.next != '\0') {
        const char *start = reader.next;
        message cause;
        if (!append_action(&reader, parsed, &cause)) {
            const short_string culprit = quoted_part(start, strcspn(start, SPACES));
            script_free(parsed);
            return fail(error, "at \"%s\": %.700s", printable(culprit.text).text, cause.text);
        }
        assert(parsed->count <= max_actions);
        reader.next += strspn(reader.next, SEPARATORS);
    }
    return true;
}

static bool fail_to_read(const char *path, message *error) {
    const char *reason = strerror(errno);
    return fail(error, "%s: cannot read: %s", printable(path).text, reason);
}

/* `text` is zeroed, and has MAX_SCRIPT_BYTES + 2 bytes: one extra to reveal a file that is too
 * long, and one for the final '\0'. */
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
    const bool has_null_byte = strlen(text) != length;
    if (length > MAX_SCRIPT_BYTES || has_null_byte) {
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
