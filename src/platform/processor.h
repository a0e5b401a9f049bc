/* Which vector instructions to use: the best that the processor has, unless MINO_VECTORS names
 * lesser ones. The variable is read once. No result depends on it, only the speed. */
#ifndef MINO_PLATFORM_PROCESSOR_H
#define MINO_PLATFORM_PROCESSOR_H

#include "core/fault.h"

/* The best first. A processor that has one has all that follow it. */
typedef enum {
#ifdef __x86_64__
    VECTORS_AVX512, /* with VL, DQ, BW, BITALG and VPOPCNTDQ */
    VECTORS_AVX2,   /* with BMI, BMI2 and POPCNT */
#endif
    VECTORS_PORTABLE,
} VectorSet;

VectorSet processor_vectors(void);

/* False if MINO_VECTORS is set to an unknown name, which processor_vectors ignores. */
bool processor_check(Fault *fault);

#endif
