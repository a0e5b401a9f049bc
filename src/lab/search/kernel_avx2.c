/* The flood for processors with AVX2. */
#include "lab/search/flood.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define FLOOD flood_avx2

KERNEL bool any(Lanes lanes)
{
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

#include "lab/search/kernel.h"
#endif
