/* The bit-parallel search, which moves whole maps of positions at once. chart.h says what a map is.
 * The work is in kernel.h, which is compiled once for each instruction set. */
#ifndef MINO_SEARCH_FLOOD_H
#define MINO_SEARCH_FLOOD_H

#include "search/chart.h"
#include "search/search.h"

enum { WORK_MAPS = 5, MAP_MAX_WORDS = ORIENTATIONS * WINDOW_MAX_WORDS };

/* A flood's answer, and room for its work. An ordinary board touches only the first few words. */
typedef struct {
    Fault *fault; /* the only member that its owner must set */

    /* Where the piece can rest. Of orientations with equal cells, only the first has positions. */
    const Chart *chart;
    int base; /* the window's lowest row */
    _Alignas(64) uint64_t rests[MAP_MAX_WORDS];

    uint64_t work[WORK_MAPS * MAP_MAX_WORDS];
} Basin;

/* Returns how many placements there are, or -1 with a fault if out of memory. */
typedef int Flood(Plan *plan, const Board *board, const Piece *from, Basin *basin);

/* Lists them in the order of search_all, after a flood of this board that found some. */
void flood_list(const Basin *basin, const Board *board, uint8_t kind, Placement *list);

/* How a kernel declares its functions and loops. Nearly all are inlined and unrolled, so that maps
 * stay in registers. With gcc's sanitizers that would take minutes to compile. Clang, if told to,
 * would unroll before it knows the count, and needs no telling after. */
#define CALLED static __attribute__((noinline)) TARGET
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define KERNEL static inline TARGET
#else
#define KERNEL static inline __attribute__((always_inline)) TARGET
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__clang__)
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 5")
#endif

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
