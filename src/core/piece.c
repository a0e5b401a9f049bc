#include "core/piece.h"

int shape_drop(const Shape *shape, const Board *board, int x, int y, int limit)
{
    int rows = 0;
    while (rows < limit && shape_fits(shape, board, x, y - rows - 1))
        rows++;
    return rows;
}

int shape_kick(const Shape *shape, const Board *board, int x, int y, const Kicks *kicks,
               KickTrace *trace)
{
    for (int i = 0; i < kicks->count; i++) {
        Point offset = kicks->offsets[i];
        bool fits = shape_fits(shape, board, x + offset.x, y + offset.y);
        if (trace && trace->tried.count < KICKS_MAX) {
            trace->tried.offsets[trace->tried.count++] = offset;
            trace->fitted = fits;
        }
        if (fits)
            return i;
    }
    return -1;
}

void shape_fix(const Shape *shape, Board *board, int x, int y, Cell cell)
{
    for (int i = 0; i < shape->height; i++)
        for (uint32_t bits = shape->rows[i]; bits; bits &= bits - 1)
            board_set(board, x + shape->left + __builtin_ctz(bits), y + shape->bottom + i, &cell);
}

void shape_cells(const Shape *shape, int x, int y, Point *cells)
{
    for (int column = 0; column < shape->width; column++)
        for (int row = 0; row < shape->height; row++)
            if (shape->rows[row] >> column & 1)
                *cells++ = (Point){(int16_t)(x + shape->left + column),
                                   (int16_t)(y + shape->bottom + row)};
}

Shape shape_from_rows(const uint32_t *rows, int count)
{
    Shape shape = {0};
    uint32_t columns = 0;
    for (int y = 0; y < count; y++) {
        if (!rows[y])
            continue;
        if (!columns)
            shape.bottom = y;
        columns |= rows[y];
        shape.height = y - shape.bottom + 1;
        shape.count += __builtin_popcount(rows[y]);
    }
    shape.left = __builtin_ctz(columns);
    shape.width = SHAPE_MAX_SIZE - __builtin_clz(columns) - shape.left;
    for (int y = 0; y < shape.height; y++)
        shape.rows[y] = rows[shape.bottom + y] >> shape.left;
    return shape;
}
