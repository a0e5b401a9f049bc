/* 16 placements at once, for processors with AVX2. */
#include "bot/features.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WEIGH weigh_avx2
#define JUDGE judge_avx2
#define ENTRY __attribute__((target("avx2,bmi,bmi2")))
#define KERNEL static inline __attribute__((always_inline)) ENTRY

enum { MAX_ROWS = NARROW_ROWS, ROW_BITS = 6 };
typedef uint16_t Lane;
typedef int16_t Count;
typedef Lane Lanes __attribute__((vector_size(32)));

/* Looks each half of each byte up in a table. */
KERNEL Lanes tally(Lanes lanes)
{
    __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i low = _mm256_shuffle_epi8(table, (__m256i)(lanes & 0x0F0F));
    __m256i high = _mm256_shuffle_epi8(table, (__m256i)(lanes >> 4 & 0x0F0F));
    return (Lanes)_mm256_add_epi8(low, high);
}

KERNEL Lanes total(Lanes tallies)
{
    return (Lanes)_mm256_maddubs_epi16((__m256i)tallies, _mm256_set1_epi8(1));
}

#include "bot/ahead/judging.h"
#include "bot/weigh.h"
#endif
