/* The numbers that describe a game, as a player reads them. */
#ifndef MINO_UI_DRAW_FIGURES_H
#define MINO_UI_DRAW_FIGURES_H

#include "core/game.h"

enum { FIGURE_SIZE = NAME_SIZE, FIGURES_MAX = STATS_MAX + 5 };

typedef struct {
    char name[NAME_SIZE];
    char text[FIGURE_SIZE];
    const char *key; /* what a script hides it by; it lasts as long as the game stands still */
} Figure;

/* The scripts' values, then those that every game has. A script's takes the place of one of those
 * that has its name. Returns how many there are. */
int figures_list(const Game *game, Figure figures[FIGURES_MAX]);

/* Writes 1234567 as "1,234,567", and 83.4 seconds as "1:23.40". Both return `out`. */
const char *figure_count(char out[FIGURE_SIZE], int64_t count);
const char *figure_time(char out[FIGURE_SIZE], double seconds);

/* Differences, with their signs: "+1,200", and "−0.35" seconds or "+1:02.00". */
const char *figure_count_gap(char out[FIGURE_SIZE], int64_t count);
const char *figure_time_gap(char out[FIGURE_SIZE], double seconds);

#endif
