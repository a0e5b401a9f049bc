#include "core/reads.h"

#include <string.h>

void reads_add(Reads *reads, Read read)
{
    reads->types |= 1U << read.type;
    for (int i = 0; i < reads->count; i++)
        if (memcmp(&reads->list[i], &read, sizeof read) == 0)
            return;
    if (reads->count < READS_MAX - 1)
        reads->list[reads->count++] = read;
    else
        reads->list[(reads->count = READS_MAX) - 1] = (Read){.type = READ_OTHER};
}
