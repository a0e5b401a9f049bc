#include "core/board.h"

#include <string.h>

void board_init(Board *board, int width, int height, bool solid_top, Cell *cells)
{
    *board = (Board){
        .width = width,
        .height = height,
        .ceiling = solid_top ? height : height + BOARD_SKY,
        .full = ~(Row)0 >> (BOARD_MAX_WIDTH - width),
        .cells = cells,
    };
}

void board_copy(Board *to, const Board *from)
{
    int rows = to->top > from->top ? to->top : from->top;
    memcpy(to->rows, from->rows, (size_t)rows * sizeof(Row));
    if (to->cells && from->cells)
        memcpy(to->cells, from->cells, (size_t)from->top * (size_t)from->width * sizeof(Cell));
    to->top = from->top;
}

static bool holds(const Board *board, int x, int y)
{
    return x >= 0 && x < board->width && y >= 0 && y < board->height;
}

static Cell *cell_at(const Board *board, int x, int y)
{
    return &board->cells[y * board->width + x];
}

bool board_filled(const Board *board, int x, int y)
{
    return x < 0 || x >= board->width || y < 0 || y >= board->ceiling || board->rows[y] >> x & 1;
}

const Cell *board_cell(const Board *board, int x, int y)
{
    return holds(board, x, y) && board->rows[y] >> x & 1 ? cell_at(board, x, y) : NULL;
}

static void lower_top(Board *board)
{
    while (board->top > 0 && !board->rows[board->top - 1])
        board->top--;
}

bool board_resize(Board *board, int width, int height)
{
    Board old = *board;
    board_init(board, width, height, old.ceiling == old.height, old.cells);
    board->top = old.top < height ? old.top : height;
    size_t kept = (size_t)(width < old.width ? width : old.width) * sizeof(Cell);
    for (int i = 0; i < board->top; i++) {
        int y = width > old.width ? board->top - 1 - i : i; /* so that no row overruns another */
        board->rows[y] = old.rows[y] & board->full;
        memmove(cell_at(board, 0, y), cell_at(&old, 0, y), kept);
    }
    lower_top(board);
    return old.top <= height;
}

void board_set(Board *board, int x, int y, const Cell *cell)
{
    if (!holds(board, x, y))
        return;
    if (cell) {
        board_fill(board, y, (Row)1 << x, *cell);
    } else {
        board->rows[y] &= ~((Row)1 << x);
        lower_top(board);
    }
}

void board_empty_row(Board *board, int y)
{
    board->rows[y] = 0;
    lower_top(board);
}

static void move_rows(Board *board, int to, int from, int count)
{
    memmove(&board->rows[to], &board->rows[from], (size_t)count * sizeof(Row));
    if (board->cells)
        memmove(cell_at(board, 0, to), cell_at(board, 0, from),
                (size_t)count * (size_t)board->width * sizeof(Cell));
}

void board_remove_row(Board *board, int y)
{
    if (y >= board->top)
        return;
    move_rows(board, y, y + 1, board->top - y - 1);
    board_empty_row(board, board->top - 1);
}

void board_remove_rows(Board *board, const int16_t *rows, int count)
{
    while (count-- > 0)
        board_remove_row(board, rows[count]);
}

bool board_insert_row(Board *board, int y)
{
    if (y >= board->top)
        return true;
    bool room = board->top < board->height;
    board->top += room;
    move_rows(board, y + 1, y, board->top - y - 1);
    board_empty_row(board, y);
    return room;
}
