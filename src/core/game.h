/* One game: a pure function of its rules, its setup and the inputs of each tick.
 * Anyone may read the struct. It changes through game_step, and through hooks (see edit.h). */
#ifndef MINO_CORE_GAME_H
#define MINO_CORE_GAME_H

#include "core/hooks.h"
#include "core/reads.h"

enum { QUEUE_SIZE = 512, DEAL_MAX = 256, STATS_MAX = 12, ACTS_MAX = 64, NO_KIND = -1 };

/* Scores and counts stop here, where every reader of JSON still has them exactly. */
#define COUNT_MAX INT64_C(9007199254740991)

typedef enum {
    INPUT_PRESS,   /* action, moment */
    INPUT_RELEASE, /* action, moment */
    INPUT_PLACE,   /* piece: is fixed in place of the live one, if it fits or is the same */
    INPUT_PAINT,   /* at, kind: fills a cell with a kind or GARBAGE, or empties it with NO_KIND */
    INPUT_NEXT,    /* kind: replaces the next piece */
    INPUT_MESSAGE, /* seat, message: from that seat; heard before all else in its tick */
} InputType;

typedef struct {
    InputType type;
    union {
        struct {
            Action action;
            int moment; /* how far into its tick it came, from 1 to TICK_PARTS; 0 if unknown */
        };
        Piece piece;
        struct {
            Point at;
            int kind;
        };
        struct {
            int seat;
            const char *message; /* as scripts/engine/parcel.lua writes it */
        };
    };
} Input;

/* The moment of a press or release, if it counts under these rules; or else 0. */
static inline int input_moment(const Input *input, const Rules *rules)
{
    return rules->handling.exact && (unsigned)input->moment <= TICK_PARTS ? input->moment : 0;
}

/* One game's, for one tick. */
typedef struct {
    const Input *list;
    size_t count;
} Inputs;

typedef struct {
    uint64_t seed;
    const char *board;      /* board text, or NULL */
    const char *board_name; /* what a fault calls that text, or NULL */
    const char *queue;      /* queue text, or NULL; the dealer takes over where it ends */
    bool untimed;           /* no gravity and no lock policy: for a bot that places pieces */
    const Game *resume;     /* or NULL: take over this game's position, as far as it fits */
    const char *kept;       /* or NULL: what that game's scripts have left for these */
    int seat, seats;        /* its place in a match, from 1, and the match's size; 0 means 1 */
    Watcher watcher;
} Setup;

typedef enum {
    PHASE_FALLING,  /* a piece is in play */
    PHASE_CLEARING, /* the clear delay */
    PHASE_ENTRY,    /* the entry delay */
    PHASE_OVER,
    PHASE_FAULT, /* a hook failed: see policy->fault */
} Phase;

typedef enum { TIMER_STOPPED, TIMER_RUNNING, TIMER_PAUSED } TimerState;

/* The lock timer. A new piece finds it all zero, but for `delay`. */
typedef struct {
    TimerState state;
    int delay;   /* lock.delay as last decided */
    int length;  /* what it was last started with */
    int64_t due; /* running: the tick in which it fires; paused: the ticks left */
    int resets, mark,
        lifts; /* the policy's to use; kept here so that a copy of the game is whole */
} Timer;

/* A named value that a script wants shown. */
typedef struct {
    char name[NAME_SIZE];
    enum { STAT_INTEGER, STAT_NUMBER, STAT_BOOLEAN, STAT_TEXT } type;
    int64_t integer; /* also a boolean */
    double number;
    char text[NAME_SIZE];
} Stat;

/* Where the keys stand. Arrays of two are indexed by ACTION_LEFT and ACTION_RIGHT. */
typedef struct {
    Actions went_down, went_up; /* in this tick */
    Actions held;
    Action latest;      /* the direction pressed last */
    double charge[2];   /* ticks toward the next repeat, which comes at handling.das */
    double counted[2];  /* the time up to which that has been counted; tick t ends at t */
    bool dropping;      /* Down is held and counts for this piece */
    int64_t drop_from;  /* the tick after which it repeats */
    int64_t drop_count; /* toward the next row, in 1 / soft_drop.ticks */
    int64_t cut_until, guard_until;
} Keys;

/* The pieces that a player sees, besides those in the preview, which count from 0. */
enum { PLACE_LIVE = -1, PLACE_HOLD = -2, COATS = 2 + PREVIEW_MAX + 1 };

struct Game {
    const Rules *rules; /* after a resize, the game's own copy */
    const Policy *policy;
    Watcher watcher;
    void *owner;  /* for whoever holds its scripts; NULL in a scratch game */
    Reads *reads; /* if not NULL, gathers what hooks look at */
    uint64_t seed;
    int seat, seats;
    bool untimed;
    bool given; /* it began on a board of the setup's, or of an older game's */

    Phase phase;
    int64_t tick;
    int64_t wake;  /* the tick in which the clear or entry delay ends; 0 once it has */
    int64_t alarm; /* the tick of the scripts' next alarm, or 0 */
    int64_t score, lines, locked;
    int level;
    bool won;
    char reason[NAME_SIZE]; /* why it is over */

    Piece piece; /* in play during PHASE_FALLING; otherwise the last one */
    bool resting;
    int64_t spawns;     /* how many pieces have come into play */
    int64_t spawned;    /* the tick in which the last one did */
    int soft, hard;     /* rows that it has been dropped */
    int64_t fall_count; /* toward the next row, in 1 / gravity.ticks; a wait, if below 0 */
    Speed gravity;      /* as last decided */
    Pace pace;          /* likewise */
    Timer timer;
    Keys keys;
    int hold; /* a kind, or NO_KIND */
    bool can_hold;
    bool ghost;
    uint32_t claimed_id; /* the highest that a cell has had other than from `locked` */

    /* What is yet to be followed up, and what has been told. */
    struct {
        bool lock, finish, retime, gravity;
        bool board, spilled; /* a script wrote to the board; and pushed cells off it */
        bool moved, fell;    /* a script moved the piece; and downward */
        bool chain;          /* another round of clearing follows the delay */
        bool late;           /* ON_LATE is running, and may change how the game has ended */
        bool hover;          /* instant gravity waits for a later stage */
        bool resting;        /* as the lock policy last heard */
        unsigned blocked;    /* the causes that it has heard fail since the piece moved */
        int level;           /* as the listeners last heard */
        int dropped;         /* rows of soft drop in this tick */
        int act_count;       /* of a script's, the earliest first */
        uint8_t acts[ACTS_MAX];
    } pending;

    struct {
        uint8_t *given; /* the setup's queue, which the game owns */
        size_t given_count, given_used;
        unsigned head, count; /* of the ring */
        uint8_t ring[QUEUE_SIZE];
        uint8_t chosen[PREVIEW_MAX]; /* 1 + a kind, to replace one of the very first pieces */
    } queue;

    KickTrace last_turn;
    Outcome outcome;
    int stat_count;
    Stat stats[STATS_MAX];
    bool coated;       /* the dealer has coloured a piece; until then `coats` means nothing */
    Coat coats[COATS]; /* by place, from PLACE_HOLD */
    Board board;
};

/* An empty game that has not started. The rules and policy outlive it. NULL if out of memory. */
Game *game_new(const Rules *rules, const Policy *policy);
void game_free(Game *game);

/* The same in the caller's memory, which has this size. game_clear frees what the game holds. */
size_t game_size(const Rules *rules);
void game_init(Game *game, const Rules *rules, const Policy *policy);
void game_clear(Game *game);

/* Puts the first piece in play. False if the setup is wrong or a hook failed: see policy->fault. */
bool game_start(Game *game, const Setup *setup);

/* Runs one tick with these inputs, in order, and allocates nothing. A game that is over hears only
 * messages, and takes no tick for that. Inputs that make no sense (a piece that does not fit, an
 * unknown kind) are ignored. False if a hook failed, now or earlier. */
bool game_step(Game *game, const Input *inputs, size_t count);

/* Runs ticks without inputs at one go, up to the tick `until`, for as long as nothing happens in
 * them. It may stop short, or run none. A step has been taken since the game was last changed. */
void game_idle(Game *game, int64_t until);

/* Makes `to` a scratch copy for trying moves out. It keeps its own policy and watcher. The
 * scripts' variables are not copied, and of the coming pieces it knows only those dealt. */
void game_copy(Game *to, const Game *from);

static inline bool game_running(const Game *game)
{
    return game->phase < PHASE_OVER;
}

/* The live piece, or NULL. */
static inline const Piece *game_piece(const Game *game)
{
    return game->phase == PHASE_FALLING ? &game->piece : NULL;
}

/* The kind at this place in the preview, from 0; NO_KIND past its end. */
int game_next(const Game *game, int index);

/* The colours that the dealer gave the piece at a place, or NULL. That of PLACE_LIVE stays the last
 * piece's until the next comes. */
static inline const Coat *game_coat(const Game *game, int place)
{
    return game->coated && place < COATS + PLACE_HOLD ? &game->coats[place - PLACE_HOLD] : NULL;
}

/* Where the live piece would come to rest. */
Piece game_ghost(const Game *game);

/* The ticks that the lock timer has left, running or paused. */
int game_timer_left(const Game *game);

/* For whoever shows a hook something of the game. */
static inline void game_read(const Game *game, Read read)
{
    if (game->reads)
        reads_add(game->reads, read);
}

static inline void game_touch(const Game *game, ReadType type, Part part)
{
    game_read(game, (Read){(uint8_t)type, .part = (uint8_t)part});
}

/* As piece_fits, and counts as read. */
static inline bool game_fits(const Game *game, const Piece *piece, int dx, int dy)
{
    Part part = piece == &game->piece && dx == 0 && dy == -1 ? PART_FOOTING : PART_OTHER;
    game_read(game, (Read){READ_FIT, piece->kind, piece->orientation, (uint8_t)part,
                           (int16_t)(piece->x + dx), (int16_t)(piece->y + dy)});
    return piece_fits(game->rules, &game->board, piece, dx, dy);
}

/* Questions about any piece on this game's board. They change nothing but the phase, if a hook
 * fails. game_turn turns `piece` by the hook or the kick table, or returns false and leaves it. */
bool game_turn(Game *game, Piece *piece, Action turn, KickTrace *trace);
void game_spin(Game *game, const Piece *piece, char spin[NAME_SIZE]);

/* What the rules say these are just now. */
Speed game_ask_gravity(Game *game);
int game_ask_lock_delay(Game *game);

/* A hash of all that the game holds, on screen or not, but for what its scripts keep. */
uint64_t game_digest(const Game *game);

#endif
