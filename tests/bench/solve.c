/* The longest that the solver works without a pause, which is how far the inspector can overrun its
 * slice of a frame; and the last of the published cases. */
#include "lab/solve/census.h"
#include "platform/clock.h"
#include "ui/workshop/inspector_solve.h"

#include <stdio.h>

static Fault fault;

static bool time_census(void)
{
    static Pattern pattern;
    Setup setup = {.board = "##........\n###.......\n####......\n###......."};
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = "guideline"}, &fault);
    Game *game = ruleset ? ruleset_start(ruleset, &setup, &fault) : NULL;
    if (!game || !pattern_parse(&pattern, game->rules, "*p7,*", &fault))
        return false;
    Census census = {ruleset, &setup, &pattern, .problem = census_problem(game, &pattern, 4)};
    double start = clock_now();
    bool fine = census_take(&census, &(Crew){.threads = 1}, &fault);
    printf("solve *p7,*: %d of %d in %.0f ms by the clock\n", (int)census.solved,
           (int)census.queues, 1000 * (clock_now() - start));
    census_clear(&census);
    ruleset_end(game);
    ruleset_free(ruleset);
    return fine;
}

static bool time_pauses(const char *stack, const char *board)
{
    static Inquiry inquiry;
    Ruleset *ruleset =
        ruleset_load(&(Recipe){stack, .sets = (const char *[]){"preview=16", NULL}}, &fault);
    double longest = 0;
    for (uint64_t seed = 0; ruleset && seed < 4; seed++) {
        Match *match = match_new(&(Seating){ruleset, .setup = {seed, .board = board}}, 1, &fault);
        for (double end = clock_work() + 0.1; match && clock_work() < end;) {
            double start = clock_work();
            inquiry_update(&inquiry, match, 0);
            double took = clock_work() - start;
            longest = took > longest ? took : longest;
            if (inquiry.status != SOLVE_WORKING)
                break;
        }
        inquiry_clear(&inquiry);
        match_free(match);
    }
    printf("inspector, %-16s %d rows: at most %.2f ms between pauses\n", stack, *board ? 7 : 0,
           1000 * longest);
    ruleset_free(ruleset);
    return ruleset;
}

int main(void)
{
    static const char *const stacks[] = {"guideline", "pentomino", "tgm", "guideline+morph"};
    static const char tall[] = "####......\n####......\n#####.....\n#####.....\n"
                               "#####....#\n######...#\n#####...##";
    bool fine = time_census();
    for (int i = 0; fine && i < 4; i++)
        fine = time_pauses(stacks[i], "") && time_pauses(stacks[i], tall);
    if (!fine)
        fprintf(stderr, "%s\n", fault.message);
    return !fine;
}
