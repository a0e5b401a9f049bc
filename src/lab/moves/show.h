/* Placements as JSON, as pictures and as fumen pages. docs/search.md describes each. */
#ifndef MINO_LAB_MOVES_SHOW_H
#define MINO_LAB_MOVES_SHOW_H

#include "lab/moves/ways.h"

#include <jansson.h>
#include <stdio.h>

/* Those that return JSON return a new reference, or NULL if out of memory. */

/* Each as [x, y], sorted. */
json_t *show_cells(const Rules *rules, const Piece *piece);

/* Its piece, orientation, cells, spin, lines, score and inputs. */
json_t *show_way(const Rules *rules, const Way *way);

/* "3 lines, spin full" */
enum { WAY_TITLE_SIZE = NAME_SIZE + 40 };
const char *show_title(char title[WAY_TITLE_SIZE], const Way *way);

/* Draws the piece on the game's board, with the ways of its placement beside it. */
void show_placement(const Game *game, const Way *ways, int count, FILE *out);

typedef struct {
    Piece piece;
    const char *comment;
} Page;

/* A fumen string, which the caller frees; or NULL. Each piece is shown on the game's board or, if
 * they come `in_turn`, on what the one before has left. */
char *show_fumen(const Game *game, const Page *pages, int count, bool in_turn, Fault *fault);

#endif
