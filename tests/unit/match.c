#include "core/random.h"
#include "match/replay.h"
#include "support/matches.h"
#include "support/scratch.h"

#include <stdlib.h>

/* Its score depends on a local and on the scripts' generator. */
static const char *counting_rules(void)
{
    return scratch_write("counting.lua",
                         "local count = 0\n"
                         "return { extends = 'guideline', on = { lock = function(game)\n"
                         "  count = count + 1\n"
                         "  game.score = count * 1000 + math.random(999)\n"
                         "end } }");
}

static const char *kind_name(const Match *match, int kind)
{
    return kind == NO_KIND ? "none" : match_game(match, 0)->rules->kinds[kind].name;
}

static void undo_restores_the_held_piece(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){.queue = "TIOZSJL"});
    play_text(match, "hold drop hold drop");
    assert_string_equal(kind_name(match, match_game(match, 0)->hold), "O");
    assert_fine(match_undo(match, &last_fault));
    const Game *game = match_game(match, 0);
    assert_string_equal(kind_name(match, game->hold), "T");
    assert_string_equal(kind_name(match, game->piece.kind), "O");
    assert_true(game->can_hold);
    close_match(match);
}

static void undo_and_redo_go_by_piece_with_the_scripts_own_state(void **state)
{
    (void)state;
    enum { PIECES = 4 };
    char *states[PIECES + 1];
    Match *match = open_match(counting_rules(), NULL, (Setup){.seed = 5});
    for (int i = 0; i <= PIECES; i++) {
        states[i] = match_state(match);
        play_text(match, i < PIECES ? "left wait 3 cw drop" : "right");
    }
    assert_null(match_practice(match));
    assert_false(match_can_redo(match));
    for (int i = PIECES - 1; i >= 0; i--) {
        assert_fine(match_undo(match, &last_fault));
        assert_state(match, states[i]);
        play_text(match, "wait 5 right"); /* the game does not stand still in between */
    }
    assert_false(match_can_undo(match));
    for (int i = 1; i <= PIECES; i++) {
        assert_fine(match_redo(match, &last_fault));
        assert_state(match, states[i]);
    }
    assert_false(match_can_redo(match));

    assert_fine(match_undo(match, &last_fault));
    play_text(match, "left wait 3 cw drop");
    assert_state(match, states[PIECES]);
    assert_string_equal(match_practice(match), "a piece was undone");
    for (int i = 0; i <= PIECES; i++)
        free(states[i]);
    close_match(match);
}

static void fixing_a_piece_ends_redo(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){0});
    play_text(match, "drop drop drop");
    assert_fine(match_undo(match, &last_fault) && match_undo(match, &last_fault));
    assert_true(match_can_redo(match));
    play_text(match, "left drop");
    assert_false(match_can_redo(match));
    close_match(match);
}

static void undo_works_in_a_delay_and_after_the_end(void **state)
{
    (void)state;
    Match *match = open_match("guideline", "delays.entry=10", (Setup){0});
    play_text(match, "drop wait 20 drop wait 2");
    assert_fine(match_undo(match, &last_fault));
    assert_int_equal(match_tick(match), 11);
    assert_int_equal(match_game(match, 0)->locked, 1);
    while (game_running(match_game(match, 0)))
        play_text(match, "drop");
    char *end = match_state(match);
    assert_fine(match_undo(match, &last_fault));
    assert_non_null(game_piece(match_game(match, 0)));
    assert_fine(match_redo(match, &last_fault));
    assert_state(match, end);
    free(end);
    close_match(match);
}

static void no_key_stays_down_after_an_undo(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){0});
    play_text(match, "+left drop -left drop");
    assert_fine(match_undo(match, &last_fault));
    int x = match_game(match, 0)->piece.x;
    play_text(match, "wait 30");
    assert_int_equal(match_game(match, 0)->piece.x, x);
    close_match(match);
}

static void count_locks(void *context, Hook hook, const Game *game, const Event *event)
{
    (void)game, (void)event;
    *(int *)context += hook == ON_LOCK;
}

static void the_watcher_hears_play_but_no_rerun(void **state)
{
    (void)state;
    int locks = 0;
    Match *match = open_match("guideline", NULL, (Setup){.watcher = {count_locks, &locks}});
    play_text(match, "drop drop drop");
    assert_fine(match_undo(match, &last_fault) && match_redo(match, &last_fault));
    assert_fine(match_seek(match, 2, &last_fault));
    assert_int_equal(locks, 3);
    assert_fine(match_advance(match, &last_fault));
    assert_int_equal(locks, 4);
    close_match(match);
}

static void edits_show_at_once_and_share_a_tick(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){0});
    for (int16_t x = 0; x < 4; x++) {
        Input paint = {.type = INPUT_PAINT, .at = {x, 0}, .kind = GARBAGE};
        assert_fine(match_edit(match, 0, paint, &last_fault));
        assert_int_equal(match_game(match, 0)->board.rows[0], (2 << x) - 1);
    }
    assert_fine(match_edit(match, 0, (Input){.type = INPUT_NEXT, .kind = 2}, &last_fault));
    assert_int_equal(game_next(match_game(match, 0), 0), 2);
    assert_int_equal(match_tick(match), 1);
    assert_string_equal(match_practice(match), "the game was edited");
    close_match(match);
}

static void a_reload_keeps_the_stack_and_outlasts_undo(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){.queue = "IIII"});
    play_text(match, "drop drop");
    assert_fine(match_reload(match, 0, load_stack("guideline", "board.width=6"), &last_fault));
    assert_int_equal(match_game(match, 0)->board.rows[1], 0x38);
    assert_string_equal(match_practice(match), "the rules were reloaded");
    assert_fine(match_undo(match, &last_fault));
    assert_int_equal(match_game(match, 0)->board.top, 1);
    assert_int_equal(match_game(match, 0)->rules->width, 6);
    assert_fine(match_restart(match, 1, &last_fault));
    assert_int_equal(match_game(match, 0)->rules->width, 6);
    close_match(match);
}

static void a_reload_gives_no_second_hold_and_is_seen_by_the_start(void **state)
{
    (void)state;
    Match *match =
        open_match("guideline+sprint", NULL, (Setup){.board = "###....###", .queue = "IOT"});
    play_text(match, "drop hold");
    assert_fine(match_reload(match, 0, load_stack("guideline+sprint", "preview=3"), &last_fault));
    play_text(match, "hold");
    Game *game = match_game(match, 0);
    assert_string_equal(game->rules->kinds[game->hold].name, "O");
    assert_int_equal(game->stats[0].integer, 39); /* lines left */
    close_match(match);
}

static void a_reload_keeps_the_size_colours_and_tags_and_renumbers_buttons(void **state)
{
    (void)state;
    const char *mod = scratch_write(
        "mod.lua", "local n = 0 return { extends = 'guideline', buttons = { grow = {} },"
                   "deal = function() n = n + 1 return { name = 'O', color = n } end,"
                   "on = { press = function(g, e) if e.action == 'grow' then"
                   "  g:resize(g.width + 2, 9) g:set(g.width - 1, 0, { tag = 5 }) end end } }");
    Match *match = open_match(mod, NULL, (Setup){0});
    play_text(match, "hold grow");
    assert_fine(match_reload(match, 0, load_stack(mod, "buttons.a={}"), &last_fault));
    Game *game = match_game(match, 0);
    assert_int_equal(board_cell(&game->board, 11, 0)->tag, 5);
    for (int place = PLACE_HOLD; place < 5; place++)
        assert_int_equal(game_coat(game, place)->tints[0], place + 3);
    play_text(match, "a grow drop");
    char *path = strdup(scratch_write("game.json", ""));
    assert_fine(replay_write(match, path, &last_fault));
    close_match(match);
    assert_fine(match = replay_read(path, &last_fault));
    assert_fine(replay_verify(match, &last_fault));
    assert_int_equal(match_game(match, 0)->board.width, 14);
    match_free(match);
    free(path);
}

static void a_reload_before_the_start_or_after_the_end_spoils_no_record(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){0});
    assert_fine(match_reload(match, 0, load_stack("guideline", "board.width=6"), &last_fault));
    while (game_running(match_game(match, 0)))
        play_text(match, "drop");
    assert_fine(match_reload(match, 0, load_stack("guideline", "board.width=8"), &last_fault));
    assert_int_equal(match_game(match, 0)->rules->width, 6);
    assert_null(match_practice(match));
    assert_fine(match_restart(match, 1, &last_fault));
    assert_int_equal(match_game(match, 0)->rules->width, 8);
    close_match(match);
}

static void a_reload_goes_on_from_before_a_failure(void **state)
{
    (void)state;
    const char *failing = scratch_write("failing.lua", "return { on = { turn = function()\n"
                                                       "error('oops') end } }");
    const char *stillborn = scratch_write("stillborn.lua", "return { on = { start = error } }");
    Match *match = open_match(failing, NULL, (Setup){0});
    play_text(match, "wait 9");
    Input turn = {.type = INPUT_PRESS, .action = ACTION_CW};
    assert_false(match_step(match, &(Inputs){&turn, 1}, &last_fault));
    assert_int_equal(last_fault.line, 2);
    assert_false(match_step(match, &(Inputs){NULL, 0}, &last_fault));
    assert_false(match_reload(match, 0, load_stack(stillborn, NULL), &last_fault));
    assert_fine(match_reload(match, 0, load_stack("default", NULL), &last_fault));
    assert_int_equal(match_tick(match), 9);
    play_text(match, "cw");
    assert_fine(match_verify(match, &last_fault));
    close_match(match);
}

static void act_at_random(Match *match, Random *random)
{
    static const char *const moves[] = {"left", "right,cw", "+left", "-left", "+down", "-down",
                                        "hold", "ccw",      "drop",  "drop",  "wait 7"};
    static const char *const sets[] = {"board.width=8", "pieces.S=false", "gravity=20G"};
    const Game *game = match_game(match, 0);
    int kind = (int)random_below(random, (uint64_t)game->rules->kind_count);
    Point at = {(int16_t)random_below(random, 8), (int16_t)random_below(random, 4)};
    switch (random_below(random, 30)) {
    case 0:
    case 1:
        assert_fine(match_undo(match, &last_fault));
        break;
    case 2:
        assert_fine(match_redo(match, &last_fault));
        break;
    case 3:
        assert_fine(match_seek(match, match_tick(match) - at.x, &last_fault));
        break;
    case 4:
    case 5:
        kind = at.y == 0 ? GARBAGE : at.y == 1 ? NO_KIND : kind;
        assert_fine(
            match_edit(match, 0, (Input){INPUT_PAINT, .at = at, .kind = kind}, &last_fault));
        break;
    case 6:
        assert_fine(match_edit(match, 0, (Input){INPUT_NEXT, .kind = kind}, &last_fault));
        break;
    case 7:
        assert_fine(match_reload(match, 0, load_stack("guideline", sets[at.x % 3]), &last_fault));
        break;
    case 8:
        assert_fine(match_step(
            match, &(Inputs){&(Input){INPUT_PLACE, .piece = game_ghost(game)}, 1}, &last_fault));
        break;
    default:
        play_text(match, moves[random_below(random, sizeof moves / sizeof *moves)]);
    }
}

/* Whatever is done to a match, its file gives the same game at every tick. */
static void any_match_survives_its_file(void **state)
{
    (void)state;
    const char *path = scratch_path("game.json");
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Random random = {seed};
        Match *match = open_match(counting_rules(), NULL, (Setup){.seed = -seed});
        for (int i = 0; i < 150; i++)
            act_at_random(match, &random);
        char *end = match_state(match);
        assert_fine(replay_write(match, path, &last_fault));
        Match *read = replay_read(path, &last_fault);
        assert_fine(read && match_verify(read, &last_fault));
        assert_state(read, end);
        free(end);
        for (int i = 0; i < 5; i++) {
            int64_t tick =
                (int64_t)random_below(&random, (uint64_t)match_tape(read, 0)->length + 1);
            assert_fine(match_seek(match, tick, &last_fault));
            assert_fine(match_seek(read, tick, &last_fault));
            char *there = match_state(match);
            assert_state(read, there);
            free(there);
        }
        match_free(read);
        close_match(match);
    }
}

static void taking_over_drops_the_rest(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){0});
    play_text(match, "drop +right wait 2 drop drop");
    assert_fine(match_seek(match, 3, &last_fault));
    match_take_over(match);
    int x = match_game(match, 0)->piece.x;
    play_text(match, "wait 30");
    assert_int_equal(match_tape(match, 0)->length, 33);
    assert_int_equal(match_game(match, 0)->locked, 1);
    assert_int_equal(match_game(match, 0)->piece.x, x);
    assert_string_equal(match_practice(match), "it began as a replay");
    close_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(undo_restores_the_held_piece),
        scratch_test(undo_and_redo_go_by_piece_with_the_scripts_own_state),
        scratch_test(fixing_a_piece_ends_redo),
        scratch_test(undo_works_in_a_delay_and_after_the_end),
        scratch_test(no_key_stays_down_after_an_undo),
        scratch_test(the_watcher_hears_play_but_no_rerun),
        scratch_test(edits_show_at_once_and_share_a_tick),
        scratch_test(a_reload_keeps_the_stack_and_outlasts_undo),
        scratch_test(a_reload_gives_no_second_hold_and_is_seen_by_the_start),
        scratch_test(a_reload_keeps_the_size_colours_and_tags_and_renumbers_buttons),
        scratch_test(a_reload_before_the_start_or_after_the_end_spoils_no_record),
        scratch_test(a_reload_goes_on_from_before_a_failure),
        scratch_test(any_match_survives_its_file),
        scratch_test(taking_over_drops_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
