/* The published counts of tests/cases/perft.json. These functions exit if anything goes wrong. */
#ifndef MINO_TESTS_PERFT_CASES_H
#define MINO_TESTS_PERFT_CASES_H

#include "search/perft.h"

enum { PERFT_CASES_MAX = 32 };

typedef struct {
    char name[2 * NAME_SIZE]; /* the board's, and the queue */
    Board board;
    int depth;
    uint8_t queue[PERFT_MAX_DEPTH];
    uint64_t nodes[PERFT_MAX_DEPTH]; /* for the first piece, the first two and so on */
} PerftCase;

/* The rules that the counts are for. */
Ruleset *perft_rules(void);

/* Returns how many there are. */
int perft_cases(const Rules *rules, PerftCase cases[PERFT_CASES_MAX]);

/* What one thread counts for the first `depth` pieces. */
uint64_t perft_case_count(const PerftCase *example, int depth, const Rules *rules, Search *search);

#endif
