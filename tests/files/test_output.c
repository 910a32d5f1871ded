/* A file is replaced whole or not at all, and nothing is left beside it. */
#include "output.h"
#include "testing.h"

#include <sys/stat.h>
#include <unistd.h>

enum { OLD_MODE = 0640 };

typedef struct scratch {
    phrase folder, path;
    output file;
} scratch;

/* Makes a folder with one file that says "old", and starts to write "new" over it. */
static void begin_replacing(scratch *self) {
    const char *temporary = getenv("TMPDIR");
    self->folder = say("%s/test-output-XXXXXX", temporary ? temporary : "/tmp");
    require(mkdtemp(self->folder.text), "no temporary folder");
    self->path = say("%s/boxes.csv", self->folder.text);
    FILE *stream = fopen(self->path.text, "w");
    require(stream && fputs("old", stream) >= 0 && fclose(stream) == 0, "no temporary file");
    assert_int_equal(chmod(self->path.text, OLD_MODE), 0);
    message error;
    require(output_open(&self->file, self->path.text, &error), "%s", error.text);
    assert_true(fputs("new", self->file.stream) >= 0);
}

static void expect_only_the_file(const scratch *self, const char *contents) {
    char text[8] = "";
    FILE *stream = fopen(self->path.text, "r");
    require(stream && fgets(text, sizeof text, stream) && fclose(stream) == 0, "cannot read back");
    assert_string_equal(text, contents);
    struct stat status;
    assert_int_equal(stat(self->path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, OLD_MODE);
    assert_int_equal(unlink(self->path.text), 0);
    require(rmdir(self->folder.text) == 0, "something is left in %s", self->folder.text);
}

TEST(a_replaced_file_keeps_its_mode) {
    scratch place;
    begin_replacing(&place);
    message error;
    assert_true(output_commit(&place.file, &error));
    expect_only_the_file(&place, "new");
}

TEST(an_abandoned_write_leaves_no_trace) {
    scratch place;
    begin_replacing(&place);
    output_abandon(&place.file);
    expect_only_the_file(&place, "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replaced_file_keeps_its_mode),
        cmocka_unit_test(an_abandoned_write_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
