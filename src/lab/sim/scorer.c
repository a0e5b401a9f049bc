#include "lab/sim/scorer.h"

#include "core/digest.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void tally(Scorer *scorer, Group group, const char *name, double value)
{
    Tallies *tallies = &scorer->result.groups[group];
    bool crowded = tallies->count >= TALLIES_MAX && !tallies_find(tallies, name);
    Tally *found = tallies_add(tallies, crowded ? "other" : name);
    if (found)
        found->value += value;
    else
        scorer->failed = true;
}

/* Seldom needed: inlined, its buffer would slow every event down. */
static __attribute__((noinline)) void tally_clears(Scorer *scorer, int lines, const char *manner,
                                                   int64_t count)
{
    char name[TALLY_NAME_SIZE];
    snprintf(name, sizeof name, "%d%s%s", lines, *manner ? " " : "", manner);
    tally(scorer, GROUP_CLEARS, name, (double)count);
}

static void hear_clear(Scorer *scorer, const Outcome *outcome)
{
    const char *manner = outcome->chain > 1 ? "chain" : outcome->spin;
    if (!*manner && outcome->lines < PLAIN_MAX)
        scorer->plain_clears[outcome->lines]++;
    else
        tally_clears(scorer, outcome->lines, manner, 1);
}

static void end_drought(Scorer *scorer, int kind)
{
    int64_t drought = scorer->dealt - scorer->last_dealt[kind];
    scorer->droughts[kind] = drought > scorer->droughts[kind] ? drought : scorer->droughts[kind];
    scorer->last_dealt[kind] = ++scorer->dealt;
}

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Scorer *scorer = context;
    if (hook == ON_LOCK) {
        const Piece *piece = &event->piece;
        uint64_t where = (uint64_t)(uint16_t)piece->x << 32 | (uint64_t)(uint16_t)piece->y << 16 |
                         (uint64_t)piece->kind << 8 | piece->orientation;
        scorer->result.digest =
            digest_number(scorer->result.digest + where, (uint64_t)game->tick << 40);
    } else if (hook == ON_SPAWN) {
        if (!event->number || !scorer->holding) /* else it came out of hold */
            end_drought(scorer, event->piece.kind);
        scorer->holding = game->hold != NO_KIND;
    } else if (hook == ON_CLEAR) {
        hear_clear(scorer, event->outcome);
    }
    if (scorer->next.hear)
        scorer->next.hear(scorer->next.context, hook, game, event);
}

Watcher scorer_watcher(Scorer *scorer)
{
    return (Watcher){hear, scorer};
}

static void conclude_droughts(Scorer *scorer, const Rules *rules)
{
    int64_t *longest = &scorer->result.measures[MEASURE_DROUGHT];
    for (int kind = 0; kind < rules->kind_count; kind++) {
        if (rules->kinds[kind].spare)
            continue;
        end_drought(scorer, kind);
        scorer->dealt--; /* it was not really dealt */
        tally(scorer, GROUP_DROUGHTS, rules->kinds[kind].name, (double)scorer->droughts[kind]);
        if (scorer->droughts[kind] > *longest)
            *longest = scorer->droughts[kind];
    }
}

/* Like a score, a stat stops at COUNT_MAX, so that no sum of squares overflows. */
static void conclude_stats(Scorer *scorer, const Game *game)
{
    for (const Stat *stat = game->stats; stat < game->stats + game->stat_count; stat++) {
        double value = stat->type == STAT_INTEGER  ? (double)stat->integer
                       : stat->type == STAT_NUMBER ? stat->number
                                                   : NAN;
        if (isfinite(value))
            tally(scorer, GROUP_STATS, stat->name, fmax(fmin(value, COUNT_MAX), -COUNT_MAX));
    }
}

static double goal_reached(const Result *result, const Game *game)
{
    const char *goal = game->rules->goal;
    if (strcmp(goal, "score") == 0 || strcmp(goal, "lines") == 0)
        return (double)(*goal == 's' ? game->score : game->lines);
    return result_tally(result, GROUP_STATS, goal);
}

bool scorer_conclude(Scorer *scorer, const Game *game, Ending ending, const char *reason)
{
    Result *result = &scorer->result;
    result->ending = ending;
    result->reason = strdup(reason);
    result->measures[MEASURE_LINES] = game->lines;
    result->measures[MEASURE_PIECES] = game->locked;
    result->measures[MEASURE_SCORE] = game->score;
    result->measures[MEASURE_TICKS] = game->tick;
    result->measures[MEASURE_LEVEL] = game->level;
    for (int lines = 0; lines < PLAIN_MAX; lines++)
        if (scorer->plain_clears[lines])
            tally_clears(scorer, lines, "", scorer->plain_clears[lines]);
    conclude_droughts(scorer, game->rules);
    conclude_stats(scorer, game);

    bool timed = game->rules->race && ending == ENDING_WON;
    result->extras[EXTRA_SECONDS] = timed ? (double)game->tick / game->rules->rate : NAN;
    result->extras[EXTRA_GOAL] =
        game->locked > 0 ? goal_reached(result, game) / (double)game->locked : NAN;
    return result->reason && !scorer->failed;
}
