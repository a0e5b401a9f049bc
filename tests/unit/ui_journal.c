#include "support/matches.h"
#include "support/unit.h"
#include "ui/workshop/journal.h"

static void a_new_game_leaves_no_lines_of_the_old_one(void **state)
{
    (void)state;
    static Journal journal;
    Match *match =
        open_match("guideline", NULL, (Setup){.queue = "TIO", .watcher = {journal_hear, &journal}});
    play_text(match, "wait 20 cw drop");
    assert_string_equal(log_line(&journal.events, 0)->text, "spawn I");
    assert_fine(match_restart(match, 1, &last_fault));
    assert_int_equal(journal.events.count, 2);
    assert_string_equal(log_line(&journal.events, 1)->text, "start");
    assert_string_equal(log_line(&journal.events, 0)->text, "spawn T");
    close_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_new_game_leaves_no_lines_of_the_old_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
