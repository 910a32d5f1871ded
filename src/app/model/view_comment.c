#include "view_comment.h"

#define SEPARATORS " ,;\t\""

/* How each method's setting appears in the comment. `field` is the name of the view field that
 * holds the setting. `extra_word` is the word that describe_method may put before the value, such
 * as "cap" in "quadtree cap 6". */
static const struct {
    const setting_info *setting;
    const char *field, *extra_word;
} settings[] = {{&grid_setting, "grid", ""},
                {&capacity_setting, "capacity", "cap"},
                {&axis_setting, "axis", "along"}};

static bool is_described_with_method(const view_field *field, const method_info *method) {
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (method->setting == settings[i].setting && strcmp(field->name, settings[i].field) == 0) {
            return true;
        }
    }
    return strcmp(field->name, "method") == 0;
}

short_string write_view_comment(const view *written) {
    const view_words words = write_view_words(written);
    short_string text = describe_method(&written->panes[0]);
    for (size_t i = 0; view_field_at(i); i++) {
        const view_field *field = view_field_at(i);
        if (!words.has[i] || field->group != FIELD_OF_PANES) {
            continue;
        }
        if (!is_described_with_method(field, written->panes[0].method)) {
            text = format("%s %s", text.text, spell_view_word(field, words.values[i].text).text);
        }
    }
    return text;
}

/* Advances past the word, and any separators after it. */
static short_string take_word(const char **text) {
    const size_t length = strcspn(*text, SEPARATORS);
    const short_string word = format("%.*s", (int)length, *text);
    *text += length;
    *text += strspn(*text, SEPARATORS);
    return word;
}

static void add_if_valid(view_words *words, const char *name, const char *value) {
    const view_field *field = view_field_named(name);
    message ignored;
    if (field && field->group == FIELD_OF_PANES) {
        set_view_word(words, field, value, &ignored);
    }
}

/* Reads a method and its setting, as in "grid 4x4", "quadtree cap 6", "sweep along y" or
 * "sweep best axis". */
static void take_method(const char **text, view_words *words) {
    const short_string name = take_word(text);
    const method_info *method = method_named(name.text);
    add_if_valid(words, "method", name.text);
    if (!method) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (method->setting != settings[i].setting) {
            continue;
        }
        const char *rest = *text;
        short_string value = take_word(&rest);
        if (strcmp(value.text, settings[i].extra_word) == 0) {
            value = take_word(&rest);
        }
        add_if_valid(words, settings[i].field, value.text);
    }
}

void read_view_comment(const char *text, view *changed) {
    if (!text[0]) {
        return;
    }
    view_words words = {0};
    take_method(&text, &words);
    while (text[0]) {
        const short_string word = take_word(&text);
        const size_t length = strcspn(word.text, "=");
        const char *value = word.text[length] == '=' ? word.text + length + 1 : "";
        const short_string name = format("%.*s", (int)length, word.text);
        add_if_valid(&words, name.text, value);
    }
    /* Reset the first pane's options to their defaults before applying the comment's settings. The
     * kernel keeps its current value, because a comment never names a kernel. */
    const bp_kernel kernel = changed->panes[0].options.kernel;
    changed->panes[0].options = default_view().panes[0].options;
    changed->panes[0].options.kernel = kernel;
    read_view_words(&words, changed);
}
