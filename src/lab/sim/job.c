#include "lab/sim/job.h"

#include "core/digest.h"
#include "match/replay.h"

#include <stdlib.h>
#include <string.h>

enum { PATIENCE = 3600, PLAIN_MAX = 16, COUNT_EVERY = 256 };

/* What a game's watcher has gathered. */
typedef struct {
    Watcher next;
    Result result;
    bool failed; /* for want of memory */

    int64_t plain_clears[PLAIN_MAX]; /* by lines: the common kinds, which need no name yet */
    int64_t last_lock;               /* its tick */
    bool holding;
    int64_t dealt;
    int64_t last_dealt[KINDS_MAX], droughts[KINDS_MAX];
} Scorer;

static void tally(Scorer *scorer, Group group, const char *name, int64_t value)
{
    Tallies *tallies = &scorer->result.groups[group];
    bool crowded = tallies->count >= TALLIES_MAX && !tallies_get(tallies, name);
    Tally *found = tallies_add(tallies, crowded ? "other" : name);
    if (found)
        found->value += value;
    else
        scorer->failed = true;
}

static void tally_clears(Scorer *scorer, int lines, const char *manner, int64_t count)
{
    char name[TALLY_NAME_SIZE];
    snprintf(name, sizeof name, "%d%s%s", lines, *manner ? " " : "", manner);
    tally(scorer, GROUP_CLEARS, name, count);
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
        scorer->last_lock = game->tick;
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

static void conclude(Scorer *scorer, const Game *game, Ending ending, const char *reason)
{
    Result *result = &scorer->result;
    result->ending = ending;
    result->reason = strdup(reason);
    scorer->failed |= !result->reason;

    int64_t *measures = result->measures;
    measures[MEASURE_LINES] = game->lines;
    measures[MEASURE_PIECES] = game->locked;
    measures[MEASURE_SCORE] = game->score;
    measures[MEASURE_TICKS] = game->tick;
    measures[MEASURE_LEVEL] = game->level;
    for (int lines = 0; lines < PLAIN_MAX; lines++)
        if (scorer->plain_clears[lines])
            tally_clears(scorer, lines, "", scorer->plain_clears[lines]);
    for (int kind = 0; kind < game->rules->kind_count; kind++) {
        if (game->rules->kinds[kind].spare)
            continue;
        end_drought(scorer, kind);
        scorer->dealt--; /* it was not really dealt */
        tally(scorer, GROUP_DROUGHTS, game->rules->kinds[kind].name, scorer->droughts[kind]);
        if (scorer->droughts[kind] > measures[MEASURE_DROUGHT])
            measures[MEASURE_DROUGHT] = scorer->droughts[kind];
    }
}

/* `match` is NULL, or the one that has the game. */
static bool play(const Job *job, Scorer *scorer, Game *game, Match *match, Fault *fault)
{
    int64_t patience = (int64_t)(game->rules->rate * PATIENCE);
    int64_t counted = 0;
    BotStatus status = BOT_READY;
    while (game_running(game) && game->locked < job->cap &&
           game->tick - scorer->last_lock < patience) {
        BotInputs inputs;
        status = bot_play(job->bot, game, &inputs, fault);
        if (atomic_load_explicit(job->stop, memory_order_relaxed))
            return true;
        if (status != BOT_READY)
            break;
        if (!match)
            game_step(game, inputs.list, inputs.count);
        else if (!match_step(match, &(Inputs){inputs.list, inputs.count}, fault))
            return false;
        if (game->locked - counted >= COUNT_EVERY) {
            *job->pieces += game->locked - counted;
            counted = game->locked;
        }
    }
    *job->pieces += game->locked - counted;

    if (game->phase == PHASE_FAULT)
        *fault = *game->policy->fault;
    if (game->phase == PHASE_FAULT || status == BOT_FAULT)
        return false;
    if (status == BOT_RESIGNED)
        conclude(scorer, game, ENDING_ABANDONED, fault->message);
    else if (!game_running(game))
        conclude(scorer, game, game->won ? ENDING_WON : ENDING_LOST, game->reason);
    else if (game->locked >= job->cap)
        conclude(scorer, game, ENDING_CAPPED, "");
    else
        conclude(scorer, game, ENDING_ABANDONED, "no piece was fixed in an hour of play");
    return !scorer->failed || fault_set(fault, "out of memory");
}

static bool play_recorded(const Job *job, Scorer *scorer, const Setup *setup, Fault *fault)
{
    Match *match = match_new(&(Seating){job->variant->ruleset, .setup = *setup}, 1, fault);
    if (!match)
        return false;
    match_set_practice(match, "a bot played");
    bool played = play(job, scorer, match_game(match, 0), match, fault);
    Fault second; /* a game that failed is worth watching too, but its own fault comes first */
    if (scorer->result.ending || !played)
        played &= replay_write(match, job->record, played ? fault : &second);
    match_free(match);
    return played;
}

bool job_play(const Job *job, Result *result, Fault *fault)
{
    Scorer scorer = {.next = job->setup.watcher};
    Setup setup = job->setup;
    setup.untimed = bot_untimed(&job->variant->bot);
    setup.watcher = (Watcher){hear, &scorer};

    bool played = false;
    if (job->record) {
        played = play_recorded(job, &scorer, &setup, fault);
    } else {
        Game *game = ruleset_start(job->variant->ruleset, &setup, fault);
        played = game && play(job, &scorer, game, NULL, fault);
        ruleset_end(game);
    }
    bot_restart(job->bot);
    if (played && scorer.result.ending)
        *result = scorer.result;
    else
        result_clear(&scorer.result);
    return played;
}
