#include "support/random_rules.h"

#include "core/random.h"

#include <string.h>

static Random generator;

int random_between(int low, int high)
{
    return low + (int)random_below(&generator, (uint64_t)(high - low) + 1);
}

static bool one_in(int n)
{
    return random_between(1, n) == 1;
}

static Shape scaled_shape(const uint32_t *picture, int size, int scale)
{
    uint32_t rows[SHAPE_MAX_SIZE] = {0};
    for (int y = 0; y < size * scale; y++)
        for (int x = 0; x < size * scale; x++)
            rows[y] |= (picture[y / scale] >> x / scale & 1) << x;
    return shape_from_rows(rows, size * scale);
}

static void draw(uint32_t *picture, int size)
{
    memset(picture, 0, PICTURE_SIZE * sizeof *picture);
    for (int cells = random_between(1, size + 2); cells > 0; cells--) {
        int y = random_between(0, size - 1);
        picture[y] |= 1U << random_between(0, size - 1);
    }
}

static void turn_picture(uint32_t *picture, int size)
{
    uint32_t turned[PICTURE_SIZE] = {0};
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            turned[size - 1 - x] |= (picture[y] >> x & 1) << y;
    memcpy(picture, turned, sizeof turned);
}

static void random_kicks(Kicks *kicks, int range, int scale)
{
    kicks->count = one_in(30) ? 0 : one_in(50) ? KICKS_MAX : random_between(1, 6);
    for (int i = 0; i < kicks->count; i++) {
        kicks->offsets[i].x = (int16_t)(random_between(-range, range) * scale);
        kicks->offsets[i].y = (int16_t)(random_between(-range, range) * scale);
    }
    if (!one_in(6))
        kicks->offsets[0] = (Point){0, 0};
}

static void random_kind(Kind *kind, const Rules *rules)
{
    int size = one_in(8) ? random_between(1, PICTURE_SIZE) : random_between(2, 4);
    int range = one_in(10) ? random_between(3, 12) : random_between(1, 2);
    bool turns = !one_in(5);
    uint32_t picture[PICTURE_SIZE];
    *kind = (Kind){.name = "P", .size = size * rules->scale};
    draw(picture, size);
    for (int from = 0; from < ORIENTATIONS; from++) {
        kind->shapes[from] = scaled_shape(picture, size, rules->scale);
        if (turns)
            turn_picture(picture, size);
        else if (one_in(2))
            draw(picture, size);
        for (int to = 0; to < ORIENTATIONS; to++)
            random_kicks(&kind->kicks[from][to], range, rules->scale);
    }
    int x = one_in(4) ? random_between(-1, rules->width - 1) : (rules->width - kind->size) / 2;
    kind->spawn = (Point){(int16_t)x, (int16_t)(rules->height - random_between(0, kind->size + 1))};
}

Rules random_rules(uint64_t seed, Kind kinds[RANDOM_KINDS])
{
    static const int odd_widths[] = {1, 2, 3, 16, 21, 31, 32, 33, 63, 64};
    Rules rules = {.kind_count = RANDOM_KINDS, .kinds = kinds, .var_count = 1};
    bool tallest;
    generator = random_stream(seed, STREAM_LOAD);
    tallest = one_in(100);
    rules.width = one_in(8) ? odd_widths[random_between(0, 9)] : random_between(4, 14);
    rules.height = tallest ? 256 : random_between(4, 26);
    rules.hidden = tallest ? BOARD_MAX_HEIGHT - 256 : random_between(0, 4);
    rules.solid_top = one_in(2);
    rules.scale = one_in(12) ? random_between(2, 4) : 1;
    rules.step = one_in(10) ? random_between(2, 4) : 1;
    rules.actions = one_in(4) ? (Actions)random_between(0, (1 << ACTION_COUNT) - 1) : ~0U;
    if (one_in(2))
        rules.actions &= ~(1U << ACTION_FLIP);
    for (int kind = 0; kind < RANDOM_KINDS; kind++)
        random_kind(&kinds[kind], &rules);
    return rules;
}

void random_board(Board *board, const Rules *rules)
{
    board_init(board, rules->width, rules->height + rules->hidden, rules->solid_top, NULL);
    int percent = random_between(3, 50);
    for (int y = random_between(0, board->height) - 1; y >= 0; y--)
        for (int x = 0; x < board->width; x++)
            if (random_between(1, 100) <= percent)
                board_set(board, x, y, &(Cell){0});
}

Piece random_start(const Rules *rules)
{
    Piece piece = rules_spawn(rules, random_between(0, RANDOM_KINDS - 1));
    if (one_in(4))
        piece_move(&piece, 0, -random_between(0, 6));
    if (one_in(6)) {
        piece.orientation = (uint8_t)random_between(0, ORIENTATIONS - 1);
        piece.x = (int16_t)random_between(-2, rules->width);
        piece.y = (int16_t)random_between(-2, rules->height + rules->hidden + 2);
    }
    return piece;
}
