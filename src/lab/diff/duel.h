/* One game played under two rule sets in step, until their states part. */
#ifndef MINO_LAB_DIFF_DUEL_H
#define MINO_LAB_DIFF_DUEL_H

#include "format/input_text.h"
#include "script/script.h"

enum { START_QUEUE_MAX = 16, DUEL_INPUTS_MAX = 64 };

/* A starting position that both rule sets accept. */
typedef struct {
    uint64_t seed;
    int queue_count;
    uint8_t queue[START_QUEUE_MAX]; /* A's kinds, each with a twin */
    Board board;                    /* bits alone, all garbage; at most Duel.rows high */
} Start;

typedef enum { DUEL_SAME, DUEL_DIFFERENT, DUEL_FAULT } Verdict;

typedef struct {
    const Ruleset *rulesets[2];
    const Rules *rules;       /* A's */
    int twins[KINDS_MAX];     /* B's kind with the name of each of A's, or NO_KIND */
    int buttons[BUTTONS_MAX]; /* B's action with the name of each of A's buttons, or -1 */
    int rows;                 /* how many a starting board may have: 0 if the widths differ */
    Fault *fault;
    int64_t game_count, tick_count;

    /* The game under way, or the last one. */
    Verdict verdict;
    Start start;
    char *board_text, *queue_text;
    Tape tape;
    Game *games[2];
} Duel;

/* The rule sets and the fault outlive the duel. */
void duel_open(Duel *duel, const Ruleset *a, const Ruleset *b, Fault *fault);
void duel_close(Duel *duel);

/* An empty board and no queue. */
Start duel_blank(const Duel *duel, uint64_t seed);

/* These return whether the game can go on: it is not over, and the verdict is DUEL_SAME.
 * The inputs are A's, and at most DUEL_INPUTS_MAX. */
bool duel_start(Duel *duel, const Start *start);
bool duel_step(Duel *duel, const Input *inputs, size_t count);
bool duel_running(const Duel *duel);

/* Starts a game and plays the first `ticks` of a tape that is not the duel's own. */
Verdict duel_replay(Duel *duel, const Start *start, const Tape *tape, int64_t ticks);

/* The setup of the game under way, which lasts until the next. */
Setup duel_setup(const Duel *duel);

#endif
