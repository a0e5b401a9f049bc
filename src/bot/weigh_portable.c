/* 8 placements at once, in whatever vectors every processor of this family has. */
#include "bot/features.h"

#define WEIGH weigh_portable
#define JUDGE judge_portable
#define ENTRY
#define KERNEL static inline __attribute__((always_inline))

enum { MAX_ROWS = NARROW_ROWS, ROW_BITS = 6 };
typedef uint16_t Lane;
typedef int16_t Count;
typedef Lane Lanes __attribute__((vector_size(16)));

KERNEL Lanes tally(Lanes lanes)
{
    lanes -= lanes >> 1 & 0x5555;
    lanes = (lanes & 0x3333) + (lanes >> 2 & 0x3333);
    return (lanes + (lanes >> 4)) & 0x0F0F;
}

KERNEL Lanes total(Lanes tallies)
{
    return (tallies & 0xFF) + (tallies >> 8);
}

#include "bot/ahead/judging.h"
#include "bot/weigh.h"
