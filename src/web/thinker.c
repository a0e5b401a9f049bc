/* A worker's side of cockpit.c: a bot and the twin of its game, for one pilot after another. */
#include "bot/cockpit.h"
#include "web/briefing.h"
#include "web/page.h"

#include <stdlib.h>

static Notes rulesets;
static Match *twin;
static Bot *bot; /* NULL after a failure, of which `thought` tells */
static Thought thought;

static void forget(void)
{
    bot_free(bot);
    match_free(twin);
    bot = NULL;
    twin = NULL;
    while (rulesets.count > 0)
        ruleset_free((Ruleset *)rulesets.notes[--rulesets.count].ruleset);
}

static bool load_rulings(const Briefing *briefing, Fault *fault)
{
    for (size_t i = 0; i < briefing->ruling_count; i++) {
        Ruleset *ruleset = ruleset_load(briefing->rulings[i].recipe, fault);
        if (!ruleset)
            return false;
        if (!notes_add(&rulesets, (Note){briefing->rulings[i].tick, .ruleset = ruleset})) {
            ruleset_free(ruleset);
            return fault_set(fault, "out of memory");
        }
    }
    return true;
}

static bool begin(const Briefing *briefing, Fault *fault)
{
    BotOptions options = *briefing->options;
    options.weights = NULL;
    options.watcher = (Watcher){0};
    forget();
    return load_rulings(briefing, fault) &&
           (twin = match_twin(briefing->setup, &(History){briefing->tape, .rulesets = rulesets},
                              briefing->tape.length, fault)) &&
           (bot = bot_new(rulesets.notes[rulesets.count - 1].ruleset, &options, fault));
}

static BotStatus think(const Briefing *briefing, Fault *fault)
{
    int64_t tick = briefing->tape.length;
    if (briefing->withdrawn)
        bot_withdraw(bot);
    bool ready =
        load_rulings(briefing, fault) &&
        match_feed_twin(twin, &(History){briefing->tape, .rulesets = rulesets}, tick, fault) &&
        match_seek(twin, tick, fault);
    return ready ? bot_play(bot, match_game(twin, 0), &thought.inputs, fault) : BOT_FAULT;
}

/* NULL for a pilot's first briefing, which asks nothing. */
EXPORTED const Thought *web_think(void *bytes)
{
    const Briefing *briefing = briefing_unpack(bytes);
    if (briefing->options) {
        begin(briefing, &thought.fault);
        return NULL;
    }
    thought.status = bot ? think(briefing, &thought.fault) : BOT_FAULT;
    return &thought;
}

EXPORTED size_t web_thought_size(void)
{
    return sizeof thought;
}
