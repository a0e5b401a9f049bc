/* The flood for any processor. The compiler splits the vectors into what it has. */
#include "search/flood.h"

/* Vectors are passed only between static functions, so their calling convention is moot. */
#pragma GCC diagnostic ignored "-Wpsabi"

#define TARGET
#define FLOOD flood_portable
#define AT_ONCE 1

KERNEL bool any(Lanes lanes)
{
    return lanes[0] | lanes[1] | lanes[2] | lanes[3];
}

KERNEL Lanes choose(Lanes mask, Lanes yes, Lanes no)
{
    return no ^ ((no ^ yes) & mask);
}

#include "search/kernel.h"
