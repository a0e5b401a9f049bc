#include "core/random.h"
#include "format/replay.h"
#include "support/scratch.h"
#include "support/sessions.h"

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

static const char *kind_name(const Session *session, int kind)
{
    return kind == NO_KIND ? "none" : session_game(session)->rules->kinds[kind].name;
}

static void undo_restores_the_held_piece(void **state)
{
    (void)state;
    Session *session = open_session("guideline", NULL, (Setup){.queue = "TIOZSJL"});
    play_text(session, "hold drop hold drop");
    assert_string_equal(kind_name(session, session_game(session)->hold), "O");
    assert_fine(session_undo(session, &last_fault));
    const Game *game = session_game(session);
    assert_string_equal(kind_name(session, game->hold), "T");
    assert_string_equal(kind_name(session, game->piece.kind), "O");
    assert_true(game->can_hold);
    close_session(session);
}

static void undo_and_redo_go_by_piece_with_the_scripts_own_state(void **state)
{
    (void)state;
    enum { PIECES = 4 };
    char *states[PIECES + 1];
    Session *session = open_session(counting_rules(), NULL, (Setup){.seed = 5});
    for (int i = 0; i <= PIECES; i++) {
        states[i] = session_state(session);
        play_text(session, i < PIECES ? "left wait 3 cw drop" : "right");
    }
    assert_null(session_practice(session));
    assert_false(session_can_redo(session));
    for (int i = PIECES - 1; i >= 0; i--) {
        assert_fine(session_undo(session, &last_fault));
        assert_state(session, states[i]);
        play_text(session, "wait 5 right"); /* the game does not stand still in between */
    }
    assert_false(session_can_undo(session));
    for (int i = 1; i <= PIECES; i++) {
        assert_fine(session_redo(session, &last_fault));
        assert_state(session, states[i]);
    }
    assert_false(session_can_redo(session));

    assert_fine(session_undo(session, &last_fault));
    play_text(session, "left wait 3 cw drop");
    assert_state(session, states[PIECES]);
    assert_string_equal(session_practice(session), "a piece was undone");
    for (int i = 0; i <= PIECES; i++)
        free(states[i]);
    close_session(session);
}

static void fixing_a_piece_ends_redo(void **state)
{
    (void)state;
    Session *session = open_session("guideline", NULL, (Setup){0});
    play_text(session, "drop drop drop");
    assert_fine(session_undo(session, &last_fault) && session_undo(session, &last_fault));
    assert_true(session_can_redo(session));
    play_text(session, "left drop");
    assert_false(session_can_redo(session));
    close_session(session);
}

static void undo_works_in_a_delay_and_after_the_end(void **state)
{
    (void)state;
    Session *session = open_session("guideline", "delays.entry=10", (Setup){0});
    play_text(session, "drop wait 20 drop wait 2");
    assert_fine(session_undo(session, &last_fault));
    assert_int_equal(session_tick(session), 11);
    assert_int_equal(session_game(session)->locked, 1);
    while (game_running(session_game(session)))
        play_text(session, "drop");
    char *end = session_state(session);
    assert_fine(session_undo(session, &last_fault));
    assert_non_null(game_piece(session_game(session)));
    assert_fine(session_redo(session, &last_fault));
    assert_state(session, end);
    free(end);
    close_session(session);
}

static void no_key_stays_down_after_an_undo(void **state)
{
    (void)state;
    Session *session = open_session("guideline", NULL, (Setup){0});
    play_text(session, "+left drop -left drop");
    assert_fine(session_undo(session, &last_fault));
    int x = session_game(session)->piece.x;
    play_text(session, "wait 30");
    assert_int_equal(session_game(session)->piece.x, x);
    close_session(session);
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
    Session *session = open_session("guideline", NULL, (Setup){.watcher = {count_locks, &locks}});
    play_text(session, "drop drop drop");
    assert_fine(session_undo(session, &last_fault) && session_redo(session, &last_fault));
    assert_fine(session_seek(session, 2, &last_fault));
    assert_int_equal(locks, 3);
    assert_fine(session_advance(session, &last_fault));
    assert_int_equal(locks, 4);
    close_session(session);
}

static void edits_show_at_once_and_share_a_tick(void **state)
{
    (void)state;
    Session *session = open_session("guideline", NULL, (Setup){0});
    for (int16_t x = 0; x < 4; x++) {
        Input paint = {.type = INPUT_PAINT, .at = {x, 0}, .kind = GARBAGE};
        assert_fine(session_edit(session, paint, &last_fault));
        assert_int_equal(session_game(session)->board.rows[0], (2 << x) - 1);
    }
    assert_fine(session_edit(session, (Input){.type = INPUT_NEXT, .kind = 2}, &last_fault));
    assert_int_equal(game_next(session_game(session), 0), 2);
    assert_int_equal(session_tick(session), 1);
    assert_string_equal(session_practice(session), "the game was edited");
    close_session(session);
}

static void a_reload_keeps_the_stack_and_outlasts_undo(void **state)
{
    (void)state;
    Session *session = open_session("guideline", NULL, (Setup){.queue = "IIII"});
    play_text(session, "drop drop");
    assert_fine(session_reload(session, load_stack("guideline", "board.width=6"), &last_fault));
    assert_int_equal(session_game(session)->board.rows[1], 0x38);
    assert_string_equal(session_practice(session), "the rules were reloaded");
    assert_fine(session_undo(session, &last_fault));
    assert_int_equal(session_game(session)->board.top, 1);
    assert_int_equal(session_game(session)->rules->width, 6);
    assert_fine(session_restart(session, 1, &last_fault));
    assert_int_equal(session_game(session)->rules->width, 6);
    close_session(session);
}

static void a_reload_before_the_start_or_after_the_end_spoils_no_record(void **state)
{
    (void)state;
    Session *session = open_session("guideline", NULL, (Setup){0});
    assert_fine(session_reload(session, load_stack("guideline", "board.width=6"), &last_fault));
    while (game_running(session_game(session)))
        play_text(session, "drop");
    assert_fine(session_reload(session, load_stack("guideline", "board.width=8"), &last_fault));
    assert_int_equal(session_game(session)->rules->width, 6);
    assert_null(session_practice(session));
    assert_fine(session_restart(session, 1, &last_fault));
    assert_int_equal(session_game(session)->rules->width, 8);
    close_session(session);
}

static void a_reload_goes_on_from_before_a_failure(void **state)
{
    (void)state;
    const char *failing = scratch_write("failing.lua", "return { on = { turn = function()\n"
                                                       "error('oops') end } }");
    const char *stillborn = scratch_write("stillborn.lua", "return { on = { start = error } }");
    Session *session = open_session(failing, NULL, (Setup){0});
    play_text(session, "wait 9");
    Input turn = {.type = INPUT_PRESS, .action = ACTION_CW};
    assert_false(session_step(session, &turn, 1, &last_fault));
    assert_int_equal(last_fault.line, 2);
    assert_false(session_step(session, NULL, 0, &last_fault));
    assert_false(session_reload(session, load_stack(stillborn, NULL), &last_fault));
    assert_fine(session_reload(session, load_stack("default", NULL), &last_fault));
    assert_int_equal(session_tick(session), 9);
    play_text(session, "cw");
    assert_fine(session_verify(session, &last_fault));
    close_session(session);
}

static void act_at_random(Session *session, Random *random)
{
    static const char *const moves[] = {"left", "right,cw", "+left", "-left", "+down", "-down",
                                        "hold", "ccw",      "drop",  "drop",  "wait 7"};
    static const char *const sets[] = {"board.width=8", "pieces.S=false", "gravity=20G"};
    const Game *game = session_game(session);
    int kind = (int)random_below(random, (uint64_t)game->rules->kind_count);
    Point at = {(int16_t)random_below(random, 8), (int16_t)random_below(random, 4)};
    switch (random_below(random, 30)) {
    case 0:
    case 1:
        assert_fine(session_undo(session, &last_fault));
        break;
    case 2:
        assert_fine(session_redo(session, &last_fault));
        break;
    case 3:
        assert_fine(session_seek(session, session_tick(session) - at.x, &last_fault));
        break;
    case 4:
    case 5:
        kind = at.y == 0 ? GARBAGE : at.y == 1 ? NO_KIND : kind;
        assert_fine(
            session_edit(session, (Input){INPUT_PAINT, .at = at, .kind = kind}, &last_fault));
        break;
    case 6:
        assert_fine(session_edit(session, (Input){INPUT_NEXT, .kind = kind}, &last_fault));
        break;
    case 7:
        assert_fine(session_reload(session, load_stack("guideline", sets[at.x % 3]), &last_fault));
        break;
    case 8:
        assert_fine(session_step(session, &(Input){INPUT_PLACE, .piece = game_ghost(game)}, 1,
                                 &last_fault));
        break;
    default:
        play_text(session, moves[random_below(random, sizeof moves / sizeof *moves)]);
    }
}

/* Whatever is done to a session, its file gives the same game at every tick. */
static void any_session_survives_its_file(void **state)
{
    (void)state;
    const char *path = scratch_path("game.json");
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Random random = {seed};
        Session *session = open_session(counting_rules(), NULL, (Setup){.seed = -seed});
        for (int i = 0; i < 150; i++)
            act_at_random(session, &random);
        char *end = session_state(session);
        assert_fine(replay_write(session, path, &last_fault));
        Session *read = replay_read(path, &last_fault);
        assert_fine(read && session_verify(read, &last_fault));
        assert_state(read, end);
        free(end);
        for (int i = 0; i < 5; i++) {
            int64_t tick = (int64_t)random_below(&random, (uint64_t)session_tape(read)->length + 1);
            assert_fine(session_seek(session, tick, &last_fault));
            assert_fine(session_seek(read, tick, &last_fault));
            char *there = session_state(session);
            assert_state(read, there);
            free(there);
        }
        session_free(read);
        close_session(session);
    }
}

static void taking_over_drops_the_rest(void **state)
{
    (void)state;
    Session *session = open_session("guideline", NULL, (Setup){0});
    play_text(session, "drop +right wait 2 drop drop");
    assert_fine(session_seek(session, 3, &last_fault));
    session_take_over(session);
    int x = session_game(session)->piece.x;
    play_text(session, "wait 30");
    assert_int_equal(session_tape(session)->length, 33);
    assert_int_equal(session_game(session)->locked, 1);
    assert_int_equal(session_game(session)->piece.x, x);
    assert_string_equal(session_practice(session), "it began as a replay");
    close_session(session);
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
        scratch_test(a_reload_before_the_start_or_after_the_end_spoils_no_record),
        scratch_test(a_reload_goes_on_from_before_a_failure),
        scratch_test(any_session_survives_its_file),
        scratch_test(taking_over_drops_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
