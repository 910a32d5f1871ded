/* On a system whose iconv has no converters, a file that needs one is refused, not misread. */
#include "box_file.h"
#include "testing.h"

#include <errno.h>
#include <iconv.h>

/* Takes the place of libc's in this program. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
iconv_t iconv_open(const char *to, const char *from) {
    (void)to;
    (void)from;
    errno = EINVAL;
    return (iconv_t)-1; /* NOLINT(performance-no-int-to-ptr) */
}

static message note;

static bool can_read(const char *bytes, size_t length) {
    FILE *stream = stream_of(bytes, length);
    world loaded;
    bool ok = read_boxes(stream, "f.csv", &(reading){0}, &loaded, &note);
    (void)fclose(stream);
    world_free(&loaded);
    return ok;
}

TEST(utf8_needs_no_converter) {
    char text[] = "name,x,y,w,h\ncafé,0,0,1,1\n";
    assert_true(can_read(text, strlen(text)));
}

TEST(utf16_is_refused) {
    char text[] = "\xFF\xFEx\0";
    assert_false(can_read(text, sizeof text - 1));
    assert_contains(note.text, "f.csv:1: the file is UTF-16LE, which this system's iconv cannot");
}

TEST(a_windows_1252_name_is_refused_and_shown_as_bytes) {
    char text[] = "name,x,y,w,h\ncaf\xE9,0,0,1,1\n";
    assert_false(can_read(text, strlen(text)));
    assert_contains(note.text, "f.csv:2: the name \"caf\\xE9\" is not UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_needs_no_converter),
        cmocka_unit_test(utf16_is_refused),
        cmocka_unit_test(a_windows_1252_name_is_refused_and_shown_as_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
