/* Short ways to play sessions. A fault fails the test. */
#ifndef MINO_TESTS_SESSIONS_H
#define MINO_TESTS_SESSIONS_H

#include "format/session.h"
#include "support/unit.h"

extern Fault last_fault;

#define assert_fine(call)                                                                          \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", last_fault.message);                                                    \
    } while (0)

/* `set` is a --set value, or NULL. */
Ruleset *load_stack(const char *stack, const char *set);

/* One such session is open at a time. Closing it frees its rule set. */
Session *open_session(const char *stack, const char *set, Setup setup);
void close_session(Session *session);

void play_text(Session *session, const char *inputs);

/* The game as JSON, with its named values. The caller frees it. */
char *session_state(const Session *session);
void assert_state(const Session *session, const char *state);

#endif
