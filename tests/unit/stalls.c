/* No shipped stack lets a player keep a piece in play for ever, unless it says so. This tries every
 * way: any number of presses may come between two ticks, and gravity acts in each tick. */
#include "core/random.h"
#include "script/catalog.h"
#include "support/matches.h"

#include <stdlib.h>

enum { STATES_MAX = 1 << 18, SLOTS = 1 << 20, MOVES = 12, TIME = 0, GONE = -1 };

typedef struct {
    Piece piece;
    int timer, left, resets, mark, lifts, resting, blocked;
} State;

static State states[STATES_MAX];
static int next[STATES_MAX][MOVES], slots[SLOTS], count;

static int number_of(const Game *game)
{
    State state;
    memset(&state, 0, sizeof state);
    state.piece = game->piece;
    piece_move(&state.piece, 0, 0);
    state.timer = (int)game->timer.state;
    state.left = game_timer_left(game);
    state.resets = game->timer.resets;
    state.mark = game->timer.mark;
    state.lifts = game->timer.lifts;
    state.resting = game->resting;
    state.blocked = (int)game->pending.blocked;
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof state; i++)
        hash = (hash ^ ((unsigned char *)&state)[i]) * 16777619U;
    for (hash >>= 8; slots[hash % SLOTS]; hash++)
        if (memcmp(&states[slots[hash % SLOTS] - 1], &state, sizeof state) == 0)
            return slots[hash % SLOTS] - 1;
    assert_true(count < STATES_MAX);
    states[count] = state;
    return (slots[hash % SLOTS] = ++count) - 1;
}

/* TIME, a shift, or a turn with no side held or with either. */
static int follow(Game *copy, const Game *game, const State *state, int move)
{
    game_copy(copy, game);
    copy->piece = state->piece;
    copy->resting = copy->pending.resting = state->resting;
    copy->pending.blocked = (unsigned)state->blocked;
    copy->timer.state = (TimerState)state->timer;
    copy->timer.resets = state->resets;
    copy->timer.mark = state->mark;
    copy->timer.lifts = state->lifts;
    copy->timer.due =
        state->left + (state->timer == TIMER_RUNNING ? copy->tick + (move != TIME) : 0);
    if (copy->gravity.ticks > 0)
        copy->gravity = (Speed){move == TIME, 1};
    copy->fall_count = 0;
    copy->keys.held = move < 3 ? 0 : (unsigned)move % 3;
    Action action = move < 3 ? ACTION_LEFT + move - 1 : ACTION_CW + move / 3 - 1;
    Input tap[] = {{INPUT_PRESS, .action = action}, {INPUT_RELEASE, .action = action}};
    assert_true(game_step(copy, tap, move == TIME ? 0 : 2));
    return game_piece(copy) && copy->locked == 0 ? number_of(copy) : GONE;
}

/* Keeps the states from which presses and then a tick lead to a kept state, until none goes. */
static bool lasts_for_ever(void)
{
    static bool kept[STATES_MAX], again[STATES_MAX];
    memset(kept, true, (size_t)count);
    for (;;) {
        for (int i = 0; i < count; i++)
            again[i] = next[i][TIME] != GONE && kept[next[i][TIME]];
        for (bool grown = true; grown;) {
            grown = false;
            for (int i = count - 1; i >= 0; i--)
                for (int move = 1; move < MOVES && !again[i]; move++)
                    grown |= again[i] = next[i][move] != GONE && again[next[i][move]];
        }
        if (memcmp(kept, again, (size_t)count) == 0)
            return kept[0];
        memcpy(kept, again, (size_t)count);
    }
}

static bool stalls(const Ruleset *ruleset, const char *board, const char *queue)
{
    Game *game = ruleset_start(ruleset, &(Setup){.board = board, .queue = queue}, &last_fault);
    assert_fine(game);
    Game *copy = game_new(game->rules, question_open(game, PER_CALL));
    memset(slots, 0, sizeof slots);
    count = 0;
    game->timer.lifts = 98; /* a stall could as well begin now */
    number_of(game);
    for (int i = 0; i < count; i++)
        for (int move = 0; move < MOVES; move++)
            next[i][move] = game_piece(game) ? follow(copy, game, &states[i], move) : GONE;
    question_close(game);
    game_free(copy);
    ruleset_end(game);
    return lasts_for_ever();
}

/* Short delays and a low board keep the states few. */
static Ruleset *load_small(const char *stack)
{
    const char *sets[] = {"board.height=10", "lock.delay=2", "lock.resets=1", NULL};
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = sets}, &last_fault);
    assert_fine(ruleset);
    return ruleset;
}

/* Towers and wells, as a player leaves them. */
static void random_board(Random *random, int width, char board[static 67])
{
    memset(board, '\n', 66);
    board[6 * (width + 1)] = '\0';
    for (int x = 0; x < width; x++) {
        int height = (int)random_below(random, 7);
        for (int y = 0; y < 6; y++)
            board[(width + 1) * (5 - y) + x] = y < height && random_below(random, 8) ? '#' : '.';
    }
}

static void a_piece_always_locks_in_the_end(void **state)
{
    static const char *const layers[] = {"",       "+steer", "+steer+20g", "+tgm3-kicks",
                                         "+morph", "+big"};
    Catalog catalog;
    assert_fine(catalog_load(&catalog, &last_fault));
    Random random = {1};
    for (const Entry *rules = catalog.entries; rules->kind == ENTRY_RULES; rules++) {
        if (strcmp(rules->id, "default") == 0 || strcmp(rules->id, "sketch") == 0)
            continue; /* these two say that they wait for the player */
        for (size_t layer = 0; layer < sizeof layers / sizeof *layers; layer++) {
            char stack[300], board[67];
            snprintf(stack, sizeof stack, "%s%s", rules->id, layers[layer]);
            Ruleset *ruleset = load_small(stack);
            const Rules *loaded = ruleset_rules(ruleset);
            for (int trial = getenv("THOROUGH") ? 8 : 1; trial > 0; trial--) {
                random_board(&random, loaded->width, board);
                const Kind *kind =
                    &loaded->kinds[random_below(&random, (uint32_t)loaded->kind_count)];
                if (stalls(ruleset, board, kind->name)) {
                    printf("# %s stalls with %s on\n%s", stack, kind->name, board);
                    fail();
                }
            }
            ruleset_free(ruleset);
        }
    }
    catalog_free(&catalog);
}

static void the_search_finds_a_stall_where_there_is_one(void **state)
{
    Ruleset *ruleset = load_small("sketch");
    assert_true(stalls(ruleset, NULL, "O"));
    ruleset_free(ruleset);
}

static void steering_out_of_a_hole_comes_to_an_end(void **state)
{
    Ruleset *ruleset = load_small("tgm+steer+20g");
    assert_false(stalls(ruleset, "####.#####", "T"));
    ruleset_free(ruleset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_always_locks_in_the_end),
        cmocka_unit_test(the_search_finds_a_stall_where_there_is_one),
        cmocka_unit_test(steering_out_of_a_hole_comes_to_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
