/* Private to the codec: the numbers that decoding and encoding have in common. */
#ifndef MINO_FORMAT_FUMEN_DIGITS_H
#define MINO_FORMAT_FUMEN_DIGITS_H

#include "format/fumen.h"

#include <string.h>

#define DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define CODES "." TETROMINO_LETTERS "X"

enum {
    BASE = 64,
    FIELD_CELLS = (FUMEN_HEIGHT + 1) * FUMEN_WIDTH,
    UNCHANGED = 8, /* a run's difference is stored plus this */
    COMMENT_BASE = 96,
    COMMENT_GROUP = 4, /* characters in five digits */
};

/* The flags of an action, above its piece, orientation and position. */
enum { BIT_RISE = 1, BIT_MIRROR = 2, BIT_COLORIZE = 4, BIT_COMMENT = 8, BIT_NO_LOCK = 16 };

static inline int code_of(char cell)
{
    return cell ? (int)strcspn(CODES, (char[]){cell, 0}) : 0;
}

/* Cells are numbered from the top left of `height` rows, and on through the garbage row. */
static inline char *field_cell(Field *field, int height, int index)
{
    int y = height - 1 - index / FUMEN_WIDTH;
    return &(y < 0 ? field->garbage : field->rows[y])[index % FUMEN_WIDTH];
}

/* Orientations are stored as 2, R, 0, L. This maps either way. */
static inline int stored_orientation(int orientation)
{
    return (6 - orientation) % ORIENTATIONS;
}

/* From the cell that is stored for a piece to its centre. */
static inline Point centre_offset(Tetromino piece)
{
    static const Point offsets[][ORIENTATIONS] = {
        ['I' - 'A'] = {{0, 0}, {0, 0}, {1, 0}, {0, -1}},
        ['O' - 'A'] = {{0, -1}, {0, 0}, {1, 0}, {1, -1}},
        ['S' - 'A'] = {{0, -1}, {-1, 0}, {0, 0}, {0, 0}},
        ['Z' - 'A'] = {{0, -1}, {0, 0}, {0, 0}, {1, 0}},
    };
    return offsets[piece.letter - 'A'][piece.orientation];
}

#endif
