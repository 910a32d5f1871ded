#include "link.h"

#include "box_file.h"
#include "packed_text.h"
#include "view_comment.h"

#include <ctype.h>

#define PACKED_BOXES "drawing"
#define PLAIN_BOXES "file"
#define LINKED_FILE_NAME "link.csv"

const link_limits limits_of_link = {.boxes = 5000, .characters = 65000, .unpacked_bytes = 2 << 20};
const link_limits limits_of_storage = {
    .boxes = 50000, .characters = 2000000, .unpacked_bytes = 32 << 20};

bool is_step_within_limit(const view *shown) {
    return shown->step <= MAX_SCENE_STEPS && shown->step * shown->scene.boxes <= MAX_BOX_STEPS;
}

bool is_link_field(const char *name) {
    return view_field_named(name) || strcmp(name, PACKED_BOXES) == 0 ||
           strcmp(name, PLAIN_BOXES) == 0;
}

/* ---- Writing ---- */

/* Any byte that has a meaning in an address or in HTML is written as %XX. */
static bool append_escaped(text_buffer *text, const char *value) {
    for (const char *next = value; *next; next++) {
        const unsigned char byte = (unsigned char)*next;
        const bool is_ascii_alphanumeric = byte < 0x80 && isalnum(byte);
        const bool is_safe = is_ascii_alphanumeric || strchr("-_.,", byte);
        const short_string written = is_safe ? format("%c", byte) : format("%%%02X", byte);
        if (!append_text(text, written.text)) {
            return false;
        }
    }
    return true;
}

static bool append_name(text_buffer *text, const char *name) {
    const char *separator = text->size > 0 ? "&" : "";
    return append_text(text, format("%s%s", separator, name).text);
}

/* NAME=VALUE, or the name alone for a flag. */
static bool append_word(text_buffer *text, const view_field *field, const char *value) {
    if (!append_name(text, field->name)) {
        return false;
    }
    const bool is_flag = !field->placeholder;
    if (is_flag) {
        return true;
    }
    if (!append_text(text, "=")) {
        return false;
    }
    return append_escaped(text, value);
}

static bool append_words(text_buffer *text, const view_words *words) {
    for (size_t i = 0; view_field_at(i); i++) {
        if (!words->has[i]) {
            continue;
        }
        if (!append_word(text, view_field_at(i), words->values[i].text)) {
            return false;
        }
    }
    /* A link with no words must still be a string, and not NULL. */
    return append_text(text, "");
}

/* Appends all that has been written to the stream. */
static bool append_stream(text_buffer *text, FILE *stream) {
    if (fseek(stream, 0, SEEK_SET) != 0) {
        return false;
    }
    while (!feof(stream)) {
        char part[BUFSIZ];
        const size_t length = fread(part, 1, sizeof part, stream);
        if (ferror(stream)) {
            return false;
        }
        if (!append_bytes(text, part, length)) {
            return false;
        }
    }
    return true;
}

static bool write_boxes_to_text(const world *boxes, text_buffer *text) {
    FILE *stream = tmpfile();
    if (!stream) {
        return false;
    }
    bool is_written = write_boxes(stream, boxes, /*view=*/"");
    if (is_written) {
        is_written = append_stream(text, stream);
    }
    (void)fclose(stream);
    return is_written;
}

static bool append_packed_file(text_buffer *text, const text_buffer *file) {
    if (!append_name(text, PACKED_BOXES "=")) {
        return false;
    }
    return pack_text(file->text, file->size, text);
}

static bool append_boxes(text_buffer *text, const world *boxes, const link_limits *limits,
                         message *error) {
    if (boxes->count > limits->boxes) {
        return fail(error, "it holds at most %s boxes", format_number(limits->boxes).text);
    }
    text_buffer file = {0};
    bool is_packed = false;
    if (write_boxes_to_text(boxes, &file)) {
        is_packed = append_packed_file(text, &file);
    }
    free(file.text);
    if (!is_packed) {
        return fail(error, "there is not enough memory");
    }
    if (text->size > limits->characters || file.size > limits->unpacked_bytes) {
        return fail(error, "it has at most %s characters, and these boxes need more",
                    format_number(limits->characters).text);
    }
    return true;
}

bool write_link(const view *shown, const world *boxes, const link_limits *limits, text_buffer *text,
                message *error) {
    const view_words words = write_view_words(shown);
    if (!append_words(text, &words)) {
        return fail(error, "there is not enough memory");
    }
    if (!boxes) {
        return true;
    }
    const size_t size_without_boxes = text->size;
    if (!append_boxes(text, boxes, limits, error)) {
        text->size = size_without_boxes;
        text->text[text->size] = '\0';
        return false;
    }
    return true;
}

/* ---- Reading the words ---- */

/* Whether the text starts with %XX. %00 does not count, since its byte would end the string. */
static bool starts_with_escape(const char *text) {
    if (text[0] != '%' || strncmp(text, "%00", strlen("%00")) == 0) {
        return false;
    }
    return isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
}

/* Turns each + into a space and each %XX into its byte, in place. Any other % stays as it is. */
static void unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        char byte = *from;
        if (byte == '+') {
            byte = ' ';
        } else if (starts_with_escape(from)) {
            const short_string hex_digits = format("%.2s", from + 1);
            byte = (char)strtoul(hex_digits.text, NULL, 16);
            from += 2;
        }
        *to = byte;
        to++;
    }
    *to = '\0';
}

static void make_lower_case(char *text) {
    for (; *text; text++) {
        *text = (char)tolower((unsigned char)*text);
    }
}

/* "1,000" becomes "1000". Commas anywhere else are left for the field to refuse. */
static void remove_thousands_marks(char *text) {
    char *comma = strchr(text, ',');
    while (comma) {
        const char *rest = comma + 1;
        const size_t digits_after = strspn(rest, "0123456789");
        if (comma == text || digits_after != 3) {
            return;
        }
        memmove(comma, rest, strlen(rest) + 1);
        comma = strchr(comma, ',');
    }
}

/* A link may be typed by hand, so this accepts capitals and thousands marks, which the command line
 * does not. */
static bool read_word(const char *name, char *value, view_words *words, message *error) {
    const view_field *field = view_field_named(name);
    if (!field) {
        return fail(error,
                    "there is no option \"%s\". A link has names such as method, scene, boxes, "
                    "tool and lesson",
                    printable(format("%.40s", name).text).text);
    }
    const short_string typed = format("%s", value);
    if (!field->type->keeps_case) {
        make_lower_case(value);
    }
    if (field->type->is_whole_number) {
        remove_thousands_marks(value);
    }
    message expected;
    if (!set_view_word(words, field, value, &expected)) {
        return refuse_view_word(name, typed.text, expected.text, error);
    }
    return true;
}

/* The values that hold boxes. Each is NULL if the link does not have it. */
typedef struct box_texts {
    const char *packed, *plain;
} box_texts;

/* Ends `text` at its first separator, and returns what follows it, or "" if there is none. */
static char *split_at(char *text, const char *separator) {
    char *rest = text + strcspn(text, separator);
    if (*rest) {
        *rest = '\0';
        rest++;
    }
    return rest;
}

static bool read_words(char *text, view_words *words, box_texts *boxes, message *error) {
    while (*text) {
        char *name = text;
        text = split_at(name, "&");
        /* A link that was copied out of HTML has &amp; in place of &. */
        if (strncmp(name, "amp;", strlen("amp;")) == 0) {
            name += strlen("amp;");
        }
        char *value = split_at(name, "=");
        if (!name[0]) {
            continue;
        }
        unescape(name);
        unescape(value);
        make_lower_case(name);
        if (strcmp(name, PACKED_BOXES) == 0) {
            boxes->packed = value;
        } else if (strcmp(name, PLAIN_BOXES) == 0) {
            boxes->plain = value;
        } else if (!read_word(name, value, words, error)) {
            return false;
        }
    }
    return true;
}

/* ---- Reading the boxes ---- */

static bool refuse_cut_link(message *error) {
    return fail(error,
                "its boxes are missing. It was cut short on its way here, or was copied from "
                "the address bar while there were too many for a link");
}

/* A temporary file that holds the text, ready to be read. NULL on failure. */
static FILE *open_text_as_stream(const char *text, size_t length) {
    FILE *stream = tmpfile();
    if (!stream) {
        return NULL;
    }
    const size_t written = fwrite(text, 1, length, stream);
    const bool is_rewound = fseek(stream, 0, SEEK_SET) == 0;
    if (written != length || !is_rewound) {
        (void)fclose(stream);
        return NULL;
    }
    return stream;
}

static bool read_linked_boxes(const char *text, size_t length, parsed_link *parsed,
                              message *error) {
    const read_options reading = {.keeps_digits = true, .in_window = true};
    FILE *stream = open_text_as_stream(text, length);
    if (!stream) {
        return fail(error, "there is not enough memory");
    }
    message note = {""};
    parsed->has_boxes = read_boxes(stream, LINKED_FILE_NAME, &reading, &parsed->boxes, &note);
    (void)fclose(stream);
    if (!parsed->has_boxes) {
        *error = note;
    }
    return parsed->has_boxes;
}

static bool read_packed_boxes(const char *packed, const link_limits *limits, parsed_link *parsed,
                              message *error) {
    text_buffer file = {0};
    bool is_read = false;
    switch (unpack_text(packed, limits->unpacked_bytes, &file)) {
    case UNPACKED:
        is_read = read_linked_boxes(file.text, file.size, parsed, error);
        break;
    case UNPACK_CUT_SHORT:
        set_message(error, "it was cut short on its way here, so some of its boxes are missing");
        break;
    case UNPACK_DAMAGED:
        set_message(error, "its boxes have been changed on its way here, and cannot be read");
        break;
    case UNPACK_TOO_LONG:
        set_message(error, "its boxes unpack to more than %s",
                    format_bytes(limits->unpacked_bytes).text);
        break;
    case UNPACK_OUT_OF_MEMORY:
        set_message(error, "there is not enough memory");
        break;
    }
    free(file.text);
    return is_read;
}

/* A file that the demo has saved has the columns vx and vy, and ends with a line end. If such a
 * file has no line end, the link was probably cut short. */
static bool read_plain_boxes(const char *text, parsed_link *parsed, message *error) {
    const size_t length = strlen(text);
    const bool was_saved_by_demo = strstr(text, ",vx,vy") != NULL;
    const bool lacks_line_end = length > 0 && text[length - 1] != '\n';
    const bool may_be_cut = was_saved_by_demo && lacks_line_end;
    if (!read_linked_boxes(text, length, parsed, error)) {
        if (may_be_cut) {
            const message cause = *error;
            set_message(error, "it may have been cut short on its way here. %.900s", cause.text);
        }
        return false;
    }
    if (may_be_cut) {
        set_message(&parsed->note, "This link may have been cut short: its last row of boxes has "
                                   "no line end, so some boxes may be missing.");
    }
    if (!parsed->shown.file_name.text[0]) {
        parsed->shown.file_name = format(LINKED_FILE_NAME);
    }
    /* The file's comment may name a method and settings. It is read first, so that the link's own
     * fields override it, as options do on the command line. */
    read_view_comment(saved_view(&parsed->boxes), &parsed->shown);
    read_view_words(&parsed->words, &parsed->shown);
    return true;
}

static bool read_all(char *text, const link_limits *limits, parsed_link *parsed, message *error) {
    box_texts boxes = {0};
    const bool are_words_read = read_words(text, &parsed->words, &boxes, error);
    /* A link with a `drawn` field but no boxes was cut short. The cut may also have made the last
     * field invalid, so report the cut before any error in the fields. */
    if (has_view_word(&parsed->words, "drawn") && !boxes.packed) {
        return refuse_cut_link(error);
    }
    if (!are_words_read) {
        return false;
    }
    read_view_words(&parsed->words, &parsed->shown);
    if (!is_step_within_limit(&parsed->shown)) {
        return fail(error, "its steps times its boxes come to more than %s",
                    format_number(MAX_BOX_STEPS).text);
    }
    if (boxes.packed) {
        return read_packed_boxes(boxes.packed, limits, parsed, error);
    }
    if (boxes.plain) {
        return read_plain_boxes(boxes.plain, parsed, error);
    }
    return true;
}

bool read_link(const char *text, const link_limits *limits, parsed_link *parsed, message *error) {
    *parsed = (parsed_link){.shown = default_view()};
    /* A link may hold its boxes as plain text, so the limit here is `unpacked_bytes` and not the
     * smaller `characters`. */
    if (strlen(text) > limits->unpacked_bytes) {
        return fail(error, "it is longer than %s", format_bytes(limits->unpacked_bytes).text);
    }
    char *copy = strdup(text);
    if (!copy) {
        return fail(error, "there is not enough memory");
    }
    const bool is_read = read_all(copy, limits, parsed, error);
    free(copy);
    return is_read;
}
