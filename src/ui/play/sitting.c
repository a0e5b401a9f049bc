#include "ui/play/sitting.h"

#include "core/random.h"
#include "format/records.h"
#include "match/replay.h"
#include "platform/clock.h"
#include "ui/settings/choices.h"

#include <stdlib.h>
#include <string.h>

static const double patience = 0.004; /* seconds that a frame waits for a bot */

/* Short enough to read out and type after --seed. */
static uint64_t fresh_seed(void)
{
    Random random = {clock_noise()};
    return random_below(&random, 1000000000);
}

static bool keep_sets(Sitting *sitting, const char *const *sets, Fault *fault)
{
    size_t count = 0;
    while (sets && sets[count])
        count++;
    sitting->sets = (char **)calloc(count + 1, sizeof *sitting->sets);
    bool kept = sitting->sets;
    for (size_t i = 0; kept && i < count; i++)
        kept = (sitting->sets[i] = strdup(sets[i]));
    return kept || fault_set(fault, "out of memory");
}

static void begin(Sitting *sitting, App *app)
{
    free(sitting->replay);
    sitting->replay = NULL;
    sitting->unsaved = false;
    sitting->place = 0;
    if (sitting->bot.name)
        match_set_practice(sitting->match, "a bot played");
    if (sitting->seeded)
        match_set_practice(sitting->match, "the seed was chosen");

    Fault fault;
    Records records = {0};
    if (!records_load(&records, &fault))
        app_warn(app, "%s", fault.message);
    const RecordTable *table = records_find(&records, match_ruleset(sitting->match, 0));
    sitting->has_best = table && table->count > 0;
    if (sitting->has_best)
        sitting->best = table->best[0].summary;
    records_clear(&records);
    records_describe(match_ruleset(sitting->match, 0), sitting->options);
}

static bool find_pilot(Sitting *sitting, Fault *fault)
{
    if (!sitting->pilot)
        sitting->pilot = pilot_new(sitting->match, 0, &sitting->bot, fault);
    return sitting->pilot;
}

void sitting_drop_pilot(Sitting *sitting)
{
    pilot_free(sitting->pilot);
    sitting->pilot = NULL;
}

BotStatus sitting_ask_bot(Sitting *sitting, BotInputs *inputs, Fault *fault)
{
    if (!find_pilot(sitting, fault))
        return BOT_FAULT;
    return pilot_poll(sitting->pilot, patience, inputs, fault);
}

bool sitting_open(Sitting *sitting, App *app, const Launch *launch, Fault *fault)
{
    Setup setup = {.seed = launch->seeded ? launch->setup.seed : fresh_seed(),
                   .board = launch->setup.board,
                   .board_name = launch->setup.board_name,
                   .queue = launch->setup.queue,
                   .watcher = launch->setup.watcher};
    *sitting = (Sitting){.seeded = launch->seeded, .bot = launch->bot, .settings = app->settings};
    if (launch->bot.name && !(sitting->bot.name = strdup(launch->bot.name)))
        return fault_set(fault, "out of memory");
    if (!keep_sets(sitting, launch->recipe.sets, fault))
        return false;
    sitting->ruleset = app_load(app, launch->recipe, fault);
    sitting->match =
        sitting->ruleset ? match_new(&(Seating){sitting->ruleset, .setup = setup}, 1, fault) : NULL;
    if (!sitting->match)
        return false;
    begin(sitting, app);
    return !sitting->bot.name || find_pilot(sitting, fault);
}

bool sitting_adopt(Sitting *sitting, App *app, Match *match, Fault *fault)
{
    *sitting = (Sitting){.match = match, .settings = app->settings};
    match_take_over(match);
    begin(sitting, app);
    return keep_sets(sitting, ruleset_recipe(match_ruleset(match, 0))->sets, fault);
}

void sitting_keep(Sitting *sitting, App *app)
{
    if (!sitting->unsaved)
        return;
    Fault fault;
    sitting->unsaved = false;
    free(sitting->replay);
    sitting->replay = replay_save(sitting->match, &fault);
    if (!sitting->replay)
        app_warn(app, "The replay was not saved. %s", fault.message);
    Summary summary = match_summary(sitting->match);
    if (!records_enter(match_ruleset(sitting->match, 0), &summary, sitting->replay, &sitting->place,
                       &fault)) {
        sitting->place = 0;
        app_warn(app, "The record was not saved. %s", fault.message);
    }
}

void sitting_close(Sitting *sitting, App *app)
{
    sitting_keep(sitting, app);
    sitting_drop_pilot(sitting);
    match_free(sitting->match);
    ruleset_free(sitting->ruleset);
    free(sitting->replay);
    free((char *)sitting->bot.name);
    for (char **set = sitting->sets; set && *set; set++)
        free(*set);
    free((void *)sitting->sets);
}

bool sitting_restart(Sitting *sitting, App *app, Fault *fault)
{
    Match *match = sitting->match;
    if (match_tape(match, 0)->count > 0 || match_game(match, 0)->locked > 0)
        sitting_keep(sitting, app);
    sitting_drop_pilot(sitting);
    if (!match_restart(match, sitting->seeded ? match_setup(match, 0)->seed : fresh_seed(), fault))
        return false;
    begin(sitting, app);
    return true;
}

Launch sitting_launch(const Sitting *sitting)
{
    Recipe recipe = *ruleset_recipe(match_ruleset(sitting->match, 0));
    recipe.sets = (const char *const *)sitting->sets;
    return (Launch){.recipe = recipe,
                    .setup = *match_setup(sitting->match, 0),
                    .seeded = sitting->seeded,
                    .bot = sitting->bot};
}

Ruleset *sitting_load_again(const Sitting *sitting, Fault *fault)
{
    Recipe recipe = sitting_launch(sitting).recipe;
    recipe.sources = NULL;
    bool adopted = !sitting->ruleset; /* a replay has the options that it was played with */
    return adopted ? ruleset_load(&recipe, fault)
                   : choices_load(&sitting->settings.memos, recipe, fault);
}

bool sitting_outdated(const Sitting *sitting, const App *app)
{
    for (const Setting *setting = setting_table; setting < setting_table + HANDLING_COUNT;
         setting++)
        if (strcmp(setting_value(setting, &sitting->settings),
                   setting_value(setting, &app->settings)) != 0)
            return true;
    return !memos_agree(&sitting->settings.memos, &app->settings.memos, MEMO_OPTION);
}
