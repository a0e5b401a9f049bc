/* The warden is a fork of a program with threads, so it makes only async-signal-safe calls. */
#include "platform/warden.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum { LIFELINE = 3, FIRST_SPARE = 4 };

/* Keeps three descriptors, as 0, 1 and LIFELINE. Any other might be another warden's lifeline. */
static void keep_only(int input, int output, int lifeline, long limit)
{
    input = fcntl(input, F_DUPFD, FIRST_SPARE);
    output = fcntl(output, F_DUPFD, FIRST_SPARE);
    lifeline = fcntl(lifeline, F_DUPFD, FIRST_SPARE);
    if (dup2(input, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0 ||
        dup2(lifeline, LIFELINE) < 0)
        _exit(126);
#ifdef SYS_close_range
    if (syscall(SYS_close_range, FIRST_SPARE, ~0U, 0) == 0)
        return;
#endif
    for (int descriptor = FIRST_SPARE; descriptor < limit; descriptor++)
        close(descriptor);
}

static _Noreturn void run(const char *command)
{
    setpgid(0, 0);
    close(LIFELINE);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

static void wake(int number)
{
    (void)number;
}

/* Leaves the program unreaped, so that its id still names its group. */
static void await_end(pid_t program)
{
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, SIGCHLD);
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == program)
            return;
        fd_set lifeline;
        FD_ZERO(&lifeline);
        FD_SET(LIFELINE, &lifeline);
        if (ended.si_pid)
            waitpid(ended.si_pid, NULL, 0);
        else if (pselect(LIFELINE + 1, &lifeline, NULL, NULL, NULL, &others) > 0)
            return;
    }
}

/* On Linux whatever left the group comes to the warden once its parent is dead. False if none has.
 */
static bool kill_orphans(void)
{
    int list = open("/proc/thread-self/children", O_RDONLY);
    if (list < 0)
        return false;
    bool found = false;
    pid_t orphan = 0;
    for (char digit; read(list, &digit, 1) == 1;) {
        if (digit >= '0' && digit <= '9') {
            orphan = orphan * 10 + digit - '0';
        } else if (orphan > 0) {
            found |= kill(orphan, SIGKILL) == 0;
            orphan = 0;
        }
    }
    close(list);
    return found;
}

static _Noreturn void guard(const char *command)
{
    setpgid(0, 0);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    pid_t program = fork();
    if (program == 0)
        run(command);
    if (program < 0)
        _exit(126);
    setpgid(program, program);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    await_end(program);

    int status = 0;
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &status, 0);
    while (kill_orphans())
        wait(NULL);
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

/* The warden is born with every signal blocked: Ctrl-C must not take it before its work is done. */
pid_t warden_start(const char *command, int input, int output, int lifeline)
{
    long limit = sysconf(_SC_OPEN_MAX);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t warden = fork();
    if (warden == 0) {
        keep_only(input, output, lifeline, limit);
        guard(command);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return warden;
}
