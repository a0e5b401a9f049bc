/* The placement search: where a piece can come to rest, and how it gets there.
 *
 * A placement is a distinct set of cells on which a piece can rest. The piece gets there by the
 * shifts and turns that the rules offer and by single steps down. Time, hold and lock out play no
 * part. docs/search.md says how the search works. */
#ifndef MINO_SEARCH_SEARCH_H
#define MINO_SEARCH_SEARCH_H

#include "script/script.h"

/* One thread's tables and scratch space. The lists that it returns are its own: each lasts until
 * the next call that returns a list of that type. */
typedef struct Search Search;

typedef struct {
    uint8_t kind; /* that of the piece asked about, unless a `turn` hook changed it */
    uint8_t orientation;
    int16_t x, y; /* the box's bottom-left cell */
} Placement;

/* In these lists, a count of -1 means that the search failed: see search_fault. */
typedef struct {
    int count;
    const Placement *list;
} Placements;

typedef struct {
    /* ACTION_LEFT, _RIGHT, _CW, _CCW or _FLIP; ACTION_DOWN for one row; ACTION_SONIC for all the
     * way down. The last two appear whether or not the rules offer them as keys. */
    Action action;
    Piece piece; /* after it */
} Step;

typedef struct {
    Piece piece; /* at rest, as the last step left it: fit for INPUT_PLACE */
    int count;   /* 0 if it was there already */
    const Step *steps;
} Route;

typedef struct {
    int count;
    const Route *list;
} Routes;

/* The rule set outlives the search. */
Search *search_new(const Ruleset *ruleset, Fault *fault);

/* The same from the parts of a rule set, which outlive it. `policy` may be NULL. */
Search *search_from(const Rules *rules, const Policy *policy, Fault *fault);

void search_free(Search *search);

/* For tests and benchmarks: uses the code for the fastest instruction set that this processor has
 * (rank 0, the default), the next fastest, and so on. Returns its name, or NULL past the last. */
const char *search_kernel(Search *search, int rank);

/* Why the last call failed: a hook's fault, too many states, or no memory. */
const Fault *search_fault(const Search *search);

/* From now on a `turn` hook is asked in this game, with its level, keys, variables and so on as
 * they stand, rather than in one that has yet to start. The game is from the rule set, and is not
 * stepped or ended until the searches about it are done. Boards must then have the size that this
 * game's has now. Under table rules only a new size costs anything. False if out of memory. */
bool search_follow(Search *search, Game *game);

/* Every placement that a piece can reach from where it is: rules_spawn(), or the live piece. None
 * if it does not fit there. They come by kind, by orientation, and then row by row from the bottom
 * left. Where orientations have equal cells, the first stands for all: see search_piece. */
Placements search_all(Search *search, const Board *board, const Piece *from);

/* How many search_all would list, or -1. */
int search_count(Search *search, const Board *board, const Piece *from);

/* Each orientation that turns lead to, dropped in each column from above the whole board, by
 * orientation and then from the left. A placement may stick out above the top, solid or not. */
Placements search_drops(Search *search, const Board *board, int kind);

/* The shortest route to the cells of `to` for each way of ending there (orientation, last kick,
 * vars), shortest first. None if the piece cannot rest there. This visits single positions, so it
 * is some hundred times slower than search_all. */
Routes search_routes(Search *search, const Board *board, const Piece *from, Placement to);

/* Makes a piece for INPUT_PLACE of one of search_all's placements, as a real route leaves it: by a
 * fall if it can simply be dropped there, which is quick to tell, else by the shortest route. False
 * if the search failed or there is no route. */
bool search_piece(Search *search, const Board *board, const Piece *from, Placement to,
                  Piece *piece);

static inline const Shape *placement_shape(const Rules *rules, Placement placement)
{
    return &rules->kinds[placement.kind].shapes[placement.orientation];
}

/* `from` at a placement as if it had fallen there: all that one of search_drops needs. */
static inline Piece placement_piece(const Piece *from, Placement placement)
{
    Piece piece = *from;
    piece.kind = placement.kind;
    piece.orientation = placement.orientation;
    piece_move(&piece, placement.x - from->x, placement.y - from->y);
    return piece;
}

#endif
