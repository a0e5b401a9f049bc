/* The bit-parallel search, which moves whole maps of positions at once. plan.h says what a map is.
 * The work is in kernel.h, which is compiled once for each instruction set. */
#ifndef MINO_SEARCH_FLOOD_H
#define MINO_SEARCH_FLOOD_H

#include "search/plan.h"

enum { SINGLE_MAPS = 4, WIDE_MAPS = 2, PADDED_WORDS = BOARD_MAX_ROWS + 2 };

/* A flood's answer, and room for its work. It needs no clearing, and an ordinary board touches only
 * a few kilobytes of it. */
typedef struct {
    /* Where the piece can rest. Of orientations with equal cells, only the first has positions. */
    int words;
    Lanes rests[BOARD_MAX_ROWS];

    _Alignas(Offset) Lanes takes[TURN_PAIRS * KICKS_MAX * HALVES * BOARD_MAX_ROWS];
    Lanes wide[WIDE_MAPS * HALVES * PADDED_WORDS];
    Lanes single[SINGLE_MAPS * PADDED_WORDS];
} Basin;

/* Fills in the basin's `rests`, and returns how many there are. */
typedef int Flood(const Plan *plan, const Board *board, const Piece *from, Basin *basin);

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
