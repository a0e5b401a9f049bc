/* What the modes mean, on any rule set and under any mod: each is won by doing its task and in no
 * other way, and goes on from a copied position. */
#include "bot/bot.h"
#include "core/board_text.h"
#include "core/edit.h"
#include "script/catalog.h"
#include "support/matches.h"

#include <stdlib.h>

enum { GOAL = 4, SEEDS = 12, PIECES_MAX = 80, LOCK_TICKS_MAX = 3000 };

typedef struct {
    const char *name, *set;
    bool (*done)(const Game *game); /* NULL if no player here can win it */
    bool endless;
} Mode;

static int garbage_rows(const Game *game)
{
    int rows = 0;
    for (int y = 0; y < game->board.top; y++) {
        bool any = false;
        for (int x = 0; x < game->board.width; x++)
            any |=
                board_cell(&game->board, x, y) && board_cell(&game->board, x, y)->kind == GARBAGE;
        rows += any;
    }
    return rows;
}

static bool has_lines(const Game *game)
{
    return game->lines >= GOAL;
}
static bool has_dug(const Game *game)
{
    return game->lines > 0 && garbage_rows(game) == 0;
}
static bool has_emptied(const Game *game)
{
    return game->lines > 0 && game->board.top == 0;
}
static bool has_lasted(const Game *game)
{
    return game->tick >= 4;
}

static bool has_survived(const Game *game)
{
    return game->tick >= 3 && game_stat((Game *)game, "rows_left", false)->integer == 0;
}

/* The scenarios of Openers build each of its bags, and versus.c has matches won. */
static const Mode modes[] = {
    {"marathon", "options.lines=4", has_lines, false},
    {"sprint", "options.lines=4", has_lines, false},
    {"40-lines", "options.lines=4", has_lines, false},
    {"dig", "options.rows=2", has_dug, false},
    {"ultra", "options.time=4", has_lasted, false},
    {"survival", "options={rows=2,seconds=0.04}", has_survived, false},
    {"puzzle", NULL, has_emptied, false},
    {"zen", NULL, NULL, true},
    {"openers", NULL, NULL, false},
    {"versus", NULL, NULL, false},
    {"league", NULL, NULL, false},
    {"race", NULL, NULL, false},
};

static char stack[600];

static Game *start(const Ruleset *ruleset, Setup setup)
{
    Game *game = ruleset_start(ruleset, &setup, &last_fault);
    if (!game)
        fail_msg("%s: %s", stack, last_fault.message);
    return game;
}

static void step(Game *game, const Input *inputs, size_t count)
{
    if (!game_step(game, inputs, count))
        fail_msg("%s: %s", stack, game->policy->fault->message);
}

/* A new game on what Ctrl+C would copy. It must show the same board and figures. */
static Game *go_on_from_a_copy(const Ruleset *ruleset, const Game *game)
{
    char board[40 * 12] = "", queue[40 * NAME_SIZE] = "", *end = board;
    for (int y = game->board.top - 1; y >= 0; y--) {
        board_row_text(&game->board, game->rules, y, end);
        end = stpcpy(end + strlen(end), "\n");
    }
    end = queue;
    for (int i = -2; i < game->rules->preview; i++) {
        int kind = i == -2 ? game->hold : i == -1 ? game->piece.kind : game_next(game, i);
        if (kind != NO_KIND)
            end = stpcpy(stpcpy(end, game->rules->kinds[kind].name), ",");
    }
    if (game->coated) /* a queue's text has no colours, so the dealer's are better */
        *queue = '\0';
    Game *copy = start(ruleset, (Setup){.board = board, .queue = queue, .untimed = game->untimed});
    if (copy->board.top != game->board.top ||
        memcmp(copy->board.rows, game->board.rows, sizeof game->board.rows) != 0)
        fail_msg("%s: the copied board is not the same:\n%s", stack, board);
    const Stat *left = game_stat((Game *)game, "garbage_left", false);
    if (left)
        assert_int_equal(game_stat(copy, "garbage_left", false)->integer, left->integer);
    return copy;
}

/* ---- A player who only lets pieces fall. */

static void check_idling(const Ruleset *ruleset, const Mode *mode)
{
    Game *game = start(ruleset, (Setup){.seed = 1, .untimed = true});
    while (game_running(game) && game->locked < PIECES_MAX)
        step(game, &(Input){INPUT_PLACE, .piece = game_ghost(game)}, game_piece(game) != NULL);
    if (game->won && !(mode->done && mode->done(game)))
        fail_msg("%s is won without its task", stack);
    if (mode->endless && !game_running(game))
        fail_msg("%s has ended: %s", stack, game->reason);
    ruleset_end(game);
}

/* ---- A bot. */

static void let_bot_play(Bot *bot, Game *game, int64_t pieces)
{
    bot_restart(bot);
    while (game_running(game) && (game->locked < pieces || !game_piece(game))) {
        BotInputs inputs;
        assert_fine(bot_play(bot, game, &inputs, &last_fault) == BOT_READY);
        step(game, inputs.list, inputs.count);
    }
}

static bool bot_wins(const Ruleset *ruleset, const Mode *mode)
{
    Bot *bot = bot_new(ruleset, &(BotOptions){.moves = MOVES_DROP}, &last_fault);
    assert_fine(bot);
    bool won = false;
    for (uint64_t seed = 1; seed <= SEEDS && !won; seed++) {
        Game *game = start(ruleset, (Setup){.seed = seed, .untimed = true});
        let_bot_play(bot, game, 1);
        Game *copy = game_running(game) ? go_on_from_a_copy(ruleset, game) : NULL;
        won = true;
        for (Game *each = game; each; each = each == game ? copy : NULL) {
            let_bot_play(bot, each, PIECES_MAX);
            won &= each->won && mode->done(each);
        }
        ruleset_end(game);
        ruleset_end(copy);
    }
    bot_free(bot);
    return won;
}

/* ---- A solver, with real keys. */

static void tap(Game *game, Action action, int times)
{
    for (; times > 0 && game_piece(game); times--)
        step(game, (Input[]){{INPUT_PRESS, .action = action}, {INPUT_RELEASE, .action = action}},
             2);
}

enum { SHIFTS = 7, ORDERS = 4, FEW_TURNS = 7, MANY_TURNS = 55 };

static int turn_ways; /* many only where few fail, as under Morph with one turn key */

/* Until the piece has fallen so many rows, or is fixed. */
static void hold_down(Game *game, int64_t locked, int rows)
{
    int64_t deadline = game->tick + LOCK_TICKS_MAX;
    int goal = game->piece.y - rows;
    step(game, &(Input){INPUT_PRESS, .action = ACTION_DOWN}, game->locked == locked);
    while (game_running(game) && game->locked == locked && game->piece.y > goal &&
           game->tick < deadline)
        step(game, NULL, 0);
    step(game, &(Input){INPUT_RELEASE, .action = ACTION_DOWN}, 1);
}

/* Turns come first, after the shifts, after a few rows to get clear of a ceiling, or after one
 * shift. */
static void play_piece(Game *game, int way)
{
    int shifts = way % SHIFTS - SHIFTS / 2, turns = way / SHIFTS % turn_ways - turn_ways / 2;
    int order = way / SHIFTS / turn_ways;
    int64_t locked = game->locked;
    if (order == 2)
        hold_down(game, locked, 4);
    tap(game, ACTION_LEFT, order == 3);
    tap(game, turns < 0 ? ACTION_CCW : ACTION_CW, order == 1 ? 0 : abs(turns));
    tap(game, shifts < 0 ? ACTION_LEFT : ACTION_RIGHT, abs(shifts));
    tap(game, turns < 0 ? ACTION_CCW : ACTION_CW, order == 1 ? abs(turns) : 0);
    tap(game, ACTION_DROP, game->locked == locked);
    hold_down(game, locked, BOARD_MAX_ROWS);
    while (game_running(game) && !game_piece(game))
        step(game, NULL, 0);
}

/* With `ruleset`, the rest must also be solved from a copy made after the first piece. */
static bool solve(Game *game, const Ruleset *ruleset)
{
    if (!game_running(game))
        return game->won && has_emptied(game);
    Image image = {0};
    assert_true(game_save(game, &image));
    int top = game->board.top;
    int64_t locked = game->locked;
    uint64_t tried[SHIFTS * MANY_TURNS * ORDERS];
    bool solved = false;
    for (int way = 0; way < SHIFTS * turn_ways * ORDERS && !solved; way++) {
        game_restore(game, &image);
        play_piece(game, way);
        uint64_t position = 0;
        for (int y = 0; y < game->board.top; y++)
            position = position * 1031 + game->board.rows[y];
        bool known = false;
        for (int i = 0; i < way; i++)
            known |= tried[i] == position;
        tried[way] = position;
        if (known || game->board.top > top || game->locked == locked)
            continue;
        Game *copy = ruleset && game_running(game) ? go_on_from_a_copy(ruleset, game) : NULL;
        int64_t before = game->locked;
        solved = solve(game, NULL);
        if (solved && copy && (!solve(copy, NULL) || before + copy->locked > 3))
            fail_msg("%s cannot be solved from a copy", stack);
        ruleset_end(copy);
    }
    image_clear(&image);
    return solved;
}

static bool solver_wins(const Ruleset *ruleset)
{
    bool won = false;
    for (turn_ways = FEW_TURNS; !won && turn_ways <= MANY_TURNS;
         turn_ways += MANY_TURNS - FEW_TURNS) {
        Game *game = start(ruleset, (Setup){0});
        won = solve(game, ruleset);
        ruleset_end(game);
    }
    return won;
}

static void check_stack(const Mode *mode)
{
    const char *sets[] = {"options.colors=1", mode->set, NULL}; /* the bot is blind to colour */
    bool pairs = strncmp(stack, "pairs", strlen("pairs")) == 0;
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = sets + !pairs}, &last_fault);
    Game *game = ruleset ? ruleset_start(ruleset, &(Setup){0}, &last_fault) : NULL;
    ruleset_end(game);
    if (!game) {
        assert_true(strstr(last_fault.message, "this puzzle needs rules with a piece") ||
                    strstr(last_fault.message, "this trainer needs"));
        ruleset_free(ruleset);
        return;
    }
    check_idling(ruleset, mode);
    /* With no kicks, SRS pieces cannot turn once they lie flat in the well. */
    bool hopeless = strcmp(stack, "research+puzzle+20g") == 0;
    if (mode->done && hopeless == (mode->set ? bot_wins(ruleset, mode) : solver_wins(ruleset)))
        fail_msg("%s %s be won", stack, hopeless ? "can" : "cannot");
    ruleset_free(ruleset);
}

/* Unless THOROUGH, a rule set gets every fourth mod. */
static void every_mode_means_what_it_says(void **state)
{
    Catalog catalog;
    assert_fine(catalog_load(&catalog, &last_fault));
    const Entry *end = catalog.entries + catalog.count;
    size_t turn = 0, mode_count = 0;
    for (const Entry *rules = catalog.entries; rules->kind == ENTRY_RULES; rules++)
        for (const Mode *mode = modes; mode < modes + sizeof modes / sizeof *modes; mode++) {
            snprintf(stack, sizeof stack, "%s+%s", rules->id, mode->name);
            check_stack(mode);
            for (const Entry *mod = catalog.entries; mod < end; mod++) {
                if (mod->kind != ENTRY_MOD || (turn++ % 4 && !getenv("THOROUGH")))
                    continue;
                snprintf(stack, sizeof stack, "%s+%s+%s", rules->id, mode->name, mod->id);
                check_stack(mode);
            }
        }
    for (const Entry *entry = catalog.entries; entry < end; entry++)
        mode_count += entry->kind == ENTRY_MODE;
    assert_int_equal(mode_count, sizeof modes / sizeof *modes);
    catalog_free(&catalog);
}

static void so_it_does_in_any_order_and_with_zen(void **state)
{
    static const char *const forms[] = {"guideline+big+%s", "guideline+%s+zen", "nes+zen+%s"};
    for (const Mode *mode = modes; mode->done; mode++)
        for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
            snprintf(stack, sizeof stack, forms[i], mode->name);
            check_stack(mode);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_mode_means_what_it_says),
                                       cmocka_unit_test(so_it_does_in_any_order_and_with_zen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
