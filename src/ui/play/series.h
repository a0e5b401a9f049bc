/* A match is played again until a seat has won so many rounds. */
#ifndef MINO_UI_PLAY_SERIES_H
#define MINO_UI_PLAY_SERIES_H

#include "match/match.h"

enum { FIRST_TO_MAX = 99 };

/* All zero is a single round, yet to be played. */
typedef struct {
    int first_to;
    int rounds; /* that have been scored */
    int wins[SEATS_MAX];
} Series;

/* Scores one more round. It goes to its winner or, if it was not played out, to every seat that is
 * still in play. */
Series series_after(Series series, const Match *match);

/* Whether this seat has its wins, and whether any has. A single round is over even if drawn. */
bool series_won(const Series *series, int seat);
bool series_over(const Series *series);

#endif
