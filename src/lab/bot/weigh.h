/* The body of every kernel. Each lane of a vector holds one row of the board as one placement
 * would leave it, so a single pass down the rows measures a whole batch of placements, with no
 * branch. A row that clears is not removed: it has no empty cell to count, and is looked through.
 *
 * The including file defines WEIGH (the name), ENTRY and KERNEL (attributes), MAX_ROWS and its
 * number of bits ROW_BITS, the types Lane, Count (a signed Lane) and Lanes, and population(). */
#include <string.h>

enum { LANES = sizeof(Lanes) / sizeof(Lane), FEW_BITS = 4, AT_A_TIME = 4 };

typedef struct {
    int rows;              /* no placement reaches higher */
    Lanes cells[MAX_ROWS + AT_A_TIME]; /* of each lane's piece alone */
    Lanes features[FEATURE_COUNT];
} Batch;

/* Features that are counted in other units, to keep them small and whole. */
static const double units[FEATURE_COUNT] = {0.5, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/* Shapes are laid a fixed number of rows at a time, empty or not, which saves a branch. */
KERNEL void lay_pieces(Batch *batch, const Scales *scales, const Placement *list, int count)
{
    const Kind *kinds = scales->rules->kinds;
    Lanes *landing = &batch->features[FEATURE_LANDING_HEIGHT];
    *landing = (Lanes){0};
    for (int y = 0; y < batch->rows; y++)
        batch->cells[y] = (Lanes){0};
    for (int first = 0; first < scales->tallest; first += AT_A_TIME) {
        for (int lane = 0; lane < count; lane++) {
            const Shape *shape = &kinds[list[lane].kind].shapes[list[lane].orientation];
            int left = list[lane].x + shape->left;
            int bottom = list[lane].y + shape->bottom;
            const uint32_t *from = shape->rows + first;
            Lanes *to = batch->cells + bottom + first;
#pragma GCC unroll 4
            for (int i = 0; i < AT_A_TIME; i++)
                to[i][lane] = (Lane)((Row)from[i] << left);
            (*landing)[lane] = (Lane)(2 * bottom + shape->height - 1);
        }
    }
}

/* All ones in the lanes where this row clears. */
KERNEL Lanes clearing(const Scales *scales, const Board *board, Lanes row)
{
    return (Lanes)(row == (Lane)board->full) & (Lane) - (Lane)scales->clears;
}

/* Between full walls a row has two transitions for each gap, and a column has two for each roof
 * and one for its top. A well's cell counts once for itself and each empty cell down to the next
 * full one, so each column carries a count of them down, as `bits` planes of a binary number. */
KERNEL void measure(Batch *batch, const Scales *scales, const Board *board, const int bits)
{
    const Lane full = (Lane)board->full;
    const Lane right_wall = board->width > 1 ? (Lane)(full ^ full >> 1) : 0;
    Lanes lines = {0}, eroded = {0}, gaps = {0}, roofs = {0}, holes = {0}, wells = {0};
    Lanes above = {0}, covered = {0}, planes[ROW_BITS] = {0};

    for (int y = batch->rows - 1; y >= 0; y--) {
        Lanes row = batch->cells[y] | (Lane)board->rows[y];
        Lanes gone = clearing(scales, board, row);
        Lanes empty = row ^ full;
        Lanes gap_starts = empty & (row << 1 | 1);
        lines -= gone;
        eroded += population(batch->cells[y] & gone);
        gaps += population(gap_starts);
        roofs += population(empty & above);
        holes += population(empty & covered);
        above = (above & gone) | (row & ~gone);
        covered |= above;

        Lanes carry = gap_starts & (row >> 1 | right_wall);
#pragma GCC unroll 16
        for (int bit = 0; bit < bits; bit++) {
            Lanes plane = planes[bit] & (empty | gone);
            planes[bit] = plane ^ carry;
            carry &= plane;
            wells += population(planes[bit] & empty) << bit;
        }
    }
    Lanes *features = batch->features;
    features[FEATURE_LINES] = lines;
    features[FEATURE_ERODED_CELLS] = eroded * lines;
    features[FEATURE_ROW_TRANSITIONS] = gaps + lines + (Lane)(scales->rules->height - batch->rows);
    features[FEATURE_COLUMN_TRANSITIONS] = roofs + roofs + (Lane)board->width;
    features[FEATURE_HOLES] = holes;
    features[FEATURE_WELLS] = wells;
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

KERNEL void add_up(const Batch *batch, const Scales *scales, double *values, int count)
{
    double sums[LANES] = {0};
    for (int feature = 0; feature < scales->features; feature++) {
        double weight = scales->weights[feature] * units[feature];
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += weight * (double)(Count)batch->features[feature][lane];
    }
    memcpy(values, sums, (size_t)count * sizeof *values);
}

ENTRY void WEIGH(const Scales *scales, const Board *board, Placements placements, double *values)
{
    Batch batch;
    batch.rows = board->top + scales->tallest;
    for (int first = 0; first < placements.count; first += LANES) {
        int count = placements.count - first < LANES ? placements.count - first : LANES;
        lay_pieces(&batch, scales, placements.list + first, count);
        if (batch.rows < 1 << FEW_BITS)
            measure(&batch, scales, board, FEW_BITS);
        else
            measure(&batch, scales, board, ROW_BITS);
        if (scales->features > FEATURE_HOLE_DEPTH)
            measure_more(&batch, scales, board);
        add_up(&batch, scales, values + first, count);
    }
}
