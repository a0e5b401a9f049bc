/* A page has no terminal, and gets no signals. */
#include "platform/terminal.h"

int terminal_columns(void)
{
    return 0;
}

int terminal_mute(void)
{
    return -1;
}

void terminal_unmute(int muted)
{
    (void)muted;
}

void terminal_survive_size_limit(void)
{
}

void terminal_catch_signals(bool catch)
{
    (void)catch;
}

bool terminal_interrupted(void)
{
    return false;
}

void terminal_obey_signal(void)
{
}
