/* Perft: the number of sequences of placements for a queue of pieces. It checks the search against
 * published counts, and measures its speed. */
#ifndef MINO_SEARCH_PERFT_H
#define MINO_SEARCH_PERFT_H

#include "search/search.h"

enum { PERFT_MAX_DEPTH = 64, PERFT_MAX_THREADS = 256 };

typedef struct {
    const Rules *rules;
    const Board *board;
    const uint8_t *queue; /* of kinds */
    int depth;            /* its length, from 1 to PERFT_MAX_DEPTH */
    bool clears;          /* full rows */
} Perft;

/* Each piece starts at its spawn place. Cells above the board are discarded, and equal boards are
 * not merged. Runs a thread for each search given, up to PERFT_MAX_THREADS. */
bool perft_count(const Perft *perft, Search *const *searches, int threads, uint64_t *nodes,
                 Fault *fault);

#endif
