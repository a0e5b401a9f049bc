#include "ui/play/sitting.h"

#include "core/random.h"
#include "format/progress.h"
#include "match/replay.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "ui/settings/choices.h"
#include "ui/words/words.h"

#include <stdlib.h>
#include <string.h>

/* Seconds for which bots play on as before, once every person is out. */
static const double aftermath = 1.5;

/* Short enough to read out and type after --seed. */
static uint64_t fresh_seed(void)
{
    Random random = {clock_noise()};
    return random_below(&random, 1000000000);
}

static bool keep_sets(char ***copy, const char *const *sets, Fault *fault)
{
    size_t count = 0;
    while (sets && sets[count])
        count++;
    *copy = (char **)calloc(count + 1, sizeof **copy);
    bool kept = *copy;
    for (size_t i = 0; kept && i < count; i++)
        kept = ((*copy)[i] = strdup(sets[i]));
    return kept || fault_set(fault, "out of memory");
}

static bool is_solo(const Sitting *sitting)
{
    return sitting->lineup.count == 1 && sitting->lineup.people == 1;
}

static void entitle(Sitting *sitting, const App *app)
{
    sitting->titles = titles_of(match_ruleset(sitting->match, 0));
    sitting->spoken = app->language.uses;
}

static void begin(Sitting *sitting, App *app)
{
    free(sitting->replay);
    sitting->replay = NULL;
    sitting->unsaved = sitting->provisional = false;
    sitting->place = 0;
    if (sitting->lineup.people == 0)
        match_set_practice(sitting->match, "a bot played");
    if (sitting->seeded)
        match_set_practice(sitting->match, "the seed was chosen");

    Fault fault;
    Records records = {0};
    if (!records_load(&records, &fault))
        app_warn(app, "%s", fault.message);
    const Ruleset *ruleset = match_ruleset(sitting->match, 0);
    if (is_solo(sitting))
        chase_begin(&sitting->chase, sitting->match, records_best(&records, ruleset));
    records_clear(&records);
    language_follow(&app->language, ruleset_recipe(ruleset)->sources);
    entitle(sitting, app);
    sitting->jumps = match_jumps(sitting->match);
}

bool sitting_follow(Sitting *sitting, App *app)
{
    if (sitting->spoken != app->language.uses)
        entitle(sitting, app);
    int64_t read = sitting->chase.tick;
    bool tallied = sitting->lineup.count == 1 || lineup_player(&sitting->lineup, 0) != NOBODY;
    bool done = !tallied || chase_update(&sitting->chase, sitting->match);
    app->dirty = app->dirty || !done || sitting->chase.tick != read;
    return done;
}

/* The rules as they can be found again, with the sets that were given. False if they cannot. */
static bool lasting_recipe(const Sitting *sitting, char stack[BOOKMARK_STACK_SIZE], Recipe *recipe)
{
    *recipe = (Recipe){.stack = sitting->stack ? sitting->stack : stack,
                       .sets = (const char *const *)sitting->sets[0]};
    return sitting->stack || bookmark_stack(match_ruleset(sitting->match, 0), stack);
}

static void note_as_last(const Sitting *sitting)
{
    Fault ignored; /* nothing is lost, and a disk at fault is reported when a game ends */
    char stack[BOOKMARK_STACK_SIZE];
    Recipe recipe;
    if (is_solo(sitting) && lasting_recipe(sitting, stack, &recipe))
        bookmark_last(&recipe, &ignored);
}

static uint64_t next_seed(const Sitting *sitting, const Series *series)
{
    return sitting->seeded ? sitting->seed + (uint64_t)series->rounds : fresh_seed();
}

/* Whose handling a seat has. A rival must be as strong for one player as for another. */
static int handler_of(const Lineup *lineup, int seat)
{
    return lineup->count == 1 ? 0 : lineup_player(lineup, seat);
}

bool sitting_open(Sitting *sitting, App *app, const Launch *launch, Fault *fault)
{
    *sitting = (Sitting){.series = launch->series,
                         .seeded = launch->seeded,
                         .seed = launch->setup.seed,
                         .settings = app->settings,
                         .host = launch->host,
                         .level = launch->level};
    Setup setup = {.seed = next_seed(sitting, &launch->series),
                   .board = launch->setup.board,
                   .board_name = launch->setup.board_name,
                   .queue = launch->setup.queue,
                   .watcher = launch->setup.watcher};
    Lineup *lineup = &sitting->lineup;
    Seating seatings[SEATS_MAX];
    if (!lineup_enter(lineup, launch, fault))
        return false;
    for (int seat = 0; seat < lineup->count; seat++) {
        Recipe recipe =
            seat > 0 && launch->rival_recipe.stack ? launch->rival_recipe : launch->recipe;
        if (!keep_sets(&sitting->sets[seat], recipe.sets, fault) ||
            !(sitting->rulesets[seat] = app_load(app, handler_of(lineup, seat), recipe, fault)))
            return false;
        seatings[seat] = (Seating){sitting->rulesets[seat], setup, lineup_name(lineup, seat)};
    }
    if (!(sitting->match = match_new(seatings, lineup->count, fault)))
        return false;
    match_set_lag(sitting->match, launch->lag);
    begin(sitting, app);
    note_as_last(sitting);
    return lineup_ask(lineup, sitting->match, fault);
}

/* A restart is under today's scripts, if they load, so that it can set a record. */
static bool recall_origin(Sitting *sitting, const Bookmark *game, Fault *fault)
{
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = game->stack, .sets = game->sets}, fault);
    bool loads = ruleset;
    ruleset_free(ruleset);
    sitting->origin = strdup(game->replay);
    sitting->stack = loads ? strdup(game->stack) : NULL;
    return (sitting->origin && (sitting->stack || !loads)) || fault_set(fault, "out of memory");
}

bool sitting_adopt(Sitting *sitting, App *app, Match *match, const Bookmark *game, Fault *fault)
{
    *sitting = (Sitting){.match = match, .settings = app->settings};
    match_take_over(match);
    if (game && !recall_origin(sitting, game, fault))
        return false;
    for (int seat = 0; seat < match_seats(match); seat++) {
        const Recipe *recipe = ruleset_recipe(match_ruleset(match, seat));
        if (!keep_sets(&sitting->sets[seat], game && sitting->stack ? game->sets : recipe->sets,
                       fault))
            return false;
    }
    if (!lineup_recall(&sitting->lineup, app, match, fault))
        return false;
    begin(sitting, app);
    return true;
}

static void forget_origin(Sitting *sitting)
{
    Fault ignored; /* it is then offered once more */
    if (sitting->origin)
        bookmark_finished(sitting->origin, &ignored);
    free(sitting->origin);
    sitting->origin = NULL;
}

static void note_victory(Sitting *sitting, App *app)
{
    Fault fault;
    Series score = sitting_score(sitting);
    if (match_jumps(sitting->match) != sitting->jumps)
        sitting->level = 0;
    if (sitting->level > 0 && series_won(&score, 0) && !bookmark_beaten(sitting->level, &fault))
        app_warn(app, _("The record was not saved. %s"), fault.message);
}

void sitting_keep(Sitting *sitting, App *app)
{
    if (!sitting->unsaved)
        return;
    Fault fault;
    sitting->unsaved = false;
    if (!sitting->provisional || !replay_write(sitting->match, sitting->replay, &fault)) {
        free(sitting->replay);
        sitting->replay = replay_save(sitting->match, &fault);
    }
    sitting->provisional = false;
    if (!sitting->replay)
        app_warn(app, _("The replay was not saved. %s"), fault.message);
    Summary summary = match_summary(sitting->match);
    forget_origin(sitting);
    note_victory(sitting, app);
    if (!progress_enter(match_ruleset(sitting->match, 0), &summary, &fault))
        app_warn(app, _("Your progress was not saved. %s"), fault.message);
    if (!records_enter(match_ruleset(sitting->match, 0), &summary, sitting->replay, &sitting->place,
                       &fault)) {
        sitting->place = 0;
        app_warn(app, _("The record was not saved. %s"), fault.message);
    }
}

static void leave_bookmark(const Sitting *sitting, App *app)
{
    Fault fault;
    const Game *game = match_game(sitting->match, 0);
    Summary summary = match_summary(sitting->match);
    char stack[BOOKMARK_STACK_SIZE];
    Recipe recipe;
    if (!is_solo(sitting) || !game_running(game) || game->locked == 0 || !sitting->replay)
        return;
    if (!lasting_recipe(sitting, stack, &recipe))
        recipe.stack = stack_is_named(summary.rules) ? summary.rules : "default";
    if (!bookmark_unfinished(&recipe, game->rules->name, &summary, sitting->replay, &fault))
        app_warn(app, _("The game can be continued only from its replay. %s"), fault.message);
}

void sitting_secure(Sitting *sitting, App *app)
{
    if (!sitting->unsaved)
        return;
    sitting_keep(sitting, app);
    leave_bookmark(sitting, app);
    sitting->provisional = sitting->replay;
    if (sitting->replay)
        sitting->origin = strdup(sitting->replay + file_folder_length(sitting->replay));
}

void sitting_close(Sitting *sitting, App *app)
{
    sitting_secure(sitting, app);
    chase_clear(&sitting->chase);
    free(sitting->stack);
    free(sitting->origin);
    lineup_clear(&sitting->lineup);
    match_free(sitting->match);
    free(sitting->replay);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        ruleset_free(sitting->rulesets[seat]);
        for (char **set = sitting->sets[seat]; set && *set; set++)
            free(*set);
        free((void *)sitting->sets[seat]);
    }
}

/* ---- From round to round */

bool sitting_drags(const Sitting *sitting)
{
    const Lineup *lineup = &sitting->lineup;
    const Match *match = sitting->match;
    for (int player = 0; player < lineup->people; player++) {
        const Game *game = match_game(match, lineup->seats[player]);
        int64_t since = match_tick(match) - game->tick - 2 * (int64_t)match_lag(match);
        if (game->phase != PHASE_OVER || (double)since < aftermath * game->rules->rate)
            return false;
    }
    return lineup->people > 0;
}

bool sitting_over(const Sitting *sitting)
{
    bool hopeful = false; /* a person's win may yet stand */
    for (int seat = 0; seat < sitting->lineup.count; seat++) {
        const Game *game = match_game(sitting->match, seat);
        if (game->phase == PHASE_FAULT)
            return false;
        hopeful = hopeful || (game->won && lineup_player(&sitting->lineup, seat) != NOBODY);
    }
    return !match_running(sitting->match) || (!hopeful && sitting_drags(sitting));
}

Series sitting_score(const Sitting *sitting)
{
    return sitting_over(sitting) ? series_after(sitting->series, sitting->match) : sitting->series;
}

Series sitting_sequel(const Sitting *sitting)
{
    Series score = sitting_score(sitting);
    bool between = sitting_over(sitting) || match_tick(sitting->match) == 0;
    return between && !series_over(&score) ? score : (Series){.first_to = score.first_to};
}

static bool is_touched(const Match *match)
{
    for (int seat = 0; seat < match_seats(match); seat++)
        if (match_tape(match, seat)->count > 0 || match_game(match, seat)->locked > 0)
            return true;
    return false;
}

void sitting_give_up(Sitting *sitting, App *app)
{
    if (is_touched(sitting->match))
        sitting_keep(sitting, app);
    sitting->unsaved = false;
    forget_origin(sitting);
}

bool sitting_restart(Sitting *sitting, App *app, Fault *fault)
{
    Series series = sitting_sequel(sitting);
    sitting_give_up(sitting, app);
    lineup_forget(&sitting->lineup);
    if (!match_restart(sitting->match, next_seed(sitting, &series), fault))
        return false;
    sitting->series = series;
    begin(sitting, app);
    return true;
}

/* ---- The same again */

static Recipe recipe_of(const Sitting *sitting, int seat)
{
    Recipe recipe = sitting->stack ? (Recipe){.stack = sitting->stack}
                                   : *ruleset_recipe(match_ruleset(sitting->match, seat));
    recipe.sets = (const char *const *)sitting->sets[seat];
    return recipe;
}

Launch sitting_launch(const Sitting *sitting)
{
    Launch launch = {.recipe = recipe_of(sitting, 0),
                     .setup = *match_setup(sitting->match, 0),
                     .seeded = sitting->seeded,
                     .rivals = sitting->lineup.count - 1,
                     .rival_recipe = recipe_of(sitting, sitting->lineup.count - 1),
                     .lag = match_lag(sitting->match),
                     .series.first_to = sitting->series.first_to,
                     .level = sitting->level,
                     .host = sitting->host};
    launch.setup.seed = sitting->seed;
    for (int seat = 0; seat < sitting->lineup.count; seat++)
        launch.bots[seat] = sitting->lineup.entrants[seat].options;
    return launch;
}

Ruleset *sitting_load_again(const Sitting *sitting, int seat, Fault *fault)
{
    Recipe recipe = recipe_of(sitting, seat);
    recipe.sources = NULL;
    /* A replay has the options that it was played with. */
    bool adopted = !sitting->rulesets[seat] && !sitting->stack;
    return adopted ? ruleset_load(&recipe, fault)
                   : choices_load(&sitting->settings.memos, recipe, fault);
}

bool sitting_restack(Sitting *sitting, const char *stack)
{
    const char *first = recipe_of(sitting, 0).stack;
    const char *last = recipe_of(sitting, sitting->lineup.count - 1).stack;
    bool alike = strcmp(first ? first : "", last ? last : "") == 0;
    char *copy = alike && !sitting_over(sitting) ? strdup(stack) : NULL;
    if (!copy)
        return false;
    free(sitting->stack);
    sitting->stack = copy;
    note_as_last(sitting);
    return true;
}

bool sitting_outdated(const Sitting *sitting, const App *app)
{
    return sitting->stack || !settings_same_handling(&sitting->settings, &app->settings) ||
           !memos_agree(&sitting->settings.memos, &app->settings.memos, MEMO_OPTION);
}
