#include "match/checksum.h"

#include "core/digest.h"
#include "script/probe.h"

/* The checksum is 32-bit FNV-1a. */
static uint32_t sum_byte(uint32_t sum, uint8_t byte)
{
    return (sum ^ byte) * 16777619U;
}

static uint32_t sum_number(uint32_t sum, int64_t number)
{
    for (int shift = 0; shift < 64; shift += 8)
        sum = sum_byte(sum, (uint8_t)((uint64_t)number >> shift));
    return sum;
}

static uint32_t sum_text(uint32_t sum, const char *text)
{
    while (*text)
        sum = sum_byte(sum, (uint8_t)*text++);
    return sum;
}

static const char *letter(const Rules *rules, int kind)
{
    return kind == NO_KIND ? "." : kind == GARBAGE ? "#" : rules->kinds[kind].letter;
}

static uint32_t sum_pieces(uint32_t sum, const Game *game)
{
    const Piece *piece = game_piece(game);
    sum = sum_text(sum, letter(game->rules, piece ? piece->kind : NO_KIND));
    if (piece) {
        const Shape *shape = piece_shape(game->rules, piece);
        Point cells[SHAPE_MAX_CELLS];
        shape_cells(shape, piece->x, piece->y, cells);
        for (int i = 0; i < shape->count; i++)
            sum = sum_number(sum_number(sum, cells[i].x), cells[i].y);
    }
    sum = sum_text(sum, letter(game->rules, game->hold));
    for (int i = 0; game_next(game, i) != NO_KIND; i++)
        sum = sum_text(sum, letter(game->rules, game_next(game, i)));
    return sum;
}

uint32_t checksum_seen(const Game *game)
{
    if (game->phase == PHASE_FAULT) /* how far a failed tick got is not promised */
        return 0;
    const int64_t figures[] = {game->locked, game->lines, game->score, game->level,
                               game->phase == PHASE_OVER};
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        sum = sum_number(sum, figures[i]);
    sum = sum_pieces(sum, game);
    for (int y = game->board.top - 1; y >= 0; y--) {
        sum = sum_byte(sum, '\n');
        for (int x = 0; x < game->board.width; x++) {
            const Cell *cell = board_cell(&game->board, x, y);
            sum = sum_text(sum, letter(game->rules, cell ? (int)cell->kind : NO_KIND));
        }
    }
    return sum;
}

/* Each tick earns the cost of looking at so many values, and so many can be saved up. */
enum { EARNED = 200, SAVED_MAX = 100000, COST_OF_LOOKING = 200 };

char checksum_mark(Marker *marker, Game *game, bool thrifty)
{
    static const char marks[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    marker->owed = marker->owed > EARNED ? marker->owed - EARNED : 0;
    bool known = marker->known && marker->work == game_work(game);
    if (game->phase == PHASE_FAULT || (thrifty && !known && marker->owed > SAVED_MAX))
        return NO_MARK;
    if (!known) {
        Probe probe = probe_all(game);
        question_close(game);
        *marker = (Marker){true, game_work(game), probe.digest,
                           marker->owed + probe.values + COST_OF_LOOKING};
    }
    return marks[digest_number(marker->scripts, game_digest(game)) % (sizeof marks - 1)];
}
