/* From fixing a piece to the next one's entry: top out, clear, credit, settle, score, wait. */
#include "core/edit.h"
#include "core/tick.h"

#include <string.h>

void tick_top_out(Game *game, Danger danger)
{
    static const char *const reasons[] = {"block out", "block out", "lock out", "pushed out"};
    Event event = {.piece = game->piece, .danger = danger};
    if (tick_ask(game, HOOK_TOP_OUT, &event) && event.number)
        game_finish(game, false, reasons[danger]);
}

void game_spin(Game *game, const Piece *piece, char spin[NAME_SIZE])
{
    spin[0] = '\0';
    if (!piece->turned || !game->policy->hooks[HOOK_SPIN])
        return;
    Outcome outcome = {0};
    if (tick_ask(game, HOOK_SPIN, &(Event){.piece = *piece, .outcome = &outcome}))
        memcpy(spin, outcome.spin, NAME_SIZE);
}

/* What a decider says about the outcome so far, or `otherwise` if there is none. */
static int64_t decide(Game *game, Hook hook, int64_t otherwise)
{
    if (!game->policy->hooks[hook])
        return otherwise;
    Event event = {.piece = game->piece, .outcome = &game->outcome, .number = otherwise};
    tick_ask(game, hook, &event);
    return event.number;
}

static void tell(Game *game, Hook hook)
{
    tick_tell(game, hook, &(Event){.piece = game->piece, .outcome = &game->outcome});
}

static void delay(Game *game, Phase phase, int64_t ticks)
{
    tick_set_phase(game, phase);
    game->wake = ticks > 0 ? game->tick + ticks : 0;
}

static void await_entry(Game *game)
{
    delay(game, PHASE_ENTRY, decide(game, HOOK_DELAYS_ENTRY, game->rules->entry_delay));
}

static void clear(Game *game)
{
    const Board *board = &game->board;
    if (game->policy->hooks[HOOK_CLEAR])
        decide(game, HOOK_CLEAR, 0);
    else if (game->rules->clears)
        for (int y = 0; y < board->top; y++)
            if (board->rows[y] == board->full)
                game_clear_row(game, y);
}

/* True if there is to be another round. */
static bool settle(Game *game)
{
    if (game->policy->hooks[HOOK_SETTLE])
        return decide(game, HOOK_SETTLE, 0);
    board_remove_rows(&game->board, game->outcome.rows, game->outcome.row_count);
    return false;
}

static void add(int64_t *total, int64_t amount)
{
    int64_t sum = *total + amount;
    *total = sum > COUNT_MAX ? COUNT_MAX : sum < -COUNT_MAX ? -COUNT_MAX : sum;
}

static void play_round(Game *game)
{
    Outcome *outcome = &game->outcome;
    outcome->chain++;
    outcome->cells = outcome->lines = outcome->row_count = 0;
    outcome->points = 0;

    if (!game->pending.finish)
        clear(game);
    bool cleared = outcome->cells > 0 || outcome->row_count > 0;
    if (cleared) {
        outcome->lines = (int)decide(game, HOOK_CREDIT, outcome->row_count);
        add(&game->lines, outcome->lines);
        game->pending.chain = settle(game);
    }
    if (cleared || outcome->chain == 1) {
        outcome->points = decide(game, HOOK_SCORE, 0);
        add(&game->score, outcome->points);
    }
    if (outcome->chain == 1)
        tell(game, ON_LOCK);
    if (!cleared) {
        await_entry(game);
        return;
    }
    tell(game, ON_CLEAR);
    delay(game, PHASE_CLEARING, decide(game, HOOK_DELAYS_CLEAR, game->rules->clear_delay));
}

void tick_end_clear(Game *game)
{
    if (game->pending.chain)
        play_round(game);
    else
        await_entry(game);
}

static bool has_id(const Board *board, uint32_t id)
{
    for (int y = 0; y < board->top; y++)
        for (Row rest = board->rows[y]; rest; rest &= rest - 1)
            if (board_cell(board, __builtin_ctzll(rest), y)->id == id)
                return true;
    return false;
}

/* The count of pieces fixed, unless a script has given that number to a cell. */
static uint32_t fresh_id(Game *game)
{
    uint32_t id = (uint32_t)game->locked;
    if (id > game->claimed_id)
        return id;
    while (has_id(&game->board, id))
        id += 1U << 20;
    game->claimed_id = id > game->claimed_id ? id : game->claimed_id;
    return id;
}

static void fix_in_colors(Game *game, Cell cell)
{
    const Piece *piece = &game->piece;
    const Shape *shape = piece_shape(game->rules, piece);
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, piece->x, piece->y, cells);
    for (const Point *at = cells; at < cells + shape->count; at++) {
        cell.color = piece_color(game->rules, piece, game_coat(game, PLACE_LIVE), *at) & 0xFFFFFF;
        board_set(&game->board, at->x, at->y, &cell);
    }
}

void tick_lock(Game *game, bool forced)
{
    const Piece *piece = &game->piece;
    const Shape *shape = piece_shape(game->rules, piece);
    Outcome *outcome = &game->outcome;
    game_spin(game, piece, outcome->spin);
    outcome->soft = game->soft;
    outcome->hard = game->hard;
    outcome->forced = forced;
    outcome->chain = 0;
    if (forced && game->rules->handling.guard > 0)
        game->keys.guard_until = game->tick + game->rules->handling.guard + 1;

    tick_show(game, ON_FIX, &(Event){.piece = *piece});
    bool fits = shape_fits(shape, &game->board, piece->x, piece->y);
    Cell cell = rules_cell(game->rules, piece->kind);
    game->locked++;
    cell.id = fresh_id(game);
    cell.tick = (uint32_t)game->tick;
    if (game->coated || *game->rules->kinds[piece->kind].tints)
        fix_in_colors(game, cell);
    else
        shape_fix(shape, &game->board, piece->x, piece->y, cell);
    tick_set_phase(game, PHASE_CLEARING);
    game->resting = false;
    game->timer.state = TIMER_STOPPED;

    if (!fits)
        tick_top_out(game, DANGER_OVERLAP);
    else if (piece->y + shape->bottom + shape->height > game->rules->height)
        tick_top_out(game, DANGER_LOCK);
    play_round(game);
}
