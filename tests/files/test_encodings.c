/* Box files that are not in UTF-8. */
#include "fixtures.h"
#include "lines.h"

TEST(utf16_is_read_in_either_order) {
    static const char text[] = "x\ty\tw\th\r\n1.5\t2\t3\t4\r\n-1200\t0\t1250\t0.25\r\n";
    for (size_t variant = 0; variant < 4; variant++) {
        char bytes[2 * sizeof text] = {0};
        size_t big = variant % 2;
        size_t mark = variant / 2 * 2;
        bytes[big] = mark ? '\xFF' : '\0';
        bytes[1 - big] = mark ? '\xFE' : '\0';
        for (size_t i = 0; text[i]; i++) {
            bytes[mark + 2 * i + big] = text[i];
        }
        expect_the_two_boxes(bytes, mark + 2 * strlen(text), NULL);
    }
}

/* The code units, which end at a 0, follow the header and `padding` letters of the first name. */
static bool read_utf16(const uint16_t *units, size_t padding, bool big, bool marked,
                       world *loaded) {
    static const char start[] = "x,y,w,h,name\n0,0,1,1,";
    uint16_t *all = allocate(padding + 100, sizeof *all);
    size_t count = 0;
    if (marked) {
        all[count++] = 0xFEFF;
    }
    for (size_t i = 0; i < strlen(start) + padding; i++) {
        all[count++] = i < strlen(start) ? (uint16_t)start[i] : 'a';
    }
    while (*units) {
        all[count++] = *units++;
    }
    unsigned char *bytes = allocate(count, 2);
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i + big] = (unsigned char)(all[i] % 256);
        bytes[2 * i + !big] = (unsigned char)(all[i] / 256);
    }
    bool ok = read_bytes((const char *)bytes, 2 * count, NULL, loaded);
    free(bytes);
    free(all);
    return ok;
}

static void expect_utf16_name(const uint16_t *units, size_t padding, const char *name) {
    for (size_t variant = 0; variant < 4; variant++) {
        world loaded;
        require(read_utf16(units, padding, variant % 2, variant / 2, &loaded), "%s", note.text);
        assert_int_equal(strspn(loaded.names, "a"), padding);
        assert_string_equal(loaded.names + padding, name);
        world_free(&loaded);
    }
}

#define REPLACED "\xEF\xBF\xBD"

TEST(utf16_names_survive_lone_surrogates_and_the_end_of_a_chunk) {
    static const struct {
        uint16_t units[6];
        const char *name;
    } cases[] = {
        {{0xE9, 0x20AC, 0xD83D, 0xDE00, '\n'}, "é€😀"},
        {{0xD83D, 'z', '\n'}, REPLACED "z"},
        {{0xDE00, 'z', '\n'}, REPLACED "z"},
        {{0xD83D, 0xD83D, 0xDE00, '\n'}, REPLACED "😀"},
        {{0xDE00, 0xD83D, '\n'}, REPLACED REPLACED},
        {{0xFEFF, 0xFFFE, '\n'}, "\xEF\xBB\xBF\xEF\xBF\xBE"},
    };
    enum { UNITS_IN_A_CHUNK = 1 << 15 };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_utf16_name(cases[i].units, 0, cases[i].name);
        for (size_t short_by = 18; short_by < 30; short_by++) {
            expect_utf16_name(cases[i].units, UNITS_IN_A_CHUNK - short_by, cases[i].name);
        }
    }
    expect_utf16_name((const uint16_t[]){'z', 0xD83D, 0}, 0, "z");
}

TEST(utf16_that_ends_on_half_a_unit_is_refused) {
    world loaded;
    assert_false(read_bytes("x\0,\0y", 5, NULL, &loaded));
    assert_contains(note.text, "UTF-16 that ends in the middle of a character");
}

TEST(bytes_that_are_not_utf8_are_windows_1252) {
    static const struct {
        const char *bytes, *shown;
        int length;
        uint32_t first;
    } cases[] = {
        {"\x80\x8A\x99\x9F\xA0\xFF", "€Š™Ÿ\xC2\xA0ÿ", 6, 0x20AC},
        {"é\xE9😀\x93", "éé😀“", 4, 0xE9},
        {"\x81\x8D\x8F\x90\x9D", "\\x81\\x8D\\x8F\\x90\\x9D", 5, 0x81}, /* undefined */
        {"\xE2\x82", "â‚", 2, 0xE2},                                    /* cut short */
        {"\xC0\xAF", "À¯", 2, 0xC0},                                    /* overlong */
        {"\xED\xA1\xBF", "í¡¿", 3, 0xED},                               /* a surrogate */
        {"\xF4\x91\x80\x80", "ô‘€€", 4, 0xF4},                          /* past U+10FFFF */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *bytes = cases[i].bytes;
        phrase shown = echo(bytes);
        assert_string_equal(shown.text, cases[i].shown);
        assert_int_equal(text_length(bytes), cases[i].length);
        assert_int_equal(decode_character(&bytes), cases[i].first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_is_read_in_either_order),
        cmocka_unit_test(utf16_names_survive_lone_surrogates_and_the_end_of_a_chunk),
        cmocka_unit_test(utf16_that_ends_on_half_a_unit_is_refused),
        cmocka_unit_test(bytes_that_are_not_utf8_are_windows_1252),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
