/* The placement search on one core, in CPU time. Fails if a count is not the published one.
 * An argument picks the cases whose names start with it. */
#include "support/perft_cases.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* The slower kernels leave out the cases with more nodes than this. */
enum { FALLBACK_LIMIT = 70000000 };

/* Millions of nodes a second over a quarter of a second or more, or 0 if the count is wrong. */
static double measure(const PerftCase *example, const Rules *rules, Search *search)
{
    int depth = example->depth;
    double nodes = 0;
    clock_t start = clock();
    do {
        if (perft_case_count(example, depth, rules, search) != example->nodes[depth - 1])
            return 0;
        nodes += (double)example->nodes[depth - 1];
    } while (clock() - start < CLOCKS_PER_SEC / 4);
    return nodes / 1e6 / ((double)(clock() - start) / CLOCKS_PER_SEC);
}

static bool report(const PerftCase *example, const Rules *rules, Search *search)
{
    bool right = true;
    uint64_t nodes = example->nodes[example->depth - 1];
    printf("%-14s %11" PRIu64, example->name, nodes);
    for (int rank = 0; search_kernel(search, rank) && (rank == 0 || nodes <= FALLBACK_LIMIT);
         rank++) {
        double speed = measure(example, rules, search);
        if (speed > 0)
            printf(" %9.0f", speed);
        else
            printf(" %9s", "WRONG");
        right &= speed > 0;
    }
    putchar('\n');
    fflush(stdout);
    return right;
}

int main(int argc, char **argv)
{
    static PerftCase cases[PERFT_CASES_MAX];
    const char *prefix = argc > 1 ? argv[1] : "";
    Fault fault;
    Ruleset *ruleset = perft_rules();
    const Rules *rules = ruleset_rules(ruleset);
    Search *search = search_new(ruleset, &fault);
    if (!search) {
        fprintf(stderr, "%s\n", fault.message);
        return 1;
    }

    printf("perft, million nodes a second\n%-14s %11s", "case", "nodes");
    for (int rank = 0; search_kernel(search, rank); rank++)
        printf(" %9s", search_kernel(search, rank));
    putchar('\n');
    bool right = true;
    for (int i = 0, count = perft_cases(rules, cases); i < count; i++)
        if (strncmp(cases[i].name, prefix, strlen(prefix)) == 0)
            right &= report(&cases[i], rules, search);
    search_free(search);
    ruleset_free(ruleset);
    return right ? 0 : 1;
}
