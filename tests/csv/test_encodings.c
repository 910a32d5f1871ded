/* Box files that are not in UTF-8. */
#include "fixtures.h"

/* The code units, which end at a 0, follow the header and `padding` letters of the first name. */
static bool read_utf16(const uint16_t *units, size_t padding, const char *encoding, world *loaded) {
    static const char start[] = "x,y,w,h,name\r\n0,0,1,1,";
    unsigned char *bytes = allocate(padding + 100, 2);
    size_t count = 0;
    for (size_t i = 0; i <= strlen(start) + padding || *units; i++) {
        const uint16_t unit = i == 0                         ? 0xFEFF
                              : i <= strlen(start)           ? (uint16_t)start[i - 1]
                              : i <= strlen(start) + padding ? 'a'
                                                             : *units++;
        bytes[count++] = (unsigned char)(unit % 256);
        bytes[count++] = (unsigned char)(unit / 256);
    }
    const bool ok = read_bytes((char *)bytes, count, (read_options){.encoding = encoding}, loaded);
    free(bytes);
    return ok;
}

TEST(utf16_is_read_when_it_is_named_and_wherever_a_chunk_ends) {
    for (size_t padding = (1 << 15) - 32; padding < (1 << 15) - 16; padding++) {
        world loaded;
        require(read_utf16((uint16_t[]){0xE9, 0xD83D, 0xDE00, '\r', '\n', 0}, padding, "UTF-16",
                           &loaded),
                "%s", note.text);
        assert_int_equal(loaded.count, 1);
        assert_string_equal(box_name(&loaded, 0) + padding, "é😀");
        world_free(&loaded);
    }
}

TEST(utf16_that_is_not_named_shows_the_option) {
    world loaded;
    assert_false(read_utf16((uint16_t[]){0}, 1, NULL, &loaded));
    assert_contains(note.text, "--encoding UTF-16");
}

TEST(a_wrong_encoding_is_refused) {
    world loaded;
    assert_false(read_with("x,y,w,h\n", (read_options){.encoding = "Klingon"}, &loaded));
    assert_contains(note.text, "unknown encoding \"Klingon\"");
    assert_false(read_utf16((uint16_t[]){0xD83D, 0}, 1, "UTF-16", &loaded));
    assert_contains(note.text, "f.csv:2: this is not valid UTF-16");
}

TEST(a_name_keeps_its_bytes_unless_the_encoding_is_named) {
    static const char text[] = "name,x,y,w,h\n\xDF\xF9\xE8\xEA,0,0,1,1\n";
    world loaded;
    assert_true(read_text(text, NULL, &loaded));
    assert_string_equal(box_name(&loaded, 0), "\xDF\xF9\xE8\xEA");
    world_free(&loaded);
    assert_true(read_with(text, (read_options){.encoding = "CP1251"}, &loaded));
    assert_string_equal(box_name(&loaded, 0), "Ящик");
    world_free(&loaded);
}

TEST(the_last_letter_of_a_file_is_kept) {
    world loaded;
    assert_true(
        read_with("x,y,w,h,name\n0,0,1,1,hoa", (read_options){.encoding = "CP1258"}, &loaded));
    assert_string_equal(box_name(&loaded, 0), "hoa");
    world_free(&loaded);
}

TEST(a_message_shows_bytes_that_are_not_utf8_as_codes) {
    assert_string_equal(printable("é\xE9😀\xC0\xAF\xED\xA1\xBF\xC2\x9B").text,
                        "é\\xE9😀\\xC0\\xAF\\xED\\xA1\\xBF\\x9B");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_is_read_when_it_is_named_and_wherever_a_chunk_ends),
        cmocka_unit_test(utf16_that_is_not_named_shows_the_option),
        cmocka_unit_test(a_wrong_encoding_is_refused),
        cmocka_unit_test(a_name_keeps_its_bytes_unless_the_encoding_is_named),
        cmocka_unit_test(the_last_letter_of_a_file_is_kept),
        cmocka_unit_test(a_message_shows_bytes_that_are_not_utf8_as_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
