/* Generated from scripts/engine/schema.lua by `make test ONLY=generated UPDATE=1`. Beside each hook
 * are the names of its event and its answer: see core/hooks.h. */
#ifndef MINO_CORE_HOOK_LIST_H
#define MINO_CORE_HOOK_LIST_H

/* clang-format off */
typedef enum {
    HOOK_DEAL,         /* -> pieces */
    HOOK_ALLOW,        /* AllowEvent -> consent */
    HOOK_TURN,         /* TurnEvent -> piece */
    HOOK_SPIN,         /* SpinEvent -> spin */
    HOOK_GRAVITY,      /* -> speed */
    HOOK_LOCK_POLICY,  /* Motion */
    HOOK_LOCK_DELAY,   /* -> delay */
    HOOK_DELAYS_ENTRY, /* LockEvent -> delay */
    HOOK_DELAYS_CLEAR, /* LockEvent -> delay */
    HOOK_HANDLING_DAS, /* -> delay */
    HOOK_HANDLING_ARR, /* -> delay */
    HOOK_HANDLING_SOFT_DROP, /* -> speed */
    HOOK_CLEAR,        /* LockEvent -> cells */
    HOOK_SETTLE,       /* LockEvent -> whether */
    HOOK_CREDIT,       /* LockEvent -> lines */
    HOOK_SCORE,        /* LockEvent -> points */
    HOOK_TOP_OUT,      /* TopOutEvent -> whether */
    ON_START,
    ON_SPAWN,          /* SpawnEvent */
    ON_PRESS,          /* PressEvent */
    ON_RELEASE,        /* PressEvent */
    ON_SHIFT,          /* ShiftEvent */
    ON_TURN,           /* TurnEvent */
    ON_FALL,           /* FallEvent */
    ON_HOLD,           /* HoldEvent */
    ON_LOCK,           /* LockEvent */
    ON_CLEAR,          /* LockEvent */
    ON_LEVEL,          /* LevelEvent */
    ON_TICK,
    ON_OVER,
    ON_RECEIVE,        /* ReceiveEvent */
    ON_LATE,           /* ReceiveEvent */
    ON_DRAW,           /* Pen */
    HOOK_STYLE,        /* StyleEvent -> look */
    HOOK_ALARM,        /* Game.alarm has come */
    HOOK_KEEP,         /* text: game.kept, which it takes if there is one, and else gives */
    HOOK_COUNT,

    /* Only a watcher hears these. */
    ON_FIX,            /* piece: it is about to be written to the board */
    ON_ANNOUNCE,       /* text: a call-out for the player; number: its rank, or 0 */
    ON_SOUND,          /* text: the name of a sound; number: its pitch, in semitones up */
    ON_SEND,           /* text: a message; number: the seat that it is for, or 0 for the others */
    ON_PRINT,          /* text: what a script printed */
    ON_WARNING,        /* text: a script's mistake that the game gets over, with its place */
} Hook;

/* For HookInfo. */
#define HOOK_INFOS \
    {"deal", false, true, false}, \
    {"allow", true, true, false}, \
    {"turn", true, true, true}, \
    {"spin", true, true, true}, \
    {"gravity", false, true, false}, \
    {"lock.policy", true, false, false}, \
    {"lock.delay", false, true, false}, \
    {"delays.entry", true, true, false}, \
    {"delays.clear", true, true, false}, \
    {"handling.das", false, true, false}, \
    {"handling.arr", false, true, false}, \
    {"handling.soft_drop", false, true, false}, \
    {"clear", true, true, false}, \
    {"settle", true, true, false}, \
    {"credit", true, true, false}, \
    {"score", true, true, false}, \
    {"top_out", true, true, false}, \
    {"on.start", false, false, false}, \
    {"on.spawn", true, false, false}, \
    {"on.press", true, false, false}, \
    {"on.release", true, false, false}, \
    {"on.shift", true, false, false}, \
    {"on.turn", true, false, false}, \
    {"on.fall", true, false, false}, \
    {"on.hold", true, false, false}, \
    {"on.lock", true, false, false}, \
    {"on.clear", true, false, false}, \
    {"on.level", true, false, false}, \
    {"on.tick", false, false, false}, \
    {"on.over", false, false, false}, \
    {"on.receive", true, false, false}, \
    {"on.late", true, false, false}, \
    {"on.draw", true, false, false}, \
    {"style", true, true, true}, \
    {"alarm", false, false, false}, \
    {"kept", false, false, false}
/* clang-format on */

#endif
