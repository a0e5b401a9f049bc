/* Field by field, so that it is the same on every machine. */
#include "core/digest.h"

#include "core/game.h"

#include <string.h>

static uint64_t digest_list(uint64_t digest, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest = digest * 0x9E3779B97F4A7C15U + (uint64_t)numbers[i];
    return digest_number(digest, count);
}

#define DIGEST(digest, ...)                                                                        \
    digest_list(digest, (int64_t[]){__VA_ARGS__}, sizeof(int64_t[]){__VA_ARGS__} / sizeof(int64_t))

uint64_t digest_real(uint64_t digest, double number)
{
    uint64_t bits = 0;
    if (number == number) /* the sign of a NaN differs between machines */
        memcpy(&bits, &number, sizeof bits);
    return digest_number(digest, bits);
}

static int64_t parts(double ticks)
{
    return (int64_t)(ticks * TICK_PARTS);
}

static uint64_t digest_piece(uint64_t digest, const Piece *piece)
{
    for (int i = 0; i < PIECE_VARS; i++)
        digest = digest * 31 + (uint64_t)piece->vars[i];
    return DIGEST(digest, piece->kind, piece->orientation, piece->x, piece->y, piece->turned,
                  piece->kick.x, piece->kick.y);
}

static uint64_t digest_board(uint64_t digest, const Board *board)
{
    for (int y = 0; y < board->top; y++) {
        digest = digest_number(digest, board->rows[y]);
        for (Row rest = board->rows[y]; rest; rest &= rest - 1) {
            const Cell *cell = &board->cells[y * board->width + __builtin_ctzll(rest)];
            digest = digest * 31 + ((uint64_t)cell->id << 32 | cell->tick);
            digest = digest * 31 +
                     ((uint64_t)cell->tag << 32 | (uint64_t)cell->kind << 24 | cell->color);
        }
    }
    return digest;
}

uint64_t game_digest(const Game *game)
{
    const Timer *timer = &game->timer;
    const Keys *keys = &game->keys;
    uint64_t digest = DIGEST(0, game->phase, game->tick, game->wake, game->alarm, game->score,
                             game->lines, game->locked, game->level, game->won, game->hold,
                             game->can_hold, game->ghost, game->spawns, game->spawned, game->soft,
                             game->hard, game->gravity.rows, game->gravity.ticks, game->fall_count);
    digest = DIGEST(digest, timer->state, timer->delay, timer->due, timer->resets, timer->mark,
                    timer->lifts);
    digest = DIGEST(digest, keys->held, keys->latest, parts(keys->charge[0]),
                    parts(keys->charge[1]), keys->dropping, keys->drop_from, keys->drop_count,
                    keys->cut_until, keys->guard_until);
    for (unsigned i = 0; i < game->queue.count; i++)
        digest = digest * 31 + game->queue.ring[(game->queue.head + i) % QUEUE_SIZE] + 1;
    digest = DIGEST(digest, parts(game->pace.das), parts(game->pace.arr), game->pace.soft_drop.rows,
                    game->pace.soft_drop.ticks, game->board.width, game->board.height);
    for (int i = 0; game->coated && i < COATS * TINTS; i++)
        digest = digest * 31 + game->coats[i / TINTS].tints[i % TINTS];
    for (const Stat *stat = game->stats; stat < game->stats + game->stat_count; stat++) {
        digest = digest_text(digest_text(digest, stat->name), stat->text);
        digest = digest_real(DIGEST(digest, stat->type, stat->integer), stat->number);
    }
    digest = digest_text(digest_text(digest, game->reason), game->outcome.spin);
    return digest_number(digest_board(digest_piece(digest, &game->piece), &game->board), 0);
}
