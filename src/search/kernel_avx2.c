/* The flood for processors with AVX2. */
#include "search/flood.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define FLOOD flood_avx2
#define AT_ONCE 1

KERNEL bool any(Lanes lanes)
{
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

KERNEL Lanes choose(Lanes mask, Lanes yes, Lanes no)
{
    return (Lanes)_mm256_blendv_pd((__m256d)no, (__m256d)yes, (__m256d)mask);
}

#include "search/kernel.h"
#endif
