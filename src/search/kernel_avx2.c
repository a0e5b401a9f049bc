/* The flood for processors with AVX2. */
#include "search/flood.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define FLOOD flood_avx2
#define VECTORS VECTORS_AVX2
#define LANES 4

typedef __m256i Vector;

KERNEL bool any(Vector vector)
{
    return !_mm256_testz_si256(vector, vector);
}

KERNEL Vector shifted_down(Vector vector, Vector bits)
{
    return _mm256_srlv_epi64(vector, bits);
}

KERNEL Vector shifted_up(Vector vector, Vector bits)
{
    return _mm256_sllv_epi64(vector, bits);
}

KERNEL Vector added(Vector a, Vector b)
{
    return _mm256_add_epi64(a, b);
}

KERNEL Vector rotated(Vector vector, Vector left, Vector right)
{
    return shifted_up(vector, left) | shifted_down(vector, right);
}

KERNEL Vector permuted(Vector vector, Vector names, int words)
{
    if (words == 2)
        return (Vector)_mm256_permutevar_ps((__m256)vector, names);
    return _mm256_permutevar8x32_epi32(vector, names);
}

KERNEL Vector straddling(Vector low, Vector high, int lanes)
{
    return lanes ? _mm256_permute2x128_si256(low, high, 0x21) : low;
}

KERNEL Vector repeated(const uint64_t *first, int words)
{
    if (words == 2)
        return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)first));
    return _mm256_loadu_si256((const Vector *)first);
}

KERNEL Vector alone(uint64_t word, int lane)
{
    return ((Vector){0, 1, 2, 3} == lane) & (long long)word;
}

KERNEL int population(Vector bits)
{
    return (int)(_mm_popcnt_u64((uint64_t)bits[0]) + _mm_popcnt_u64((uint64_t)bits[1]) +
                 _mm_popcnt_u64((uint64_t)bits[2]) + _mm_popcnt_u64((uint64_t)bits[3]));
}

#include "search/kernel.h"
#endif
