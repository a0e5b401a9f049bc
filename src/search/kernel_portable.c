/* The flood for any processor. Its vectors are single words, since the 128-bit vectors of many
 * cannot shift each lane by its own count. */
#include "search/flood.h"

#define TARGET
#define FLOOD flood_portable
#define VECTORS VECTORS_PORTABLE
#define LANES 1

typedef uint64_t Vector;

KERNEL bool any(Vector vector)
{
    return vector != 0;
}

KERNEL Vector shifted_down(Vector vector, Vector bits)
{
    return vector >> bits % WORD_BITS;
}

KERNEL Vector shifted_up(Vector vector, Vector bits)
{
    return vector << bits % WORD_BITS;
}

KERNEL Vector added(Vector a, Vector b)
{
    return a + b;
}

KERNEL Vector rotated(Vector vector, Vector left, Vector right)
{
    (void)right;
    return vector << left % WORD_BITS | vector >> -left % WORD_BITS;
}

KERNEL Vector permuted(Vector vector, Vector names, int words)
{
    (void)names, (void)words;
    return vector;
}

KERNEL Vector straddling(Vector low, Vector high, int lanes)
{
    (void)high, (void)lanes;
    return low;
}

KERNEL Vector repeated(const uint64_t *first, int words)
{
    (void)words;
    return *first;
}

KERNEL Vector alone(uint64_t word, int lane)
{
    return lane == 0 ? word : 0;
}

KERNEL int population(Vector bits)
{
#if defined(__x86_64__) && !defined(__POPCNT__) /* where the builtin is a call */
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
#else
    return __builtin_popcountll(bits);
#endif
}

#include "search/kernel.h"
