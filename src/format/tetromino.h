/* The seven pieces as fumen and the Tetris Bot Protocol both place them: by a letter, an
 * orientation and one centre cell. A rule set's pieces are matched to these by their cells alone,
 * whatever they are called and however they turn. */
#ifndef MINO_FORMAT_TETROMINO_H
#define MINO_FORMAT_TETROMINO_H

#include "core/fault.h"
#include "core/rules.h"

#define TETROMINO_LETTERS "ILOZTJS"
enum { TETROMINO_CELLS = 4 };

typedef struct {
    char letter; /* one of TETROMINO_LETTERS, or 0 for no piece */
    int orientation;
    int x, y; /* the centre */
} Tetromino;

bool tetromino_is_letter(char letter);

/* Takes a number from outside as x or y. False unless it is whole and anywhere near a board. */
bool tetromino_coordinate(double number, int *coordinate);

/* Lists the cells row by row, from the bottom left. */
void tetromino_cells(Tetromino tetromino, Point cells[TETROMINO_CELLS]);

/* The one with this piece's cells, in the piece's own orientation if that has them. */
Tetromino tetromino_of(const Rules *rules, const Piece *piece);

/* The letter for a kind's first orientation, or 0. */
char tetromino_letter(const Rules *rules, int kind);

/* A kind that has this letter's cells, for choice one of that name too; or -1. */
int tetromino_kind(const Rules *rules, char letter);

/* Whether a format with such a board can hold the rules: their width is the same, their visible
 * rows fit, and each orientation of each piece is one of the seven. */
bool tetromino_check(const Rules *rules, int width, int height, Fault *fault);

#endif
