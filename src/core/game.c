/* Making, starting and copying games. */
#include "core/board_text.h"
#include "core/tick.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS_MAX = BOARD_MAX_WIDTH * BOARD_MAX_HEIGHT };

/* The cells follow the struct, and then the game's own rules, if it may need them. */
size_t game_size(const Rules *rules)
{
    if (rules->resizable)
        return sizeof(Game) + CELLS_MAX * sizeof(Cell) + sizeof(Rules);
    return sizeof(Game) + (size_t)(rules->width * (rules->height + rules->hidden)) * sizeof(Cell);
}

Rules *tick_own_rules(Game *game)
{
    Rules *own = (Rules *)(game->board.cells + CELLS_MAX);
    if (game->rules != own)
        *own = *game->rules;
    game->rules = own;
    return own;
}

void game_init(Game *game, const Rules *rules, const Policy *policy)
{
    *game = (Game){
        .rules = rules,
        .policy = policy,
        .seat = 1,
        .seats = 1,
        .phase = PHASE_ENTRY,
        .level = rules->level,
        .gravity = {0, 1},
        .pace = {rules->handling.das, rules->handling.arr, rules->handling.soft_drop},
        .hold = NO_KIND,
        .ghost = rules->ghost,
        .pending.level = rules->level,
    };
    board_init(&game->board, rules->width, rules->height + rules->hidden, rules->solid_top,
               (Cell *)(game + 1));
}

void game_clear(Game *game)
{
    free(game->queue.given);
    game->queue.given = NULL;
}

Game *game_new(const Rules *rules, const Policy *policy)
{
    Game *game = malloc(game_size(rules));
    if (game)
        game_init(game, rules, policy);
    return game;
}

void game_free(Game *game)
{
    if (game)
        game_clear(game);
    free(game);
}

static bool set_up(Game *game, const Setup *setup)
{
    Fault *fault = game->policy->fault;
    game->seed = setup->seed;
    game->seat = setup->seat ? setup->seat : 1;
    game->seats = setup->seats ? setup->seats : 1;
    game->untimed = setup->untimed;
    game->given = setup->board || setup->resume;
    game->watcher = setup->watcher;
    game->tick = setup->resume ? setup->resume->tick : 0;
    const char *name = setup->board_name ? setup->board_name : "board";
    if (setup->board && !board_parse(&game->board, game->rules, name, setup->board, fault))
        return false;
    if (setup->queue)
        game->queue.given = queue_parse(game->rules, setup->queue, &game->queue.given_count, fault);
    return !setup->queue || game->queue.given;
}

bool game_start(Game *game, const Setup *setup)
{
    if (!set_up(game, setup)) {
        game->phase = PHASE_FAULT;
        return fault_name_seat(game->policy->fault, game->seat, game->seats);
    }
    if (setup->resume && game->rules->edition > EDITION_FIRST)
        tick_resume_stack(game, setup->resume); /* for the listeners to see */
    if (setup->kept)
        tick_ask(game, HOOK_KEEP, &(Event){.text = setup->kept});
    tick_tell(game, ON_START, &(Event){0});
    if (setup->resume)
        tick_resume_position(game, setup->resume);
    game->pending.level = game->level;
    tick_follow_up(game);
    if (setup->resume) {
        tick_resume_piece(game, setup->resume);
        tick_follow_up(game);
    }
    return game->phase != PHASE_FAULT;
}

void game_copy(Game *to, const Game *from)
{
    const Policy *policy = to->policy;
    Watcher watcher = to->watcher;
    void *owner = to->owner;
    uint8_t *given = to->queue.given;
    memcpy(to, from, offsetof(Game, stats) + (size_t)from->stat_count * sizeof(Stat));
    if ((to->coated = from->coated))
        memcpy(to->coats, from->coats, sizeof to->coats);
    if (from->rules->resizable) {
        board_init(&to->board, from->board.width, from->board.height, from->rules->solid_top,
                   to->board.cells);
        tick_own_rules(to);
    }
    board_copy(&to->board, &from->board);
    to->policy = policy;
    to->watcher = watcher;
    to->owner = owner;
    to->queue.given = given;
    to->queue.given_count = to->queue.given_used = 0;
}

Piece game_ghost(const Game *game)
{
    Piece ghost = game->piece;
    const Shape *shape = piece_shape(game->rules, &ghost);
    int rows = shape_drop(shape, &game->board, ghost.x, ghost.y, BOARD_MAX_ROWS);
    if (rows > 0)
        piece_move(&ghost, 0, -rows);
    return ghost;
}

int game_timer_left(const Game *game)
{
    const Timer *timer = &game->timer;
    if (timer->state == TIMER_STOPPED)
        return 0;
    int64_t left = timer->state == TIMER_PAUSED ? timer->due : timer->due - game->tick;
    return left > 0 ? (int)left : 0;
}
