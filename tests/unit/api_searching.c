/* The library as a program that searches uses it. */
#include "mino/mino.h"
#include "support/scratch.h"
#include "support/unit.h"

#include <stdlib.h>

enum { ROOM = 128, WIDTH = 10, HEIGHT = 20 };

static int64_t count_sequences(MinoGame *game, int depth)
{
    MinoPlacement list[ROOM];
    int count = mino_game_placements(game, MINO_MOVES_ALL, list, depth > 1 ? ROOM : 0);
    if (depth == 1)
        return count;
    int64_t total = 0;
    MinoSave *save = mino_save_new();
    assert_true(mino_game_save(game, save));
    for (int i = 0; i < count; i++) {
        assert_true(mino_game_place(game, &list[i]));
        total += count_sequences(game, depth - 1);
        assert_true(mino_game_restore(game, save));
    }
    mino_save_free(save);
    return total;
}

static void a_search_gives_the_published_perft(void **state)
{
    MinoRules *rules = mino_rules_load("guideline", (const char *[]){"board.height=19", NULL});
    MinoGame *game = mino_game_new(rules, 0, NULL, "IOL");
    assert_int_equal(count_sequences(game, 3), 5266);
    assert_int_equal(mino_game_get(game, MINO_TICK), 0);
    mino_game_free(game);
    mino_rules_free(rules);
}

/* High cells and covered holes are bad. */
static int badness(const MinoGame *game)
{
    uint8_t cells[HEIGHT][WIDTH];
    int sum = 0;
    for (int y = mino_game_board(game, *cells, WIDTH, HEIGHT) - 1; y >= 0; y--)
        for (int x = 0; y < HEIGHT && x < WIDTH; x++)
            sum += cells[y][x] ? y : y + 1 < HEIGHT && cells[y + 1][x] ? 30 : 0;
    return sum;
}

static void a_greedy_player_clears_lines_through_the_delays(void **state)
{
    MinoRules *rules = mino_rules_load("nes", NULL);
    MinoGame *game = mino_game_new(rules, 1, NULL, NULL);
    MinoSave *save = mino_save_new();
    int full_rows = 0;
    for (int piece = 0; piece < 30; piece++) {
        MinoPlacement list[ROOM];
        int count = mino_game_placements(game, MINO_MOVES_DROP, list, ROOM);
        int best = 0, least = INT32_MAX;
        assert_true(count > 0 && mino_game_save(game, save));
        for (int i = 0; i < count; i++) {
            assert_true(mino_game_place(game, &list[i]));
            best = badness(game) < least ? i : best;
            least = best == i ? badness(game) : least;
            assert_true(mino_game_restore(game, save));
        }
        int next = mino_game_next(game, 0);
        assert_true(mino_game_place(game, &list[best]));
        assert_int_equal(badness(game), least);
        assert_int_equal(mino_game_next(game, MINO_LIVE), next);
        full_rows += list[best].full_rows;
    }
    assert_true(full_rows >= 8);
    assert_int_equal(mino_game_get(game, MINO_LINES), full_rows);
    mino_game_free(game);
    mino_save_free(save);
    mino_rules_free(rules);
}

static void each_spin_is_listed_and_played(void **state)
{
    MinoRules *rules = mino_rules_load("guideline", NULL);
    MinoGame *game = mino_game_new(rules, 0, ".#########", "TI");
    MinoSave *save = mino_save_new();
    MinoPlacement list[ROOM];
    int count = mino_game_placements(game, MINO_MOVES_SPINS, list, ROOM);
    int clears = 0;
    assert_true(mino_game_save(game, save));
    for (const MinoPlacement *at = list; at < list + count; at++) {
        if (at->full_rows == 0)
            continue;
        assert_true(at->x == 0 && at->y == 0 && at->height == 3 && at->rows[1] == 3);
        clears += strcmp(at->spin, "mini") == 0 ? 10 : 1;
        assert_true(mino_game_place(game, at));
        assert_contains(mino_game_json(game), *at->spin ? "\"spin\":\"mini\"" : "\"spin\":null");
        assert_true(mino_game_restore(game, save));
    }
    assert_int_equal(clears, 11); /* one with the spin, and one without */
    mino_save_free(save);
    mino_game_free(game);
    mino_rules_free(rules);
}

static void the_board_and_the_pieces_come_as_numbers(void **state)
{
    MinoRules *rules = mino_rules_load("guideline", NULL);
    MinoGame *game = mino_game_new(rules, 0, "Z.........\n#.I......J", "TOS");
    uint8_t cells[3][4];
    memset(cells, 9, sizeof cells);
    assert_int_equal(mino_game_board(game, *cells, 4, 3), 2);
    assert_memory_equal(cells, ((uint8_t[3][4]){{MINO_GARBAGE, 0, 1}, {7}}), sizeof cells);
    assert_int_equal(mino_game_next(game, MINO_HELD), 0);
    assert_true(mino_game_play(game, "hold"));
    assert_string_equal(mino_rules_piece(rules, mino_game_next(game, MINO_HELD)), "T");
    assert_string_equal(mino_rules_piece(rules, mino_game_next(game, 0)), "S");
    assert_int_equal(mino_game_next(game, 5), 0);
    assert_null(mino_rules_piece(rules, 0));
    assert_null(mino_rules_piece(rules, 8));
    mino_game_free(game);
    mino_rules_free(rules);
}

static void a_save_has_the_variables_and_the_waiting_keys(void **state)
{
    const char *path =
        scratch_write("count.lua", "local n = 0 return { on = { lock = function(game)"
                                   " n = n + 1 game.stats.n = n assert(n < 3) end } }");
    MinoRules *rules = mino_rules_load(path, NULL);
    MinoGame *game = mino_game_new(rules, 0, NULL, NULL);
    MinoSave *save = mino_save_new();
    assert_true(mino_game_play(game, "drop +left") && mino_game_save(game, save));
    assert_true(mino_game_play(game, "wait 30 drop"));
    char *first = strdup(mino_game_json(game));
    assert_false(mino_game_play(game, "drop"));
    assert_int_equal(mino_game_placements(game, MINO_MOVES_ALL, NULL, 0), -1);
    assert_true(mino_game_restore(game, save) && mino_game_play(game, "wait 30 drop"));
    assert_string_equal(mino_game_json(game), first);
    free(first);
    mino_save_free(save);
    mino_game_free(game);
    mino_rules_free(rules);
}

static void what_belongs_elsewhere_is_refused(void **state)
{
    MinoRules *rules = mino_rules_load("guideline", NULL);
    MinoGame *game = mino_game_new(rules, 0, NULL, "OO");
    MinoSave *save = mino_save_new();
    MinoPlacement one;
    assert_false(mino_game_restore(game, save));
    assert_int_equal(mino_game_placements(game, (MinoMoves)9, &one, 1), -1);
    assert_int_equal(mino_game_placements(game, MINO_MOVES_ALL, &one, 1), 9);
    assert_true(mino_game_save(game, save) && mino_game_place(game, &one));
    assert_false(mino_game_place(game, &one));
    assert_contains(mino_error(), "another board or piece");
    mino_game_free(game);

    game = mino_game_new(rules, 0, NULL, "OO"); /* in the same memory, most likely */
    assert_false(mino_game_restore(game, save));
    assert_contains(mino_error(), "another game");
    mino_game_free(game);

    MinoMatch *match = mino_match_new((const MinoRules *[]){rules}, 1, 0, NULL, "O", 0);
    game = mino_match_game(match, 1);
    assert_int_equal(mino_game_placements(game, MINO_MOVES_ALL, &one, 1), 9);
    assert_false(mino_game_place(game, &one) || mino_game_save(game, save));
    assert_contains(mino_error(), "part of a match");
    mino_match_free(match);
    mino_rules_free(rules);
    mino_save_free(save);
    mino_save_free(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_gives_the_published_perft),
        cmocka_unit_test(a_greedy_player_clears_lines_through_the_delays),
        cmocka_unit_test(each_spin_is_listed_and_played),
        cmocka_unit_test(the_board_and_the_pieces_come_as_numbers),
        scratch_test(a_save_has_the_variables_and_the_waiting_keys),
        cmocka_unit_test(what_belongs_elsewhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
