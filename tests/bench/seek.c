/* Undo and the worst seek, 10 and 100 minutes into a game. A bot presses the keys. Times are of the
 * processor.
 *
 *   seek           some stacks, and a mod that reads all 200 cells in each tick
 *   seek all       every rule set with every layer, at 10 minutes or as long as the bot lasts
 *   seek STACK     any other, and at 100 minutes too */
#include "bot/bot.h"
#include "match/match.h"
#include "platform/clock.h"
#include "script/catalog.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { SEEKS = 300, UNDOS = 20 };

static Fault fault;

static void require(bool fine)
{
    if (!fine) {
        fprintf(stderr, "%s\n", fault.message);
        exit(1);
    }
}

static void play_until(Match *match, Bot *bot, double minutes)
{
    bot_restart(bot);
    while ((double)match_tick(match) < minutes * 60 * match_game(match, 0)->rules->rate &&
           game_running(match_game(match, 0))) {
        BotInputs inputs;
        require(bot_play(bot, match_game(match, 0), &inputs, &fault) == BOT_READY);
        require(match_step(match, &(Inputs){inputs.list, inputs.count}, &fault));
    }
}

static double worst_undo(Match *match)
{
    double worst = 0;
    for (int i = 0; i < 2 * UNDOS; i++) {
        double start = clock_work();
        require(i < UNDOS ? match_undo(match, &fault) : match_redo(match, &fault));
        worst = fmax(worst, clock_work() - start);
    }
    return 1000 * worst;
}

/* A seek is longest to the tick before a keyframe, which is where match_approach lands. */
static double worst_seek(Match *match)
{
    int64_t end = match_tick(match), last = end;
    double worst = 0;
    for (int64_t i = SEEKS; i > 0; i--) {
        require(match_approach(match, end * i / SEEKS, &fault));
        int64_t tick = i == SEEKS ? end - 1 : match_tick(match) - 1;
        if (tick == last)
            continue;
        last = tick;
        require(match_approach(match, end, &fault));
        require(match_seek(match, end, &fault));
        double start = clock_work();
        require(match_seek(match, tick, &fault));
        worst = fmax(worst, clock_work() - start);
    }
    require(match_seek(match, end, &fault));
    return 1000 * worst;
}

/* Returns the longest time, in milliseconds. */
static double measure(const char *stack, int last_minute, bool quiet)
{
    const char *sets[] = {strstr(stack, "guideline") ? NULL : "gravity=500ms", NULL}; /* to last */
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = sets}, &fault);
    if (!ruleset && quiet)
        return 0;
    require(ruleset);
    Match *match = match_new(&(Seating){ruleset, .setup.seed = 1}, 1, &fault);
    Moves moves = ruleset_has(ruleset, HOOK_TURN) ? MOVES_DROP : MOVES_ALL;
    Bot *bot = bot_new(ruleset, &(BotOptions){.hands = 12, .moves = moves}, &fault);
    require(match && bot);
    double worst = 0;
    for (int minutes = 10; minutes <= last_minute; minutes *= 10) {
        play_until(match, bot, minutes);
        double undo = worst_undo(match), seek = worst_seek(match);
        worst = fmax(worst, fmax(undo, seek));
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        if (!quiet)
            printf("%-40s %3.0f min: undo %4.1f ms, seek %4.1f ms; peak memory %3ld MB\n", stack,
                   (double)match_tick(match) / 60 / ruleset_rules(ruleset)->rate, undo, seek,
                   usage.ru_maxrss / 1024);
    }
    bot_free(bot);
    match_free(match);
    ruleset_free(ruleset);
    return worst;
}

static void measure_all(void)
{
    Catalog catalog;
    require(catalog_load(&catalog, &fault));
    double worst = 0;
    for (const Entry *rules = catalog.entries; rules->kind == ENTRY_RULES; rules++)
        for (const Entry *layer = rules; layer < catalog.entries + catalog.count; layer++) {
            char stack[600];
            snprintf(stack, sizeof stack, "%s%s%s", rules->id, layer == rules ? "" : "+",
                     layer == rules ? "" : layer->id);
            double time =
                layer == rules || layer->kind != ENTRY_RULES ? measure(stack, 10, true) : 0;
            if (time > worst)
                printf("the worst so far: %s, %.1f ms\n", stack, worst = time);
        }
    catalog_free(&catalog);
}

int main(int argc, char **argv)
{
    static const char *const stacks[] = {"default+zen", "nes+zen", "guideline+zen+20g",
                                         "guideline+zen+cascade",
                                         "guideline+zen+tests/bench/reader.lua"};
    if (argc > 1 && strcmp(argv[1], "all") == 0)
        measure_all();
    else if (argc > 1)
        measure(argv[1], 100, false);
    for (size_t i = 0; argc == 1 && i < sizeof stacks / sizeof *stacks; i++)
        measure(stacks[i], 100, false);
    return 0;
}
