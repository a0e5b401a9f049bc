/* How the core reaches policy: a table of functions, each of which gets the game and an event. */
#ifndef MINO_CORE_HOOKS_H
#define MINO_CORE_HOOKS_H

#include "core/fault.h"
#include "core/rules.h"

typedef struct Game Game;

/* Beside each hook: the fields of Event that it reads -> those in which it answers. */
typedef enum {
    HOOK_DEAL,        /* calls game_enqueue, or not if there are no more pieces */
    HOOK_GRAVITY,     /* -> speed */
    HOOK_LOCK_DELAY,  /* -> number */
    HOOK_ENTRY_DELAY, /* piece, outcome -> number */
    HOOK_CLEAR_DELAY, /* piece, outcome -> number */
    HOOK_TURN,        /* piece (turned in its box), from, action, trace -> number (yes), piece */
    HOOK_SPIN,        /* piece -> outcome->spin */
    HOOK_LOCK_POLICY, /* motion, cause */
    HOOK_CLEAR,       /* piece, outcome; calls game_clear_row and game_clear_cell */
    HOOK_SETTLE,      /* piece, outcome -> number (look for another clear) */
    HOOK_CREDIT,      /* piece, outcome -> number */
    HOOK_SCORE,       /* piece, outcome -> number */
    HOOK_TOP_OUT,     /* piece, danger -> number (the game ends) */
    HOOK_STYLE,       /* at, cell, role -> cell.color, number (opacity, 0 to 255) */
    HOOK_ALARM,       /* Game.alarm has come */

    ON_START,
    ON_SPAWN, /* piece, number (it came by a hold) */
    ON_PRESS, /* action */
    ON_SHIFT, /* piece, number (columns, negative to the left) */
    ON_TURN,  /* piece, from, action */
    ON_FALL,  /* piece (where it ended), number (rows), cause */
    ON_HOLD,  /* piece (the one put away) */
    ON_LOCK,  /* piece, outcome */
    ON_CLEAR, /* piece, outcome */
    ON_LEVEL, /* number (the level before) */
    ON_TICK,
    ON_OVER,
    HOOK_COUNT,

    /* Only a watcher hears these. */
    ON_FIX,      /* piece: it is about to be written to the board */
    ON_ANNOUNCE, /* text: a call-out for the player */
    ON_PRINT,    /* text: what a script printed */
} Hook;

typedef enum {
    MOTION_SPAWN,
    MOTION_SHIFT,
    MOTION_TURN,
    MOTION_FALL,
    MOTION_BLOCKED, /* a step down failed; not repeated while nothing changes */
    MOTION_LAND,
    MOTION_LIFT,
} Motion;

typedef enum { CAUSE_NONE, CAUSE_GRAVITY, CAUSE_DOWN, CAUSE_DROP, CAUSE_SONIC, CAUSE_SCRIPT } Cause;

typedef enum {
    DANGER_BLOCK,   /* a new piece overlaps the stack */
    DANGER_OVERLAP, /* a piece was fixed over other cells */
    DANGER_LOCK,    /* a piece was fixed with a cell above the visible rows */
    DANGER_PUSH,    /* a write to the board left cells or the live piece without room */
} Danger;

typedef enum { ROLE_FIXED, ROLE_LIVE, ROLE_GHOST } Role;

/* What came of fixing a piece. Each round of a chain starts from `chain` afresh. */
typedef struct {
    char spin[NAME_SIZE]; /* "" for none */
    int soft, hard;       /* rows that the piece was dropped */
    bool forced;          /* by the timer or the policy, not by a hard drop or a placement */
    int chain;            /* the round, from 1 */
    int cells;            /* cleared in this round, by row or singly */
    int lines;            /* credited */
    int64_t points;
    int row_count;
    int16_t rows[BOARD_MAX_HEIGHT]; /* cleared whole, ascending, as they lay before settling */
} Outcome;

typedef struct {
    Piece piece;
    Outcome *outcome;
    int64_t number;
    union {
        struct {
            Action action;
            int from;
            KickTrace *trace; /* may be NULL */
        };
        struct {
            Motion motion;
            Cause cause;
        };
        struct {
            Point at;
            Cell cell;
            Role role;
        };
        Danger danger;
        Speed speed;
        const char *text;
    };
} Event;

typedef struct {
    /* NULL where the rules have no function. False means that `fault` is set. A hook never causes
     * another to be called: what it does to the game is followed up after it returns. */
    bool (*hooks[HOOK_COUNT])(void *context, Hook hook, Game *game, Event *event);
    void *context;
    Fault *fault;
} Policy;

/* Hears every ON_ event but ON_TICK, after the scripts have, and must not change the game. */
typedef struct {
    void (*hear)(void *context, Hook hook, const Game *game, const Event *event);
    void *context;
} Watcher;

#endif
