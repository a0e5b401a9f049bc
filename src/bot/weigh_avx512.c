/* 32 placements at once, for processors with AVX-512. */
#include "bot/features.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WEIGH weigh_avx512
#define JUDGE judge_avx512
#define ENTRY __attribute__((target("avx512bw,avx512bitalg,bmi,bmi2")))
#define KERNEL static inline __attribute__((always_inline)) ENTRY

enum { MAX_ROWS = NARROW_ROWS, ROW_BITS = 6 };
typedef uint16_t Lane;
typedef int16_t Count;
typedef Lane Lanes __attribute__((vector_size(64)));

KERNEL Lanes tally(Lanes lanes)
{
    return (Lanes)_mm512_popcnt_epi16((__m512i)lanes);
}

KERNEL Lanes total(Lanes tallies)
{
    return tallies;
}

#include "bot/ahead/judging.h"
#include "bot/weigh.h"
#endif
