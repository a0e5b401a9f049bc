/* Carrying a position over to other rules. Pieces are matched by name. */
#include "core/edit.h"
#include "core/tick.h"

#include <string.h>

static int same_kind(const Game *game, const Game *old, int kind)
{
    if (kind == NO_KIND || kind == GARBAGE)
        return NO_KIND;
    const char *name = old->rules->kinds[kind].name;
    return rules_find(game->rules, name, strlen(name));
}

/* A cell takes its kind's new colour, unless a script had given it one of its own. */
static Cell carry_cell(const Game *game, const Game *old, Cell cell)
{
    int kind = same_kind(game, old, cell.kind);
    Cell carried = rules_cell(game->rules, kind == NO_KIND ? GARBAGE : kind);
    if (cell.color != rules_cell(old->rules, cell.kind).color)
        carried.color = cell.color;
    carried.id = cell.id;
    carried.tick = cell.tick;
    carried.tag = cell.tag;
    return carried;
}

/* A game that failed with a piece in play still has it, where a fixed piece would overlap. */
static int live_kind(const Game *game, const Game *old)
{
    bool live = game_piece(old) || (old->phase == PHASE_FAULT && old->spawns > 0 &&
                                    piece_fits(old->rules, &old->board, &old->piece, 0, 0));
    return live ? same_kind(game, old, old->piece.kind) : NO_KIND;
}

static void carry_piece(Game *game, int kind, const Coat *coat)
{
    if (kind != NO_KIND && game_enqueue(game, kind))
        game_dress(game, (int)game->queue.count - 1, coat);
}

static void carry_counts(Game *game, const Game *old)
{
    game->score = old->score;
    game->lines = old->lines;
    game->locked = old->locked;
    if (game->rules->level == old->rules->level)
        game->level = old->level;
}

void tick_resume_stack(Game *game, const Game *old)
{
    while (game->board.top > 0)
        board_empty_row(&game->board, game->board.top - 1);
    const Rules *was = old->rules;
    if (was->resizable && was->first_width == game->rules->first_width &&
        was->first_height == game->rules->first_height)
        game_resize(game, was->width, was->height);
    for (int y = 0; y < old->board.top; y++)
        for (int x = 0; x < old->board.width; x++) {
            const Cell *cell = board_cell(&old->board, x, y);
            if (cell) {
                Cell carried = carry_cell(game, old, *cell);
                board_set(&game->board, x, y, &carried);
            }
        }
    game->claimed_id = old->claimed_id;
    carry_counts(game, old);
}

/* What the listeners of the start have done to the position does not count. */
void tick_resume_position(Game *game, const Game *old)
{
    tick_resume_stack(game, old);
    memset(game->queue.chosen, 0, sizeof game->queue.chosen);
    game->pending.spilled &= game->rules->edition == EDITION_FIRST;
    if (actions_have(game->rules->actions, ACTION_HOLD))
        game->hold = same_kind(game, old, old->hold);
    game_dress(game, PLACE_HOLD, game_coat(old, PLACE_HOLD));
    carry_piece(game, live_kind(game, old), game_coat(old, PLACE_LIVE));
    for (int i = 0; i < old->rules->preview; i++)
        carry_piece(game, same_kind(game, old, game_next(old, i)), game_coat(old, i));
}

void tick_resume_piece(Game *game, const Game *old)
{
    if (!game_piece(game) || game->piece.kind != live_kind(game, old))
        return;
    carry_counts(game, old); /* the piece has been paid for once: its second spawn earns nothing */
    Piece piece = game->piece;
    piece.orientation = old->piece.orientation;
    piece.x = old->piece.x;
    piece.y = old->piece.y;
    game_put(game, &piece);
    game->can_hold = old->can_hold;
}
