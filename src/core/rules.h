/* The tables of a rule set in native form. They never change once loaded, so threads share them.
 * scripts/engine/schema.lua says what each value means. Delays are in ticks. */
#ifndef MINO_CORE_RULES_H
#define MINO_CORE_RULES_H

#include "core/piece.h"

#include <string.h>

enum { KINDS_MAX = 90, PREVIEW_MAX = 16, BUTTONS_MAX = 8 };

typedef enum {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_DOWN,
    ACTION_DROP,
    ACTION_SONIC,
    ACTION_CW,
    ACTION_CCW,
    ACTION_FLIP,
    ACTION_HOLD,
    ACTION_COUNT, /* the rules' own buttons follow */
    ACTIONS_MAX = ACTION_COUNT + BUTTONS_MAX,
} Action;

/* An action of the scripts' own, which the engine only tells them of. */
typedef struct {
    char name[NAME_SIZE], label[NAME_SIZE];
    char key[NAME_SIZE]; /* the window's name for the one that it suggests, or "" */
} Button;

typedef unsigned Actions; /* a set: bit n is Action n */

static inline bool actions_have(Actions actions, Action action)
{
    return actions >> action & 1U;
}

/* Rows in so many ticks. No ticks at all means on the ground at once. */
typedef struct {
    int rows, ticks;
} Speed;

/* The rows due in one more tick. `count` carries the remainder, so there is no drift. */
static inline int speed_rows(Speed speed, int64_t *count)
{
    if (speed.ticks == 0)
        return BOARD_MAX_ROWS;
    *count += speed.rows;
    if (*count < speed.ticks)
        return 0;
    int64_t rows = *count / speed.ticks;
    *count %= speed.ticks;
    return rows < BOARD_MAX_ROWS ? (int)rows : BOARD_MAX_ROWS;
}

/* The parts of a tick. STAGE_KEYS takes the inputs that no other listed stage takes. */
typedef enum {
    STAGE_KEYS,
    STAGE_SHIFT,
    STAGE_TURN,
    STAGE_REPEAT,
    STAGE_GRAVITY,
    STAGE_COUNT
} Stage;

/* How gravity's count meets a new piece. */
typedef enum { ENTRY_RESTART, ENTRY_AT_ONCE, ENTRY_BEAT } EntryGravity;

/* What is finer than a tick is a whole number of these parts of one. A double holds every sum of
 * such times exactly, so all machines agree. */
enum { TICK_PARTS = 1024 };

/* How fast held keys repeat. */
typedef struct {
    double das, arr;
    Speed soft_drop;
} Pace;

typedef struct {
    double das, arr; /* these three unless hooks decide them: see Game.pace */
    Speed soft_drop;
    int cut, guard;
    bool exact; /* das and arr may have fractions, and the moments of keys count */
    bool fixed; /* the player's settings do not apply */
    bool wall_charge, keep_charge;
    Actions mutes[ACTIONS_MAX]; /* what each action silences while it is held */
} Handling;

/* A replay plays under the edition that recorded it. Each later one has corrections that would
 * change its game: docs/replays.md lists them. */
enum { EDITION_FIRST = 1, EDITION_NOW = 2 };

typedef struct {
    int edition;
    char name[256];
    char description[512];
    double rate; /* ticks a second */

    int width;
    int height; /* visible rows */
    int hidden;
    bool solid_top;
    bool resizable;                /* a game may then have a copy of the rules with another size */
    int first_width, first_height; /* what the kinds' spawn places are for */

    int kind_count;
    Kind *kinds; /* sorted by name */
    int scale, step;
    int var_count;
    char var_names[PIECE_VARS][NAME_SIZE];
    int16_t vars[PIECE_VARS]; /* what a new piece starts with */

    Actions actions;
    int button_count;
    Button buttons[BUTTONS_MAX];
    int stage_count;
    Stage order[STAGE_COUNT];
    Handling handling;
    struct {
        bool tap, carry, adds;
        int wait;
    } soft_drop;
    struct {
        bool turn, hold, leans_right;
        EntryGravity gravity;
    } spawn;

    /* Each of these holds unless a hook decides it. */
    Speed gravity;
    int lock_delay, entry_delay, clear_delay;
    bool clears; /* full rows */

    int preview;
    int level;            /* at the start */
    char goal[NAME_SIZE]; /* what a bot plays for: "score", "lines" or a named value */

    /* Only the window reads these. */
    bool ghost;
    int countdown;
    bool race;              /* a record is the quickest win, not the highest score */
    char figure[NAME_SIZE]; /* the one that the game is about, or "" */
    struct {
        Color board, grid, wall, garbage;
        Color outline; /* of the live piece, or NO_COLOR */
    } theme;
} Rules;

#define ACTION_LIST "left, right, down, drop, sonic, cw, ccw, flip, hold"

/* Both end with NULL. */
extern const char *const action_names[ACTION_COUNT + 1];
extern const char *const orientation_names[ORIENTATIONS + 1];

/* The kind whose name or, failing that, letter is the `length` bytes at `word`; or -1. */
int rules_find(const Rules *rules, const char *word, size_t length);

/* The name of an action or button that the rules have. */
const char *rules_action_name(const Rules *rules, Action action);

/* The action or button whose name is the `length` bytes at `word`, in any case; or -1. */
int rules_find_action(const Rules *rules, const char *word, size_t length);

static inline Action rules_action_count(const Rules *rules)
{
    return (Action)(ACTION_COUNT + rules->button_count);
}

/* On a board of another size, a kind keeps its place beside the top centre. */
Point rules_resized_spawn(const Rules *rules, int kind);

/* A new piece at its spawn place. */
static inline Piece rules_spawn(const Rules *rules, int kind)
{
    bool resized = rules->resizable &&
                   (rules->width != rules->first_width || rules->height != rules->first_height);
    Point at = resized ? rules_resized_spawn(rules, kind) : rules->kinds[kind].spawn;
    Piece piece = {.kind = (uint8_t)kind, .x = at.x, .y = at.y};
    memcpy(piece.vars, rules->vars, sizeof piece.vars);
    return piece;
}

/* Moves a piece the least that brings it between the walls, the floor and the ceiling. */
void piece_confine(const Rules *rules, Piece *piece);

/* The colour of one of a piece's cells. A coat, if any, goes over its kind's, but where it has
 * NO_COLOR. */
Color piece_color(const Rules *rules, const Piece *piece, const Coat *coat, Point cell);

/* A cell of this kind, or GARBAGE, in its own colour. */
Cell rules_cell(const Rules *rules, int kind);

static inline bool rules_have_kind(const Rules *rules, int kind)
{
    return kind >= 0 && kind < rules->kind_count;
}

/* ACTION_RIGHT for ACTION_LEFT, and the other way round. */
static inline Action action_opposite(Action direction)
{
    return direction == ACTION_LEFT ? ACTION_RIGHT : ACTION_LEFT;
}

/* The orientation that ACTION_CW, ACTION_CCW or ACTION_FLIP leads to. */
static inline int orientation_after(int from, Action turn)
{
    return (from + (turn == ACTION_CW ? 1 : turn == ACTION_FLIP ? 2 : 3)) % ORIENTATIONS;
}

static inline const Shape *piece_shape(const Rules *rules, const Piece *piece)
{
    return &rules->kinds[piece->kind].shapes[piece->orientation];
}

static inline bool piece_fits(const Rules *rules, const Board *board, const Piece *piece, int dx,
                              int dy)
{
    return shape_fits(piece_shape(rules, piece), board, piece->x + dx, piece->y + dy);
}

#endif
