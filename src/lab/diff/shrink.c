#include "lab/diff/shrink.h"

/* Starting a game costs about as much as this many ticks. */
enum { START_TICKS = 1000, BUDGET_TICKS = 1500000 };

typedef struct {
    Duel *duel;
    Start start; /* with the tape, the best so far */
    Tape tape;
    int64_t budget;
    int gains;
} Shrinker;

static void keep(Shrinker *shrinker)
{
    tape_clear(&shrinker->tape);
    shrinker->tape = shrinker->duel->tape;
    shrinker->duel->tape = (Tape){0};
    shrinker->start = shrinker->duel->start;
    shrinker->gains++;
}

/* Keeps the game if the rule sets still differ in it. */
static bool try_game(Shrinker *shrinker, const Start *start, const Tape *tape)
{
    if (shrinker->budget <= 0)
        return false;
    Verdict verdict = duel_replay(shrinker->duel, start, tape, tape->length);
    shrinker->budget -= START_TICKS + shrinker->duel->tape.length;
    if (verdict == DUEL_DIFFERENT)
        keep(shrinker);
    return verdict == DUEL_DIFFERENT;
}

/* What to leave out of a tape: `ticks` from `tick` on with their inputs, and some other inputs. */
typedef struct {
    int64_t tick, ticks;
    size_t input, inputs;
} Cut;

/* Adds an input unless it releases a key that is up. False if it presses one that is down, which
 * would make a puzzling test. */
static bool add_key(Tape *tape, int64_t tick, Input input, Actions *held)
{
    bool press = input.type == INPUT_PRESS;
    if (press == actions_have(*held, input.action))
        return !press;
    *held ^= 1U << input.action;
    return tape_add(tape, tick, input);
}

static bool try_cut(Shrinker *shrinker, const Start *start, Cut cut)
{
    const Tape *old = &shrinker->tape;
    Tape tape = {.length = old->length - cut.ticks};
    Actions held = 0;
    bool whole = shrinker->budget > 0;
    for (size_t i = 0; whole && i < old->count; i++) {
        int64_t tick = old->ticks[i];
        bool later = tick >= cut.tick + cut.ticks;
        if ((tick < cut.tick || later) && (i < cut.input || i >= cut.input + cut.inputs))
            whole = add_key(&tape, later ? tick - cut.ticks : tick, old->inputs[i], &held);
    }
    bool kept = whole && try_game(shrinker, start, &tape);
    tape_clear(&tape);
    return kept;
}

/* The position in which a game stands, as far as a start can say it. False if it cannot. */
static bool start_from(const Duel *duel, Start *start)
{
    const Game *game = duel->games[0];
    if (game->board.top > duel->rows)
        return false;
    *start = duel_blank(duel, game->seed);
    board_copy(&start->board, &game->board);
    for (int kind = game->piece.kind;
         kind != NO_KIND && duel->twins[kind] != NO_KIND && start->queue_count < START_QUEUE_MAX;) {
        start->queue[start->queue_count] = (uint8_t)kind;
        kind = game_next(game, start->queue_count++);
    }
    return true;
}

/* Starts with one of the last few pieces, on the board that the earlier ones left. */
static void skip_ahead(Shrinker *shrinker)
{
    Duel *duel = shrinker->duel;
    int64_t tick = shrinker->tape.length;
    for (int back = 0; back < 6 && tick > 1; back++) {
        if (duel_replay(duel, &shrinker->start, &shrinker->tape, tick - 1) != DUEL_SAME)
            return;
        tick = duel->games[0]->spawned;
        Start start;
        if (tick == 0 || duel_replay(duel, &shrinker->start, &shrinker->tape, tick) != DUEL_SAME ||
            !start_from(duel, &start) || try_cut(shrinker, &start, (Cut){.tick = 1, .ticks = tick}))
            return;
    }
}

static void cut_ticks(Shrinker *shrinker)
{
    for (int64_t ticks = shrinker->tape.length / 2; ticks > 0; ticks /= 2) {
        int64_t failed = 0; /* cutting from a wait is the same anywhere in it */
        for (int64_t tick = 1; tick + ticks <= shrinker->tape.length && shrinker->budget > 0;) {
            const Tape *tape = &shrinker->tape;
            size_t next = 0;
            while (next < tape->count && tape->ticks[next] < tick)
                next++;
            int64_t wait_end = next < tape->count ? tape->ticks[next] : tape->length + 1;
            bool idle = tick + ticks <= wait_end;
            if ((idle && failed == wait_end) ||
                !try_cut(shrinker, &shrinker->start, (Cut){.tick = tick, .ticks = ticks})) {
                failed = idle ? wait_end : failed;
                tick += ticks;
            }
        }
    }
}

static bool is_tap(const Tape *tape, size_t at)
{
    return at + 1 < tape->count && tape->ticks[at] == tape->ticks[at + 1] &&
           tape->inputs[at].type == INPUT_PRESS && tape->inputs[at + 1].type == INPUT_RELEASE &&
           tape->inputs[at].action == tape->inputs[at + 1].action;
}

/* A run of `words` inputs, each tap being one, becomes waiting. */
static void cut_inputs(Shrinker *shrinker)
{
    const Tape *tape = &shrinker->tape;
    for (size_t words = (tape->count + 1) / 2; words > 0; words /= 2) {
        for (size_t at = 0, end = 0; at < tape->count; end = at) {
            for (size_t word = 0; word < words && end < tape->count; word++)
                end += is_tap(tape, end) ? 2 : 1;
            if (!try_cut(shrinker, &shrinker->start, (Cut){.input = at, .inputs = end - at}))
                at = end;
        }
    }
}

static void cut_board(Shrinker *shrinker)
{
    const Board *board = &shrinker->start.board;
    Start start = shrinker->start;
    start.board = duel_blank(shrinker->duel, 0).board;
    if (board->top == 0 || try_game(shrinker, &start, &shrinker->tape))
        return;
    for (int y = board->top - 1; y >= 0; y--) {
        start = shrinker->start;
        board_remove_row(&start.board, y);
        if (y >= board->top || try_game(shrinker, &start, &shrinker->tape))
            continue;
        for (int x = 0; x < board->width; x++) {
            start = shrinker->start;
            board_set(&start.board, x, y, NULL);
            if (board_filled(board, x, y))
                try_game(shrinker, &start, &shrinker->tape);
        }
    }
}

/* The first piece stays, since it tells a reader what is being played. */
static void cut_queue_and_seed(Shrinker *shrinker)
{
    Start start = shrinker->start;
    start.seed = 0;
    if (shrinker->start.seed != 0)
        try_game(shrinker, &start, &shrinker->tape);
    do {
        start = shrinker->start;
    } while (--start.queue_count > 0 && try_game(shrinker, &start, &shrinker->tape));
}

void shrink(Duel *duel)
{
    Shrinker shrinker = {.duel = duel, .budget = BUDGET_TICKS};
    keep(&shrinker);
    skip_ahead(&shrinker);
    while (shrinker.gains > 0) {
        shrinker.gains = 0;
        cut_inputs(&shrinker);
        cut_ticks(&shrinker);
        cut_board(&shrinker);
        cut_queue_and_seed(&shrinker);
    }
    duel_replay(duel, &shrinker.start, &shrinker.tape, shrinker.tape.length);
    tape_clear(&shrinker.tape);
}
