/* The flood itself. The file that includes this defines, for one instruction set:
 *
 *   FLOOD        the name of the function to make
 *   TARGET       the attribute that lets a function use those instructions
 *   AT_ONCE      how many halves of a pair it works on at once. If 2, also what maps.h has for 1
 *   any()        whether any bit of a word is set
 *   choose()     in each lane, the first word if the mask is all ones, or the second if it is 0 */
#ifndef MINO_SEARCH_KERNEL_H
#define MINO_SEARCH_KERNEL_H

#include "search/maps.h"

/* Runs over the turns that the rules offer, AT_ONCE halves at a time. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): pair and half are names */
#define EACH_TURN(pair, half, plan)                                 \
    UNROLLED for (int pair = 0; pair < TURN_PAIRS; pair++)          \
        UNROLLED for (int half = 0; half < HALVES; half += AT_ONCE) \
            if (turn_quarters[pair][half] && (plan)->kick_counts[pair])
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

enum { ESCAPED = -1 };

typedef struct {
    Lanes *fit;            /* where the piece fits */
    Lanes *goal;           /* where it could rest, in the first orientation with those cells */
    Lanes *reach;          /* where it has been so far */
    Lanes *next;           /* where one more move leads, if it fits there */
    Wide *source, *result; /* scratch: what look() reads, and what comes of it */
    Wide *takes;           /* for each kick in turn, the positions that take it; no outer words */
} Maps;

/* Lays out the maps in memory that has room for them and their outer words, and clears those. */
KERNEL Maps lay_out(Window window, Lanes *single, Wide *wide, Basin *basin)
{
    ptrdiff_t size = window.words + 2;
    UNROLLED
    for (int i = 0; i < SINGLE_MAPS; i++)
        single[i * size] = single[i * size + size - 1] = (Lanes){0};
    wide[0] = (Wide){0};
    return (Maps){
        .fit = single + 1,
        .goal = single + 1 + size,
        .reach = single + 1 + 2 * size,
        .next = single + 1 + 3 * size,
        .source = wide + 1,
        .result = wide + 1 + size,
        .takes = (Wide *)basin->takes,
    };
}

/* Packs the board into `cells`, and into `shade` with every cell filled that has one above it.
 * `words` is scratch. A few words never reach past the board's last row. */
KERNEL void read_board(Window window, const Board *board, Lanes *cells, Lanes *shade,
                       uint64_t *words)
{
    const Plan *plan = window.plan;
    EACH_WORD (w, window)
        words[w] = 0;
    for (int row = 0, shift = 0; row < plan->word_rows; row++, shift += plan->width) {
        EACH_WORD (w, window) {
            int y = w * plan->word_rows + row;
            if (window.words <= FEW_WORDS || y < board->top)
                words[w] |= board->rows[y] << shift;
        }
    }
    EACH_WORD (w, window)
        cells[w] = each_lane(words[w]);

    for (int shift = plan->width; shift < plan->word_bits; shift *= 2)
        EACH_WORD (w, window)
            words[w] |= words[w] >> shift;
    Row covered = 0;
    EACH_WORD (w, window) {
        shade[w] = each_lane(words[w] | covered * plan->first_column);
        covered |= words[w] & board->full;
    }
}

KERNEL void add_ceiling(Window window, Lanes *cells, const Board *board)
{
    cells[window.words] = each_lane(rows_from(window.plan, window.words, board->ceiling));
    EACH_WORD (w, window)
        cells[w] |= rows_from(window.plan, w, board->ceiling);
}

/* Turns two maps of filled cells into maps of the positions at which the piece meets none. The
 * first may have cells in the word above the window. */
KERNEL void find_room(Window window, Maps maps, Lanes *const pair[HALVES])
{
    const Plan *plan = window.plan;
    Wide *cells = maps.source, *blocked = maps.result;
    UNROLLED
    for (int half = 0; half < HALVES; half += AT_ONCE) {
        cells[window.words] = join(pair[half][window.words], pair[1][window.words]);
        EACH_WORD (w, window) {
            cells[w] = join(pair[half][w], pair[1][w]);
            blocked[w] = (Wide){0};
        }
        for (const Offset *cell = plan->cells; cell < plan->cells + plan->cell_count; cell++)
            EACH_WORD (w, window)
                blocked[w] |= look(window, cells, w, cell, half, true);
        UNROLLED
        for (int i = 0; i < AT_ONCE; i++)
            EACH_WORD (w, window)
                pair[half + i][w] = plan->inside & ~half_of(blocked[w], i);
    }
    pair[0][window.words] = (Lanes){0};
}

KERNEL void start_at(Window window, Lanes *reach, const Piece *piece)
{
    const Plan *plan = window.plan;
    const Shape *shape = &plan->kind->shapes[piece->orientation];
    int y = piece->y + shape->bottom;
    int bit = y % plan->word_rows * plan->width + piece->x + shape->left;
    Lanes start = (Lanes)((Lanes){0, 1, 2, 3} == piece->orientation) & (uint64_t)1 << bit;
    EACH_WORD (w, window)
        reach[w] = w == y / plan->word_rows ? start : (Lanes){0};
}

/* Adds `next` to the reach, as far as the piece fits. Returns what is new, its words overlaid. */
KERNEL Lanes advance(Window window, Maps maps)
{
    Lanes grown = {0};
    EACH_WORD (w, window) {
        grown |= maps.next[w] & maps.fit[w] & ~maps.reach[w];
        maps.reach[w] |= maps.next[w] & maps.fit[w];
    }
    return grown;
}

/* Advances by one shift or one step down. */
KERNEL Lanes slide(Window window, Maps maps)
{
    EACH_WORD (w, window)
        maps.next[w] = shifted_both_ways(window, maps.reach, w) | lowered(window, maps.reach, w);
    return advance(window, maps);
}

/* Sorts all positions by the kick that they take, which is the first that fits. `above` is where
 * the piece fits in each word above the window. */
KERNEL void sort_by_kick(Window window, Maps maps, Lanes above)
{
    const Plan *plan = window.plan;
    Wide *room = maps.source, *waiting = maps.result, *takes = maps.takes;
    EACH_TURN (pair, half, plan) {
        const int *quarters = turn_quarters[pair];
        room[window.words] = join(turned(above, quarters[half]), turned(above, quarters[1]));
        EACH_WORD (w, window) {
            room[w] = join(turned(maps.fit[w], quarters[half]), turned(maps.fit[w], quarters[1]));
            waiting[w] = join(maps.fit[w], maps.fit[w]);
        }
        const Kick *end = plan->kicks[pair] + plan->kick_counts[pair];
        for (const Kick *kick = plan->kicks[pair]; kick < end; kick++, takes += window.words) {
            EACH_WORD (w, window) {
                takes[w] = waiting[w] & halves_from(kick->columns, half) &
                           look(window, room, w, &kick->there, half, false);
                waiting[w] ^= takes[w];
            }
        }
    }
}

/* Moves positions from the lane in which their turn started to the one in which it ends. */
KERNEL Lanes by_new_orientation(Wide arrived, const int *quarters)
{
    Lanes word = {0};
    UNROLLED
    for (int i = 0; i < AT_ONCE; i++)
        word |= turned(half_of(arrived, i), ORIENTATIONS - quarters[i]);
    return word;
}

/* Advances by each turn. */
KERNEL Lanes turn(Window window, Maps maps)
{
    const Plan *plan = window.plan;
    const Wide *takes = maps.takes;
    Wide *kicked = maps.source, *arrived = maps.result;
    Lanes grown = {0};
    kicked[window.words] = (Wide){0};
    EACH_TURN (pair, half, plan) {
        EACH_WORD (w, window)
            arrived[w] = (Wide){0};
        const Kick *end = plan->kicks[pair] + plan->kick_counts[pair];
        for (const Kick *kick = plan->kicks[pair]; kick < end; kick++, takes += window.words) {
            EACH_WORD (w, window)
                kicked[w] = join(maps.reach[w], maps.reach[w]) & takes[w];
            EACH_WORD (w, window)
                arrived[w] |= look(window, kicked, w, &kick->back, half, false);
        }
        EACH_WORD (w, window)
            maps.next[w] = by_new_orientation(arrived[w], &turn_quarters[pair][half]);
        grown |= advance(window, maps);
    }
    return grown;
}

/* Adds to each lane the lanes that have the same cells. */
KERNEL Lanes with_twins(const Plan *plan, Lanes word)
{
    if (!plan->has_twins)
        return word;
    return word | (turned(word, 1) & plan->twins[1]) | (turned(word, 2) & plan->twins[2]) |
           (turned(word, 3) & plan->twins[3]);
}

KERNEL bool reached_goal(Window window, Maps maps)
{
    Lanes missing = {0};
    EACH_WORD (w, window)
        missing |= maps.goal[w] & ~with_twins(window.plan, maps.reach[w]);
    return !any(missing);
}

/* Spreads until the piece has been wherever it could rest, or can go nowhere new. A slide costs
 * less than a branch that the processor guesses wrong, so there are two for each test. */
KERNEL void spread(Window window, Maps maps, Lanes above)
{
    slide(window, maps);
    slide(window, maps);
    if (reached_goal(window, maps))
        return;
    sort_by_kick(window, maps, above);
    do {
        Lanes grown = turn(window, maps);
        if (!any(grown | slide(window, maps)))
            return;
        while (any(slide(window, maps)) && window.words > FEW_WORDS)
            continue; /* there is far to fall, and turns are dear */
    } while (!reached_goal(window, maps));
}

/* Whether a turn might have lifted the piece out of the window. */
KERNEL bool escaped(Window window, Maps maps, const Board *board)
{
    int rows = window.words * window.plan->word_rows;
    Lanes high = {0};
    EACH_WORD (w, window)
        high |= maps.reach[w] & rows_from(window.plan, w, rows - window.plan->rise);
    return rows < board->ceiling && any(high);
}

/* `from` is NULL for a piece in open air, which starts wherever it fits with nothing above it. */
KERNEL int flood(Window window, Maps maps, uint64_t *words, const Board *board, const Piece *from,
                 Basin *basin)
{
    const Plan *plan = window.plan;
    read_board(window, board, maps.fit, maps.reach, words);
    if (from)
        add_ceiling(window, maps.fit, board);
    find_room(window, maps, (Lanes *[]){maps.fit, maps.reach});
    if (from)
        start_at(window, maps.reach, from);
    EACH_WORD (w, window)
        maps.goal[w] = maps.fit[w] & ~raised(window, maps.fit, w) & plan->first;

    spread(window, maps, from ? (Lanes){0} : plan->inside);
    if (from && escaped(window, maps, board))
        return ESCAPED;

    int count = 0;
    basin->words = window.words;
    EACH_WORD (w, window) {
        basin->rests[w] = maps.goal[w] & with_twins(plan, maps.reach[w]);
        count += population(basin->rests[w]);
    }
    return count;
}

KERNEL int flood_in_registers(const Plan *plan, int words, const Board *board, const Piece *from,
                              Basin *basin)
{
    Window window = {plan, words, true};
    Lanes single[SINGLE_MAPS * (FEW_WORDS + 2)];
    Wide wide[WIDE_MAPS * (FEW_WORDS + 2)];
    uint64_t packed[FEW_WORDS];
    return flood(window, lay_out(window, single, wide, basin), packed, board, from, basin);
}

CALLED int flood_in_memory(const Plan *plan, int rows, const Board *board, const Piece *from,
                           Basin *basin)
{
    Window window = {plan, (rows + plan->word_rows - 1) / plan->word_rows, plan->near};
    uint64_t packed[BOARD_MAX_ROWS];
    Maps maps = lay_out(window, basin->single, (Wide *)basin->wide, basin);
    return flood(window, maps, packed, board, from, basin);
}

/* There is no case for one word: it would save less than choosing it costs. */
CALLED int flood_rows(const Plan *plan, int rows, const Board *board, const Piece *from,
                      Basin *basin)
{
    if (!plan->near || rows > FEW_WORDS * plan->word_rows)
        return flood_in_memory(plan, rows, board, from, basin);
    if (rows <= 2 * plan->word_rows)
        return flood_in_registers(plan, 2, board, from, basin);
    if (rows <= 3 * plan->word_rows)
        return flood_in_registers(plan, 3, board, from, basin);
    if (rows <= 4 * plan->word_rows)
        return flood_in_registers(plan, 4, board, from, basin);
    return flood_in_registers(plan, FEW_WORDS, board, from, basin);
}

TARGET int FLOOD(const Plan *plan, const Board *board, const Piece *from, Basin *basin)
{
    if (plan_in_open_air(plan, board, from))
        return flood_rows(plan, board->top + plan->dip, board, NULL, basin);

    const Shape *shape = &plan->kind->shapes[from->orientation];
    basin->words = 0;
    if (!shape_fits(shape, board, from->x, from->y))
        return 0;

    /* Few pieces climb far above the stack and their start, so first try without those rows. */
    int rows = from->y + shape->bottom + 1;
    rows = (rows > board->top ? rows : board->top) + 2 * plan->rise;
    int count = ESCAPED;
    if (plan->near && rows < board->ceiling)
        count = flood_rows(plan, rows, board, from, basin);
    return count != ESCAPED ? count : flood_rows(plan, board->ceiling, board, from, basin);
}

#endif
