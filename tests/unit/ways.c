/* The keys of each way, played in a new game, under rules of every sort. */
#include "support/unit.h"

#include "format/input_text.h"
#include "lab/moves/ways.h"

#include <stdlib.h>

static const char rough[] = "##......#.\n"
                            "#.....###.\n"
                            "#.##..#...\n"
                            "#..#.###.#\n"
                            "#.##.#####\n";

static Fault fault;

static void hear(void *fixed, Hook hook, const Game *game, const Event *event)
{
    if (hook == ON_FIX)
        *(Piece *)fixed = event->piece;
}

static void replay(const Ruleset *ruleset, Setup setup, const Way *way)
{
    Piece fixed = {0};
    Tape tape = {0};
    setup.watcher = (Watcher){hear, &fixed};
    Game *game = ruleset_start(ruleset, &setup, &fault);
    assert_true(tape_parse(&tape, game->rules, "inputs", way->inputs, &fault));
    for (size_t cursor = 0; game->tick < tape.length && game_running(game);)
        assert_true(tape_step(&tape, &cursor, game));
    assert_int_equal(game->locked, 1);
    assert_memory_equal(&fixed, &way->piece, sizeof fixed);
    assert_string_equal(game->outcome.spin, way->spin);
    assert_int_equal(game->lines, way->lines);
    assert_int_equal(game->score, way->score);
    tape_clear(&tape);
    ruleset_end(game);
}

/* Returns how many ways have no keys. */
static int check(const Ruleset *ruleset, const char *board, const char *piece)
{
    Setup setup = {.board = board, .queue = piece};
    Typist typist;
    Ways ways;
    Search *search = search_new(ruleset, &fault);
    assert_true(typist_start(&typist, ruleset, &setup, &fault) && typist_await(&typist));
    uint64_t before = game_digest(typist.game);
    assert_true(ways_find(&ways, &typist, search, &fault));
    assert_int_equal(game_digest(typist.game), before);

    int placements = 0;
    int unplayed = 0;
    for (const Way *way = ways.list; way < ways.list + ways.count; way++) {
        placements += way == ways.list || way->placement != way[-1].placement;
        unplayed += !way->inputs;
        if (way->inputs)
            replay(ruleset, setup, way);
    }
    assert_true(unplayed < ways.count);
    assert_int_equal(placements, search_count(search, &typist.game->board, &typist.game->piece));
    ways_clear(&ways);
    search_free(search);
    typist_clear(&typist);
    return unplayed;
}

static int check_stack(const char *stack, const char *set, const char *board)
{
    Ruleset *ruleset = ruleset_load(&(Recipe){stack, .sets = (const char *[]){set, NULL}}, &fault);
    if (!ruleset)
        fail_msg("%s", fault.message);
    const Rules *rules = ruleset_rules(ruleset);
    int unplayed = 0;
    int step = getenv("THOROUGH") ? 1 : rules->kind_count;
    for (int kind = rules->kind_count - 2; kind >= 0; kind -= step) /* T, of the seven */
        unplayed += check(ruleset, board, rules->kinds[kind].name);
    ruleset_free(ruleset);
    return unplayed;
}

static void at_an_easy_pace_every_way_has_keys(void **state)
{
    static const char *const stacks[] = {"guideline", "srs-plus", "nes",
                                         "gameboy",   "sega",     "tgm",
                                         "pentomino", "default",  "guideline+cascade"};
    for (size_t i = 0; i < sizeof stacks / sizeof *stacks; i++)
        if (check_stack(stacks[i], NULL, rough) > 0)
            fail_msg("%s has ways without keys", stacks[i]);
    assert_int_equal(check_stack("guideline+big", NULL, "##....####\n##....####"), 0);
    assert_int_equal(check_stack("guideline", "actions.down=false", rough), 0);
    assert_int_equal(check_stack("guideline", "handling.soft_drop=20G", rough), 0);
    assert_int_equal(check_stack("pairs", NULL, "RR....\nRGG.B."), 0);
}

static void gravity_puts_some_out_of_reach(void **state)
{
    assert_true(check_stack("guideline+20g", NULL, rough) > 0);
    assert_true(check_stack("nes", "gravity=15G", rough) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_an_easy_pace_every_way_has_keys),
        cmocka_unit_test(gravity_puts_some_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
