/* A file is replaced whole or not at all, and nothing is left beside it. */
#include "output.h"
#include "testing.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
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
    require(output_open(&self->file, self->path.text, WRITES_WHOLE, &error), "%s", error.text);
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

/* Of four open outputs, one is finished and one abandoned before the signal comes. */
static void write_until(int number, const char *folder) {
    (void)signal(number, SIG_DFL);
    prepare_process();
    output files[4];
    message error;
    if (chdir(folder) == 0 && output_open(&files[0], "boxes.csv", WRITES_BOXES, &error) &&
        output_open_numbered(&files[1], "csv", &error) &&
        output_open_numbered(&files[2], "csv", &error) &&
        output_open(&files[3], "new.png", WRITES_WHOLE, &error) &&
        output_commit(&files[2], &error)) {
        output_abandon(&files[3]);
        (void)raise(number);
    }
    _exit(1);
}

TEST(a_signal_removes_every_unfinished_file_and_no_other) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        scratch place;
        begin_replacing(&place);
        output_abandon(&place.file);
        pid_t child = fork();
        if (child == 0) {
            write_until(signals[i], place.folder.text);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        assert_int_equal(unlink(say("%s/broadphase-002.csv", place.folder.text).text), 0);
        expect_only_the_file(&place, "old");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replaced_file_keeps_its_mode),
        cmocka_unit_test(an_abandoned_write_leaves_no_trace),
        cmocka_unit_test(a_signal_removes_every_unfinished_file_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
