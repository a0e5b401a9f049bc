#include "bot/blocks.h"

static Row shrink_row(Row cells, int scale)
{
    Row blocks = 0;
    for (; cells; cells &= cells - 1)
        blocks |= (Row)1 << __builtin_ctzll(cells) / scale;
    return blocks;
}

/* Its cut lies at the corner of its box. */
static Shape shrink_shape(const Shape *shape, int scale)
{
    uint32_t rows[SHAPE_MAX_SIZE] = {0};
    for (int y = 0; y < shape->height; y++)
        rows[y / scale] |= (uint32_t)shrink_row(shape->rows[y], scale);
    return shape_from_rows(rows, SHAPE_MAX_SIZE);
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
}

bool blocks_init(Blocks *blocks, const Rules *rules)
{
    int scale = rules->step % common_scale(rules) == 0 ? common_scale(rules) : 1;
    *blocks = (Blocks){.cells = rules, .scale = scale, .rules = *rules};
    if (scale == 1)
        return true;
    Kind *kinds = blocks->rules.kinds = calloc((size_t)rules->kind_count, sizeof *kinds);
    for (int kind = 0; kinds && kind < rules->kind_count; kind++)
        for (int turn = 0; turn < ORIENTATIONS; turn++)
            kinds[kind].shapes[turn] = shrink_shape(&rules->kinds[kind].shapes[turn], scale);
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
    for (int i = 0; list && i < placements.count; i++) {
        const Shape *shape = placement_shape(blocks->cells, placements.list[i]);
        list[i] = placements.list[i];
        list[i].x = (int16_t)((list[i].x + shape->left) / scale);
        list[i].y = (int16_t)((list[i].y + shape->bottom + scale - 1) / scale);
    }
    return (Placements){placements.count, list};
}
