#include "bot/blocks.h"

static Row shrink_row(Row cells, int scale)
{
    Row blocks = 0;
    for (; cells; cells &= cells - 1)
        blocks |= (Row)1 << __builtin_ctzll(cells) / scale;
    return blocks;
}

static Shape shrink_shape(const Shape *shape, int scale)
{
    uint32_t rows[SHAPE_MAX_SIZE] = {0};
    for (int y = 0; y < shape->height; y++)
        rows[y / scale] |= (uint32_t)shrink_row(shape->rows[y], scale);
    Shape small = shape_from_rows(rows, SHAPE_MAX_SIZE);
    small.left = shape->left / scale;
    small.bottom = shape->bottom / scale;
    return small;
}

static void shrink_kind(Kind *kind, int scale)
{
    kind->size /= scale;
    for (int from = 0; from < ORIENTATIONS; from++) {
        kind->shapes[from] = shrink_shape(&kind->shapes[from], scale);
        for (Kicks *kicks = kind->kicks[from]; kicks < kind->kicks[from] + ORIENTATIONS; kicks++)
            for (Point *by = kicks->offsets; by < kicks->offsets + kicks->count; by++)
                *by = (Point){(int16_t)(by->x / scale), (int16_t)(by->y / scale)};
    }
}

static Placement shrink_placement(const Blocks *blocks, Placement at)
{
    const Shape *shape = placement_shape(blocks->cells, at);
    const Shape *small = placement_shape(&blocks->rules, at);
    int scale = blocks->scale;
    at.x = (int16_t)((at.x + shape->left) / scale - small->left);
    at.y = (int16_t)((at.y + shape->bottom + scale - 1) / scale - small->bottom);
    return at;
}

/* The side of the largest block that every piece is made of. */
static int common_scale(const Rules *rules)
{
    int scale = rules->kinds[0].scale;
    for (int kind = 1; kind < rules->kind_count; kind++)
        for (int other = rules->kinds[kind].scale; other > 0;) {
            int rest = scale % other;
            scale = other;
            other = rest;
        }
    return scale;
}

void blocks_follow(Blocks *blocks, const Rules *rules)
{
    int width = rules->width > blocks->scale ? rules->width / blocks->scale : 1;
    blocks->rules.width = width;
    blocks->rules.height = rules->height / blocks->scale;
    if (blocks->board.width != width)
        board_init(&blocks->board, width, BOARD_MAX_HEIGHT, false, NULL);
    for (int kind = 0; blocks->scale > 1 && kind < rules->kind_count; kind++) {
        Piece piece = rules_spawn(rules, kind);
        Placement at = shrink_placement(blocks, (Placement){piece.kind, 0, piece.x, piece.y});
        blocks->rules.kinds[kind].spawn = (Point){at.x, at.y};
    }
}

bool blocks_init(Blocks *blocks, const Rules *rules)
{
    int scale = rules->step % common_scale(rules) == 0 ? common_scale(rules) : 1;
    *blocks = (Blocks){.cells = rules, .scale = scale, .rules = *rules};
    if (scale == 1)
        return true;
    Kind *kinds = blocks->rules.kinds = calloc((size_t)rules->kind_count, sizeof *kinds);
    for (int kind = 0; kinds && kind < rules->kind_count; kind++) {
        kinds[kind] = rules->kinds[kind];
        shrink_kind(&kinds[kind], scale);
    }
    blocks->rules.resizable = false; /* blocks_follow moves the spawn places */
    blocks->rules.hidden /= scale;
    blocks->rules.step /= scale;
    return kinds != NULL;
}

void blocks_clear(Blocks *blocks)
{
    if (blocks->scale > 1)
        free(blocks->rules.kinds);
    free(blocks->list.data);
}

Placements blocks_view(Blocks *blocks, const Board *board, Placements placements)
{
    int scale = blocks->scale;
    Board *small = &blocks->board;
    while (small->top > 0)
        small->rows[--small->top] = 0;
    for (int y = 0; y < board->top; y++)
        small->rows[y / scale] |= shrink_row(board->rows[y], scale) & small->full;
    small->top = (board->top + scale - 1) / scale;

    Placement *list = buffer_reserve(&blocks->list, placements.count, sizeof *list);
    for (int i = 0; list && i < placements.count; i++)
        list[i] = shrink_placement(blocks, placements.list[i]);
    return (Placements){placements.count, list};
}
