/* The flood for processors with AVX2. */
#include "lab/search/flood.h"

#ifdef __x86_64__
#include <immintrin.h>

#define ENTRY __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define KERNEL static inline __attribute__((always_inline)) ENTRY
#define FLOOD flood_avx2

KERNEL bool any(Lanes lanes)
{
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

KERNEL int population(Lanes lanes)
{
    return __builtin_popcountll(lanes[0]) + __builtin_popcountll(lanes[1]) +
           __builtin_popcountll(lanes[2]) + __builtin_popcountll(lanes[3]);
}

#include "lab/search/kernel.h"
#endif
