/* The body of every judging kernel. Each lane of a vector holds a row of another board, so one pass
 * over the rows judges a whole sheaf of them, with no branch.
 *
 * The including file defines JUDGE (the name), and all that weigh.h needs. */
#include "bot/ahead/judge.h"

#include <string.h>

/* A slot's marks and a shape's unused rows reach past the stack. */
enum { SHEAF = sizeof(Lanes) / sizeof(Lane), SHEAF_ROWS = MAX_ROWS + SHAPE_MAX_SIZE };

typedef struct {
    int top; /* no board is higher; the rows from here up are 0 as far as any step looks */
    Lanes rows[SHEAF_ROWS];
    Lanes traits[SHAPE_TRAITS];
} Sheaf;

/* A place among the placements of several broods. */
typedef struct {
    const Brood *brood, *end;
    int used;
} Feed;

KERNEL Lanes population(Lanes lanes)
{
    return total(tally(lanes));
}

KERNEL Lanes where(Lanes value)
{
    return (Lanes)(value != 0);
}

KERNEL bool anywhere(Lanes lanes)
{
    uint64_t words[sizeof lanes / sizeof(uint64_t)], any = 0;
    memcpy(words, &lanes, sizeof lanes);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        any |= words[i];
    return any;
}

/* Gives each lane a board with a placement on it, and returns how many lanes it had some for. */
KERNEL int fill_sheaf(Sheaf *sheaf, const Judge *judge, Feed *feed)
{
    Lanes places;
    for (int lane = 0; lane < SHEAF; lane++)
        places[lane] = (Lane)lane;
    int lane = 0, ready = 0;
    sheaf->top = 0;
    while (lane < SHEAF && feed->brood < feed->end) {
        const Brood *brood = feed->brood;
        int count = brood->placements.count - feed->used;
        count = count < SHEAF - lane ? count : SHEAF - lane;
        for (; ready <= brood->top + judge->tallest; ready++)
            sheaf->rows[ready] = (Lanes){0};
        Lanes own = (Lanes)((Lanes)(places - (Lane)lane) < (Lane)count);
        for (int y = 0; y < brood->top; y++)
            sheaf->rows[y] |= own & (Lane)brood->rows[y];

        int top = brood->top > sheaf->top ? brood->top : sheaf->top;
        const Placement *at = brood->placements.list + feed->used;
        for (const Placement *end = at + count; at < end; at++, lane++) {
            const Shape *shape = placement_shape(judge->rules, *at);
            int x = at->x + shape->left, y = at->y + shape->bottom;
            for (int i = 0; i < judge->tallest; i++)
                sheaf->rows[y + i][lane] |= (Lane)((Lane)shape->rows[i] << x);
            top = y + shape->height > top ? y + shape->height : top;
        }
        sheaf->top = top;
        feed->used += count;
        if (feed->used == brood->placements.count)
            *feed = (Feed){brood + 1, feed->end, 0};
    }
    return lane;
}

/* Each pass takes out every board's lowest full row. Returns how many each had. */
KERNEL Lanes clear_rows(Sheaf *sheaf, Lane full)
{
    Lanes *rows = sheaf->rows, lines = {0};
    for (int y = 0; y < sheaf->top; y++)
        lines -= (Lanes)(rows[y] == full);
    for (Lanes left = lines; anywhere(left); left += where(left)) {
        Lanes falling = {0};
        for (int y = 0; y < sheaf->top; y++) {
            falling |= (Lanes)(rows[y] == full);
            rows[y] ^= (rows[y] ^ rows[y + 1]) & falling;
        }
    }
    return lines;
}

/* For each row, the corners of a slot's piece that agree with all of its marks. `empty` and `open`
 * have SLOT_REACH more rows at each end. Returns the rows that can have any. */
KERNEL int match_slot(const Slot *slot, int top, const Lanes *empty, const Lanes *open,
                      Lanes *found)
{
    int highest = 0; /* the stack must reach it, even if a wall would do for that mark */
    for (const Landmark *mark = slot->marks; mark < slot->marks + slot->count; mark++)
        highest = mark->need == MARK_FILLED && mark->y > highest ? mark->y : highest;
    int rows = top - highest;
    for (int y = 0; y < rows; y++)
        found[y] = (Lanes)(open[y + highest] != open[top]);
    for (const Landmark *mark = slot->marks; mark < slot->marks + slot->count; mark++) {
        const Lanes *map = (mark->need == MARK_OPEN ? open : empty) + mark->y;
        Lane flip = mark->need == MARK_FILLED ? (Lane)-1 : 0;
        if (mark->x < 0)
            for (int y = 0; y < rows; y++)
                found[y] &= map[y] << -mark->x ^ flip;
        else
            for (int y = 0; y < rows; y++)
                found[y] &= map[y] >> mark->x ^ flip;
    }
    return rows;
}

/* Puts a piece into each board's best and highest slot. Returns all ones where there was one. */
KERNEL Lanes fill_slots(Sheaf *sheaf, const Judge *judge)
{
    const Lane full = (Lane)judge->full;
    Lanes maps[2][MAX_ROWS + 2 * SLOT_REACH], found[MAX_ROWS], shade = {0}, filled = {0};
    Lanes *empty = maps[0] + SLOT_REACH, *open = maps[1] + SLOT_REACH;
    int top = sheaf->top;
    for (int i = 0; i < SLOT_REACH; i++) {
        empty[-1 - i] = open[-1 - i] = (Lanes){0};
        empty[top + i] = open[top + i] = (Lanes){0} + full;
        sheaf->rows[top + i] = (Lanes){0};
    }
    for (int y = top - 1; y >= 0; y--) {
        shade |= sheaf->rows[y];
        empty[y] = sheaf->rows[y] ^ full;
        open[y] = shade ^ full;
    }
    for (const Slot *slot = judge->slots.list; slot < judge->slots.list + judge->slots.count;
         slot++) {
        int rows = match_slot(slot, top, empty, open, found);
        Lanes any = {0};
        for (int y = 0; y < rows; y++)
            any |= found[y];
        if (!anywhere(any & ~filled))
            continue;
        for (int y = rows - 1; y >= 0; y--) {
            Lanes corner = found[y] & -found[y] & ~filled;
            filled |= where(corner);
            for (int i = 0; i < slot->shape->height; i++)
                sheaf->rows[y + i] |= corner * (Lane)slot->shape->rows[i];
        }
        if (rows - 1 + slot->shape->height > sheaf->top)
            sheaf->top = rows - 1 + slot->shape->height;
    }
    return filled;
}

/* `shade` has each cell that is filled or lies under one. A row with one column open to the sky
 * belongs to the well, whose sides count for nothing. */
KERNEL void measure_shape(Sheaf *sheaf, const Judge *judge)
{
    const Lane full = (Lane)judge->full, right = (Lane)(full ^ full >> 1);
    Lanes holes = {0}, nooks = {0}, holed = {0}, gaps = {0}, ready = {0}, sided = {0};
    Lanes steps = {0}, cliffs = {0}, walls = {0}, pits = {0}, shafts = {0};
    Lanes highest = {0};      /* the holes of the highest row that has any */
    Lanes lidded[SHEAF_ROWS]; /* all ones above that row */
    Lanes shade = {0}, step = {0}, cliff = {0}, dent = {0}, pit = {0};
    for (int y = sheaf->top - 1; y >= 0; y--) {
        Lanes row = sheaf->rows[y], hidden = shade & ~row;
        shade |= row;
        Lanes open = shade ^ full, wide = where(open & (open - 1));
        holes += population(hidden);
        nooks += population(hidden & ((open >> 1 & open >> 2) | (open << 1 & open << 2)));
        holed -= where(hidden);
        highest |= hidden & ~where(highest);
        lidded[y] = ~where(highest);
        gaps += population((row ^ full) & (row << 1 | 1) & where(shade));

        Lanes edge = (shade ^ shade >> 1) & (Lane)(full >> 1) & wide;
        steps += population(edge);
        walls += population(edge & cliff);
        cliffs += population(cliff = edge & step);
        step = edge;

        Lanes slit = open & (shade << 1 | 1) & (shade >> 1 | right) & wide & where(shade);
        shafts += population(slit & pit);
        pits += population(pit = slit & dent);
        dent = slit;

        Lanes well = open & ~wide & ~where(hidden) & where(shade);
        ready -= where(well);
        sided |= well & (Lane)(right | 1);
    }
    Lanes depth = {0}, grounded = ~(Lanes){0}, lid = {0};
    for (int y = 0; y < sheaf->top; y++) {
        grounded &= sheaf->rows[y];
        depth += population(sheaf->rows[y] & ~grounded);
        lid += population(sheaf->rows[y] & highest & lidded[y]);
    }
    Lanes *traits = sheaf->traits;
    Lanes reserve = (ready - (Lane)judge->best_lines) & (Lanes)(ready > (Lane)judge->best_lines);
    traits[TRAIT_HOLES] = holes;
    traits[TRAIT_NOOKS] = nooks;
    traits[TRAIT_ROWS_WITH_HOLES] = holed;
    traits[TRAIT_HOLE_DEPTH] = depth;
    traits[TRAIT_LID] = lid;
    traits[TRAIT_GAPS] = gaps;
    traits[TRAIT_STEPS] = steps;
    traits[TRAIT_CLIFFS] = cliffs;
    traits[TRAIT_WALLS] = walls;
    traits[TRAIT_PITS] = pits;
    traits[TRAIT_SHAFTS] = shafts;
    traits[TRAIT_READY] = ready - reserve;
    traits[TRAIT_RESERVE] = reserve;
    traits[TRAIT_SIDE_WELL] = where(sided) & (Lane)(judge->slots.count > 0);
}

KERNEL void write_counts(int16_t *out, Lanes counts)
{
    for (int lane = 0; lane < SHEAF; lane++)
        out[lane] = (int16_t)counts[lane];
}

KERNEL void write_values(float *out, const Sheaf *sheaf, const Judge *judge)
{
    float sums[SHEAF] = {0};
    for (int trait = 0; trait < SHAPE_TRAITS; trait++)
        for (int lane = 0; lane < SHEAF; lane++)
            sums[lane] += judge->weights[trait] * (float)(Count)sheaf->traits[trait][lane];
    memcpy(out, sums, sizeof sums);
}

ENTRY void JUDGE(const Judge *judge, const Brood *broods, int count, Verdicts *verdicts)
{
    Sheaf sheaf;
    Feed feed = {broods, broods + count, 0};
    for (int done = 0, taken; (taken = fill_sheaf(&sheaf, judge, &feed)) > 0; done += taken) {
        Lanes lines = {0}, tops = {0}, peaks = {0}, slots = {0}, shade = {0};
        if (judge->clears)
            lines = clear_rows(&sheaf, (Lane)judge->full);
        for (int y = sheaf.top - 1; y >= 0; y--) {
            shade |= sheaf.rows[y];
            tops -= where(shade);
            peaks -= where(shade & (Lane)judge->door);
        }
        if (judge->slots.count > 0 && anywhere(slots = fill_slots(&sheaf, judge)))
            slots &= clear_rows(&sheaf, (Lane)judge->full) + 1;
        measure_shape(&sheaf, judge);
        write_counts(verdicts->lines + done, lines);
        write_counts(verdicts->tops + done, tops);
        write_counts(verdicts->peaks + done, peaks);
        write_counts(verdicts->slots + done, slots);
        write_values(verdicts->values + done, &sheaf, judge);
    }
}
