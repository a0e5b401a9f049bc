/* The flood itself. The file that includes this defines, for one instruction set:
 *
 *   FLOOD              the name of the function to make
 *   ENTRY, KERNEL      the attributes of a function that is called, and of one that is inlined
 *   any(), population() */
#ifndef MINO_LAB_SEARCH_KERNEL_H
#define MINO_LAB_SEARCH_KERNEL_H

#include "lab/search/flood.h"

#define UNROLLED _Pragma("GCC unroll 4")

enum { FEW_WORDS = 4, ESCAPED = -1 };

/* The rows from the floor up that one flood looks at. Where `words` and `near` are constants, the
 * loops over words unroll and the maps live in registers. */
typedef struct {
    const Plan *plan;
    int words;
    bool near;
    Lanes *fit;   /* where the piece fits */
    Lanes *reach; /* where it has been so far */
    bool open;
} View;

KERNEL Lanes each_lane(uint64_t word)
{
    return (Lanes){word, word, word, word};
}

/* Gives each lane the word of the orientation that lies so many quarters clockwise from it. */
KERNEL Lanes turned(Lanes word, int quarters)
{
    return (Lanes){word[quarters % 4], word[(quarters + 1) % 4], word[(quarters + 2) % 4],
                   word[(quarters + 3) % 4]};
}

/* Word w of a map that has nothing under the floor and goes on as `above`. */
KERNEL Lanes word_at(View view, const Lanes *map, int w, Lanes above)
{
    return w < 0 ? each_lane(0) : w < view.words ? map[w] : above;
}

/* Word w of the map that has p wherever `map` has p + offset. Its spare bits are not clean. */
KERNEL Lanes look(View view, const Lanes *map, int w, const Offset *offset, Lanes above)
{
    Lanes low = word_at(view, map, w, above);
    Lanes high = word_at(view, map, w + 1, above);
    if (view.near) {
        high ^= (high ^ low) & offset->backward;
        low ^= (low ^ word_at(view, map, w - 1, above)) & offset->backward;
        return low >> offset->bits | high << offset->spare;
    }
    for (int lane = 0; lane < ORIENTATIONS; lane++) {
        low[lane] = word_at(view, map, w + offset->words[lane], above)[lane];
        high[lane] = word_at(view, map, w + offset->words[lane] + 1, above)[lane];
    }
    return low >> offset->bits | high << ((offset->spare - 1) & 63) << 1;
}

/* Word w of a map that has moved one row. */
KERNEL Lanes raised(View view, const Lanes *map, int w)
{
    const Plan *plan = view.plan;
    Lanes carried = word_at(view, map, w - 1, each_lane(0)) >>
                    each_lane((uint64_t)(plan->word_bits - plan->width));
    return view.near || plan->word_rows > 1 ? map[w] << each_lane((uint64_t)plan->width) | carried
                                            : carried;
}

KERNEL Lanes lowered(View view, const Lanes *map, int w)
{
    const Plan *plan = view.plan;
    Lanes carried = word_at(view, map, w + 1, each_lane(0))
                    << each_lane((uint64_t)(plan->word_bits - plan->width));
    return view.near || plan->word_rows > 1 ? map[w] >> each_lane((uint64_t)plan->width) | carried
                                            : carried;
}

/* The bits of word w that lie under row y. */
KERNEL uint64_t under(const Plan *plan, int w, int y)
{
    int bits = (y - w * plan->word_rows) * plan->width;
    return bits <= 0 ? 0 : bits >= WORD_BITS ? ~(uint64_t)0 : ((uint64_t)1 << bits) - 1;
}

/* Packs the board into `cells`, and into `shade` with every cell filled that has one above it. */
KERNEL void read_board(View view, const Board *board, Lanes *cells, Lanes *shade)
{
    const Plan *plan = view.plan;
    Row covered = 0;
    UNROLLED
    for (int w = view.words - 1; w >= 0; w--) {
        uint64_t filled = 0;
        uint64_t shaded = 0;
        for (int i = plan->word_rows - 1; i >= 0; i--) {
            int y = w * plan->word_rows + i;
            Row row = view.words <= FEW_WORDS || y < board->top ? board->rows[y] : 0;
            covered |= row;
            filled |= row << i * plan->width;
            shaded |= covered << i * plan->width;
        }
        cells[w] = each_lane(filled);
        shade[w] = each_lane(shaded);
    }
}

/* Where the piece meets neither the walls nor these cells. */
KERNEL void find_room(View view, const Lanes *cells, Lanes *room)
{
    const Plan *plan = view.plan;
    UNROLLED
    for (int w = 0; w < view.words; w++)
        room[w] = plan->inside;
    for (int i = 0; i < plan->cell_count; i++) {
        Offset cell = plan->cells[i];
        cell.backward = each_lane(0);
        UNROLLED
        for (int w = 0; w < view.words; w++)
            room[w] &= ~look(view, cells, w, &cell, each_lane(0));
    }
}

/* Whether the piece has reached every set of cells on which it could rest. */
KERNEL bool reached_all(View view, const Lanes *reach)
{
    Lanes missing = {0};
    UNROLLED
    for (int w = 0; w < view.words; w++)
        missing |= view.fit[w] & ~raised(view, view.fit, w) & ~reach[w];
    return !any(missing);
}

/* Adds all that shifts and steps down lead to. */
KERNEL void slide(View view)
{
    const Plan *plan = view.plan;
    Lanes step = each_lane((uint64_t)plan->step);
    Lanes grown;
    do {
        grown = each_lane(0);
        UNROLLED
        for (int w = view.words - 1; w >= 0; w--) {
            Lanes reach = view.reach[w];
            Lanes next = (reach >> step & plan->left) | (reach << step & plan->right) |
                         lowered(view, view.reach, w);
            next &= view.fit[w] & ~reach;
            view.reach[w] = reach | next;
            grown |= next;
        }
    } while (any(grown));
}

/* Adds all that one turn leads to, and returns what is new. A position takes part until the first
 * kick that fits. */
KERNEL Lanes turn(View view, int quarters, Lanes *waiting, Lanes *room, Lanes *kicked,
                  Lanes *arrived)
{
    const Turn *list = &view.plan->turns[quarters - 1];
    Lanes air = view.open ? turned(view.plan->inside, quarters) : each_lane(0);
    Lanes grown = {0};
    if (list->count == 0)
        return grown;
    UNROLLED
    for (int w = 0; w < view.words; w++) {
        waiting[w] = view.reach[w];
        room[w] = turned(view.fit[w], quarters);
        arrived[w] = each_lane(0);
    }
    for (const Kick *kick = list->kicks; kick < list->kicks + list->count; kick++) {
        UNROLLED
        for (int w = 0; w < view.words; w++) {
            kicked[w] = waiting[w] & kick->columns & look(view, room, w, &kick->there, air);
            waiting[w] ^= kicked[w];
        }
        UNROLLED
        for (int w = 0; w < view.words; w++)
            arrived[w] |= look(view, kicked, w, &kick->back, each_lane(0));
    }
    UNROLLED
    for (int w = 0; w < view.words; w++) {
        Lanes next = turned(arrived[w], ORIENTATIONS - quarters) & view.fit[w] & ~view.reach[w];
        view.reach[w] |= next;
        grown |= next;
    }
    return grown;
}

/* Where the piece has been, in this orientation or in another with the same cells. */
KERNEL void merge_twins(View view, Lanes *merged)
{
    const Lanes *twins = view.plan->twins;
    UNROLLED
    for (int w = 0; w < view.words; w++) {
        Lanes reach = view.reach[w];
        merged[w] = reach | (turned(reach, 1) & twins[0]) | (turned(reach, 2) & twins[1]) |
                    (turned(reach, 3) & twins[2]);
    }
}

KERNEL int write_rests(View view, const Lanes *reach, Rests *rests)
{
    int count = 0;
    rests->words = view.words;
    UNROLLED
    for (int w = 0; w < view.words; w++) {
        rests->map[w] = reach[w] & ~raised(view, view.fit, w) & view.plan->first;
        count += population(rests->map[w]);
    }
    return count;
}

/* `from` is NULL for a piece in open air. */
KERNEL int flood(const Plan *plan, const Board *board, const Piece *from, Rests *rests, int words,
                 bool near, Lanes *maps)
{
    View view = {.plan = plan,
                 .words = words,
                 .near = near,
                 .fit = maps,
                 .reach = maps + words,
                 .open = !from};
    Lanes *a = maps + 2 * words, *b = maps + 3 * words, *c = maps + 4 * words,
          *d = maps + 5 * words;
    read_board(view, board, a, b);
    find_room(view, a, view.fit);
    if (!from) {
        find_room(view, b, view.reach);
        if (reached_all(view, view.reach))
            return write_rests(view, view.reach, rests);
    } else {
        const Shape *shapes = plan->kind->shapes;
        const Shape *shape = &shapes[from->orientation];
        int y = from->y + shape->bottom;
        for (int w = 0; w < words; w++) {
            view.reach[w] = each_lane(0);
            for (int lane = 0; lane < ORIENTATIONS; lane++)
                view.fit[w][lane] &= under(plan, w, board->ceiling - shapes[lane].height + 1);
        }
        view.reach[y / plan->word_rows][from->orientation] =
            (uint64_t)1 << (y % plan->word_rows * plan->width + from->x + shape->left);
    }
    for (;;) {
        slide(view);
        merge_twins(view, a);
        if (reached_all(view, a))
            return write_rests(view, a, rests);
        Lanes grown = turn(view, 1, a, b, c, d);
        grown |= turn(view, 3, a, b, c, d);
        grown |= turn(view, 2, a, b, c, d);
        if (!any(grown))
            break;
    }
    merge_twins(view, a);
    return write_rests(view, a, rests);
}

enum { MAPS = 6 };

#define FLOOD_IN(WORDS)                                                                            \
    static ENTRY __attribute__((noinline)) int flood_in_##WORDS(const Plan *plan,                  \
                                                                const Board *board, Rests *rests)  \
    {                                                                                              \
        Lanes maps[MAPS * (WORDS)];                                                                \
        return flood(plan, board, NULL, rests, WORDS, true, maps);                                 \
    }

FLOOD_IN(1)
FLOOD_IN(2)
FLOOD_IN(3)
FLOOD_IN(4)

static ENTRY __attribute__((noinline)) int flood_in_any(const Plan *plan, const Board *board,
                                                        const Piece *from, Rests *rests, int rows)
{
    Lanes maps[MAPS * BOARD_MAX_ROWS];
    return flood(plan, board, from, rests, (rows + plan->word_rows - 1) / plan->word_rows,
                 plan->near, maps);
}

ENTRY int FLOOD(const Plan *plan, const Board *board, const Piece *from, Rests *rests)
{
    if (!plan_in_open_air(plan, board, from)) {
        rests->words = 0;
        if (!shape_fits(&plan->kind->shapes[from->orientation], board, from->x, from->y))
            return 0;
        return flood_in_any(plan, board, from, rests, board->ceiling);
    }
    int rows = board->top + plan->dip;
    if (!plan->near || rows > FEW_WORDS * plan->word_rows)
        return flood_in_any(plan, board, NULL, rests, rows);
    if (rows <= plan->word_rows)
        return flood_in_1(plan, board, rests);
    if (rows <= 2 * plan->word_rows)
        return flood_in_2(plan, board, rests);
    if (rows <= 3 * plan->word_rows)
        return flood_in_3(plan, board, rests);
    return flood_in_4(plan, board, rests);
}

#endif
