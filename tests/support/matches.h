/* Short ways to play matches. A fault fails the test. */
#ifndef MINO_TESTS_MATCHES_H
#define MINO_TESTS_MATCHES_H

#include "match/match.h"
#include "support/unit.h"

extern Fault last_fault;

#define assert_fine(call)                                                                          \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", last_fault.message);                                                    \
    } while (0)

/* `set` is a --set value, or NULL. */
Ruleset *load_stack(const char *stack, const char *set);

/* One such match is open at a time. Closing it frees its rule set. */
Match *open_match(const char *stack, const char *set, Setup setup);
void close_match(Match *match);

void play_text(Match *match, const char *inputs);

/* The game as JSON, with its named values. The caller frees it. */
char *match_state(const Match *match);
void assert_state(const Match *match, const char *state);

#endif
