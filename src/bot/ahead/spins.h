/* Which spins a placement can end in, quickly enough for a search. The kick table says by which
 * turns the piece can arrive. The `spin` hook names each, and its answers are kept by the cells
 * around the piece, so one that looks further off is guessed at. */
#ifndef MINO_BOT_AHEAD_SPINS_H
#define MINO_BOT_AHEAD_SPINS_H

#include "bot/trial.h"

enum { NO_SPIN, SPINS_MAX = 8, SPINS_KEPT = 4096 };

typedef int Spin; /* a place in Spins.names */

typedef struct {
    Trial *trial;
    int count;
    char names[SPINS_MAX][NAME_SIZE];
    bool able[KINDS_MAX]; /* some turn of this kind can be a spin */
    struct {
        uint64_t key;
        Spin spin;
    } kept[SPINS_KEPT];
} Spins;

/* One way to turn into an orientation. */
typedef struct {
    int from, to;
    int kick; /* its place in the list */
} Twist;

/* One way for a piece to come to rest. */
typedef struct {
    Piece piece;
    Spin spin;
} Arrival;

/* Forgets all, and finds out which kinds can spin. This and the rest may leave a question open. */
void spins_learn(Spins *spins, Trial *trial, Game *game);

/* Lists all that the rules offer for a kind, into one orientation. Returns how many. */
enum { TWISTS_MAX = (ORIENTATIONS - 1) * KICKS_MAX };
int spins_twists(const Rules *rules, int kind, int to, Twist list[TWISTS_MAX]);

/* Sets `source` to where the twist would have to start, and marks `piece` as turned by it. False if
 * on this board the turn cannot start there, or would end elsewhere. */
bool spins_trace(const Rules *rules, const Board *board, Twist twist, Piece *piece, Piece *source);

/* Of a piece that has turned. */
Spin spins_name(Spins *spins, Game *game, const Board *board, const Piece *piece);

/* An arrival for each spin that a placement can end in. `all` has every placement of its kind on
 * the board. Returns how many. */
int spins_arrivals(Spins *spins, Game *game, const Board *board, Placements all, Placement at,
                   Arrival list[SPINS_MAX]);

#endif
