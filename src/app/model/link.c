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
    for (const char *at = value; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        const bool is_safe = (byte < 0x80 && isalnum(byte)) || strchr("-_.,", byte);
        if (!append_text(text, format(is_safe ? "%c" : "%%%02X", byte).text)) {
            return false;
        }
    }
    return true;
}

static bool append_name(text_buffer *text, const char *name) {
    return append_text(text, format("%s%s", text->size > 0 ? "&" : "", name).text);
}

static bool append_words(text_buffer *text, const view_words *words) {
    for (size_t i = 0; view_field_at(i); i++) {
        const view_field *field = view_field_at(i);
        if (!words->has[i]) {
            continue;
        }
        if (!append_name(text, field->name)) {
            return false;
        }
        const bool is_flag = !field->placeholder;
        if (!is_flag && !(append_text(text, "=") && append_escaped(text, words->values[i].text))) {
            return false;
        }
    }
    return append_text(text, "");
}

static bool write_boxes_to_text(const world *boxes, text_buffer *text) {
    FILE *stream = tmpfile();
    if (!stream) {
        return false;
    }
    bool is_written = write_boxes(stream, boxes, "") && fseek(stream, 0, SEEK_SET) == 0;
    while (is_written && !feof(stream)) {
        char part[BUFSIZ];
        const size_t length = fread(part, 1, sizeof part, stream);
        is_written = !ferror(stream) && append_bytes(text, part, length);
    }
    (void)fclose(stream);
    return is_written;
}

static bool append_boxes(text_buffer *text, const world *boxes, const link_limits *limits,
                         message *error) {
    if (boxes->count > limits->boxes) {
        return fail(error, "it holds at most %s boxes", format_number(limits->boxes).text);
    }
    text_buffer file = {0};
    const bool is_packed = write_boxes_to_text(boxes, &file) &&
                           append_name(text, PACKED_BOXES "=") &&
                           pack_text(file.text, file.size, text);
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
    const size_t size_without_boxes = text->size;
    if (boxes && !append_boxes(text, boxes, limits, error)) {
        text->size = size_without_boxes;
        text->text[text->size] = '\0';
        return false;
    }
    return true;
}

/* ---- Reading the words ---- */

/* In place. A % that starts no code stays as it is, and so does %00. */
static void unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        char byte = *from;
        if (byte == '+') {
            byte = ' ';
        } else if (byte == '%' && isxdigit((unsigned char)from[1]) &&
                   isxdigit((unsigned char)from[2]) && strncmp(from, "%00", 3) != 0) {
            byte = (char)strtoul(format("%.2s", from + 1).text, NULL, 16);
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
    while (comma && comma > text && strspn(comma + 1, "0123456789") == 3) {
        memmove(comma, comma + 1, strlen(comma));
        comma = strchr(comma, ',');
    }
}

/* A link may be typed by hand, so it takes spellings that the command line does not. */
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

/* Ends `text` at the first such character, and returns what follows it, or "" if there is none. */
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
        if (strncmp(name, "amp;", 4) == 0) {
            name += 4; /* it was copied out of HTML, where & is written &amp; */
        }
        char *value = split_at(name, "=");
        unescape(name);
        unescape(value);
        make_lower_case(name);
        if (strcmp(name, PACKED_BOXES) == 0) {
            boxes->packed = value;
        } else if (strcmp(name, PLAIN_BOXES) == 0) {
            boxes->plain = value;
        } else if (name[0] && !read_word(name, value, words, error)) {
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

static bool read_linked_boxes(const char *text, size_t length, parsed_link *parsed,
                              message *error) {
    const read_options reading = {.keeps_digits = true, .in_window = true};
    FILE *stream = tmpfile();
    if (!stream) {
        return fail(error, "there is not enough memory");
    }
    message note = {"there is not enough memory"};
    if (fwrite(text, 1, length, stream) == length && fseek(stream, 0, SEEK_SET) == 0) {
        parsed->has_boxes = read_boxes(stream, LINKED_FILE_NAME, &reading, &parsed->boxes, &note);
    }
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

/* Saving always ends the last row, so a saved file whose last row has no end was cut in it. */
static bool read_plain_boxes(const char *text, parsed_link *parsed, message *error) {
    const size_t length = strlen(text);
    const bool ends_in_row = length > 0 && text[length - 1] != '\n' && strstr(text, ",vx,vy");
    if (!read_linked_boxes(text, length, parsed, error)) {
        if (ends_in_row) {
            const message cause = *error;
            set_message(error, "it may have been cut short on its way here. %.900s", cause.text);
        }
        return false;
    }
    if (ends_in_row) {
        set_message(&parsed->note, "This link may have been cut short: its last row of boxes has "
                                   "no line end, so some boxes may be missing.");
    }
    if (!parsed->shown.file_name.text[0]) {
        parsed->shown.file_name = format(LINKED_FILE_NAME);
    }
    /* As on the command line, the file's own method gives way to the other words. */
    read_view_comment(saved_view(&parsed->boxes), &parsed->shown);
    read_view_words(&parsed->words, &parsed->shown);
    return true;
}

static bool read_all(char *text, const link_limits *limits, parsed_link *parsed, message *error) {
    box_texts boxes = {0};
    const bool are_words_read = read_words(text, &parsed->words, &boxes, error);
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
    /* Boxes in plain text are not packed, so they may be as long as unpacked ones. */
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
