/* Pieces: their shapes, where they fit, the walk through a kick list, and fixing. */
#ifndef MINO_CORE_PIECE_H
#define MINO_CORE_PIECE_H

#include "core/board.h"

enum {
    ORIENTATIONS = 4, /* 0, R, 2, L: each a clockwise quarter turn from the last */
    SHAPE_MAX_SIZE = 32,
    SHAPE_MAX_CELLS = SHAPE_MAX_SIZE * SHAPE_MAX_SIZE,
    KICKS_MAX = 32,
    PIECE_VARS = 8,
    NAME_SIZE = 48,
    PICTURE_SIZE = 8, /* of a piece's box before it is scaled */
    TINTS = 8,
    NO_COLOR = 0x1000000,
};

typedef struct {
    int16_t x, y;
} Point;

/* One orientation, already scaled, cut to its cells. */
typedef struct {
    int left, bottom; /* where the cut lies in the piece's box */
    int width, height;
    int count;                     /* of cells; at least 1 */
    uint32_t rows[SHAPE_MAX_SIZE]; /* bottom first */
} Shape;

typedef struct {
    int count;
    Point offsets[KICKS_MAX]; /* already scaled */
} Kicks;

/* A piece's colours: first that of its plain cells, then one for each letter in its picture. */
typedef struct {
    Color tints[TINTS];
} Coat;

/* All that the rules say about one kind of piece. */
typedef struct {
    char name[NAME_SIZE];
    char letter[5]; /* one UTF-8 character */
    Color color;
    Coat coat;                                                  /* the first is `color` */
    char tints[ORIENTATIONS * PICTURE_SIZE * PICTURE_SIZE + 1]; /* a digit for each block, or "" */
    bool spare;                                                 /* no dealer knows of it */
    int scale;                                                  /* cells to each side of a block */
    int size;                                                   /* the side of its square box */
    Point spawn;                                                /* the box's bottom-left cell */
    Shape shapes[ORIENTATIONS];
    Kicks kicks[ORIENTATIONS][ORIENTATIONS]; /* [from][to] */
} Kind;

/* A piece somewhere on a board. It has no padding, so memcmp compares two. */
typedef struct {
    uint8_t kind; /* an index into Rules.kinds */
    uint8_t orientation;
    int16_t x, y;   /* the box's bottom-left cell */
    int16_t turned; /* 1 if its last movement was a turn, */
    Point kick;     /* which moved the box this far; else all 0 */
    int16_t vars[PIECE_VARS];
} Piece;

/* The offsets that a turn tried, in order. */
typedef struct {
    Kicks tried;
    bool fitted; /* the last of them */
} KickTrace;

/* x and y are the box's bottom-left cell throughout. */
static inline bool shape_fits(const Shape *shape, const Board *board, int x, int y)
{
    x += shape->left;
    y += shape->bottom;
    if (x < 0 || x + shape->width > board->width || y < 0 || y + shape->height > board->ceiling)
        return false;
    if (y >= board->top)
        return true;
    for (int i = 0; i < shape->height; i++)
        if (board->rows[y + i] & (Row)shape->rows[i] << x)
            return false;
    return true;
}

/* Whether two are the same cut, wherever they lie in their boxes. */
static inline bool same_cells(const Shape *a, const Shape *b)
{
    bool alike = a->height == b->height;
    for (int i = 0; alike && i < a->height; i++)
        alike = a->rows[i] == b->rows[i];
    return alike;
}

/* How many rows the shape can fall, at most `limit`. */
int shape_drop(const Shape *shape, const Board *board, int x, int y, int limit);

/* The index of the first offset at which the shape fits, or -1. Adds to `trace` unless NULL. */
int shape_kick(const Shape *shape, const Board *board, int x, int y, const Kicks *kicks,
               KickTrace *trace);

/* Writes the shape's cells over whatever is there. Those outside the board are discarded. */
void shape_fix(const Shape *shape, Board *board, int x, int y, Cell cell);

/* Lists shape->count cells, sorted by x and then y. */
void shape_cells(const Shape *shape, int x, int y, Point *cells);

/* Cuts a shape from the rows of its box, bottom first, of which at least one has a cell. */
Shape shape_from_rows(const uint32_t *rows, int count);

static inline int kind_tallest(const Kind *kind)
{
    int tallest = 0;
    for (const Shape *shape = kind->shapes; shape < kind->shapes + ORIENTATIONS; shape++)
        tallest = shape->height > tallest ? shape->height : tallest;
    return tallest;
}

/* A movement that is not a turn. */
static inline void piece_move(Piece *piece, int dx, int dy)
{
    piece->x = (int16_t)(piece->x + dx);
    piece->y = (int16_t)(piece->y + dy);
    piece->turned = 0;
    piece->kick = (Point){0, 0};
}

#endif
