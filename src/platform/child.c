#include "platform/child.h"

#include "platform/clock.h"
#include "platform/warden.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { READ, WRITE };

struct Child {
    pid_t warden; /* -1 once it is reaped */
    int status;   /* the warden's, then */

    /* We keep the reading end of its input too, so that a write never raises SIGPIPE. */
    int input[2], output[2], lifeline[2];
    int interrupt;
    double allowed, deadline;

    size_t start, end; /* of what has been read and not yet taken */
    char buffer[CHILD_LINE_MAX + 1];
};

static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[READ], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

bool bell_open(Bell *bell)
{
    return open_pipe(bell->ends) && fcntl(bell->ends[WRITE], F_SETFL, O_NONBLOCK) == 0;
}

void bell_close(Bell *bell)
{
    close_end(&bell->ends[READ]);
    close_end(&bell->ends[WRITE]);
}

/* The byte is never read. */
void bell_ring(const Bell *bell)
{
    ssize_t written = write(bell->ends[WRITE], "", 1);
    (void)written;
}

void bell_wait(const Bell *bell, double seconds)
{
    poll(&(struct pollfd){bell->ends[READ], POLLIN, 0}, 1, (int)(seconds * 1000));
}

Child *child_start(const char *command, const Bell *bell, Fault *fault)
{
    Child *child = calloc(1, sizeof *child);
    if (!child) {
        fault_set(fault, "could not be started: out of memory");
        return NULL;
    }
    for (int end = READ; end <= WRITE; end++)
        child->input[end] = child->output[end] = child->lifeline[end] = -1;
    child->interrupt = bell->ends[READ];
    child->warden = -1;
    if (open_pipe(child->input) && open_pipe(child->output) && open_pipe(child->lifeline) &&
        fcntl(child->input[WRITE], F_SETFL, O_NONBLOCK) == 0)
        child->warden =
            warden_start(command, child->input[READ], child->output[WRITE], child->lifeline[READ]);
    if (child->warden < 0) {
        fault_set(fault, "could not be started: %s", strerror(errno));
        child_stop(child, 0);
        return NULL;
    }
    close_end(&child->output[WRITE]);
    close_end(&child->lifeline[READ]);
    return child;
}

void child_allow(Child *child, double seconds)
{
    child->allowed = seconds;
    child->deadline = clock_now() + seconds;
}

/* True once the descriptor has one of these events, or has lost its other end. */
static bool await(Child *child, int descriptor, short events, Fault *fault)
{
    for (double left; (left = child->deadline - clock_now()) > 0;) {
        struct pollfd watched[] = {{descriptor, events, 0}, {child->interrupt, POLLIN, 0}};
        poll(watched, 2, (int)(left * 1000) + 1);
        if (watched[1].revents)
            return fault_set(fault, "was interrupted");
        if (watched[0].revents)
            return true;
    }
    return fault_set(fault, "%s for %g s", events == POLLIN ? "gave no answer" : "read nothing",
                     child->allowed);
}

/* The lifeline loses its other end when the warden exits. False if the program had to be killed. */
static bool reap(Child *child, double grace)
{
    Fault fault;
    child_allow(child, grace);
    bool ended = await(child, child->lifeline[WRITE], 0, &fault);
    close_end(&child->lifeline[WRITE]);
    while (waitpid(child->warden, &child->status, 0) < 0 && errno == EINTR)
        continue;
    child->warden = -1;
    return ended;
}

void child_stop(Child *child, double grace)
{
    if (!child)
        return;
    close_end(&child->input[WRITE]);
    if (child->warden > 0)
        reap(child, grace);
    for (int end = READ; end <= WRITE; end++) {
        close_end(&child->input[end]);
        close_end(&child->output[end]);
        close_end(&child->lifeline[end]);
    }
    free(child);
}

bool child_write(Child *child, const char *text, Fault *fault)
{
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(child->input[WRITE], text, left);
        if (written > 0) {
            text += written;
            left -= (size_t)written;
        } else if (!await(child, child->input[WRITE], POLLOUT, fault)) {
            return false;
        }
    }
    return true;
}

static bool explain_silence(Child *child, Fault *fault)
{
    if (!reap(child, child->deadline - clock_now()))
        return fault_set(fault, "closed its output");
    int status =
        WIFEXITED(child->status) ? WEXITSTATUS(child->status) : 128 + WTERMSIG(child->status);
    if (status > 128 && status < 128 + 32)
        return fault_set(fault, "was ended by signal %d", status - 128);
    return fault_set(fault, "exited with status %d%s", status,
                     status == 127 ? " (no such command?)" : "");
}

static bool read_more(Child *child, Fault *fault)
{
    child->end -= child->start;
    memmove(child->buffer, child->buffer + child->start, child->end);
    child->start = 0;
    if (child->end == sizeof child->buffer)
        return fault_set(fault, "sent a line longer than the limit of %d bytes", CHILD_LINE_MAX);
    if (!await(child, child->output[READ], POLLIN, fault))
        return false;
    ssize_t count =
        read(child->output[READ], child->buffer + child->end, sizeof child->buffer - child->end);
    if (count > 0)
        child->end += (size_t)count;
    return count > 0 || (count < 0 && errno == EINTR) || explain_silence(child, fault);
}

const char *child_read(Child *child, Fault *fault)
{
    char *end = NULL;
    while (!(end = memchr(child->buffer + child->start, '\n', child->end - child->start)))
        if (!read_more(child, fault))
            return NULL;
    char *line = child->buffer + child->start;
    child->start = (size_t)(end + 1 - child->buffer);
    *end = '\0';
    if (line + strlen(line) == end)
        return line;
    fault_set(fault, "sent binary data, not text");
    return NULL;
}
