/* The flood for processors with AVX-512: vectors as wide as with AVX2, but twice the registers,
 * logic on three operands and a population count. */
#include "lab/search/flood.h"

#ifdef __x86_64__
#include <immintrin.h>

#define ENTRY __attribute__((target("avx512vl,avx512vpopcntdq,bmi,bmi2,popcnt")))
#define KERNEL static inline __attribute__((always_inline)) ENTRY
#define FLOOD flood_avx512

KERNEL bool any(Lanes lanes)
{
    return _mm256_test_epi64_mask((__m256i)lanes, (__m256i)lanes);
}

KERNEL int population(Lanes lanes)
{
    __m128i bytes = _mm256_cvtepi64_epi8(_mm256_popcnt_epi64((__m256i)lanes));
    return _mm_cvtsi128_si32(_mm_sad_epu8(bytes, _mm_setzero_si128()));
}

#include "lab/search/kernel.h"
#endif
