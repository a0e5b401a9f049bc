/* 2 placements at once, on a board of any size. */
#include "bot/features.h"

#define WEIGH weigh_wide
#define JUDGE judge_wide
#define ENTRY
#define KERNEL static inline __attribute__((always_inline))

enum { MAX_ROWS = BOARD_MAX_ROWS, ROW_BITS = 9 };
typedef Row Lane;
typedef int64_t Count;
typedef Lane Lanes __attribute__((vector_size(16)));

KERNEL Lanes tally(Lanes lanes)
{
    lanes -= lanes >> 1 & 0x5555555555555555U;
    lanes = (lanes & 0x3333333333333333U) + (lanes >> 2 & 0x3333333333333333U);
    return ((lanes + (lanes >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56;
}

KERNEL Lanes total(Lanes tallies)
{
    return tallies;
}

#include "bot/ahead/judging.h"
#include "bot/weigh.h"
