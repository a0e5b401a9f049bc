/* The flood itself. The file that includes this defines, for one instruction set:
 *
 *   FLOOD           the name of the function to make
 *   VECTORS         the set, and TARGET, the attribute that lets a function use it
 *   Vector          a type with LANES words
 *   any()           whether any bit is set, and population(), how many are
 *   shifted_down()  each word by its own count, and so shifted_up() and rotated()
 *   added()         each word to its like, with no carry out of it
 *   permuted()      the words that a table names, each from the same orientation
 *   straddling()    the vector that starts so many lanes into one and goes on into another
 *   repeated()      one orientation's words from memory, as often as they fit
 *   alone()         a word in one lane, which need not exist, and 0 in the others */
#ifndef MINO_SEARCH_KERNEL_H
#define MINO_SEARCH_KERNEL_H

#include "search/spread.h"

#include <string.h>

enum { SMALL_VECTORS = ORIENTATIONS * HIGH_WORDS / LANES };
enum { LOW, HIGH, LARGE }; /* the first sizes of window */
enum { FAILED = -1, ESCAPED = -2 };

/* Setting out */

/* Packs the rows from `base` up as one group. The window reaches to the top of the stack, so the
 * rows that a word has no room for are empty, and can go anywhere. */
KERNEL void read_board(Window window, const Board *board, int base, Vector *cells)
{
    const Row *rows = board->rows + base;
    if (!window.small) {
        uint64_t *words = memset(cells, 0, (size_t)window.words * sizeof *words);
        for (int y = 0; y < board->top - base; y++)
            words[window.chart->spots[y].word] |= rows[y] << window.chart->spots[y].bit;
        return;
    }
    EACH (p, window.parts) {
        cells[p] = repeated(rows + p, window.words);
        EACH (i, WORD_MAX_ROWS - 1)
            cells[p] |= shifted_up(repeated(rows + (i + 1) * window.words + p, window.words),
                                   *table(window, ROW_BITS + i + 1));
    }
}

/* The positions at which the piece meets the stack, in the half of a map from vector `first`. */
KERNEL void find_blocked(Window window, const Vector *cells, int first, Vector *blocked)
{
    const Vector *cell = table(window, FIXED_TABLES) + first;
    const Vector *end = table_at(window, window.chart->kicks[0], 0) + first;
    EACH_GROUP_OF_HALF(g, window)
    EACH (p, window.parts)
        blocked[g + p] = (Vector){0};
    do {
        EACH_GROUP_OF_HALF(g, window)
        {
            EACH (p, window.parts) {
                const Vector *names = table_at(window, cell + g + p, CELL_WORD);
                Vector words = cells[window.parts > 1 ? vector_named(names) : 0];
                blocked[g + p] |= shifted_down(permuted(words, *names, window.words),
                                               *table_at(window, cell + g + p, CELL_BITS));
            }
        }
        cell = table_at(window, cell, CELL_TABLES);
    } while (cell != end);
}

/* Fills in group g of the maps. In open air, the piece starts wherever nothing is above it. */
KERNEL void set_out_group(Window window, Maps maps, int g, Vector *blocked, bool open_air)
{
    const Vector *inside = table(window, INSIDE) + g;
    EACH (p, window.parts)
        maps.fit[g + p] = inside[p] & ~blocked[p];
    EACH (p, window.parts)
        maps.goal[g + p] = maps.fit[g + p] & ~raised(window, maps.fit + g, p);
    EACH (p, window.parts)
        maps.reach[g + p] = (Vector){0};
    if (!open_air)
        return;
    cast_shade(window, blocked);
    EACH (p, window.parts)
        maps.reach[g + p] = inside[p] & ~blocked[p];
    slide(window, maps, g);
}

KERNEL void set_out_half(Window window, Maps maps, const Vector *cells, int first, bool open_air)
{
    Vector *blocked = maps.spare;
    find_blocked(window, cells, first, blocked);
    EACH_GROUP_OF_HALF(g, window)
    set_out_group(window, maps, first + g, blocked + g, open_air);
}

KERNEL void set_out(Window window, Maps maps, const Vector *cells, bool open_air)
{
    int half = distinct_vectors(window);
    set_out_half(window, maps, cells, 0, open_air);
    if (half == window.vectors)
        return;
    if (!window.chart->symmetric) {
        set_out_half(window, maps, cells, half, open_air);
        return;
    }
    EACH (v, half) {
        maps.fit[half + v] = maps.fit[v];
        maps.goal[half + v] = maps.goal[v];
        maps.reach[half + v] = maps.reach[v];
    }
}

KERNEL Start start_of(Window window, const Board *board, const Piece *from)
{
    if (!from)
        return IN_OPEN_AIR;
    int bottom = from->y + window.chart->plan->kind->shapes[from->orientation].bottom;
    return window.small && bottom <= board->top ? AMID_THE_STACK : ABOVE_THE_STACK;
}

KERNEL void start_at(Window window, Maps maps, const Piece *piece, int base)
{
    const Shape *shape = &window.chart->plan->kind->shapes[piece->orientation];
    Spot spot = window.chart->spots[piece->y + shape->bottom - base];
    int word = piece->orientation * window.words + spot.word;
    uint64_t bit = (uint64_t)1 << (spot.bit + piece->x + shape->left);
    EACH_VECTOR (v, window)
        maps.reach[v] = alone(bit, word - v * LANES);
}

/* Finishing */

/* Whether the piece has been to any of a table's positions. */
KERNEL bool has_met(Window window, Maps maps, int n)
{
    Vector met = {0};
    EACH_VECTOR (v, window)
        met |= maps.reach[v] & table(window, n)[v];
    return any(met);
}

/* Vector v of the reach, where the first orientation with some cells stands for all of them. */
KERNEL Vector merged(Window window, const Vector *reach, int v)
{
    Vector all = reach[v];
    if (!window.chart->has_twins)
        return all;
    EACH (i, ORIENTATIONS - 1)
        all |= turned(window, reach, v, i + 1) & table(window, TWIN + i)[v];
    return all & table(window, FIRST)[v];
}

/* Writes the rests and counts them. None is just above another, so two parts can be overlaid. */
KERNEL int settle(Window window, Maps maps, Basin *basin)
{
    Vector *rests = (Vector *)basin->rests;
    int count = 0;
    EACH_GROUP (g, window) {
        if (g >= distinct_vectors(window) && window.chart->symmetric)
            break;
        Vector last = {0};
        EACH (p, window.parts) {
            Vector next = rests[g + p] = maps.goal[g + p] & merged(window, maps.reach, g + p);
            if (p % 2 || window.parts == 1)
                count += population(next | last);
            last = next;
        }
    }
    return count;
}

/* One flood, in a window from row `base`. `from` is NULL for a piece in open air. */
KERNEL int flood(Window window, Maps maps, const Board *board, const Piece *from, int base,
                 Basin *basin)
{
    Vector *cells = maps.spare + 2 * window.parts;
    read_board(window, board, base, cells);
    set_out(window, maps, cells, !from);
    if (from)
        start_at(window, maps, from, base);
    spread(window, maps, start_of(window, board, from));
    if (from && (has_met(window, maps, BRINK) || (base > 0 && has_met(window, maps, DEPTHS))))
        return ESCAPED;
    basin->chart = window.chart;
    basin->base = base;
    return settle(window, maps, basin);
}

/* Windows */

KERNEL int flood_small(const Chart *chart, int words, const Board *board, const Piece *from,
                       int base, Basin *basin)
{
    Vector fit[SMALL_VECTORS], goal[SMALL_VECTORS], reach[SMALL_VECTORS], noted[SMALL_VECTORS],
        spare[3 * HIGH_WORDS];
    Maps maps = {fit, goal, reach, noted, spare};
    return flood(window_of(chart, words, true), maps, board, from, base, basin);
}

/* There is no window of one word: it would save less than choosing it costs. */
CALLED int flood_low(const Chart *chart, const Board *board, Basin *basin)
{
    return flood_small(chart, LOW_WORDS, board, NULL, 0, basin);
}

CALLED int flood_high(const Chart *chart, const Board *board, Basin *basin)
{
    return flood_small(chart, HIGH_WORDS, board, NULL, 0, basin);
}

CALLED int flood_high_from(const Chart *chart, const Board *board, Piece from, int base,
                           Basin *basin)
{
    return flood_small(chart, HIGH_WORDS, board, &from, base, basin);
}

CALLED int flood_large(const Chart *chart, const Board *board, const Piece *from, Basin *basin)
{
    Window window = window_of(chart, chart->words, false);
    Vector *work = (Vector *)basin->work;
    ptrdiff_t size = window.vectors;
    Maps maps = {work, work + size, work + 2 * size, work + 3 * size, work + 4 * size};
    return flood(window, maps, board, from, 0, basin);
}

/* NULL, with a fault, if out of memory. */
KERNEL const Chart *chart_of(Plan *plan, int size, Basin *basin)
{
    Chart **chart = &plan->charts[VECTORS][size];
    if (!*chart && !(*chart = chart_new(plan, LOW_WORDS << size, LANES)))
        fault_set(basin->fault, "out of memory");
    return *chart;
}

/* The rows that a flood starts with in a window of this size. A kick to above a window that is not
 * the lowest fails, and a later kick is then taken in error. In open air, spare rows make that one
 * end above the stack, where it does no harm. Otherwise the piece has met the brink. */
KERNEL int rows_needed(const Plan *plan, int size, const Board *board, const Piece *from)
{
    if (!from)
        return board->top + (size == LOW || plan->dip > plan->recoil ? plan->dip : plan->recoil);
    int start = from->y + plan->kind->shapes[from->orientation].bottom;
    return (start > board->top ? start : board->top) + 2 + plan->rise;
}

/* Tries each window from the floor up that is large enough, until the piece stays inside one. */
CALLED int flood_from_floor(Plan *plan, const Board *board, const Piece *from, Basin *basin)
{
    int count = ESCAPED;
    for (int size = plan->width == WORD_BITS ? LARGE
                    : from                   ? HIGH
                                             : LOW;
         count == ESCAPED; size++) {
        int rows = LOW_WORDS * plan->word_rows << size;
        if (rows < rows_needed(plan, size, board, from) && rows < plan->ceiling)
            continue;
        const Chart *chart = chart_of(plan, size, basin);
        count = !chart          ? FAILED
                : size >= LARGE ? flood_large(chart, board, from, basin)
                : from          ? flood_high_from(chart, board, *from, 0, basin)
                : size == HIGH  ? flood_high(chart, board, basin)
                                : flood_low(chart, board, basin);
    }
    return count;
}

/* Few pieces get far down a tall stack, so first try a small window that hangs from its top. */
CALLED int flood_from(Plan *plan, const Board *board, const Piece *from, Basin *basin)
{
    const Shape *shape = &plan->kind->shapes[from->orientation];
    if (!shape_fits(shape, board, from->x, from->y))
        return 0;
    int base = rows_needed(plan, HIGH, board, from) - HIGH_WORDS * plan->word_rows;
    if (base > 0 && base + plan->plunge < from->y + shape->bottom && plan->width < WORD_BITS &&
        base + HIGH_WORDS * WORD_MAX_ROWS + plan->tallest <= plan->ceiling) {
        const Chart *chart = chart_of(plan, HIGH, basin);
        int count = chart ? flood_high_from(chart, board, *from, base, basin) : FAILED;
        if (count != ESCAPED)
            return count;
    }
    return flood_from_floor(plan, board, from, basin);
}

TARGET int FLOOD(Plan *plan, const Board *board, const Piece *from, Basin *basin)
{
    if (!plan_in_open_air(plan, board, from))
        return flood_from(plan, board, from, basin);
    /* The common cases of flood_from_floor, once it has made their charts. */
    const Chart *low = plan->charts[VECTORS][LOW], *high = plan->charts[VECTORS][HIGH];
    bool is_low = rows_needed(plan, LOW, board, NULL) <= LOW_WORDS * plan->word_rows;
    if (is_low && low)
        return flood_low(low, board, basin);
    if (!is_low && high && rows_needed(plan, HIGH, board, NULL) <= high->rows)
        return flood_high(high, board, basin);
    return flood_from_floor(plan, board, NULL, basin);
}

#endif
