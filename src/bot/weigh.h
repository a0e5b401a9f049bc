/* The body of every kernel. Each lane of a vector holds one row of the board as one placement
 * would leave it, so a single pass down the rows measures a whole batch of placements, with no
 * branch. A row that clears is not removed: it has no empty cell to count, and is looked through.
 *
 * The including file defines WEIGH (the name), ENTRY and KERNEL (attributes), MAX_ROWS and its
 * number of bits ROW_BITS, the types Lane, Count (a signed Lane) and Lanes, tally() and total().
 * A tally counts a lane's bits, perhaps byte by byte; total() makes one number of a sum of tallies,
 * which must be under 256 for each byte. population() and anywhere() come from judging.h. */
#include <string.h>

enum { LANES = sizeof(Lanes) / sizeof(Lane), BATCHES = 3, LOAD = BATCHES * LANES };

/* One row, for a whole load of placements. Several batches are laid out at once, as a vector is
 * slow to read just after its lanes were written singly. */
typedef struct {
    Lanes pieces[BATCHES]; /* the cells of each lane's piece */
    Lanes empty;           /* in every lane, the board's empty cells */
} Stripe;

enum { STRIPE_LANES = sizeof(Stripe) / sizeof(Lane) };

typedef struct {
    Stripe landing; /* in place of cells, twice the height of each piece's middle */
    Stripe stripes[MAX_ROWS + 1];
} Load;

typedef struct {
    const Stripe *stripes;
    int number; /* in the load */
    int rows;   /* no placement reaches higher */
    Lanes features[FEATURE_COUNT];
} Batch;

KERNEL void begin_stripe(Stripe *stripe, Row empty)
{
#pragma GCC unroll 4
    for (int batch = 0; batch < BATCHES; batch++)
        stripe->pieces[batch] = (Lanes){0};
    stripe->empty = (Lanes){0} + (Lane)empty;
}

/* Lays `count` of a shape's rows, in a lane for each placement from `at` on that has that shape.
 * Returns the first that has not. */
KERNEL const Placement *lay_rows(Lane **lane, const Shape *shape, int first, const int count,
                                 const Placement *at, const Placement *end)
{
    const Placement like = {at->kind, at->orientation, 0, 0};
    const uint32_t *rows = shape->rows + first;
    const int left = shape->left, middle = 2 * shape->bottom + shape->height - 1;
    const ptrdiff_t base = 1 + shape->bottom + first;
    do {
        Lane *cells = *lane + (base + at->y) * STRIPE_LANES;
        int x = at->x + left, landing = 2 * at->y + middle;
        *(*lane)++ = (Lane)landing;
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < count; i++)
            cells[i * STRIPE_LANES] = (Lane)((Lane)rows[i] << x);
    } while (++at < end && placements_alike(at, &like));
    return at;
}

/* Most shapes have two rows or three, which get a loop each. Inlined, this would run out of
 * registers. */
static __attribute__((noinline)) ENTRY void lay_pieces(Load *load, const Kind *kinds,
                                                       const Placement *list, int count)
{
    Lane *lane = (Lane *)load;
    for (const Placement *at = list, *end = list + count; at < end;) {
        const Shape *shape = &kinds[at->kind].shapes[at->orientation];
        for (int y = 3; y < shape->height; y++)
            lay_rows(&(Lane *){lane}, shape, y, 1, at, end);
        at = shape->height > 2 ? lay_rows(&lane, shape, 0, 3, at, end)
                               : lay_rows(&lane, shape, 0, 2, at, end);
    }
}

KERNEL Lanes empty_cells(const Batch *batch, const Stripe *stripe)
{
    return stripe->empty & ~stripe->pieces[batch->number];
}

/* All ones in the lanes where a row with these empty cells clears. */
KERNEL Lanes clearing(const Scales *scales, Lanes empty)
{
    return (Lanes)(empty == 0) & (Lane) - (Lane)scales->clears;
}

/* What the pass down the rows carries. */
typedef struct {
    Lanes lines, eroded, wells;
    Lanes gaps, roofs;      /* tallies, to which a byte adds 8 at most in any two rows */
    Lanes holes;            /* and the eroded cells */
    Lanes above, open;      /* the empty cells of the last row that stays; and of all of them */
    Lanes planes[ROW_BITS]; /* of a binary number for each column */
} Pass;

/* Between full walls a row has two transitions for each gap, and a column has two for each roof
 * and one for its top. A well's cell counts once for itself and each empty cell down to the next
 * full one, so each column carries a count of them down, which fits in `bits` planes. Columns that
 * carry one are never neighbours, so a byte's tally of them fits. */
KERNEL void pass_row(Pass *pass, const Scales *scales, Lanes piece, Lanes empty, const int bits)
{
    Lanes gone = clearing(scales, empty), through = empty | gone;
    Lanes gap_starts = empty & ~(empty << 1);
    Lanes either = population((piece & gone) | (empty & ~pass->open)); /* no row has both */
    pass->lines -= gone;
    pass->eroded += either & gone;
    pass->holes += either;
    pass->gaps += tally(gap_starts);
    pass->roofs += tally(empty & ~pass->above);
    pass->above = empty | (pass->above & gone);
    pass->open &= through;

    Lanes carry = gap_starts & ~(empty >> 1), wells = {0};
#pragma GCC unroll 16
    for (int bit = 0; bit < bits; bit++) {
        Lanes plane = pass->planes[bit] & through;
        pass->planes[bit] = plane ^ carry;
        carry &= plane;
        wells += tally(pass->planes[bit]) << bit;
    }
    pass->wells += total(wells) & ~gone;
}

/* No count is more than the rows passed so far, so the upper rows need fewer planes. */
KERNEL void measure(Batch *batch, const Scales *scales, const Board *board)
{
    Pass pass = {.above = ~(Lanes){0}, .open = ~(Lanes){0}};
    int y = batch->rows - 1;
#pragma GCC unroll 16
    for (int bits = 1; bits <= ROW_BITS; bits++)
        for (; y >= 0 && batch->rows - y < 1 << bits; y--)
            pass_row(&pass, scales, batch->stripes[y].pieces[batch->number],
                     empty_cells(batch, &batch->stripes[y]), bits);

    Lanes *features = batch->features;
    Lanes bare_rows = pass.lines + (Lane)(scales->rules->height - batch->rows);
    features[FEATURE_LINES] = pass.lines;
    features[FEATURE_ERODED_CELLS] = pass.eroded * pass.lines;
    features[FEATURE_ROW_TRANSITIONS] = total(pass.gaps) + bare_rows;
    features[FEATURE_COLUMN_TRANSITIONS] = 2 * total(pass.roofs) + (Lane)board->width;
    features[FEATURE_HOLES] = pass.holes - pass.eroded;
    features[FEATURE_WELLS] = board->width > 1 ? pass.wells : (Lanes){0};
}

/* A full cell is in a run above a hole unless it stands on full cells all the way down. */
KERNEL void measure_more(Batch *batch, const Scales *scales, const Board *board)
{
    const Lane full = (Lane)board->full;
    Lanes depth = {0}, holed = {0}, height = {0}, total = {0}, bumps = {0};
    Lanes covered = {0}, grounded = ~(Lanes){0};

    for (int y = 0; y < batch->rows; y++) {
        Lanes empty = empty_cells(batch, &batch->stripes[y]), row = empty ^ full;
        grounded &= row;
        depth += population(row & ~grounded & ~clearing(scales, empty));
    }
    for (int y = batch->rows - 1; y >= 0; y--) {
        Lanes empty = empty_cells(batch, &batch->stripes[y]);
        Lanes stays = ~clearing(scales, empty);
        holed -= (Lanes)((covered & empty) != 0);
        covered |= (empty ^ full) & stays;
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
    return scales->weights[feature] * (double)(Count)batch->features[feature][lane];
}

/* These write a value for every lane, used or not. The first two give the same sums to the last
 * bit, since with round weights no step loses one. */
KERNEL void add_up_parts(const Batch *batch, const Scales *scales, double *restrict values)
{
    for (int lane = 0; lane < LANES; lane++) {
        int32_t sum = 0;
#pragma GCC unroll 8
        for (int feature = 0; feature < FEATURE_HOLE_DEPTH; feature++)
            sum += scales->parts[feature] * (int16_t)batch->features[feature][lane];
        values[lane] = (double)sum / WEIGHT_PARTS;
    }
}

KERNEL void add_up(const Batch *batch, const Scales *scales, double *restrict values)
{
    for (int lane = 0; lane < LANES; lane++) {
        double sum = 0;
#pragma GCC unroll 8
        for (int feature = 0; feature < FEATURE_HOLE_DEPTH; feature++)
            sum += term(batch, scales, feature, lane);
        values[lane] = sum;
    }
}

KERNEL void add_more(const Batch *batch, const Scales *scales, double *restrict values)
{
    for (int feature = FEATURE_HOLE_DEPTH; feature < scales->features; feature++)
        for (int lane = 0; lane < LANES; lane++)
            values[lane] += term(batch, scales, feature, lane);
}

KERNEL void weigh_load(const Scales *scales, const Board *board, const Placement *list, int count,
                       double *values)
{
    Load load;
    int rows = board->top + scales->tallest; /* a piece that rests starts no higher than the top */
    begin_stripe(&load.landing, 0);
    for (int y = 0; y < rows; y++)
        begin_stripe(&load.stripes[y], board->rows[y] ^ board->full);
    lay_pieces(&load, scales->rules->kinds, list, count);

    for (int number = 0; number * LANES < count; number++, values += LANES) {
        Batch batch;
        batch.stripes = load.stripes;
        batch.number = number;
        batch.rows = rows;
        while (batch.rows > board->top && !anywhere(load.stripes[batch.rows - 1].pieces[number]))
            batch.rows--;
        batch.features[FEATURE_LANDING_HEIGHT] = load.landing.pieces[number];
        measure(&batch, scales, board);
        if (scales->round && sizeof(Count) == sizeof(int16_t))
            add_up_parts(&batch, scales, values);
        else
            add_up(&batch, scales, values);
        if (scales->features > FEATURE_HOLE_DEPTH) {
            measure_more(&batch, scales, board);
            add_more(&batch, scales, values);
        }
    }
}

ENTRY void WEIGH(const Scales *scales, const Board *board, Placements placements, double *values)
{
    for (int first = 0; first < placements.count; first += LOAD) {
        int count = placements.count - first < LOAD ? placements.count - first : LOAD;
        weigh_load(scales, board, placements.list + first, count, values + first);
    }
}
