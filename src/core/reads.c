#include "core/reads.h"

#include <string.h>

bool reads_touch(const Reads *reads, Part part)
{
    for (int i = 0; i < reads->part_count; i++)
        if (reads->parts[i] == part)
            return true;
    return false;
}

void reads_add(Reads *reads, Read read)
{
    Part part = read.type == READ_LEVEL ? PART_LEVEL : read.part;
    if (!reads_touch(reads, part))
        reads->parts[reads->part_count++] = (uint8_t)part;
    if (read.type == READ_NONE)
        return;
    read.part = 0;
    reads->types |= 1U << read.type;
    for (int i = 0; i < reads->count; i++)
        if (memcmp(&reads->list[i], &read, sizeof read) == 0)
            return;
    if (reads->count < READS_MAX - 1)
        reads->list[reads->count++] = read;
    else
        reads->list[(reads->count = READS_MAX) - 1] = (Read){.type = READ_OTHER};
}
