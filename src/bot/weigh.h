/* The body of every kernel. Each lane of a vector holds one row of the board as one placement
 * would leave it, so a single pass down the rows measures a whole batch of placements, with no
 * branch. A row that clears is not removed: it has no empty cell to count, and is looked through.
 *
 * The including file defines WEIGH (the name), ENTRY and KERNEL (attributes), MAX_ROWS and its
 * number of bits ROW_BITS, the types Lane, Count (a signed Lane) and Lanes, and population(). */
#include <string.h>

enum { LANES = sizeof(Lanes) / sizeof(Lane), AT_A_TIME = 4 };

typedef struct {
    int rows; /* no placement reaches higher */
    Lanes orientation, left, bottom;
    Lanes cells[MAX_ROWS]; /* of each lane's piece alone */
    Lanes features[FEATURE_COUNT];
} Batch;

/* Features that are counted in other units, to keep them small and whole. */
static const double units[FEATURE_COUNT] = {0.5, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/* Takes placements of one kind, as many as there are lanes for, and returns how many. */
KERNEL int take(Batch *batch, const Scales *scales, int top, const Placement *list, int count)
{
    int taken = 0, highest = list->y;
    batch->orientation = batch->left = batch->bottom = (Lanes){0};
    count = count < LANES ? count : LANES;
    for (; taken < count && list[taken].kind == list->kind; taken++) {
        batch->orientation[taken] = list[taken].orientation;
        batch->left[taken] = (Lane)list[taken].x;
        batch->bottom[taken] = (Lane)list[taken].y;
        highest = list[taken].y > highest ? list[taken].y : highest;
    }
    /* No piece reaches above its box, nor further above the stack than it is tall. */
    int rise = highest + scales->rules->kinds[list->kind].size - top;
    rise = rise < scales->heights[list->kind] ? rise : scales->heights[list->kind];
    batch->rows = top + (rise > 0 ? rise : 0);
    return taken;
}

/* In each lane, one of four numbers: that of its orientation. */
#define OF_SHAPE(batch, kind, member)                                                              \
    (((Lanes)((batch)->orientation == 0) & (Lane)(kind)->shapes[0].member) |                       \
     ((Lanes)((batch)->orientation == 1) & (Lane)(kind)->shapes[1].member) |                       \
     ((Lanes)((batch)->orientation == 2) & (Lane)(kind)->shapes[2].member) |                       \
     ((Lanes)((batch)->orientation == 3) & (Lane)(kind)->shapes[3].member))

/* 1 << place, in steps: few processors can shift each narrow lane by a count of its own. */
KERNEL Lanes bit_at(Lanes place)
{
    Lanes bit = (place & 1) + 1;
#pragma GCC unroll 8
    for (size_t step = 2; step < 8 * sizeof(Lane); step *= 2)
        bit ^= (bit ^ bit << (Lane)step) & (Lanes)((place & (Lane)step) == (Lane)step);
    return bit;
}

/* Sweeps up the board with a few of the shapes' rows, which enter a queue in the row where a lane's
 * shape starts and leave it one by one. */
KERNEL void lay_rows(Batch *batch, const Kind *kind, Lanes column, const int first)
{
    Lanes rows[AT_A_TIME];
    Lanes queue[AT_A_TIME + 1] = {0};
#pragma GCC unroll 4
    for (int i = 0; i < AT_A_TIME; i++)
        rows[i] = OF_SHAPE(batch, kind, rows[first + i]) * column;
    Lanes wait = batch->bottom;
    for (int y = first; y < batch->rows; y++, wait -= 1) {
#pragma GCC unroll 4
        for (int i = 0; i < AT_A_TIME; i++)
            queue[i] = queue[i + 1] | (rows[i] & (Lanes)(wait == 0));
        batch->cells[y] = first == 0 ? queue[0] : batch->cells[y] | queue[0];
    }
}

KERNEL void lay_pieces(Batch *batch, const Kind *kind, int tallest)
{
    batch->left += OF_SHAPE(batch, kind, left);
    batch->bottom += OF_SHAPE(batch, kind, bottom);
    batch->features[FEATURE_LANDING_HEIGHT] = 2 * batch->bottom + OF_SHAPE(batch, kind, height) - 1;
    Lanes column = bit_at(batch->left);
    lay_rows(batch, kind, column, 0);
    for (int first = AT_A_TIME; first < tallest; first += AT_A_TIME)
        lay_rows(batch, kind, column, first);
}

/* All ones in the lanes where this row clears. */
KERNEL Lanes clearing(const Scales *scales, const Board *board, Lanes row)
{
    return (Lanes)(row == (Lane)board->full) & (Lane) - (Lane)scales->clears;
}

/* What the pass down the rows carries. */
typedef struct {
    Lanes lines, eroded, gaps, roofs, wells;
    Lanes holes;            /* and the eroded cells */
    Lanes above, covered;   /* the last row that stays; and all of them together */
    Lanes planes[ROW_BITS]; /* of a binary number for each column */
} Pass;

/* Between full walls a row has two transitions for each gap, and a column has two for each roof
 * and one for its top. A well's cell counts once for itself and each empty cell down to the next
 * full one, so each column carries a count of them down, which fits in `bits` planes. */
KERNEL void pass_row(Pass *pass, const Scales *scales, const Board *board, Lanes piece, int y,
                     const int bits)
{
    const Lane full = (Lane)board->full;
    const Lane right_wall = board->width > 1 ? (Lane)(full ^ full >> 1) : 0;
    Lanes row = piece | (Lane)board->rows[y];
    Lanes gone = clearing(scales, board, row);
    Lanes empty = row ^ full;
    Lanes gap_starts = empty & (row << 1 | 1);
    Lanes either = population((piece & gone) | (empty & pass->covered)); /* no row has both */
    pass->lines -= gone;
    pass->eroded += either & gone;
    pass->holes += either;
    pass->gaps += population(gap_starts);
    pass->roofs += population(empty & pass->above);
    pass->above = row ^ ((pass->above ^ row) & gone);
    pass->covered |= pass->above;

    Lanes carry = gap_starts & (row >> 1 | right_wall), wells = {0};
#pragma GCC unroll 16
    for (int bit = 0; bit < bits; bit++) {
        Lanes plane = pass->planes[bit] & (empty | gone);
        pass->planes[bit] = plane ^ carry;
        carry &= plane;
        wells += population(pass->planes[bit]) << bit;
    }
    pass->wells += wells & ~gone;
}

/* No count is more than the rows passed so far, so the upper rows need fewer planes. */
KERNEL void measure(Batch *batch, const Scales *scales, const Board *board)
{
    Pass pass = {0};
    int y = batch->rows - 1;
#pragma GCC unroll 16
    for (int bits = 1; bits <= ROW_BITS; bits++)
        for (; y >= 0 && batch->rows - y < 1 << bits; y--)
            pass_row(&pass, scales, board, batch->cells[y], y, bits);

    Lanes *features = batch->features;
    Lanes bare_rows = pass.lines + (Lane)(scales->rules->height - batch->rows);
    features[FEATURE_LINES] = pass.lines;
    features[FEATURE_ERODED_CELLS] = pass.eroded * pass.lines;
    features[FEATURE_ROW_TRANSITIONS] = pass.gaps + bare_rows;
    features[FEATURE_COLUMN_TRANSITIONS] = pass.roofs + pass.roofs + (Lane)board->width;
    features[FEATURE_HOLES] = pass.holes - pass.eroded;
    features[FEATURE_WELLS] = pass.wells;
}

/* A full cell is in a run above a hole unless it stands on full cells all the way down. */
KERNEL void measure_more(Batch *batch, const Scales *scales, const Board *board)
{
    const Lane full = (Lane)board->full;
    Lanes depth = {0}, holed = {0}, height = {0}, total = {0}, bumps = {0};
    Lanes covered = {0}, grounded = ~(Lanes){0};

    for (int y = 0; y < batch->rows; y++) {
        Lanes row = batch->cells[y] | (Lane)board->rows[y];
        grounded &= row;
        depth += population(row & ~grounded & ~clearing(scales, board, row));
    }
    for (int y = batch->rows - 1; y >= 0; y--) {
        Lanes row = batch->cells[y] | (Lane)board->rows[y];
        Lanes stays = ~clearing(scales, board, row);
        holed -= (Lanes)((covered & ~row) != 0);
        covered |= row & stays;
        if (scales->features <= FEATURE_HEIGHT)
            continue;
        height -= (Lanes)(covered != 0) & stays;
        total += population(covered & stays);
        bumps += population((covered ^ covered >> 1) & (Lane)(full >> 1) & stays);
    }
    Lanes *features = batch->features;
    features[FEATURE_HOLE_DEPTH] = depth;
    features[FEATURE_ROWS_WITH_HOLES] = holed;
    features[FEATURE_HEIGHT] = height;
    features[FEATURE_TOTAL_HEIGHT] = total;
    features[FEATURE_BUMPINESS] = bumps;
}

KERNEL double term(const Batch *batch, const Scales *scales, int feature, int lane)
{
    double weight = scales->weights[feature] * units[feature];
    return weight * (double)(Count)batch->features[feature][lane];
}

/* Writes a value for every lane, used or not. */
KERNEL void add_up(const Batch *batch, const Scales *scales, double *restrict values)
{
    for (int lane = 0; lane < LANES; lane++) {
        double sum = 0;
#pragma GCC unroll 8
        for (int feature = 0; feature < FEATURE_HOLE_DEPTH; feature++)
            sum += term(batch, scales, feature, lane);
        values[lane] = sum;
    }
    for (int feature = FEATURE_HOLE_DEPTH; feature < scales->features; feature++)
        for (int lane = 0; lane < LANES; lane++)
            values[lane] += term(batch, scales, feature, lane);
}

ENTRY void WEIGH(const Scales *scales, const Board *board, Placements placements, double *values)
{
    Batch batch;
    for (int first = 0, count; first < placements.count; first += count) {
        int kind = placements.list[first].kind;
        count = take(&batch, scales, board->top, placements.list + first, placements.count - first);
        lay_pieces(&batch, &scales->rules->kinds[kind], scales->heights[kind]);
        measure(&batch, scales, board);
        if (scales->features > FEATURE_HOLE_DEPTH)
            measure_more(&batch, scales, board);
        add_up(&batch, scales, values + first);
    }
}
