/* A file is replaced whole or not at all, and nothing is left beside it. */
#undef _FORTIFY_SOURCE /* it defines an `open` of its own */
#include "output.h"
#include "testing.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* The usual umask would change this mode. */
enum { OLD_MODE = 0660 };

static bool lacks_tmpfile;
static int signal_before_rename;

/* These two take the place of the C library's. O_TMPFILE includes O_DIRECTORY. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int open(const char *path, int flags, ...) {
    if (lacks_tmpfile && flags & O_DIRECTORY) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    int mode = flags & (O_CREAT | O_DIRECTORY) ? va_arg(rest, int) : 0;
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}

/* A signal for the process goes to a thread that has not blocked it. */
static void *take_signal(void *unused) {
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    (void)raise(signal_before_rename);
    return unused;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int rename(const char *from, const char *to) {
    pthread_t thread;
    if (signal_before_rename && pthread_create(&thread, NULL, take_signal, NULL) == 0) {
        pthread_join(thread, NULL);
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

typedef struct scratch {
    short_string folder, path;
    output file;
} scratch;

/* Makes a folder with one file that says "old", and starts to write "new" over it. */
static void begin_replacing(scratch *self) {
    const char *temporary = getenv("TMPDIR");
    self->folder = format("%s/test-output-XXXXXX", temporary ? temporary : "/tmp");
    require(mkdtemp(self->folder.text), "no temporary folder");
    self->path = format("%s/boxes.csv", self->folder.text);
    FILE *stream = fopen(self->path.text, "w");
    require(stream && fputs("old", stream) >= 0 && fclose(stream) == 0, "no temporary file");
    assert_int_equal(chmod(self->path.text, OLD_MODE), 0);
    message error;
    require(output_open(&self->file, self->path.text, WRITES_ATOMIC, &error), "%s", error.text);
    assert_true(fputs("new", self->file.stream) >= 0);
}

static void expect_contents(const char *path, const char *contents) {
    char text[32] = "";
    FILE *stream = fopen(path, "r");
    require(stream && fgets(text, sizeof text, stream) && fclose(stream) == 0, "cannot read back");
    assert_string_equal(text, contents);
}

static void expect_only_the_file(const scratch *self, const char *contents) {
    expect_contents(self->path.text, contents);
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
    output_discard(&place.file);
    expect_only_the_file(&place, "old");
}

TEST(a_long_file_arrives_whole) {
    enum { LINES = 100000 };
    scratch place;
    begin_replacing(&place);
    for (int i = 0; i < LINES; i++) {
        (void)fprintf(place.file.stream, "\n%d", i);
    }
    message error;
    assert_true(output_commit(&place.file, &error));
    FILE *stream = fopen(place.path.text, "r");
    char line[32];
    require(stream && fgets(line, sizeof line, stream), "cannot read back");
    int count = 0;
    while (fgets(line, sizeof line, stream)) {
        assert_int_equal(strtol(line, NULL, 10), count++);
    }
    (void)fclose(stream);
    assert_int_equal(count, LINES);
    expect_only_the_file(&place, "new\n");
}

TEST(a_commit_that_fails_leaves_no_trace) {
    scratch place;
    begin_replacing(&place);
    assert_true(unlink(place.path.text) == 0 && mkdir(place.path.text, 0700) == 0);
    message error;
    assert_false(output_commit(&place.file, &error));
    assert_contains(error.text, "Is a directory");
    assert_true(rmdir(place.path.text) == 0 && rmdir(place.folder.text) == 0);
}

TEST(a_folder_that_takes_no_files_is_refused_on_opening) {
    output file;
    message error;
    assert_false(output_open(&file, "/proc/boxes.csv", WRITES_ATOMIC, &error));
    assert_contains(error.text, "cannot write");
}

TEST(numbered_files_that_are_open_at_once_get_different_names) {
    scratch place;
    begin_replacing(&place);
    output_discard(&place.file);
    assert_int_equal(chdir(place.folder.text), 0);
    mode_t old_umask = umask(027);
    output files[3];
    message error;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_true(output_open_numbered(&files[i], "csv", &error));
        (void)fprintf(files[i].stream, "file %zu", i);
    }
    assert_int_equal(symlink("absent", "broadphase-002.csv"), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_true(output_commit(&files[i], &error));
    }
    umask(old_umask);
    static const char *const names[] = {"broadphase-001.csv", "broadphase-003.csv",
                                        "broadphase-004.csv"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_string_equal(files[i].name.text, names[i]);
        expect_contents(names[i], format("file %zu", i).text);
        struct stat status;
        assert_true(stat(names[i], &status) == 0 && unlink(names[i]) == 0);
        assert_int_equal(status.st_mode & 0777, 0640);
    }
    assert_true(unlink("broadphase-002.csv") == 0 && chdir("/") == 0);
    expect_only_the_file(&place, "old");
}

/* Runs `work` in the folder, in a child that the signal must end. */
static void run_until_signal(scratch *place, int number, void (*work)(int number)) {
    begin_replacing(place);
    output_discard(&place->file);
    pid_t child = fork();
    if (child == 0) {
        (void)signal(number, SIG_DFL);
        prepare_process();
        if (setrlimit(RLIMIT_CORE, &(struct rlimit){0}) == 0 && chdir(place->folder.text) == 0) {
            work(number);
        }
        _exit(1);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
}

/* Of four open outputs, one is finished and one abandoned before the signal comes. */
static void write_four_files(int number) {
    output files[4];
    message error;
    if (output_open(&files[0], "boxes.csv", WRITES_BOXES, &error) &&
        output_open_numbered(&files[1], "png", &error) &&
        output_open_numbered(&files[2], "csv", &error) &&
        output_open(&files[3], "new.png", WRITES_ATOMIC, &error) &&
        output_commit(&files[2], &error)) {
        output_discard(&files[3]);
        (void)raise(number);
    }
}

TEST(a_signal_or_a_crash_leaves_only_the_finished_files) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL, SIGSEGV};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        scratch place;
        run_until_signal(&place, signals[i], write_four_files);
        assert_int_equal(unlink(format("%s/broadphase-001.csv", place.folder.text).text), 0);
        expect_only_the_file(&place, "old");
    }
}

static void commit_with_signal(int number) {
    output file;
    message error;
    signal_before_rename = number;
    if (output_open(&file, "boxes.csv", WRITES_BOXES, &error) && fputs("new", file.stream) >= 0) {
        (void)output_commit(&file, &error);
    }
}

TEST(a_signal_during_a_commit_waits_for_it) {
    scratch place;
    run_until_signal(&place, SIGTERM, commit_with_signal);
    expect_only_the_file(&place, "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replaced_file_keeps_its_mode),
        cmocka_unit_test(an_abandoned_write_leaves_no_trace),
        cmocka_unit_test(a_long_file_arrives_whole),
        cmocka_unit_test(a_commit_that_fails_leaves_no_trace),
        cmocka_unit_test(a_folder_that_takes_no_files_is_refused_on_opening),
        cmocka_unit_test(numbered_files_that_are_open_at_once_get_different_names),
        cmocka_unit_test(a_signal_or_a_crash_leaves_only_the_finished_files),
        cmocka_unit_test(a_signal_during_a_commit_waits_for_it),
    };
    int failures = cmocka_run_group_tests_name("with O_TMPFILE", tests, NULL, NULL);
    lacks_tmpfile = true;
    return failures + cmocka_run_group_tests_name("without O_TMPFILE", tests, NULL, NULL);
}
