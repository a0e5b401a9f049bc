/* Every shipped rule set, with every layer and with piles of them, survives random play. */
#include "support/unit.h"

#include "core/random.h"
#include "script/catalog.h"
#include "script/painter.h"

#include <stdio.h>

enum { GAMES = 2, TICKS = 1500, PILES = 30 };

static Catalog catalog;
static int64_t lines_cleared;

/* Fills the row under the piece's landing place, all but where the piece will lie. Random keys
 * alone would hardly ever clear a row. */
static size_t prepare_clear(const Game *game, Input *inputs)
{
    Piece ghost = game_ghost(game);
    const Shape *shape = piece_shape(game->rules, &ghost);
    int y = ghost.y + shape->bottom;
    size_t count = 0;
    for (int x = 0; x < game->board.width; x++) {
        int column = x - ghost.x - shape->left;
        if (column < 0 || column >= shape->width || !(shape->rows[0] >> column & 1))
            inputs[count++] = (Input){INPUT_PAINT, .at = {x, y}, .kind = GARBAGE};
    }
    inputs[count++] = (Input){INPUT_PLACE, .piece = ghost};
    return count;
}

static void play_tick(Game *game, Random *random)
{
    Input inputs[BOARD_MAX_WIDTH + 1];
    size_t count = random_below(random, 3);
    for (size_t i = 0; i < count; i++)
        inputs[i] = (Input){random_below(random, 2) ? INPUT_PRESS : INPUT_RELEASE,
                            .action = (Action)random_below(random, ACTION_COUNT)};
    if (game_piece(game) && random_below(random, 20) == 0)
        count = prepare_clear(game, inputs);
    if (!game_step(game, inputs, count))
        fail_msg("%s, seed %d: %s", game->rules->name, (int)game->seed,
                 game->policy->fault->message);
}

static void check_looks(Game *game)
{
    const Policy *policy = question_open(game, PER_FRAME);
    for (Role role = ROLE_FIXED; policy->hooks[HOOK_STYLE] && role <= ROLE_GHOST; role++)
        if (!policy->hooks[HOOK_STYLE](policy->context, HOOK_STYLE, game, &(Event){.role = role}))
            fail_msg("%s: %s", game->rules->name, policy->fault->message);
    question_close(game);
    static Drawing drawing;
    Fault fault;
    if (!painter_draw(game, &drawing, &fault))
        fail_msg("%s: %s", game->rules->name, fault.message);
}

/* The stacks that may be refused are those in which a puzzle or a trainer lacks what it needs. */
static bool is_refusal(const Fault *fault)
{
    return strstr(fault->message, "this puzzle needs") ||
           strstr(fault->message, "this trainer needs");
}

static void survive(const char *stack)
{
    Fault fault;
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack}, &fault);
    if (!ruleset && is_refusal(&fault))
        return;
    if (!ruleset)
        fail_msg("%s: %s", stack, fault.message);
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        Random random = random_stream(seed, STREAM_BOT);
        Game *game = ruleset_start(ruleset, &(Setup){.seed = seed}, &fault);
        if (!game && !is_refusal(&fault))
            fail_msg("%s: %s", stack, fault.message);
        if (!game)
            break;
        while (game->tick < TICKS && game_running(game))
            play_tick(game, &random);
        if (game->locked == 0)
            fail_msg("%s, seed %d: no piece was fixed", stack, (int)seed);
        check_looks(game);
        lines_cleared += game->lines;
        ruleset_end(game);
    }
    ruleset_free(ruleset);
}

static size_t rule_set_count(void)
{
    size_t count = 0;
    while (catalog.entries[count].kind == ENTRY_RULES)
        count++;
    return count;
}

static void every_rule_set_with_every_layer(void **state)
{
    for (size_t rules = 0; rules < rule_set_count(); rules++) {
        survive(catalog.entries[rules].id);
        for (size_t layer = rule_set_count(); layer < catalog.count; layer++) {
            char stack[600];
            snprintf(stack, sizeof stack, "%s+%s", catalog.entries[rules].id,
                     catalog.entries[layer].id);
            survive(stack);
        }
    }
    assert_true(lines_cleared > 1000);
}

static void piles_of_five_layers(void **state)
{
    Random random = {1};
    size_t rules = rule_set_count();
    for (int pile = 0; pile < PILES; pile++) {
        char stack[2048];
        char *end = stpcpy(stack, catalog.entries[random_below(&random, rules)].id);
        for (int i = 0; i < 5; i++)
            end = stpcpy(stpcpy(end, "+"),
                         catalog.entries[rules + random_below(&random, catalog.count - rules)].id);
        survive(stack);
    }
}

int main(void)
{
    Fault fault;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_set_with_every_layer),
        cmocka_unit_test(piles_of_five_layers),
    };
    int failed = catalog_load(&catalog, &fault) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    catalog_free(&catalog);
    return failed;
}
