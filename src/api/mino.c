/* The public library. A MinoRules is a Ruleset under its public name. */
#include "api/private.h"

#include "core/board_text.h"
#include "format/input_text.h"
#include "format/state.h"
#include "match/match.h"

#include <stdlib.h>

struct MinoMatch {
    Match *match;
    MinoGame games[SEATS_MAX];
    char *json;
};

_Thread_local Fault api_fault;

const char *mino_version(void)
{
    return MINO_VERSION;
}

const char *mino_error(void)
{
    return api_fault.message;
}

MinoRules *mino_rules_load(const char *stack, const char *const *sets)
{
    Fault fault;
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = sets}, &fault);
    if (!ruleset)
        api_fault = fault;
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
    if (!game) {
        fault_set(&fault, "out of memory");
    } else if ((game->game = ruleset_start((const Ruleset *)rules, &setup, &fault))) {
        game->ruleset = (const Ruleset *)rules;
        return game;
    }
    api_fault = fault;
    free(game);
    return NULL;
}

void mino_game_free(MinoGame *game)
{
    if (!game || game->seated)
        return;
    search_free(game->search);
    ruleset_end(game->game);
    tape_clear(&game->tape);
    free(game->json);
    free(game);
}

/* Leaves a tape that ends at this tick, with only the inputs that wait for the next. */
static void forget_played(MinoGame *game, int64_t tick)
{
    Tape *tape = &game->tape;
    size_t used = game_running(game->game) ? tape_count_until(tape, tick) : tape->count;
    tape->length = tick;
    tape->count -= used;
    for (size_t i = 0; i < tape->count; i++) {
        tape->inputs[i] = tape->inputs[used + i];
        tape->ticks[i] = tape->ticks[used + i];
    }
}

static bool is_sound(const Game *game)
{
    if (game->phase == PHASE_FAULT)
        api_fault = *game->policy->fault;
    return game->phase != PHASE_FAULT;
}

bool api_play_tape(MinoGame *game)
{
    for (size_t used = 0; game->game->tick < game->tape.length && game_running(game->game);)
        tape_step(&game->tape, &used, game->game);
    forget_played(game, game->game->tick);
    return is_sound(game->game);
}

bool mino_game_play(MinoGame *game, const char *inputs)
{
    if (game->seated)
        return fault_set(&api_fault, "this game is part of a match: use mino_match_play");
    Tape *tape = &game->tape;
    size_t waiting = tape->count;
    if (!tape_parse(tape, game->game->rules, "inputs", inputs, &api_fault)) {
        tape->count = waiting;
        tape->length = game->game->tick;
        return false;
    }
    return api_play_tape(game);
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

/* Takes the value, and keeps its text in place of the last. */
static const char *keep_json(char **text, json_t *value)
{
    free(*text);
    *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    if (!*text)
        fault_set(&api_fault, "out of memory");
    return *text;
}

const char *mino_game_json(MinoGame *game)
{
    return keep_json(&game->json, state_json(game->game));
}

/* ---- Matches. */

static Match *start_match(const MinoRules *const *rules, int seats, Setup setup, int lag,
                          Fault *fault)
{
    Seating seatings[SEATS_MAX];
    bool fine = seats >= 1 && seats <= SEATS_MAX;
    if (!fine)
        fault_set(fault, "a match has 1 to %d seats, not %d", SEATS_MAX, seats);
    else if (lag < 0 || lag > LAG_MAX)
        fine = fault_set(fault, "the lag is from 0 to %d ticks, not %d", LAG_MAX, lag);
    for (int i = 0; fine && i < seats; i++) {
        seatings[i] = (Seating){(const Ruleset *)rules[i], setup, NULL};
        fine = rules[i] || fault_set(fault, "seat %d has no rules", i + 1);
    }
    Match *match = fine ? match_new_fleeting(seatings, seats, fault) : NULL;
    if (match)
        match_set_lag(match, lag);
    return match;
}

MinoMatch *mino_match_new(const MinoRules *const *rules, int seats, uint64_t seed,
                          const char *board, const char *queue, int lag)
{
    Fault fault;
    Setup setup = {.seed = seed, .board = board, .board_name = "board", .queue = queue};
    MinoMatch *match = calloc(1, sizeof *match);
    if (!match) {
        fault_set(&fault, "out of memory");
    } else if ((match->match = start_match(rules, seats, setup, lag, &fault))) {
        for (int i = 0; i < seats; i++)
            match->games[i] =
                (MinoGame){match_game(match->match, i), (const Ruleset *)rules[i], .seated = true};
        return match;
    }
    api_fault = fault;
    free(match);
    return NULL;
}

void mino_match_free(MinoMatch *match)
{
    if (!match)
        return;
    for (MinoGame *game = match->games; game < match->games + SEATS_MAX; game++) {
        search_free(game->search);
        tape_clear(&game->tape);
        free(game->json);
    }
    match_free(match->match);
    free(match->json);
    free(match);
}

/* Adds to every seat's tape, or to none. */
static bool read_inputs(MinoMatch *match, const char *const *inputs)
{
    size_t waiting[SEATS_MAX];
    for (int i = 0; i < match_seats(match->match); i++) {
        MinoGame *game = &match->games[i];
        char name[32];
        snprintf(name, sizeof name, "inputs of seat %d", i + 1);
        waiting[i] = game->tape.count;
        if (!inputs[i] || tape_parse(&game->tape, game->game->rules, name, inputs[i], &api_fault))
            continue;
        for (; i >= 0; i--) {
            match->games[i].tape.count = waiting[i];
            match->games[i].tape.length = match_tick(match->match);
        }
        return false;
    }
    return true;
}

bool mino_match_play(MinoMatch *match, const char *const *inputs)
{
    if (!read_inputs(match, inputs))
        return false;
    Tape tapes[SEATS_MAX];
    for (int i = 0; i < SEATS_MAX; i++)
        tapes[i] = match->games[i].tape;
    bool fine = match_play(match->match, tapes, &api_fault);
    for (int i = 0; i < match_seats(match->match); i++) {
        forget_played(&match->games[i], match_tick(match->match));
        fine = fine && is_sound(match->games[i].game);
    }
    return fine;
}

MinoGame *mino_match_game(MinoMatch *match, int seat)
{
    if (seat >= 1 && seat <= match_seats(match->match))
        return &match->games[seat - 1];
    fault_set(&api_fault, "the seats are 1 to %d, not %d", match_seats(match->match), seat);
    return NULL;
}

bool mino_match_over(const MinoMatch *match)
{
    return !match_running(match->match);
}

int mino_match_winner(const MinoMatch *match)
{
    return mino_match_over(match) ? match_winner(match->match) + 1 : 0;
}

const char *mino_match_json(MinoMatch *match)
{
    return keep_json(&match->json, match_json(match->match));
}
