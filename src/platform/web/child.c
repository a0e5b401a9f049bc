/* A page cannot start a program, so there is never a Child. */
#include "platform/child.h"

#include <stddef.h>

bool bell_open(Bell *bell)
{
    (void)bell;
    return true;
}

void bell_close(Bell *bell)
{
    (void)bell;
}

void bell_ring(const Bell *bell)
{
    (void)bell;
}

void bell_wait(const Bell *bell, double seconds)
{
    (void)bell, (void)seconds;
}

static bool refuse(Fault *fault)
{
    return fault_set(fault, "a browser cannot run an outside program");
}

Child *child_start(const char *command, const Bell *bell, Fault *fault)
{
    (void)command, (void)bell;
    refuse(fault);
    return NULL;
}

void child_stop(Child *child, double grace)
{
    (void)child, (void)grace;
}

void child_allow(Child *child, double seconds)
{
    (void)child, (void)seconds;
}

bool child_write(Child *child, const char *text, Fault *fault)
{
    (void)child, (void)text;
    return refuse(fault);
}

const char *child_read(Child *child, Fault *fault)
{
    (void)child;
    refuse(fault);
    return NULL;
}
