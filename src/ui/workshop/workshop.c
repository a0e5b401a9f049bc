#include "ui/workshop/workshop.h"

#include "platform/file.h"
#include "ui/view/scene.h"
#include "ui/words/words.h"
#include "ui/workshop/fault_card.h"
#include "ui/workshop/inspector.h"
#include "ui/workshop/monitor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double look_interval = 0.04;

/* The cure for rules that will not load may lie in a file that they never got to, or that does not
 * exist yet. So they are tried again unasked, but for no more than this share of the time. */
static const double retry_share = 0.05;

struct Workshop {
    App *app;
    Host host;
    Inspector inspector;
    Box area;
    int64_t jumps, locked; /* as last seen */

    bool watching;
    Monitor monitor;
    double next_look;
    double next_retry; /* INFINITY unless the files on the disk will not load */

    FaultCard card;
    bool unquoted; /* the card has yet to get its lines of source */
    bool stopped;  /* it is about a game that has failed */
};

Workshop *workshop_new(App *app, Host host)
{
    Workshop *workshop = calloc(1, sizeof *workshop);
    if (workshop) {
        workshop->app = workshop->inspector.app = app;
        workshop->host = host;
        workshop->next_retry = INFINITY;
    }
    return workshop;
}

void workshop_free(Workshop *workshop)
{
    if (workshop) {
        monitor_clear(&workshop->monitor);
        inspector_clear(&workshop->inspector);
    }
    free(workshop);
}

void workshop_hear(Workshop *workshop, Hook hook, const Game *game, const Event *event)
{
    if (seat_of(game) == 0)
        journal_hear(&workshop->inspector.journal, hook, game, event);
}

double workshop_speed(const Workshop *workshop)
{
    return workshop->card.title ? 0 : inspector_speed(&workshop->inspector);
}

bool workshop_inspects(const Workshop *workshop)
{
    return workshop->inspector.open;
}

/* ---- Errors. */

const Fault *workshop_fault(const Workshop *workshop)
{
    return workshop->card.title ? &workshop->card.fault : NULL;
}

void workshop_fail(Workshop *workshop, const Fault *fault)
{
    fault_card_set(&workshop->card, N_("A script failed"), fault, NULL);
    workshop->unquoted = true;
    workshop->app->dirty = true;
}

/* Quotes the file as it is on the disk now. */
static void refuse(Workshop *workshop, const Match *match, const Fault *fault)
{
    const Source *known = fault_source(fault, match);
    const char *path = known && known->path ? known->path : fault->file;
    Fault ignored;
    char *text = file_status(path).kind == FILE_PLAIN && strcmp(path, "-") != 0
                     ? file_read(path, SOURCE_MAX_SIZE, &ignored)
                     : NULL;
    fault_card_set(&workshop->card, N_("The rules were not reloaded"), fault, text);
    free(text);
    workshop->unquoted = false;
    workshop->app->dirty = true;
}

static bool has_failed(const Match *match)
{
    for (int seat = 0; seat < match_seats(match); seat++)
        if (match_game(match, seat)->phase == PHASE_FAULT)
            return true;
    return false;
}

/* Keeps up with whatever has been done to the match, here or by the play screen. */
static void follow(Workshop *workshop, const Match *match)
{
    const Game *game = match_game(match, 0);
    bool failed = has_failed(match);
    FaultCard *card = &workshop->card;
    if (workshop->unquoted) {
        const Source *source = fault_source(&card->fault, match);
        fault_card_set(card, card->title, &card->fault, source ? source->text : NULL);
        workshop->unquoted = false;
    } else if (workshop->stopped && !failed) {
        card->title = NULL;
        workshop->app->dirty = true;
    }
    workshop->stopped = failed;

    Journal *journal = &workshop->inspector.journal;
    journal_cut(journal, match_tick(match));
    if (match_jumps(match) != workshop->jumps && game->locked > workshop->locked)
        journal->turn.known = false; /* a redo, whose turns went unheard */
    workshop->jumps = match_jumps(match);
    workshop->locked = game->locked;
}

/* ---- Live reload. */

static void watch(Workshop *workshop, const Ruleset *ruleset)
{
    if (!monitor_sources(&workshop->monitor, ruleset_recipe(ruleset)->sources))
        app_warn(workshop->app, _("Live reload is off: out of memory"));
}

/* Loads the rules of every seat, and watches their files; or of none. */
static bool load_all(Workshop *workshop, int count, Ruleset **rulesets, Fault *fault)
{
    for (int seat = 0; seat < count; seat++) {
        if ((rulesets[seat] = workshop->host.load(workshop->host.context, seat, fault)))
            continue;
        fault_name_seat(fault, seat + 1, count);
        while (seat > 0)
            ruleset_free(rulesets[--seat]);
        return false;
    }
    monitor_clear(&workshop->monitor);
    for (int seat = 0; seat < count; seat++)
        watch(workshop, rulesets[seat]);
    return true;
}

/* Takes the rule sets, and stops at the first that fails. Rules whose hook fails at once are in
 * force all the same. */
static bool change_rules(const Host *host, Match *match, Ruleset **rulesets, Fault *fault)
{
    bool fine = true;
    for (int seat = 0; seat < match_seats(match); seat++) {
        if (!fine) {
            ruleset_free(rulesets[seat]);
            continue;
        }
        const Ruleset *before = match_ruleset(match, seat);
        fine = match_reload(match, seat, rulesets[seat], fault);
        if (fine || match_ruleset(match, seat) != before)
            host->use(host->context, seat,
                      ruleset_rules(fine ? rulesets[seat] : match_ruleset(match, seat)));
    }
    return fine;
}

/* `saved` is the file that changed, or NULL for a retry, whose failure is no news. */
static bool reload(Workshop *workshop, Match *match, const char *saved, double now)
{
    Fault fault;
    Ruleset *rulesets[SEATS_MAX] = {0};
    double start = app_now();
    bool loaded = load_all(workshop, match_seats(match), rulesets, &fault);
    workshop->next_retry = loaded ? INFINITY : now + (app_now() - start) / retry_share;
    if (loaded && change_rules(&workshop->host, match, rulesets, &fault)) {
        workshop->card.title = NULL;
        workshop->unquoted = false;
        app_say(workshop->app, _("Rules reloaded"));
    } else if (loaded || saved || strcmp(fault.message, workshop->card.fault.message) != 0) {
        refuse(workshop, match, &fault);
    }
    workshop->stopped = has_failed(match);
    return loaded;
}

void workshop_ask_reload(Workshop *workshop)
{
    workshop->next_look = workshop->next_retry = 0;
}

bool workshop_update(Workshop *workshop, Match *match, double now)
{
    follow(workshop, match);
    if (now < workshop->next_look)
        return false;
    workshop->next_look = now + look_interval;
    for (int seat = 0; !workshop->watching && seat < match_seats(match); seat++)
        watch(workshop, match_ruleset(match, seat));
    workshop->watching = true;
    const char *saved = monitor_look(&workshop->monitor);
    return (saved || now >= workshop->next_retry) && reload(workshop, match, saved, now);
}

/* ---- Signals and drawing. */

bool workshop_signal(Workshop *workshop, Match *match, const Signal *signal)
{
    follow(workshop, match);
    if (workshop->card.title && signal->type == SIGNAL_PRESS) {
        if (signal->nav == NAV_CHOOSE && !workshop->stopped) {
            workshop->card.title = NULL;
            return true;
        }
        if (signal->control < CONTROL_MENU)
            return true;
    }
    if (signal->player > 0) /* the inspector would give the key to the first seat */
        return workshop->inspector.frozen && signal->type == SIGNAL_PRESS;
    Fault fault;
    InspectorAnswer answer = inspector_signal(&workshop->inspector, match, signal, &fault);
    if (answer == INSPECTOR_FAILED)
        workshop_fail(workshop, &fault);
    follow(workshop, match);
    return answer != INSPECTOR_PASSED;
}

Box workshop_area(Workshop *workshop, Box area)
{
    return workshop->area = inspector_area(&workshop->inspector, area);
}

void workshop_draw(Workshop *workshop, Match *match, const Layout *layout)
{
    App *app = workshop->app;
    follow(workshop, match);
    inspector_draw(&workshop->inspector, match, layout);
    char undo[NAME_SIZE] = "";
    char restart[NAME_SIZE];
    char inspect[NAME_SIZE];
    if (match_can_undo(match))
        control_key_title(app, CONTROL_UNDO, undo);
    control_key_title(app, CONTROL_RESTART, restart);
    control_key_title(app, CONTROL_INSPECT, inspect);
    const Hint stopped[] = {{undo, undo, _("Undo")},
                            {restart, restart, _("Restart")},
                            {inspect, inspect, _("Inspector")},
                            {0}};
    const Hint paused[] = {{"Enter", "A", _("Play on as it is")}, {0}};
    fault_card_draw(&workshop->card, app, workshop->area,
                    workshop->monitor.count ? _("Save a fix, and the game goes on.") : "",
                    workshop->stopped ? stopped : paused);
}
