#include "search/flood.h"

#include <stddef.h>

const Kernel *flood_kernels(void)
{
    static const Kernel kernels[] = {
#ifdef __x86_64__
        {"avx512", flood_avx512},
        {"avx2", flood_avx2},
#endif
        {"portable", flood_portable},
        {NULL, NULL},
    };
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return &kernels[2];
    if (!__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vpopcntdq"))
        return &kernels[1];
#endif
    return kernels;
}
