#include "support/scratch.h"
#include "support/unit.h"
#include "ui/workshop/monitor.h"

#include <stdio.h>
#include <unistd.h>

static Monitor monitor;
static const char *path;

static void start_watching(const char *loaded)
{
    static Sources sources = {
        .file_count = 3,
        .files = {{.text = "from a replay"}, [2] = {.path = "/dev/null", .text = "from a device"}}};
    path = scratch_write("rules.lua", "one");
    sources.files[1] = (Source){.path = (char *)path, .text = (char *)loaded};
    monitor_clear(&monitor);
    assert_true(monitor_sources(&monitor, &sources));
}

static void write_in_place(const char *text)
{
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static void assert_noticed_once(void)
{
    const char *changed = monitor_look(&monitor);
    assert_non_null(changed);
    assert_string_equal(changed, path);
    assert_null(monitor_look(&monitor));
}

static void saves_of_one_size_within_a_second_are_each_noticed(void **state)
{
    (void)state;
    start_watching("one");
    assert_null(monitor_look(&monitor));
    write_in_place("two");
    assert_noticed_once();
    write_in_place("six");
    assert_noticed_once();
}

static void a_save_between_loading_and_watching_is_noticed(void **state)
{
    (void)state;
    start_watching("older");
    assert_noticed_once();
}

static void renames_are_noticed_again_and_again(void **state)
{
    (void)state;
    start_watching("one");
    for (int i = 0; i < 3; i++) {
        rename(scratch_write("draft", i % 2 ? "odd" : "even"), path);
        assert_noticed_once();
    }
}

static void the_same_text_is_no_change(void **state)
{
    (void)state;
    start_watching("one");
    scratch_write("rules.lua", "\uFEFFone");
    assert_null(monitor_look(&monitor));
}

static void the_middle_of_a_save_is_no_change(void **state)
{
    (void)state;
    start_watching("one");
    rename(path, scratch_path("rules.lua~"));
    assert_null(monitor_look(&monitor));
    write_in_place("two");
    assert_noticed_once();
    write_in_place("");
    assert_null(monitor_look(&monitor));
    write_in_place("three");
    assert_noticed_once();
}

static void a_file_that_stays_away_is_reported_and_so_is_its_return(void **state)
{
    (void)state;
    start_watching("one");
    unlink(path);
    assert_null(monitor_look(&monitor));
    assert_noticed_once();
    assert_null(monitor_look(&monitor));
    write_in_place("one");
    assert_noticed_once();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(saves_of_one_size_within_a_second_are_each_noticed),
        scratch_test(a_save_between_loading_and_watching_is_noticed),
        scratch_test(renames_are_noticed_again_and_again),
        scratch_test(the_same_text_is_no_change),
        scratch_test(the_middle_of_a_save_is_no_change),
        scratch_test(a_file_that_stays_away_is_reported_and_so_is_its_return),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    monitor_clear(&monitor);
    return failures;
}
