#include "core/edit.h"

#include "core/text.h"
#include "core/tick.h"

#include <string.h>

bool game_act(Game *game, Action action)
{
    if (game->pending.act_count == ACTS_MAX)
        return false;
    game->pending.acts[game->pending.act_count++] = (uint8_t)action;
    return true;
}

static bool same_place(const Piece *a, const Piece *b)
{
    return a->kind == b->kind && a->orientation == b->orientation && a->x == b->x && a->y == b->y;
}

bool game_put(Game *game, const Piece *piece)
{
    if (!game_piece(game) || !piece_fits(game->rules, &game->board, piece, 0, 0))
        return false;
    if (same_place(piece, &game->piece) && game->rules->edition > EDITION_FIRST) {
        memcpy(game->piece.vars, piece->vars, sizeof piece->vars);
        return true;
    }
    game->pending.fell = (game->pending.moved && game->pending.fell) || piece->y < game->piece.y;
    game->pending.moved = true;
    game->piece = *piece;
    tick_touch(game);
    return true;
}

static void board_changed(Game *game)
{
    game->pending.board = true;
    tick_touch(game);
}

bool game_resize(Game *game, int width, int height)
{
    if (!game->rules->resizable)
        return false;
    Rules *rules = tick_own_rules(game);
    rules->width = width;
    rules->height = height;
    game->pending.spilled |= !board_resize(&game->board, width, height + rules->hidden);
    if (game_piece(game))
        piece_confine(rules, &game->piece);
    board_changed(game);
    return true;
}

void game_set_cell(Game *game, int x, int y, const Cell *cell)
{
    if (cell && cell->id > game->claimed_id && game->rules->edition > EDITION_FIRST)
        game->claimed_id = cell->id;
    board_set(&game->board, x, y, cell);
    board_changed(game);
}

void game_insert_row(Game *game, int y)
{
    if (!board_insert_row(&game->board, y))
        game->pending.spilled = true;
    board_changed(game);
}

void game_remove_rows(Game *game, const int16_t *rows, int count)
{
    board_remove_rows(&game->board, rows, count);
    if (count > 0)
        board_changed(game);
}

void game_clear_row(Game *game, int y)
{
    Outcome *outcome = &game->outcome;
    int place = 0;
    while (place < outcome->row_count && outcome->rows[place] < y)
        place++;
    if (place < outcome->row_count && outcome->rows[place] == y)
        return;
    for (int i = outcome->row_count++; i > place; i--)
        outcome->rows[i] = outcome->rows[i - 1];
    outcome->rows[place] = (int16_t)y;
    outcome->cells += __builtin_popcountll(game->board.rows[y]);
    board_empty_row(&game->board, y);
}

void game_clear_cell(Game *game, int x, int y)
{
    game->outcome.cells += board_cell(&game->board, x, y) != NULL;
    board_set(&game->board, x, y, NULL);
}

void game_timer_start(Game *game, int ticks)
{
    game->timer.state = TIMER_RUNNING;
    game->timer.length = ticks;
    game->timer.due = game->tick + ticks;
}

void game_timer_pause(Game *game)
{
    if (game->timer.state != TIMER_RUNNING)
        return;
    game->timer.due = game_timer_left(game);
    game->timer.state = TIMER_PAUSED;
}

void game_timer_resume(Game *game)
{
    if (game->timer.state != TIMER_PAUSED)
        return;
    game->timer.due += game->tick;
    game->timer.state = TIMER_RUNNING;
}

void game_finish(Game *game, bool won, const char *reason)
{
    if (game->pending.finish && !game->pending.late)
        return;
    game->pending.finish = true;
    game->won = won;
    text_copy(game->reason, sizeof game->reason, reason);
}

Stat *game_stat(Game *game, const char *name, bool create)
{
    Stat fresh = {0};
    text_copy(fresh.name, sizeof fresh.name, name);
    for (int i = 0; i < game->stat_count; i++)
        if (strcmp(game->stats[i].name, fresh.name) == 0)
            return &game->stats[i];
    if (!create || game->stat_count == STATS_MAX)
        return NULL;
    game->stats[game->stat_count] = fresh;
    return &game->stats[game->stat_count++];
}

void game_remove_stat(Game *game, Stat *stat)
{
    const Stat *last = &game->stats[--game->stat_count];
    memmove(stat, stat + 1, (size_t)(last - stat) * sizeof *stat);
}

void game_say(const Game *game, Hook hook, const char *text)
{
    tick_show(game, hook, &(Event){.text = text});
}

void game_announce(const Game *game, const char *text, int rank)
{
    tick_show(game, ON_ANNOUNCE, &(Event){.text = text, .number = rank});
}

void game_sound(const Game *game, const char *name, int pitch)
{
    tick_show(game, ON_SOUND, &(Event){.text = name, .number = pitch});
}

void game_send(const Game *game, const char *message, int seat)
{
    if (!game->pending.late)
        tick_show(game, ON_SEND, &(Event){.text = message, .number = seat});
}
