#include "platform/terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static atomic_int caught;

int terminal_columns(void)
{
    const char *term = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (term && strcmp(term, "dumb") == 0))
        return 0;
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col > 0 ? size.ws_col : 80;
}

int terminal_mute(void)
{
    int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int sink = kept < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (sink >= 0) {
        dup2(sink, STDERR_FILENO);
        close(sink);
    }
    return kept;
}

void terminal_unmute(int muted)
{
    if (muted >= 0) {
        dup2(muted, STDERR_FILENO);
        close(muted);
    }
}

void terminal_survive_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}

static void note_signal(int number)
{
    caught = number;
}

void terminal_catch_signals(bool catch)
{
    struct sigaction action = {.sa_handler = catch ? note_signal : SIG_DFL, .sa_flags = SA_RESTART};
    struct sigaction before;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool terminal_interrupted(void)
{
    return caught != 0;
}

void terminal_obey_signal(void)
{
    terminal_catch_signals(false);
    if (caught)
        raise(caught);
}
