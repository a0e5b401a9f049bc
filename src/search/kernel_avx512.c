/* The flood for processors with AVX-512. */
#include "search/flood.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512vl,avx512dq,avx512vpopcntdq,bmi,bmi2,popcnt")))
#define FLOOD flood_avx512
#define VECTORS VECTORS_AVX512
#define LANES 8

typedef __m512i Vector;

KERNEL bool any(Vector vector)
{
    return _mm512_test_epi64_mask(vector, vector) != 0;
}

KERNEL Vector shifted_down(Vector vector, Vector bits)
{
    return _mm512_srlv_epi64(vector, bits);
}

KERNEL Vector shifted_up(Vector vector, Vector bits)
{
    return _mm512_sllv_epi64(vector, bits);
}

KERNEL Vector added(Vector a, Vector b)
{
    return _mm512_add_epi64(a, b);
}

KERNEL Vector rotated(Vector vector, Vector left, Vector right)
{
    (void)right;
    return _mm512_rolv_epi64(vector, left);
}

KERNEL Vector permuted(Vector vector, Vector names, int words)
{
    if (words == 2)
        return (Vector)_mm512_permutevar_ps((__m512)vector, names);
    return _mm512_permutexvar_epi32(names, vector);
}

KERNEL Vector straddling(Vector low, Vector high, int lanes)
{
    return lanes == 0   ? low
           : lanes == 2 ? _mm512_alignr_epi64(high, low, 2)
           : lanes == 4 ? _mm512_alignr_epi64(high, low, 4)
                        : _mm512_alignr_epi64(high, low, 6);
}

KERNEL Vector repeated(const uint64_t *first, int words)
{
    return words == 2   ? _mm512_broadcast_i64x2(_mm_loadu_si128((const __m128i *)first))
           : words == 4 ? _mm512_broadcast_i64x4(_mm256_loadu_si256((const __m256i *)first))
                        : _mm512_loadu_si512(first);
}

KERNEL Vector alone(uint64_t word, int lane)
{
    return ((Vector){0, 1, 2, 3, 4, 5, 6, 7} == lane) & (long long)word;
}

KERNEL int population(Vector bits)
{
    __m128i bytes = _mm512_cvtepi64_epi8(_mm512_popcnt_epi64(bits));
    return _mm_cvtsi128_si32(_mm_sad_epu8(bytes, _mm_setzero_si128()));
}

#include "search/kernel.h"
#endif
