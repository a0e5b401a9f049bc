#include "search/flood.h"

#include "platform/processor.h"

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
    return &kernels[processor_vectors()];
}
