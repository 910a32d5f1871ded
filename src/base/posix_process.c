/* Start-up, and the signals that ask the program to stop. */
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* A signal within this many seconds of the first counts as the same request to stop. timeout(1)
 * sends two signals, and so may a shell that is closing. */
enum { GRACE_SECONDS = 3 };

static pthread_t main_thread;
static atomic_bool catching;
/* When the grace period ends, in seconds; 0 until a stop is asked for. */
static atomic_long grace_ends;

/* Any other thread that gets the signal passes it on to the main thread. The main thread blocks
 * signals while it commits a file, so a signal cannot end the program in the middle of a commit. */
static void on_stop_signal(int number) {
    const int saved_errno = errno;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!pthread_equal(pthread_self(), main_thread)) {
        pthread_kill(main_thread, number);
    } else if (catching && grace_ends == 0) {
        grace_ends = (long)now.tv_sec + GRACE_SECONDS;
    } else if (now.tv_sec >= grace_ends) {
        /* The grace period is over, or none began because signals are not being caught. */
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
    errno = saved_errno;
}

const bool is_web_page = false;

void prepare_process(void) {
    /* A closed standard stream gets /dev/null, so that no file takes its descriptor. An input is
     * opened for writing and an output for reading, so that using it still fails. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    main_thread = pthread_self();
    struct sigaction ours = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigfillset(&ours.sa_mask);
    static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction inherited;
        sigaction(stop_signals[i], NULL, &inherited);
        /* A signal that is ignored, as by nohup, stays ignored. */
        if (inherited.sa_handler != SIG_IGN) {
            sigaction(stop_signals[i], &ours, NULL);
        }
    }
}

void catch_stop_signals(bool on) {
    catching = on;
}

uint32_t core_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

bool stop_requested(void) {
    return grace_ends != 0;
}
