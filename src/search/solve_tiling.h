/* Which pieces could fill the empty cells of some rows, if they could be put anywhere in any order.
 * That is much quicker to tell than which can be played, and rules out most of the solver's boards.
 *
 * Each kind has a weight, and a choice of pieces is known by the sum of theirs, modulo 64. So a
 * whole set of choices is one word, and adding a piece to each of them is one rotation. */
#ifndef MINO_SEARCH_SOLVE_TILING_H
#define MINO_SEARCH_SOLVE_TILING_H

#include "core/rules.h"
#include "search/buffer.h"
#include "search/solve_cache.h"

enum { TILING_ROWS = 8 }; /* of more rows, only the cells are counted */

typedef uint64_t Sums; /* bit n: some choice weighs n */

#define NO_PIECES ((Sums)1)
#define ANY_PIECES (~(Sums)0)

/* The cells that a piece may have. Every count is a multiple of `unit`. */
typedef struct {
    int least, most, unit;
} Sizes;

typedef struct {
    Sizes sizes;
    uint8_t weights[KINDS_MAX];
    bool connected; /* no piece can lie in two columns without two cells side by side there */
    int stride;     /* a set of cells is a word with this many bits for each column */
    Buffer tiles[TILING_ROWS]; /* by the row of their first cell */
    int tile_counts[TILING_ROWS];
    int cells_max; /* in a region that is tiled; may be lowered, for quicker and weaker answers */
    const Cache *cache;
} Tiling;

static inline Sums sums_add(Sums sums, int weight)
{
    return sums << weight | sums >> (-weight & 63);
}

/* Of the kinds that are `used`, of which there is at least one. */
Sizes tiling_sizes(const Rules *rules, const bool used[KINDS_MAX]);

/* Unless kinds are `weighed`, any may stand for any other. False if out of memory. Clear the tiling
 * either way. */
bool tiling_init(Tiling *tiling, const Rules *rules, const bool used[KINDS_MAX], bool weighed,
                 int rows, const Cache *cache);
void tiling_clear(Tiling *tiling);

/* Has the sum of every choice that fills these cells, and maybe others. Any thread may ask. */
Sums tiling_sums(const Tiling *tiling, const Row *empty, int rows);

#endif
