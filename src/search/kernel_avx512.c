/* The flood for processors with AVX-512, whose vectors hold both halves of a pair. */
#include "search/flood.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512vl,avx512dq,avx512vpopcntdq,bmi,bmi2,popcnt")))
#define FLOOD flood_avx512
#define AT_ONCE 2

typedef uint64_t Wide __attribute__((vector_size(64), may_alias));

KERNEL Wide join(Lanes first, Lanes second)
{
    return (Wide)_mm512_inserti64x4(_mm512_castsi256_si512((__m256i)first), (__m256i)second, 1);
}

KERNEL Lanes half_of(Wide wide, int half)
{
    return (Lanes)(half ? _mm512_extracti64x4_epi64((__m512i)wide, 1)
                        : _mm512_castsi512_si256((__m512i)wide));
}

KERNEL int population(Lanes lanes)
{
    __m128i bytes = _mm256_cvtepi64_epi8(_mm256_popcnt_epi64((__m256i)lanes));
    return _mm_cvtsi128_si32(_mm_sad_epu8(bytes, _mm_setzero_si128()));
}

KERNEL bool any(Lanes lanes)
{
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

KERNEL Wide choose(Wide mask, Wide yes, Wide no)
{
    return no ^ ((no ^ yes) & mask);
}

#include "search/kernel.h"
#endif
