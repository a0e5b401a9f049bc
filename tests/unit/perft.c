/* The published counts, with each kernel. tests/bench/perft.c checks the two that take longest. */
#include "support/unit.h"

#include "support/perft_cases.h"

/* Built with sanitizers, the search is some twenty times slower. */
#if defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
enum { FASTEST_LIMIT = 5000000, OTHERS_LIMIT = 500000 };
#else
enum { FASTEST_LIMIT = 250000000, OTHERS_LIMIT = 5000000 };
#endif

static void every_kernel_gives_the_published_counts(void **state)
{
    (void)state;
    static PerftCase cases[PERFT_CASES_MAX];
    Fault fault;
    Ruleset *ruleset = perft_rules();
    const Rules *rules = ruleset_rules(ruleset);
    Search *search = search_new(ruleset, &fault);
    int count = perft_cases(rules, cases);
    for (int rank = 0; search_kernel(search, rank); rank++) {
        uint64_t limit = rank == 0 ? FASTEST_LIMIT : OTHERS_LIMIT;
        for (const PerftCase *example = cases; example < cases + count; example++)
            for (int i = 0; i < example->depth && example->nodes[i] <= limit; i++)
                assert_int_equal(perft_case_count(example, i + 1, rules, search),
                                 example->nodes[i]);
    }
    search_free(search);
    ruleset_free(ruleset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kernel_gives_the_published_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
