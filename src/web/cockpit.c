/* A page has no threads, so a bot thinks in a worker: page/pilots.ts leads to thinker.c there. */
#include "bot/cockpit.h"

#include "web/briefing.h"
#include "web/page.h"
#include "web/window.h"

#include <stdlib.h>

struct Cockpit {
    const Match *match;
    int seat;
    int64_t told;        /* the last tick that the worker knows of, or -1 */
    size_t rulings_told; /* and how many rule sets */
    bool busy;
    Thought thought;
};

/* Adds the news to a briefing, and sends it. */
static bool brief(Cockpit *cockpit, Briefing briefing, Fault *fault)
{
    const History *history = match_history(cockpit->match, cockpit->seat);
    const Tape *tape = &history->tape;
    int64_t tick = match_tick(cockpit->match);
    size_t first = tape_count_until(tape, cockpit->told);
    briefing.tape = (Tape){.count = tape_count_until(tape, tick) - first, .length = tick};
    if (briefing.tape.count > 0) {
        briefing.tape.inputs = tape->inputs + first;
        briefing.tape.ticks = tape->ticks + first;
    }
    Ruling rulings[RELOADS_MAX + 1];
    const Note *last = notes_at(&history->rulesets, tick);
    for (const Note *note = history->rulesets.notes + cockpit->rulings_told; note <= last; note++)
        rulings[briefing.ruling_count++] = (Ruling){note->tick, ruleset_recipe(note->ruleset)};
    briefing.rulings = rulings;

    size_t size;
    void *bytes = briefing_pack(&briefing, &size);
    if (!bytes)
        return fault_set(fault, "out of memory");
    page_brief(cockpit, bytes, size);
    free(bytes);
    cockpit->told = tick;
    cockpit->rulings_told += briefing.ruling_count;
    return true;
}

/* The worker has none of the visitor's files, so the bot's go along. */
Cockpit *cockpit_new(const Match *match, int seat, const BotOptions *options, Fault *fault)
{
    Cockpit *cockpit = malloc(sizeof *cockpit);
    if (!cockpit) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    *cockpit = (Cockpit){.match = match, .seat = seat, .told = -1};
    Sources sources = {0};
    BotOptions whole = *options;
    whole.sources = &sources;
    bool sent =
        bot_sources(options, &sources, fault) &&
        brief(cockpit, (Briefing){.options = &whole, .setup = match_setup(match, seat)}, fault);
    sources_clear(&sources);
    if (sent)
        return cockpit;
    free(cockpit);
    return NULL;
}

void cockpit_free(Cockpit *cockpit)
{
    page_dismiss(cockpit);
    free(cockpit);
}

void cockpit_ask(Cockpit *cockpit, bool withdrawn)
{
    cockpit->thought.status = BOT_FAULT;
    cockpit->busy = brief(cockpit, (Briefing){.withdrawn = withdrawn}, &cockpit->thought.fault);
}

/* An answer can come only while the program is not running. So in place of waiting for it, the
 * window goes on with web_catch_up as soon as it has come. */
const Thought *cockpit_hear(Cockpit *cockpit, double patience)
{
    if (!cockpit->busy)
        return &cockpit->thought;
    Hearing hearing = page_hear(cockpit, &cockpit->thought, patience > 0);
    if (hearing == HEARD_FAILURE)
        fault_set(&cockpit->thought.fault, "the browser cannot run a worker for the bot");
    cockpit->busy = hearing == HEARD_NOTHING;
    return cockpit->busy ? NULL : &cockpit->thought;
}

/* Runs the ticks that were due in the last frame. */
EXPORTED void web_catch_up(void)
{
    app_update(web_app(), web_app()->now);
}
