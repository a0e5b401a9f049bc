/* The grid: a word of bits for each row, and what each filled cell holds beside it.
 * x grows right and y up; (0,0) is the bottom-left cell and bit 0 of rows[0]. */
#ifndef MINO_CORE_BOARD_H
#define MINO_CORE_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BOARD_MAX_WIDTH = 64,
    BOARD_MAX_HEIGHT = 256 + 64, /* visible and hidden rows */
    BOARD_SKY = 32,              /* how far a piece can rise above an open top */
    BOARD_MAX_ROWS = BOARD_MAX_HEIGHT + BOARD_SKY,
    GARBAGE = 255, /* the kind of a cell that belongs to no piece */
};

typedef uint64_t Row;
typedef uint32_t Color; /* 0xRRGGBB */

typedef struct {
    unsigned kind : 8; /* an index into Rules.kinds, or GARBAGE */
    Color color : 24;
    uint32_t id;   /* the same for all cells of one fixed piece; 0 for none */
    uint32_t tick; /* when it was put there */
    int32_t tag;   /* the scripts' own */
} Cell;

typedef struct {
    int width;
    int height;  /* rows that can hold cells, hidden ones included */
    int ceiling; /* the first solid row: `height`, or BOARD_SKY more if the top is open */
    int top;     /* rows[top - 1] is the highest row with a cell; all above are 0 */
    Row full;
    Cell *cells; /* width x height, valid where the bit is set; NULL for a board of bits alone */
    Row rows[BOARD_MAX_ROWS];
} Board;

/* `cells` is NULL or has room for width x height; it stays the caller's. */
void board_init(Board *board, int width, int height, bool solid_top, Cell *cells);

/* Cells keep their places, and those that no longer have one go. False if that cuts rows off the
 * top. The board has cells, with room for the new size. */
bool board_resize(Board *board, int width, int height);

/* The boards have one size. Cells are copied if both have them. */
void board_copy(Board *to, const Board *from);

/* Walls, the floor and the ceiling count as filled. */
bool board_filled(const Board *board, int x, int y);

/* NULL if the cell is empty or outside. The board has cells. */
const Cell *board_cell(const Board *board, int x, int y);

/* Fills a cell, or empties it if `cell` is NULL. Does nothing outside the board. */
void board_set(Board *board, int x, int y, const Cell *cell);

/* Fills several cells of a row alike, but for those outside the board. */
static inline void board_fill(Board *board, int y, Row columns, Cell cell)
{
    columns &= board->full;
    if (y < 0 || y >= board->height || !columns)
        return;
    board->rows[y] |= columns;
    board->top = y < board->top ? board->top : y + 1;
    for (; board->cells && columns; columns &= columns - 1)
        board->cells[y * board->width + __builtin_ctzll(columns)] = cell;
}

/* These take 0 <= y < height. */
void board_empty_row(Board *board, int y);
void board_remove_row(Board *board, int y);
void board_remove_rows(Board *board, const int16_t *rows, int count); /* the last first */

/* Opens an empty row at y. Returns false if that pushed cells off the top. */
bool board_insert_row(Board *board, int y);

#endif
