/* What the flood does with maps. Like kernel.h, this is compiled once for each instruction set. */
#ifndef MINO_SEARCH_MAPS_H
#define MINO_SEARCH_MAPS_H

#include "search/flood.h"

/* A Wide has as many halves of a pair as the processor can work on at once. */
#if AT_ONCE == 1
typedef Lanes Wide;

KERNEL Wide join(Lanes first, Lanes second)
{
    (void)second;
    return first;
}

KERNEL Lanes half_of(Wide wide, int half)
{
    (void)half;
    return wide;
}

KERNEL int population(Lanes lanes)
{
    return __builtin_popcountll(lanes[0]) + __builtin_popcountll(lanes[1]) +
           __builtin_popcountll(lanes[2]) + __builtin_popcountll(lanes[3]);
}
#endif

enum { FEW_WORDS = 5 };

/* The rows from the floor up that one flood looks at. Every map has one more word under them and
 * one above. Where `words` and `near` are constants, loops unroll and maps live in registers. */
typedef struct {
    const Plan *plan;
    int words;
    bool near;
} Window;

/* clang-format off */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): w is a name */
#define EACH_WORD(w, window) UNROLLED for (int w = (window).words - 1; w >= 0; w--)
/* clang-format on */

KERNEL Wide halves_from(const Lanes pair[HALVES], int half)
{
    return *(const Wide *)&pair[half];
}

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

/* The bits of word w that lie in row y or above. */
KERNEL uint64_t rows_from(const Plan *plan, int w, int y)
{
    uint64_t used = ~(uint64_t)0 >> (WORD_BITS - plan->word_bits);
    int under = (y - w * plan->word_rows) * plan->width;
    return under <= 0 ? used : under >= plan->word_bits ? 0 : used >> under << under;
}

/* These give word w of a map that has moved, and leave the spare bits for the caller to mask. */

KERNEL Lanes raised(Window window, const Lanes *map, int w)
{
    const Plan *plan = window.plan;
    if (!window.near && plan->word_rows == 1)
        return map[w - 1];
    return map[w] << plan->row_bits | map[w - 1] >> plan->row_spare;
}

KERNEL Lanes lowered(Window window, const Lanes *map, int w)
{
    const Plan *plan = window.plan;
    if (!window.near && plan->word_rows == 1)
        return map[w + 1];
    return map[w] >> plan->row_bits | map[w + 1] << plan->row_spare;
}

KERNEL Lanes shifted_both_ways(Window window, const Lanes *map, int w)
{
    const Plan *plan = window.plan;
    return (map[w] >> plan->step & plan->left) | (map[w] << plan->step & plan->right);
}

/* Each lane's own word, at its own distance from w. A map goes on as its outer words do. */
KERNEL Wide gather(Window window, const Wide *map, int w, const Offset *offset, int half)
{
    Wide word = {0};
    for (int i = 0; i < AT_ONCE * ORIENTATIONS; i++) {
        int at = w + offset->words[half + i / ORIENTATIONS][i % ORIENTATIONS];
        word[i] = map[at < 0 ? -1 : at < window.words ? at : window.words][i];
    }
    return word;
}

/* The map that has p wherever `map` has p + offset. `forward` promises that no offset is negative.
 */
KERNEL Wide look(Window window, const Wide *map, int w, const Offset *offset, int half,
                 bool forward)
{
    Wide bits = halves_from(offset->bits, half);
    Wide spare = halves_from(offset->spare, half);
    if (!window.near)
        return gather(window, map, w, offset, half) >> bits |
               gather(window, map, w + 1, offset, half) << ((spare - 1) % WORD_BITS) << 1;

    Wide backward = halves_from(offset->backward, half);
    Wide low = forward ? map[w] : choose(backward, map[w - 1], map[w]);
    Wide high = forward ? map[w + 1] : choose(backward, map[w], map[w + 1]);
    return low >> bits | high << spare;
}

#endif
