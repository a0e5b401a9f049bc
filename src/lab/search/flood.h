/* The bit-parallel search, which moves whole maps of positions at once. plan.h says what a map is.
 * The work is in kernel.h, which is compiled once for each instruction set. */
#ifndef MINO_LAB_SEARCH_FLOOD_H
#define MINO_LAB_SEARCH_FLOOD_H

#include "lab/search/plan.h"

/* Where a piece can rest. Of orientations with equal cells, only the first has any positions. */
typedef struct {
    int words;
    Lanes map[BOARD_MAX_ROWS];
} Rests;

/* Fills in `rests` and returns how many there are. */
typedef int Flood(const Plan *plan, const Board *board, const Piece *from, Rests *rests);

Flood flood_portable;
#ifdef __x86_64__
Flood flood_avx2, flood_avx512;
#endif

typedef struct {
    const char *name;
    Flood *flood;
} Kernel;

/* Those that this processor can run, the fastest first. The list ends with {0}. */
const Kernel *flood_kernels(void);

#endif
