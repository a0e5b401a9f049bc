/* Where pieces come from: the queue, the dealer and hold. */
#include "core/edit.h"
#include "core/tick.h"

void game_dress(Game *game, int place, const Coat *coat)
{
    Coat plain;
    for (int i = 0; i < TINTS; i++)
        plain.tints[i] = NO_COLOR;
    for (int i = 0; coat && !game->coated && i < COATS; i++)
        game->coats[i] = plain;
    game->coated |= coat != NULL;
    if (game_coat(game, place))
        game->coats[place - PLACE_HOLD] = coat ? *coat : plain;
}

static void swap_coats(Game *game)
{
    if (!game->coated)
        return;
    Coat held = *game_coat(game, PLACE_HOLD);
    game_dress(game, PLACE_HOLD, game_coat(game, PLACE_LIVE));
    game_dress(game, PLACE_LIVE, &held);
}

bool game_enqueue(Game *game, int kind)
{
    unsigned place = game->queue.count;
    if (place == QUEUE_SIZE)
        return false;
    if (place < PREVIEW_MAX && game->queue.chosen[place]) {
        kind = game->queue.chosen[place] - 1;
        game->queue.chosen[place] = 0;
    }
    game->queue.ring[(game->queue.head + game->queue.count++) % QUEUE_SIZE] = (uint8_t)kind;
    return true;
}

bool game_replace_next(Game *game, int index, int kind)
{
    bool early = game->spawns == 0 && game->rules->edition > EDITION_FIRST;
    if ((unsigned)index < game->queue.count)
        game->queue.ring[(game->queue.head + (unsigned)index) % QUEUE_SIZE] = (uint8_t)kind;
    else if (early && (unsigned)index < PREVIEW_MAX)
        game->queue.chosen[index] = (uint8_t)(kind + 1);
    else
        return false;
    game_dress(game, index, NULL);
    return true;
}

int game_next(const Game *game, int index)
{
    if (index < 0 || index >= game->rules->preview)
        return NO_KIND;
    if ((unsigned)index >= game->queue.count)
        return game->queue.chosen[index] - 1;
    return game->queue.ring[(game->queue.head + (unsigned)index) % QUEUE_SIZE];
}

/* Fills the queue to `count` pieces, unless the dealer has no more. */
void tick_deal(Game *game, unsigned count)
{
    while (game->queue.count < count) {
        unsigned before = game->queue.count;
        if (game->queue.given_used < game->queue.given_count)
            game_enqueue(game, game->queue.given[game->queue.given_used++]);
        else
            tick_ask(game, HOOK_DEAL, &(Event){0});
        if (game->queue.count == before)
            return;
    }
}

static int take_next(Game *game)
{
    tick_deal(game, (unsigned)game->rules->preview + 1);
    if (game->queue.count == 0)
        return NO_KIND;
    int kind = game->queue.ring[game->queue.head];
    game->queue.head = (game->queue.head + 1) % QUEUE_SIZE;
    game->queue.count--;
    for (int place = PLACE_LIVE; game_coat(game, place); place++)
        game_dress(game, place, game_coat(game, place + 1));
    return kind;
}

/* A `turn` function has its say, but a turn that needs a kick is not made. */
static bool turn_in_place(Game *game, Piece *piece, Action turn)
{
    if (game->policy->hooks[HOOK_TURN])
        return game_turn(game, piece, turn, NULL) && !piece->kick.x && !piece->kick.y;
    const Kicks *kicks = game->rules->kinds[piece->kind].kicks[piece->orientation];
    piece->orientation = (uint8_t)orientation_after(piece->orientation, turn);
    return kicks[piece->orientation].count > 0 &&
           piece_fits(game->rules, &game->board, piece, 0, 0);
}

static void turn_on_entry(Game *game)
{
    for (Action turn = ACTION_CW; turn <= ACTION_FLIP; turn++) {
        Piece turned = game->piece;
        if (actions_have(game->keys.held, turn) && tick_allows(game, turn, true) &&
            turn_in_place(game, &turned, turn)) {
            piece_move(&turned, 0, 0);
            game->piece = turned;
            return;
        }
    }
}

static void forget_last_piece(Game *game)
{
    const Rules *rules = game->rules;
    game->spawns++;
    game->spawned = game->tick;
    game->soft = game->hard = 0;
    game->timer = (Timer){.delay = game->timer.delay};
    game->pending.lock = game->pending.moved = game->pending.resting = false;
    game->pending.gravity = rules->spawn.gravity == ENTRY_AT_ONCE;
    game->pending.dropped = 0;
    if (rules->spawn.gravity != ENTRY_BEAT)
        game->fall_count = 0;

    Keys *keys = &game->keys;
    keys->cut_until = game->tick + rules->handling.cut;
    keys->dropping &= rules->soft_drop.carry;
    keys->drop_count = 0;
    if (keys->drop_from < game->tick)
        keys->drop_from = game->tick;
}

static void enter(Game *game, int kind, bool by_hold)
{
    forget_last_piece(game);
    game->piece = rules_spawn(game->rules, kind);
    tick_set_phase(game, PHASE_FALLING);
    if (game->rules->spawn.turn)
        turn_on_entry(game);
    if (!piece_fits(game->rules, &game->board, &game->piece, 0, 0))
        tick_top_out(game, DANGER_BLOCK);
    if (game->pending.finish)
        return;
    tick_touch(game);
    tick_retime(game);
    tick_motion(game, MOTION_SPAWN, CAUSE_NONE);
    tick_tell(game, ON_SPAWN, &(Event){.piece = game->piece, .number = by_hold});
}

/* Puts the piece away and returns the kind that takes its place, or NO_KIND if there is none. */
static int swap_hold(Game *game, Piece piece)
{
    swap_coats(game);
    int kind = game->hold == NO_KIND ? take_next(game) : game->hold;
    if (kind == NO_KIND) {
        swap_coats(game);
    } else {
        game->hold = piece.kind;
        game->can_hold = false;
        tick_tell(game, ON_HOLD, &(Event){.piece = piece});
    }
    return kind;
}

void tick_hold(Game *game)
{
    int kind = game->can_hold ? swap_hold(game, game->piece) : NO_KIND;
    if (kind != NO_KIND)
        enter(game, kind, true);
}

void tick_spawn(Game *game)
{
    int kind = take_next(game);
    if (kind == NO_KIND) {
        kind = game->hold;
        game->hold = NO_KIND;
        swap_coats(game);
    }
    if (kind == NO_KIND) {
        game_finish(game, false, "out of pieces");
        return;
    }
    game->can_hold = true;
    if (game->rules->spawn.hold && actions_have(game->keys.held, ACTION_HOLD) &&
        tick_allows(game, ACTION_HOLD, true)) {
        int other = swap_hold(game, rules_spawn(game->rules, kind));
        kind = other == NO_KIND ? kind : other;
    }
    enter(game, kind, false);
}
