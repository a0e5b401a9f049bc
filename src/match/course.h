/* How far a game had come at each tick: for splits, and for holding one game against another. */
#ifndef MINO_MATCH_COURSE_H
#define MINO_MATCH_COURSE_H

#include "match/history.h"

enum { SPLITS_MAX = 5 };

/* Set `measure`, and the rest to zero. */
typedef struct {
    char measure[NAME_SIZE]; /* a whole number among the game's stats; with no such, its lines */
    int64_t start;           /* what that was at tick 0 */
    Notes steps;             /* wherever it gets further from there, up or down, than ever before */
} Course;

void course_clear(Course *course);

/* Call it at tick 0 and after each later one. False if out of memory. */
bool course_note(Course *course, const Game *game);

int64_t course_distance(const Course *course);

/* The first tick at which it had come at least so far, or -1. */
int64_t course_reached(const Course *course, int64_t distance);

/* A round distance that cuts the course into SPLITS_MAX parts at most. */
int64_t course_split(const Course *course);

/* The ticks by which a game, now at this tick, is behind another; below 0 if it is ahead. That is
 * measured at its last step, or at its next once that is overdue. False if nothing can be said. */
bool course_gap(const Course *course, int64_t tick, const Course *other, int64_t *gap);

#endif
