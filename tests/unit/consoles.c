/* Rule sets against games recorded from outside programs, on every tick. A game is a line with its
 * `level` if any, `queue`, `inputs` and `ticks`; `changes`, each [tick, cells] or [tick, locked,
 * cells]; `spawns` if any, each [tick, lines, score, level]; and the last `board`. */
#include "format/input_text.h"
#include "format/state.h"
#include "support/matches.h"

#include <stdlib.h>

typedef struct {
    const json_t *recorded;
    int number;
    size_t change, spawn; /* the next of each list */
} Case;

static json_int_t number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void expect(const Case *test, const json_t *state, const char *key, const json_t *expected)
{
    const json_t *actual = json_object_get(state, key);
    if (!json_equal(actual, expected))
        fail_msg("game %d, tick %lld, %s: expected %s, got %s", test->number,
                 (long long)number_of(state, "tick"), key, json_dumps(expected, JSON_ENCODE_ANY),
                 json_dumps(actual, JSON_ENCODE_ANY));
}

/* The list's next entry, if it is of this tick. */
static const json_t *take(const json_t *list, size_t *next, int64_t tick)
{
    const json_t *entry = json_array_get(list, *next);
    if (!entry || json_integer_value(json_array_get(entry, 0)) != tick)
        return NULL;
    ++*next;
    return entry;
}

static void forget_letters(json_t *board)
{
    for (size_t y = 0; y < json_array_size(board); y++) {
        char row[BOARD_MAX_WIDTH + 1];
        snprintf(row, sizeof row, "%s", json_string_value(json_array_get(board, y)));
        for (char *cell = row; *cell; cell++)
            *cell = *cell == '.' ? '.' : '#';
        json_string_set(json_array_get(board, y), row);
    }
}

static void compare(Case *test, const Game *game)
{
    const json_t *changes = json_object_get(test->recorded, "changes");
    json_t *state = state_json(game);
    take(changes, &test->change, game->tick);
    const json_t *change = json_array_get(changes, test->change - 1);
    expect(test, state, "cells", json_array_get(change, json_array_size(change) - 1));
    if (json_array_size(change) == 3)
        expect(test, state, "locked", json_array_get(change, 1));
    const json_t *spawn = take(json_object_get(test->recorded, "spawns"), &test->spawn, game->tick);
    for (size_t i = 0; spawn && i < 3; i++)
        expect(test, state, (const char *[]){"lines", "score", "level"}[i],
               json_array_get(spawn, i + 1));
    if (game->tick == number_of(test->recorded, "ticks")) {
        const json_t *board = json_object_get(test->recorded, "board");
        const char *top_row = json_string_value(json_array_get(board, 0));
        if (top_row && strchr(top_row, '#'))
            forget_letters(json_object_get(state, "board"));
        expect(test, state, "board", board);
    }
    json_decref(state);
}

static void play(const char *stack, Case test)
{
    char level[40];
    snprintf(level, sizeof level, "options.level=%d", (int)number_of(test.recorded, "level"));
    Ruleset *ruleset = load_stack(stack, json_object_get(test.recorded, "level") ? level : NULL);
    Setup setup = {.queue = json_string_value(json_object_get(test.recorded, "queue"))};
    Game *game = ruleset_start(ruleset, &setup, &last_fault);
    assert_fine(game);
    Tape tape = {0};
    const char *inputs = json_string_value(json_object_get(test.recorded, "inputs"));
    assert_fine(tape_parse(&tape, NULL, "inputs", inputs, &last_fault));
    assert_int_equal(tape.length, number_of(test.recorded, "ticks"));

    take(json_object_get(test.recorded, "changes"), &test.change, 0);
    for (size_t cursor = 0; game->tick < tape.length; compare(&test, game)) {
        if (!game_running(game))
            fail_msg("game %d: over at tick %lld", test.number, (long long)game->tick);
        assert_true(tape_step(&tape, &cursor, game));
    }
    assert_int_equal(test.change, json_array_size(json_object_get(test.recorded, "changes")));
    assert_int_equal(test.spawn, json_array_size(json_object_get(test.recorded, "spawns")));
    tape_clear(&tape);
    ruleset_end(game);
    ruleset_free(ruleset);
}

/* Returns how many games the file has. */
static int play_all(const char *stack, const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    int games = 0;
    for (json_t *recorded; (recorded = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));) {
        play(stack, (Case){recorded, .number = ++games});
        json_decref(recorded);
    }
    fclose(file);
    return games;
}

static void sketch_matches_the_original(void **state)
{
    assert_int_equal(play_all("sketch", "tests/cases/sketch.jsonl"), 16);
}

/* NES_GAMES and GAMEBOY_GAMES name files of further games. */
static void nes_matches_a_model_of_the_cartridge(void **state)
{
    assert_int_equal(play_all("nes", "tests/cases/nes.jsonl"), 20);
    assert_int_equal(play_all("nes", "tests/cases/nes-corners.jsonl"), 7);
    if (getenv("NES_GAMES"))
        assert_true(play_all("nes", getenv("NES_GAMES")) > 0);
}

static void gameboy_matches_the_cartridge(void **state)
{
    assert_int_equal(play_all("gameboy", "tests/cases/gameboy.jsonl"), 10);
    if (getenv("GAMEBOY_GAMES"))
        assert_true(play_all("gameboy", getenv("GAMEBOY_GAMES")) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sketch_matches_the_original),
                                       cmocka_unit_test(nes_matches_a_model_of_the_cartridge),
                                       cmocka_unit_test(gameboy_matches_the_cartridge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
