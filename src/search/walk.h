/* The search that visits one position at a time, breadth first. It serves any rules, because it can
 * ask a `turn` hook, and it knows the route to each position. */
#ifndef MINO_SEARCH_WALK_H
#define MINO_SEARCH_WALK_H

#include "search/recall.h"
#include "search/search.h"

/* A state is a kind, an orientation, a place and vars. Without a hook there cannot be this many. */
enum { WALK_MAX_STATES = 1 << 18 };

typedef struct Walk Walk;

/* Failures are written to `fault`. All three arguments outlive the walk. NULL if out of memory. */
Walk *walk_new(const Rules *rules, const Policy *policy, Fault *fault);
void walk_free(Walk *walk);

/* From now on turns are looked up here; or, with NULL, the hook is asked every time. */
void walk_recall(Walk *walk, Recall *recall);

/* Its scratch game, with this board and a piece in play. */
Game *walk_game(Walk *walk, const Board *board);

/* These do what their namesakes in search.h promise. walk_count leaves earlier lists alone. */
void walk_follow(Walk *walk, const Game *game, const Policy *policy);
Placements walk_all(Walk *walk, const Board *board, const Piece *from);
int walk_count(Walk *walk, const Board *board, const Piece *from);
Routes walk_routes(Walk *walk, const Board *board, const Piece *from, Placement to);
bool walk_piece(Walk *walk, const Board *board, const Piece *from, Placement to, Piece *piece);

/* Visits all that the piece can reach in this game by presses that the policy's `allow` agrees to.
 * Falling takes no press. If a hook fails, the walk ends with what it has found. */
void walk_allowed(Walk *walk, const Game *game, const Policy *policy, const Piece *from);

/* The shortest route to the cells of `to` among those that walk_allowed found: one, or none. */
Routes walk_allowed_route(Walk *walk, Placement to);

#endif
