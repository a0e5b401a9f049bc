/* Bots at play: pieces a second of CPU time on one core, what a second thread adds by the clock,
 * and whether memory grows with a game. */
#include "lab/sim/sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

typedef struct {
    const char *name, *stack, *set;
    BotOptions bot;
    int64_t games, cap;
} Case;

static double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double speed(const Case *example, int threads, clockid_t clock)
{
    Sim sim = {.stacks = (const char *[]){example->stack, NULL},
               .sets = (const char *[]){example->set, NULL},
               .bot = example->bot,
               .games = example->games,
               .cap = example->cap};
    Results results = {0};
    Fault fault;
    json_t *plan = sim_load(&sim, &fault) ? sim_plan(&sim, &fault) : NULL;
    double start = seconds(clock);
    if (!plan || !results_init(&results, plan, &fault) ||
        !sim_run(&sim, &(SimRun){.threads = threads, .shards = 1}, &results, &fault)) {
        fprintf(stderr, "%s\n", fault.message);
        exit(1);
    }
    double taken = seconds(clock) - start;
    double pieces = 0;
    for (size_t game = 0; game < results.games; game++)
        pieces += (double)results.list[game].measures[MEASURE_PIECES];
    results_clear(&results);
    sim_clear(&sim);
    return pieces / taken;
}

static long peak_after(int64_t pieces)
{
    speed(&(Case){"", "guideline", NULL, {0}, 1, pieces}, 1, CLOCK_MONOTONIC);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(void)
{
    static const Case cases[] = {
        {"research, drops", "research", NULL, {.moves = MOVES_DROP}, 8, 250000},
        {"research, all moves", "research", NULL, {0}, 8, 250000},
        {"research 10 x 10, drops",
         "research",
         "board.height=10",
         {.moves = MOVES_DROP},
         300,
         100000},
        {"research 10 x 10, drops, bcts",
         "research",
         "board.height=10",
         {.name = "bcts", .moves = MOVES_DROP},
         100,
         100000},
        {"guideline", "guideline", NULL, {0}, 4, 30000},
        {"guideline, hands 8", "guideline", NULL, {.hands = 8}, 10, 2000},
        {"guideline+20g, hands 6", "guideline+20g", NULL, {.hands = 6}, 10, 2000},
        {"guideline+versus", "guideline+versus", NULL, {0}, 4, 3000},
        {"tgm (a turn function)", "tgm", NULL, {0}, 1, 300},
    };
    long early = peak_after(20000);
    printf("Peak memory: %ld KB after a game of 20,000 pieces, %ld KB after one of 400,000\n",
           early, peak_after(400000));

    printf("%-32s %s\n", "Bots", "pieces a second");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        printf("%-32s %15.0f\n", cases[i].name, speed(&cases[i], 1, CLOCK_PROCESS_CPUTIME_ID));
    double alone = speed(cases, 1, CLOCK_MONOTONIC);
    printf("Two threads against one: %.2f\n", speed(cases, 2, CLOCK_MONOTONIC) / alone);
    return 0;
}
