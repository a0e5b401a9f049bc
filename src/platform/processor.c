#include "platform/processor.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static VectorSet chosen;
static const char *unknown; /* the variable's value, if that is wrong */

static VectorSet best_present(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return VECTORS_PORTABLE;
    if (!__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512bitalg") ||
        !__builtin_cpu_supports("avx512vpopcntdq"))
        return VECTORS_AVX2;
    return VECTORS_AVX512;
#else
    return VECTORS_PORTABLE;
#endif
}

static void choose(void)
{
    const char *cap = getenv("MINO_VECTORS");
    chosen = best_present();
    if (!cap || !*cap || strcmp(cap, "avx512") == 0)
        return;
    if (strcmp(cap, "portable") == 0)
        chosen = VECTORS_PORTABLE;
    else if (strcmp(cap, "avx2") != 0)
        unknown = cap;
#ifdef __x86_64__
    else if (chosen == VECTORS_AVX512)
        chosen = VECTORS_AVX2;
#endif
}

VectorSet processor_vectors(void)
{
    pthread_once(&once, choose);
    return chosen;
}

bool processor_check(Fault *fault)
{
    pthread_once(&once, choose);
    return !unknown ||
           fault_set(fault, "MINO_VECTORS is \"%s\", but must be avx512, avx2 or portable",
                     unknown);
}
