/* The public library. A MinoRules is a Ruleset under its public name. */
#include "mino/mino.h"

#include "core/board_text.h"
#include "format/input_text.h"
#include "format/state.h"
#include "script/script.h"

#include <stdlib.h>

struct MinoGame {
    Game *game;
    Tape tape; /* between calls, only the inputs that wait for the next tick */
    char *json;
};

static _Thread_local Fault last_fault;

const char *mino_version(void)
{
    return MINO_VERSION;
}

const char *mino_error(void)
{
    return last_fault.message;
}

MinoRules *mino_rules_load(const char *stack, const char *const *sets)
{
    Fault fault;
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = sets}, &fault);
    if (!ruleset)
        last_fault = fault;
    return (MinoRules *)ruleset;
}

void mino_rules_free(MinoRules *rules)
{
    ruleset_free((Ruleset *)rules);
}

MinoGame *mino_game_new(const MinoRules *rules, uint64_t seed, const char *board, const char *queue)
{
    Fault fault;
    Setup setup = {.seed = seed, .board = board, .board_name = "board", .queue = queue};
    MinoGame *game = calloc(1, sizeof *game);
    if (!game)
        fault_set(&fault, "out of memory");
    else if ((game->game = ruleset_start((const Ruleset *)rules, &setup, &fault)))
        return game;
    last_fault = fault;
    free(game);
    return NULL;
}

void mino_game_free(MinoGame *game)
{
    if (!game)
        return;
    ruleset_end(game->game);
    tape_clear(&game->tape);
    free(game->json);
    free(game);
}

static void play_tape(Tape *tape, Game *game)
{
    size_t used = 0;
    while (game->tick < tape->length && game_running(game))
        tape_step(tape, &used, game);
    tape->length = game->tick;
    tape->count = game_running(game) ? tape->count - used : 0;
    for (size_t i = 0; i < tape->count; i++) {
        tape->inputs[i] = tape->inputs[used + i];
        tape->ticks[i] = tape->ticks[used + i];
    }
}

bool mino_game_play(MinoGame *game, const char *inputs)
{
    Tape *tape = &game->tape;
    size_t waiting = tape->count;
    if (!tape_parse(tape, game->game->rules, "inputs", inputs, &last_fault)) {
        tape->count = waiting;
        tape->length = game->game->tick;
        return false;
    }
    play_tape(tape, game->game);
    if (game->game->phase != PHASE_FAULT)
        return true;
    last_fault = *game->game->policy->fault;
    return false;
}

int64_t mino_game_get(const MinoGame *game, MinoValue value)
{
    const Game *own = game->game;
    const int64_t values[] = {
        [MINO_OVER] = !game_running(own),
        [MINO_WON] = own->won,
        [MINO_TICK] = own->tick,
        [MINO_SCORE] = own->score,
        [MINO_LINES] = own->lines,
        [MINO_LEVEL] = own->level,
        [MINO_LOCKED] = own->locked,
        [MINO_WIDTH] = own->rules->width,
        [MINO_HEIGHT] = own->rules->height,
    };
    return (size_t)value < sizeof values / sizeof *values ? values[value] : 0;
}

const char *mino_game_cell(const MinoGame *game, int x, int y)
{
    const Cell *cell = board_cell(&game->game->board, x, y);
    return cell ? cell_letter(game->game->rules, cell) : NULL;
}

const char *mino_game_piece(const MinoGame *game, int x, int y)
{
    const Rules *rules = game->game->rules;
    const Piece *piece = game_piece(game->game);
    if (!piece)
        return NULL;
    const Shape *shape = piece_shape(rules, piece);
    int64_t column = (int64_t)x - piece->x - shape->left;
    int64_t row = (int64_t)y - piece->y - shape->bottom;
    bool covered = column >= 0 && column < shape->width && row >= 0 && row < shape->height &&
                   shape->rows[row] >> column & 1;
    return covered ? rules->kinds[piece->kind].letter : NULL;
}

const char *mino_game_json(MinoGame *game)
{
    json_t *state = state_json(game->game);
    free(game->json);
    game->json = json_dumps(state, JSON_COMPACT);
    json_decref(state);
    if (!game->json)
        fault_set(&last_fault, "out of memory");
    return game->json;
}
