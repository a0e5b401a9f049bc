/* A briefing must point at nothing of the page's, since the worker has a memory of its own. */
#include "support/unit.h"

#include "web/briefing.c" /* NOLINT(bugprone-suspicious-include): only the site builds it */

static char *packed;
static size_t packed_size;

static void assert_carried(const char *text, const char *expected)
{
    assert_in_range((uintptr_t)text, (uintptr_t)packed, (uintptr_t)packed + packed_size - 1);
    assert_string_equal(text, expected);
}

static void a_link_s_rules_arrive_whole(void **state)
{
    static Sources sources = {.share = "/mino/links/1", .file_count = 1, .link_count = 1};
    sources.files[0] = (Source){.name = "a", .label = "a.lua", .text = "return {}"};
    sources.links[0] = (Link){.from = FROM_RECIPE, .ask = "stack 1"};
    Recipe recipe = {.stack = "a",
                     .preferences = (const char *[]){NULL},
                     .sets = (const char *[]){"preview=2", NULL},
                     .sources = &sources};
    Ruling ruling = {7, &recipe};
    packed = briefing_pack(&(Briefing){.rulings = &ruling, .ruling_count = 1}, &packed_size);
    if (!packed)
        abort();

    const Recipe *arrived = briefing_unpack(packed)->rulings[0].recipe;
    assert_carried(arrived->stack, "a");
    assert_carried(arrived->sets[0], "preview=2");
    assert_carried(arrived->sources->files[0].text, "return {}");
    assert_carried(arrived->sources->links[0].ask, "stack 1");
    assert_carried(arrived->sources->share, "/mino/links/1");
    assert_null(arrived->sources->files[0].path);
    free(packed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_link_s_rules_arrive_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
