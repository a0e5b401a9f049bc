#include "format/records.h"
#include "match/replay.h"
#include "platform/file.h"
#include "support/matches.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* The first piece ends the game, with the tick as its score. It is won unless the piece turned. */
#define ONE_PIECE                                                                                  \
    "return { on = { lock = function(game, event)\n"                                               \
    "  game.score = game.tick\n"                                                                   \
    "  if event.piece.orientation == '0' then game:win() else game:lose() end\n"                   \
    "end } }"

static bool enter_match(const Match *match, const char *replay, int *place)
{
    Summary summary = match_summary(match);
    return records_enter(match_ruleset(match, 0), &summary, replay, place, &last_fault);
}

static const char *rules;

static Match *play_one(const char *set, int ticks, const char *last)
{
    Match *match = open_match(rules, set, (Setup){0});
    for (int i = 1; i < ticks; i++)
        play_text(match, "wait 1");
    play_text(match, last);
    return match;
}

static int enter_and_close(Match *match)
{
    int place = -1;
    assert_fine(enter_match(match, NULL, &place));
    close_match(match);
    return place;
}

static int enter(const char *set, int ticks)
{
    return enter_and_close(play_one(set, ticks, "drop"));
}

static int open_with_rules(void **state)
{
    int result = scratch_open(state);
    rules = scratch_write("one.lua", ONE_PIECE);
    return result;
}

static void the_ten_highest_scores_are_kept(void **state)
{
    (void)state;
    for (int score = 11; score <= 20; score++)
        assert_int_equal(enter(NULL, score), 1);
    assert_int_equal(enter(NULL, 11), 0);
    assert_int_equal(enter(NULL, 18), 4);

    Records records;
    assert_fine(records_load(&records, &last_fault));
    assert_int_equal(records.count, 1);
    assert_string_equal(records.tables[0].rules, "one");
    assert_int_equal(records.tables[0].count, RECORDS_KEPT);
    assert_int_equal(records.tables[0].best[0].summary.score, 20);
    assert_int_equal(records.tables[0].best[RECORDS_KEPT - 1].summary.score, 12);
    records_clear(&records);
}

static void a_race_ranks_wins_by_time(void **state)
{
    (void)state;
    assert_int_equal(enter("record=time", 10), 1);
    assert_int_equal(enter("record=time", 20), 2);
    assert_int_equal(enter("record=time", 5), 1);
    assert_int_equal(enter_and_close(play_one("record=time", 1, "cw,drop")), 0);
}

static void each_combination_has_its_own_table(void **state)
{
    (void)state;
    assert_int_equal(enter(NULL, 10), 1);
    assert_int_equal(enter("handling.das=3", 5), 2);
    assert_int_equal(enter("board.width=8", 5), 1);
    scratch_write("one.lua", "-- edited\n" ONE_PIECE);
    assert_int_equal(enter(NULL, 5), 1);
    rules = scratch_write("moved/one.lua", ONE_PIECE);
    assert_int_equal(enter(NULL, 4), 3);
}

static void practice_sets_no_record(void **state)
{
    (void)state;
    assert_int_equal(enter_and_close(play_one(NULL, 5, "left")), 0);

    Match *match = play_one(NULL, 5, "drop");
    assert_fine(match_undo(match, &last_fault));
    play_text(match, "drop");
    assert_int_equal(enter_and_close(match), 0);

    const Setup setups[] = {{.queue = "T"}, {.board = "#........."}, {.untimed = true}};
    for (size_t i = 0; i < sizeof setups / sizeof *setups; i++) {
        match = open_match(rules, NULL, setups[i]);
        play_text(match, "drop");
        assert_int_equal(enter_and_close(match), 0);
    }

    match = play_one(NULL, 5, "drop");
    assert_fine(match_undo(match, &last_fault) && match_restart(match, 1, &last_fault));
    play_text(match, "drop");
    assert_int_equal(enter_and_close(match), 1);
}

static void assert_best_score(const Records *records, const char *stack, const char *set,
                              int64_t score)
{
    Ruleset *ruleset = load_stack(stack, set);
    const RecordTable *table = records_find(records, ruleset);
    assert_non_null(table);
    assert_int_equal(table->best[0].summary.score, score);
    ruleset_free(ruleset);
}

static void records_of_version_1_still_belong_to_their_rules(void **state)
{
    (void)state;
    Records records;
    char *text = file_read("tests/fixtures/records-v1.json", 1 << 20, &last_fault);
    assert_fine(text);
    scratch_write("data/mino/records.json", text);
    free(text);
    assert_fine(records_load(&records, &last_fault));
    assert_best_score(&records, "sprint", NULL, 9000);
    assert_best_score(&records, "default+sprint", "handling.arr=0", 9000);
    assert_best_score(&records, "guideline", "board.width=8", 12500);
    records_clear(&records);
}

static void a_damaged_or_newer_file_is_kept(void **state)
{
    (void)state;
    const char *texts[] = {
        "{\"format\": \"mino records\", \"version\": 1, \"tables\": [{\"key\"",
        "{\"format\": \"mino records\", \"version\": 1, \"tables\": [{\"key\": 3}]}",
        "{\"format\": \"mino records\", \"version\": 1, \"tables\": {}}",
        "{\"format\": \"mino records\", \"version\": 2}",
    };
    Match *match = play_one(NULL, 5, "drop");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        int place = -1;
        Records records;
        scratch_write("data/mino/records.json", texts[i]);
        assert_false(records_load(&records, &last_fault));
        assert_false(enter_match(match, NULL, &place));
        assert_contains(last_fault.message, "records.json");
        assert_string_equal(scratch_read("data/mino/records.json"), texts[i]);
    }
    close_match(match);
}

static void windows_at_once_lose_no_record_and_no_replay(void **state)
{
    (void)state;
    enum { WINDOWS = 8 };
    for (int i = 1; i <= WINDOWS; i++) {
        if (fork() != 0)
            continue;
        int place = 0;
        Match *match = play_one(NULL, i, "drop");
        char *path = replay_save(match, &last_fault);
        _exit(!path || !enter_match(match, path, &place));
    }
    for (int status; wait(&status) > 0;)
        assert_int_equal(status, 0);

    Records records;
    assert_fine(records_load(&records, &last_fault));
    assert_int_equal(records.tables[0].count, WINDOWS);
    for (int i = 0; i < WINDOWS; i++) {
        char *path = record_replay_path(&records.tables[0].best[i]);
        Match *match = replay_read(path, &last_fault);
        assert_fine(match && match_verify(match, &last_fault));
        assert_int_equal(match_game(match, 0)->score, WINDOWS - i);
        match_free(match);
        free(path);
    }
    records_clear(&records);
}

static void the_list_has_every_replay_and_names_the_damaged(void **state)
{
    (void)state;
    ReplayList list;
    assert_fine(replay_list(&list, &last_fault));
    assert_int_equal(list.count, 0);
    for (int ticks = 1; ticks <= 3; ticks++) {
        Match *match = play_one(NULL, ticks, "drop");
        free(replay_save(match, &last_fault));
        close_match(match);
    }
    scratch_write("data/mino/replays/notes.txt", "no replay");
    scratch_write("data/mino/replays/a.json", "{\"format\": \"mino replay\", \"version\": 99}");
    assert_fine(replay_list(&list, &last_fault));
    assert_int_equal(list.count, 4);
    int ticks = 3;
    for (const ReplayEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
        if (entry->problem)
            assert_contains(entry->problem, "a.json: a newer Mino");
        else
            assert_int_equal(entry->summary.ticks, ticks--);
    }
    assert_int_equal(ticks, 0);
    replay_list_clear(&list);
}

#define records_test(test) cmocka_unit_test_setup_teardown(test, open_with_rules, scratch_close)

int main(void)
{
    const struct CMUnitTest tests[] = {
        records_test(the_ten_highest_scores_are_kept),
        records_test(a_race_ranks_wins_by_time),
        records_test(each_combination_has_its_own_table),
        records_test(practice_sets_no_record),
        records_test(records_of_version_1_still_belong_to_their_rules),
        records_test(a_damaged_or_newer_file_is_kept),
        records_test(windows_at_once_lose_no_record_and_no_replay),
        records_test(the_list_has_every_replay_and_names_the_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
