#include "core/piece.h"

/* Above the stack nothing is in the way, so a shape that has begun to fall goes there at once. */
int shape_drop(const Shape *shape, const Board *board, int x, int y, int limit)
{
    int rows = 0;
    for (int clear = y + shape->bottom - board->top;
         rows < limit && shape_fits(shape, board, x, y - rows - 1);)
        rows = rows < clear ? clear : rows + 1;
    return rows > 0 && rows > limit ? limit : rows;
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
    x += shape->left;
    y += shape->bottom;
    for (int i = 0; i < shape->height && x > -SHAPE_MAX_SIZE && x < board->width; i++)
        board_fill(board, y + i, x < 0 ? shape->rows[i] >> -x : (Row)shape->rows[i] << x, cell);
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
