#include "ui/round.h"

#include "core/random.h"
#include "format/records.h"
#include "format/replay.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const double patience = 0.004; /* seconds that a frame waits for a bot */

/* Short enough to read out and type after --seed. */
static uint64_t fresh_seed(void)
{
    Random random = {SDL_GetPerformanceCounter() ^ (uint64_t)time(NULL) << 32 ^ (uint64_t)getpid()};
    return random_below(&random, 1000000000);
}

static void begin(Round *round, App *app)
{
    free(round->replay);
    round->replay = NULL;
    round->unsaved = false;
    round->place = 0;
    if (round->bot.name)
        session_set_practice(round->session, "a bot played");
    if (round->seeded)
        session_set_practice(round->session, "the seed was chosen");

    Fault fault;
    Records records = {0};
    if (!records_load(&records, &fault))
        app_warn(app, "%s", fault.message);
    const RecordTable *table = records_find(&records, session_ruleset(round->session));
    round->has_best = table && table->count > 0;
    if (round->has_best)
        round->best = table->best[0].summary;
    records_clear(&records);
}

static bool find_pilot(Round *round, Fault *fault)
{
    if (!round->pilot)
        round->pilot = pilot_new(session_ruleset(round->session), &round->bot, fault);
    return round->pilot;
}

void round_drop_pilot(Round *round)
{
    pilot_free(round->pilot);
    round->pilot = NULL;
}

BotStatus round_ask_bot(Round *round, BotInputs *inputs, Fault *fault)
{
    if (!find_pilot(round, fault))
        return BOT_FAULT;
    return pilot_poll(round->pilot, session_game(round->session), patience, inputs, fault);
}

bool round_open(Round *round, App *app, const Plan *plan, Fault *fault)
{
    Setup setup = {.seed = plan->seeded ? plan->setup.seed : fresh_seed(),
                   .board = plan->setup.board,
                   .board_name = plan->setup.board_name,
                   .queue = plan->setup.queue,
                   .watcher = plan->setup.watcher};
    *round = (Round){.seeded = plan->seeded, .bot = plan->bot, .settings = app->settings};
    if (plan->bot.name && !(round->bot.name = strdup(plan->bot.name)))
        return fault_set(fault, "out of memory");
    round->ruleset = app_load(app, plan->recipe, fault);
    round->session = round->ruleset ? session_new(round->ruleset, &setup, fault) : NULL;
    if (!round->session)
        return false;
    begin(round, app);
    return !round->bot.name || find_pilot(round, fault);
}

void round_adopt(Round *round, App *app, Session *session)
{
    *round = (Round){.session = session, .settings = app->settings};
    session_take_over(session);
    begin(round, app);
}

void round_keep(Round *round, App *app)
{
    if (!round->unsaved)
        return;
    Fault fault;
    round->unsaved = false;
    free(round->replay);
    round->replay = replay_save(round->session, &fault);
    if (!round->replay)
        app_warn(app, "The replay was not saved. %s", fault.message);
    if (!records_enter(round->session, round->replay, &round->place, &fault)) {
        round->place = 0;
        app_warn(app, "The record was not saved. %s", fault.message);
    }
}

void round_close(Round *round, App *app)
{
    round_keep(round, app);
    round_drop_pilot(round);
    session_free(round->session);
    ruleset_free(round->ruleset);
    free(round->replay);
    free((char *)round->bot.name);
}

bool round_restart(Round *round, App *app, Fault *fault)
{
    Session *session = round->session;
    if (session_tape(session)->count > 0 || session_game(session)->locked > 0)
        round_keep(round, app);
    round_drop_pilot(round);
    if (!session_restart(session, round->seeded ? session_setup(session)->seed : fresh_seed(),
                         fault))
        return false;
    begin(round, app);
    return true;
}

Plan round_plan(const Round *round)
{
    return (Plan){.recipe = *ruleset_recipe(session_ruleset(round->session)),
                  .setup = *session_setup(round->session),
                  .seeded = round->seeded,
                  .bot = round->bot};
}

bool round_outdated(const Round *round, const App *app)
{
    for (const Setting *setting = setting_table; setting < setting_table + HANDLING_COUNT;
         setting++)
        if (strcmp(setting_value(setting, &round->settings),
                   setting_value(setting, &app->settings)) != 0)
            return true;
    return false;
}
