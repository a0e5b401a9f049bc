#include "search/chart.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t ALL = ~(uint64_t)0;

static int max(int a, int b)
{
    return a > b ? a : b;
}

/* Words. They are numbered within an orientation, as their lowest rows are. */

static int parts_of(const Chart *chart)
{
    return max(chart->words / chart->lanes, 1);
}

/* The word that has row y, which may lie outside the window. */
static int word_of(const Chart *chart, int y)
{
    return y & (chart->words - 1);
}

/* Where that row starts, if words went on for ever in both directions. */
static int bit_of(const Chart *chart, int y)
{
    return (y - word_of(chart, y)) / chart->words * chart->plan->width;
}

/* The index in a map of the word that has the part of one row and the lane of another. */
static int index_of(const Chart *chart, int orientation, int part_row, int lane_row)
{
    int parts = parts_of(chart);
    return orientation * chart->words + word_of(chart, part_row) % parts * chart->lanes +
           word_of(chart, lane_row) / parts;
}

static uint64_t name_of(const Chart *chart, int index)
{
    uint64_t i = (uint64_t)index;
    return chart->lanes == 1 ? i : (2 * i + 1) << 32 | 2 * i;
}

static uint64_t *table(const Chart *chart, uint64_t *first, int n)
{
    return first + n * ORIENTATIONS * chart->words;
}

/* Areas */

typedef struct {
    int left, bottom, right, top; /* the last two lie just outside */
} Area;

/* The bits of a word whose positions are in the area once they have moved. */
static uint64_t moved_into(const Chart *chart, int word, Point by, Area area)
{
    int width = chart->plan->width;
    int left = max(area.left - by.x, 0), beyond = max(width - area.right + by.x, 0);
    if (left + beyond >= width)
        return 0;
    uint64_t row = ALL >> (WORD_BITS - (width - left - beyond)) << left, bits = 0;
    for (int y = word; y < chart->rows; y += chart->words)
        if (y + by.y >= area.bottom && y + by.y < area.top)
            bits |= row << bit_of(chart, y);
    return bits;
}

/* The positions that only the stack can block. */
static Area free_area(const Plan *plan, int orientation)
{
    const Shape *shape = &plan->kind->shapes[orientation];
    return (Area){0, 0, plan->width - shape->width + 1, plan->ceiling - shape->height + 1};
}

/* Tables. Each of these functions fills in what belongs to one word of one orientation. */

static void chart_shape(Chart *chart, int orientation, int word)
{
    const Kind *kind = chart->plan->kind;
    uint64_t *at = chart->tables + index_of(chart, orientation, word, word);
    bool first = first_twin(kind, orientation) == orientation;
    *table(chart, at, INSIDE) =
        moved_into(chart, word, (Point){0, 0}, free_area(chart->plan, orientation));
    *table(chart, at, FIRST) = first ? ALL : 0;
    chart->has_twins |= !first;
    for (int quarters = 1; quarters < ORIENTATIONS; quarters++) {
        int before = (orientation + ORIENTATIONS - quarters) % ORIENTATIONS;
        bool same = same_cells(&kind->shapes[orientation], &kind->shapes[before]);
        *table(chart, at, TWIN + quarters - 1) = same ? ALL : 0;
        chart->symmetric &= same || quarters != 2;
    }
}

static void chart_steps(Chart *chart, int orientation, int word)
{
    const Plan *plan = chart->plan;
    uint64_t *at = chart->tables + index_of(chart, orientation, word, word);
    Area window = {0, 0, plan->width, chart->rows};
    Area depths = {0, 0, plan->width, max(plan->plunge, 1)};
    *table(chart, at, DEPTHS) = moved_into(chart, word, (Point){0, 0}, depths);
    *table(chart, at, STEP) = (uint64_t)max(plan->left, plan->right);
    if (plan->left)
        *table(chart, at, LEFT) = moved_into(chart, word, (Point){(int16_t)plan->left, 0}, window);
    if (plan->right)
        *table(chart, at, RIGHT) =
            moved_into(chart, word, (Point){(int16_t)-plan->right, 0}, window);
    if (plan->right == 1)
        *table(chart, at, RUNS) = *table(chart, at, RIGHT);

    for (int n = 0; n < LANE_DOUBLINGS; n++) {
        int above = word + (parts_of(chart) << n);
        *table(chart, at, ABOVE_WORD + n) =
            name_of(chart, index_of(chart, orientation, above, above));
        *table(chart, at, ABOVE_BITS + n) = (uint64_t)bit_of(chart, above);
    }
    int below = word - parts_of(chart);
    *table(chart, at, BELOW_WORD) = name_of(chart, index_of(chart, orientation, below, below));
    *table(chart, at, BELOW_BITS) = (uint64_t)-bit_of(chart, below);
    for (int row = 0; row < plan->word_rows; row++)
        *table(chart, at, ROW_BITS + row) = (uint64_t)bit_of(chart, row * chart->words);
}

/* A cell that the shape lacks repeats one of its bottom row. So does one that is always above the
 * window, except in a vector, where a shift can be long enough to leave nothing. */
static void chart_cells(Chart *chart, uint64_t *first, int count, int orientation, int word)
{
    const Shape *shape = &chart->plan->kind->shapes[orientation];
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, -shape->left, -shape->bottom, cells);
    uint64_t *at = first + index_of(chart, orientation, word, word);
    for (int i = 0; i < count; i++, at = table(chart, at, CELL_TABLES)) {
        Point cell = {(int16_t)__builtin_ctz(shape->rows[0]), 0};
        if (i < shape->count && (chart->lanes > 1 || word + cells[i].y < chart->rows))
            cell = cells[i];
        int y = word + cell.y;
        *table(chart, at, CELL_WORD) = name_of(chart, index_of(chart, 0, y, y));
        *table(chart, at, CELL_BITS) = (uint64_t)bit_of(chart, y) + (uint64_t)cell.x;
    }
}

static uint64_t rotated(uint64_t bits, int left)
{
    return bits << (left & (WORD_BITS - 1)) | bits >> (-left & (WORD_BITS - 1));
}

/* Follows the positions of `word` through a turn's kicks. Past the last, they land nowhere. */
static void chart_kicks(Chart *chart, uint64_t *first, int count, int quarters, int from, int word)
{
    TurnSet set = quarters == 2 ? HALF_TURNS : QUARTER_TURNS;
    int stride = turns_in(set) * KICK_TABLES;
    const Kicks *kicks = &chart->plan->turns[quarters][from];
    int to = (from + quarters) % ORIENTATIONS;
    Area lands = free_area(chart->plan, to), soars = lands;
    lands.top = lands.top < chart->rows ? lands.top : chart->rows;
    soars.bottom = chart->rows;

    int last_y = word, last_bit = 0;
    for (int i = 0; i < count; i++, first = table(chart, first, stride)) {
        Point by = i < kicks->count ? kicks->offsets[i] : (Point){0, 0};
        int y = word + by.y, bit = bit_of(chart, y) + by.x;
        uint64_t *at = first + index_of(chart, to, word, y);
        *table(chart, at, KICK_WORD) = name_of(chart, index_of(chart, to, y, last_y));
        *table(chart, at, KICK_LEFT) = (uint64_t)(bit - last_bit) % WORD_BITS;
        *table(chart, at, KICK_RIGHT) = (uint64_t)(last_bit - bit) % WORD_BITS;
        if (i < kicks->count) {
            uint64_t soaring = moved_into(chart, word, by, soars);
            *table(chart, at, KICK_LANDS) = rotated(moved_into(chart, word, by, lands), bit);
            *table(chart, at, KICK_STAYS) = ~rotated(soaring, bit);
            table(chart, chart->tables, BRINK)[index_of(chart, from, word, word)] |= soaring;
        }
        chart->climbs[set] |= (uint32_t)(y != last_y) << i;
        last_y = y, last_bit = bit;
    }
}

/* The whole chart */

/* The most that any orientation has. */
typedef struct {
    int cells, kicks[TURN_SETS];
} Counts;

static Counts counts_of(const Plan *plan)
{
    Counts most = {0};
    for (int from = 0; from < ORIENTATIONS; from++) {
        most.cells = max(most.cells, plan->kind->shapes[from].count);
        for (TurnSet set = 0; set < TURN_SETS; set++)
            for (int n = 0; n < turns_in(set); n++)
                most.kicks[set] =
                    max(most.kicks[set], plan->turns[quarters_of(set, n)][from].count);
    }
    return most;
}

static void chart_rows(Chart *chart, Spot *spots)
{
    int width = chart->plan->width;
    chart->spots = spots;
    for (int y = 0; y < chart->rows; y++)
        spots[y] = (Spot){(uint16_t)index_of(chart, 0, y, y), (uint16_t)bit_of(chart, y)};
    for (int bit = 0; bit < WORD_BITS; bit++)
        chart->corners[bit] = (Point){(int16_t)(bit % width), (int16_t)(bit / width)};
}

static void fill(Chart *chart, Counts counts)
{
    int words = chart->words;
    uint64_t *next = table(chart, chart->tables, FIXED_TABLES);
    for (int i = 0; i < ORIENTATIONS * words; i++) {
        chart_shape(chart, i / words, i % words);
        chart_steps(chart, i / words, i % words);
        chart_cells(chart, next, counts.cells, i / words, i % words);
    }
    chart->kicks[0] = next = table(chart, next, counts.cells * CELL_TABLES);
    for (TurnSet set = 0; set < TURN_SETS; set++) {
        for (int n = 0; n < turns_in(set); n++)
            for (int i = 0; i < ORIENTATIONS * words; i++)
                chart_kicks(chart, table(chart, next, n * KICK_TABLES), counts.kicks[set],
                            quarters_of(set, n), i / words, i % words);
        next = table(chart, next, counts.kicks[set] * turns_in(set) * KICK_TABLES);
        chart->kicks[set + 1] = next;
    }
    chart_rows(chart, (Spot *)next);
}

Chart *chart_new(const Plan *plan, int words, int lanes)
{
    Counts counts = counts_of(plan);
    int rows = words * plan->word_rows;
    int tables = FIXED_TABLES + counts.cells * CELL_TABLES;
    for (TurnSet set = 0; set < TURN_SETS; set++)
        tables += counts.kicks[set] * turns_in(set) * KICK_TABLES;
    /* The spots take less room than one more table. */
    size_t size = sizeof(Chart) + (size_t)((tables + 1) * ORIENTATIONS * words) * sizeof(uint64_t);
    Chart *chart = aligned_alloc(_Alignof(Chart), size);
    if (!chart)
        return NULL;
    memset(chart, 0, size);
    *chart = (Chart){.plan = plan, .words = words, .lanes = lanes, .rows = rows, .symmetric = true};
    fill(chart, counts);
    return chart;
}
