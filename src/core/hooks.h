/* How the core reaches policy: a table of functions, each of which gets the game and an event. */
#ifndef MINO_CORE_HOOKS_H
#define MINO_CORE_HOOKS_H

#include "core/drawing.h"
#include "core/fault.h"
#include "core/hook_list.h"
#include "core/rules.h"

typedef struct Game Game;

typedef struct {
    const char *name; /* its key path in a rule file: "lock.policy" */
    bool has_event, has_answer;
    bool pure; /* it may not change the game */
} HookInfo;

extern const HookInfo hook_infos[HOOK_COUNT];

/* scripts/engine/events.lua has the names of these four, in the same order. */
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

enum { EVENT_DETAILS = 4 };

/* What a hook is told, by the name of its event:
 *
 *   AllowEvent   action, number (it repeats)      Pen          drawing, which it adds to
 *   FallEvent    piece, number (rows), cause      ShiftEvent   piece, number (columns)
 *   HoldEvent    piece (the one put away)         SpawnEvent   piece, number (it came by a hold)
 *   LevelEvent   number (the level before)        SpinEvent    piece
 *   LockEvent    piece, outcome                   StyleEvent   x, y, role, color
 *   Motion       motion, cause                    TopOutEvent  piece, danger
 *   PressEvent   action                           TurnEvent    piece, action, from, number (to)
 *   ReceiveEvent text, number (the seat that sent it)
 *
 * An answer comes in `number`, but for these: `speed` is rows and then ticks in `more`; `look` is a
 * colour and then an opacity to 255; `piece` is whether, and then `piece`; `spin` is in `outcome`;
 * `pieces` calls game_enqueue; and `cells` calls game_clear_row and game_clear_cell. */
typedef struct {
    Piece piece;
    int more;
    int64_t number;
    Outcome *outcome;
    Drawing *drawing;
    union {
        KickTrace *trace; /* of a turn; may be NULL */
        const char *text;
    };
    union {
        int details[EVENT_DETAILS]; /* as scripts/engine/events.lua gets them */
        struct {
            Action action;
            int from;
        };
        struct {
            Motion motion;
            Cause cause;
        };
        struct {
            int x, y;
            Role role;
            Color color;
        };
        Danger danger;
    };
} Event;

_Static_assert(sizeof(Event) <= 80, "gcc zeroes anything larger with a slow string instruction");

typedef struct {
    /* NULL where the rules have no function; only HOOK_TOP_OUT can say that a game is lost. False
     * means that `fault` is set. A hook never causes another to be called: what it does to the game
     * is followed up after it returns. */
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
