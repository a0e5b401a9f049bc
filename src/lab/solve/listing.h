/* A census's queues and solutions as people and programs read them. */
#ifndef MINO_LAB_SOLVE_LISTING_H
#define MINO_LAB_SOLVE_LISTING_H

#include "lab/solve/census.h"

#include <jansson.h>
#include <stdio.h>

enum { QUEUE_NAME_SIZE = PATTERN_MAX * NAME_SIZE };

/* A queue as --queue takes it. */
const char *listing_queue(char text[QUEUE_NAME_SIZE], const Census *census, int64_t queue);

/* A new reference to {"queue", "inputs", "board", "placements"} for a queue that was solved, with
 * "fumen" if that is asked for; or NULL. The game is the one that the problem is from. */
json_t *listing_solution(Desk *desk, const Census *census, const Game *game, int64_t queue,
                         bool fumen, Fault *fault);

/* Draws what listing_solution gave. */
void listing_print(const json_t *solution, FILE *out);

#endif
