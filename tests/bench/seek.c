/* The longest seek in a ten-minute game: one tick back from its end, which runs all of it again.
 * A bot presses the keys. Times are of the processor, and the median of several tries. */
#include "bot/bot.h"
#include "match/replay.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MINUTES = 10, TRIES = 9 };

static Fault fault;

static void require(bool fine)
{
    if (!fine) {
        fprintf(stderr, "%s\n", fault.message);
        exit(1);
    }
}

static double milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void record(const Recipe *recipe, const char *path)
{
    Ruleset *ruleset = ruleset_load(recipe, &fault);
    require(ruleset);
    Match *match = match_new(ruleset, &(Setup){.seed = 1}, &fault);
    Bot *bot = bot_new(ruleset, &(BotOptions){.hands = 12}, &fault);
    require(match && bot);
    while (match_tick(match) < MINUTES * 60 * ruleset_rules(ruleset)->rate) {
        BotInputs inputs;
        require(game_running(match_game(match, 0)) || fault_set(&fault, "the bot lost"));
        require(bot_play(bot, match_game(match, 0), &inputs, &fault) == BOT_READY);
        require(match_step(match, inputs.list, inputs.count, &fault));
    }
    require(replay_write(match, path, &fault));
    bot_free(bot);
    match_free(match);
    ruleset_free(ruleset);
}

static void measure(const char *stack, const char *set)
{
    char path[] = "/tmp/mino-seek-XXXXXX";
    close(mkstemp(path));
    record(&(Recipe){.stack = stack, .sets = (const char *[]){set, NULL}}, path);
    struct stat file;
    stat(path, &file);
    double start = milliseconds();
    Match *match = replay_read(path, &fault);
    double read = milliseconds() - start;
    unlink(path);
    require(match && match_verify(match, &fault));

    double times[TRIES];
    for (int i = 0; i < TRIES; i++) {
        start = milliseconds();
        require(match_seek(match, match_tick(match) - 1, &fault));
        times[i] = milliseconds() - start;
    }
    qsort(times, TRIES, sizeof *times, ascending);
    printf("seek %-22s %5.1f ms (slowest %5.1f); %4lld pieces, %3lld kB, read in %4.1f ms\n", stack,
           times[TRIES / 2], times[TRIES - 1], (long long)match_game(match, 0)->locked,
           (long long)file.st_size / 1000, read);
    match_free(match);
}

int main(int argc, char **argv)
{
    if (argc > 1) { /* any other game: STACK [KEY=VALUE] */
        measure(argv[1], argv[2]);
        return 0;
    }
    measure("default", "gravity=500ms"); /* or the bot would not last */
    measure("guideline", NULL);          /* at 20G for most of the game */
    measure("nes", "gravity=500ms");
    measure("guideline+zen+cascade", NULL);
    return 0;
}
