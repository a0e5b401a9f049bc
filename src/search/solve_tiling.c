#include "search/solve_tiling.h"

#include "core/digest.h"
#include "search/plan.h"

/* A region with room for more can be filled in so many ways that asking tells nothing. */
enum { PIECES_MAX = 7, CELLS_MAX = 30 };

typedef struct {
    uint64_t cells; /* the first is in column 0 */
    int weight;
} Tile;

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

Sizes tiling_sizes(const Rules *rules, const bool used[KINDS_MAX])
{
    Sizes sizes = {.least = SHAPE_MAX_CELLS};
    for (int kind = 0; kind < rules->kind_count; kind++) {
        for (int i = 0; used[kind] && i < ORIENTATIONS; i++) {
            int count = rules->kinds[kind].shapes[i].count;
            sizes.least = count < sizes.least ? count : sizes.least;
            sizes.most = count > sizes.most ? count : sizes.most;
            sizes.unit = common_divisor(sizes.unit, count);
        }
    }
    return sizes;
}

/* One row's cells as part of a set. */
static uint64_t spread(const Tiling *tiling, Row row, int y)
{
    uint64_t cells = 0;
    for (; row; row &= row - 1)
        cells |= (uint64_t)1 << (__builtin_ctzll(row) * tiling->stride + y);
    return cells;
}

/* Rows between a piece's own may have been cleared before it came. So it makes a tile for each
 * choice of as many rows as it has. */
static bool add_tiles(Tiling *tiling, const Shape *shape, int weight)
{
    for (unsigned rows = 1; rows < 1U << tiling->stride; rows++) {
        if (__builtin_popcount(rows) != shape->height || shape->width * tiling->stride > WORD_BITS)
            continue;
        Tile tile = {0, weight};
        for (unsigned rest = rows, i = 0; rest; rest &= rest - 1)
            tile.cells |= spread(tiling, shape->rows[i++], __builtin_ctz(rest));
        int y = __builtin_ctzll(tile.cells);
        Tile *tiles = buffer_reserve(&tiling->tiles[y], tiling->tile_counts[y] + 1, sizeof tile);
        if (!tiles)
            return false;
        tiles[tiling->tile_counts[y]++] = tile;
    }
    return true;
}

static bool is_connected(const Shape *shape)
{
    uint32_t links = 0;
    for (int y = 0; y < shape->height; y++)
        links |= shape->rows[y] & shape->rows[y] >> 1;
    return __builtin_popcount(links) == shape->width - 1;
}

bool tiling_init(Tiling *tiling, const Rules *rules, const bool used[KINDS_MAX], bool weighed,
                 int rows, const Cache *cache)
{
    *tiling = (Tiling){.sizes = tiling_sizes(rules, used),
                       .connected = true,
                       .stride = rows < TILING_ROWS ? rows : TILING_ROWS,
                       .cells_max = CELLS_MAX,
                       .cache = cache};
    for (int kind = 0, weight = weighed; kind < rules->kind_count; kind++) {
        const Kind *about = &rules->kinds[kind];
        tiling->weights[kind] = (uint8_t)weight;
        weight = weight * 7 % 61; /* which comes to every number up to 60, in no order */
        for (int i = 0; used[kind] && i < ORIENTATIONS; i++) {
            tiling->connected &= is_connected(&about->shapes[i]);
            if (first_twin(about, i) == i &&
                !add_tiles(tiling, &about->shapes[i], tiling->weights[kind]))
                return false;
        }
    }
    return true;
}

void tiling_clear(Tiling *tiling)
{
    for (int y = 0; y < TILING_ROWS; y++)
        free(tiling->tiles[y].data);
}

/* Some tile must cover the first cell, so each tiling is met once. */
static Sums fill(const Tiling *tiling, uint64_t cells)
{
    if (!cells)
        return NO_PIECES;
    while (!(cells & ((1U << tiling->stride) - 1)))
        cells >>= tiling->stride;
    uint64_t key = digest_number(0, cells);
    Sums known;
    if (cache_get(tiling->cache, key, &known))
        return known;

    int y = __builtin_ctzll(cells);
    const Tile *tiles = tiling->tiles[y].data;
    Sums sums = 0;
    for (int i = 0, count = tiling->tile_counts[y]; i < count; i++)
        if (!(tiles[i].cells & ~cells))
            sums |= sums_add(fill(tiling, cells ^ tiles[i].cells), tiles[i].weight);
    cache_put(tiling->cache, key, sums);
    return sums;
}

/* The empty cells of these columns, which no piece shares with the others. */
static Sums region_sums(const Tiling *tiling, const Row *empty, int rows, Row columns)
{
    int left = __builtin_ctzll(columns);
    int width = WORD_BITS - __builtin_clzll(columns) - left;
    int count = 0;
    for (int y = 0; y < rows; y++)
        count += __builtin_popcountll(empty[y] & columns);
    if (count % tiling->sizes.unit != 0)
        return 0;
    if (rows > tiling->stride || width * tiling->stride > WORD_BITS ||
        count > PIECES_MAX * tiling->sizes.least || count > tiling->cells_max)
        return ANY_PIECES;
    uint64_t cells = 0;
    for (int y = 0; y < rows; y++)
        cells |= spread(tiling, (empty[y] & columns) >> left, y);
    return fill(tiling, cells);
}

static Sums both(Sums a, Sums b)
{
    Sums sums = 0;
    for (; a && sums != ANY_PIECES; a &= a - 1)
        sums |= sums_add(b, __builtin_ctzll(a));
    return sums;
}

Sums tiling_sums(const Tiling *tiling, const Row *empty, int rows)
{
    Row open = 0;
    Row links = tiling->connected ? 0 : ~(Row)0; /* the columns that are joined to the next */
    for (int y = 0; y < rows; y++) {
        open |= empty[y];
        links |= empty[y] & empty[y] >> 1;
    }
    Sums sums = NO_PIECES;
    while (open && sums) {
        Row columns = open & (links ^ (links + (open & -open))); /* as far as the carry runs */
        sums = both(sums, region_sums(tiling, empty, rows, columns));
        open ^= columns;
    }
    return sums;
}
