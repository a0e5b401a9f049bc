/* The shipped scripts keep their progress over a live reload. */
#include "format/drawing_json.h"
#include "script/painter.h"
#include "support/matches.h"

typedef struct {
    const char *stack, *set, *board, *queue, *before, *after;
} Story;

#define WELL "###....###\n"
#define WELLS WELL WELL WELL WELL WELL WELL WELL

static const Story stories[] = {
    {"guideline", NULL, WELLS, "IIIIIIIIIIII", "drop drop", "drop"},
    {"guideline+versus", NULL, WELLS, "IIIIIIIIIIII", "drop drop drop", "drop drop"},
    {"guideline+zone", "options.zone_lines=2", WELLS, "IIIIIIIIIIII", "drop drop", "zone drop"},
    {"guideline+zone", "options.zone_lines=2", WELLS, "IIIIIIIIIIII", "drop drop zone", "drop"},
    {"guideline+finesse", NULL, NULL, "OOOOOOOOOOOO", "left right drop", "left right drop"},
    {"guideline+survival", "options.seconds=1", NULL, "OOOOOOOOOOOO", "wait 100", "wait 5"},
    {"sega", NULL, WELLS, "IIIIIIIIIIII", "+down wait 420 -down wait 100", "+down wait 70"},
    {"tgm2", "level=998", WELL, "IIIIIIIIIIII", "+down wait 5 -down wait 200", "wait 10"},
    {"tgm2", NULL, WELLS, "IIIIIIIIIIII", "+down wait 850 -down", "wait 1"},
};

/* What the scripts count and draw. The timers start afresh, so the live piece is left out. */
static json_t *ending(const Story *story, bool reloaded)
{
    Match *match =
        open_match(story->stack, story->set, (Setup){.board = story->board, .queue = story->queue});
    play_text(match, story->before);
    assert_true(match_running(match));
    if (reloaded)
        assert_fine(match_reload(match, 0, load_stack(story->stack, story->set), &last_fault));
    play_text(match, story->after);
    json_t *state = match_json(match);
    json_t *summary =
        json_pack("[OOOO]", json_object_get(state, "score"), json_object_get(state, "lines"),
                  json_object_get(state, "level"), json_object_get(state, "stats"));
    static Drawing drawing;
    assert_fine(painter_draw(match_game(match, 0), &drawing, &last_fault));
    json_array_append_new(summary, drawing_json(&drawing, match_game(match, 0)->rules));
    json_decref(state);
    close_match(match);
    return summary;
}

static void a_reload_changes_nothing_that_they_count(void **state)
{
    int failures = 0;
    for (const Story *story = stories; story < stories + sizeof stories / sizeof *story; story++) {
        json_t *plain = ending(story, false), *reloaded = ending(story, true);
        if (!json_equal(plain, reloaded)) {
            print_error("%s: %s, but with a reload %s\n", story->stack, json_dumps(plain, 0),
                        json_dumps(reloaded, 0));
            failures++;
        }
        json_decref(plain);
        json_decref(reloaded);
    }
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reload_changes_nothing_that_they_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
