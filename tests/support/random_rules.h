/* Random tables, boards and pieces for property tests: mostly ordinary, now and then extreme. */
#ifndef MINO_TESTS_RANDOM_RULES_H
#define MINO_TESTS_RANDOM_RULES_H

#include "core/rules.h"

enum { RANDOM_KINDS = 2 };

/* Restarts the generator that all of these draw from. The rules point to `kinds`. */
Rules random_rules(uint64_t seed, Kind kinds[RANDOM_KINDS]);

/* A board of bits alone. */
void random_board(Board *board, const Rules *rules);

/* At its spawn place, somewhat under it, or anywhere at all. It may not fit. */
Piece random_start(const Rules *rules);

int random_between(int low, int high);

#endif
