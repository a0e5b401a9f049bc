#include "ui/play/lineup.h"

#include "core/text.h"
#include "ui/draw/titles.h"
#include "ui/view/scene.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double patience = 0.004; /* seconds that a frame waits, while only bots play */

static const char sole_name[] = N_("Player");
static const char *const pair_names[PLAYERS_MAX] = {N_("Player 1"), N_("Player 2")};

/* ---- Taking seats */

static bool is_persons(const char *name)
{
    return strcmp(name, sole_name) == 0 || strcmp(name, pair_names[0]) == 0 ||
           strcmp(name, pair_names[1]) == 0;
}

/* A shipped bot goes by its file, by which a replay finds it again, and any other by its own name.
 */
static void name_bot(Entrant *entrant)
{
    Fault ignored; /* it has been resolved already */
    BotTraits traits;
    BotOptions quiet = {.name = entrant->options.name};
    bool own = strncmp(quiet.name, SHIPPED_MARK, strlen(SHIPPED_MARK)) != 0 &&
               !bot_is_shipped(quiet.name) && bot_traits(&quiet, &traits, &ignored) &&
               *traits.name && !is_persons(traits.name);
    text_copy(entrant->name, NAME_SIZE, own ? traits.name : bot_label(&quiet));
}

/* In a game with no gravity, which only a replay brings, a bot goes on placing its pieces. */
static bool add(Lineup *lineup, BotOptions options, bool untimed, Fault *fault)
{
    if (!options.name) {
        if (lineup->people == PLAYERS_MAX)
            return fault_set(fault, "%d people at most can play in one window", PLAYERS_MAX);
        lineup->seats[lineup->people++] = lineup->count++;
        return true;
    }
    options.pace = 0;
    if (!bot_resolve(&options, fault))
        return false;
    options.hands = untimed ? 0 : options.hands > 0 ? options.hands : WATCHED_HANDS;
    options.pace = untimed ? MATCH_PACE : 0;
    options.name = strdup(options.name);
    Entrant *entrant = &lineup->entrants[lineup->count++];
    entrant->options = options;
    if (options.name)
        name_bot(entrant);
    return options.name || fault_set(fault, "out of memory");
}

bool lineup_enter(Lineup *lineup, const Launch *launch, Fault *fault)
{
    for (int seat = 0; seat <= launch->rivals; seat++)
        if (!add(lineup, launch->bots[seat], false, fault))
            return false;
    return true;
}

bool played_by_person(const Match *match, int seat)
{
    const char *name = match_name(match, seat);
    return (seat == 0 && !*name) || is_persons(name);
}

/* The first seat whose game goes on, among people's or among all; or -1. */
static int first_in_play(const Match *match, bool of_people)
{
    for (int seat = 0; seat < match_seats(match); seat++)
        if (game_running(match_game(match, seat)) && (!of_people || played_by_person(match, seat)))
            return seat;
    return -1;
}

bool can_take_over(const Match *match)
{
    return match_running(match) && first_in_play(match, false) >= 0;
}

bool lineup_recall(Lineup *lineup, App *app, Match *match, Fault *fault)
{
    int taken = first_in_play(match, true) < 0 ? first_in_play(match, false) : -1;
    for (int seat = 0; seat < match_seats(match); seat++) {
        bool person = taken < 0 ? played_by_person(match, seat) && lineup->people < PLAYERS_MAX
                                : seat == taken;
        BotOptions options = {.name = person ? NULL : match_name(match, seat)};
        char title[SEAT_TITLE_SIZE], name[NAME_SIZE];
        if (!person && !bot_is_shipped(options.name)) {
            options.name = BOT_DEFAULT;
            if (game_running(match_game(match, seat)))
                app_say(app, _("%s stands in for %s"), title_of_bot(name, BOT_DEFAULT),
                        seat_title(title, match, seat));
        }
        if (!add(lineup, options, match_setup(match, seat)->untimed, fault))
            return false;
    }
    for (int seat = 0; seat < lineup->count; seat++)
        match_rename(match, seat, lineup_name(lineup, seat));
    return true;
}

void lineup_clear(Lineup *lineup)
{
    lineup_forget(lineup);
    for (int seat = 0; seat < lineup->count; seat++)
        free((char *)lineup->entrants[seat].options.name);
}

int lineup_player(const Lineup *lineup, int seat)
{
    for (int player = 0; player < lineup->people; player++)
        if (lineup->seats[player] == seat)
            return player;
    return NOBODY;
}

const char *lineup_name(const Lineup *lineup, int seat)
{
    int player = lineup_player(lineup, seat);
    if (player == NOBODY)
        return lineup->entrants[seat].name;
    if (lineup->count == 1)
        return "";
    return lineup->people == 1 ? sole_name : pair_names[player > 0];
}

bool lineup_in_play(const Lineup *lineup, const Match *match)
{
    for (int player = 0; player < lineup->people; player++)
        if (game_running(match_game(match, lineup->seats[player])))
            return true;
    return false;
}

/* ---- The bots at work */

static bool has_work(const Lineup *lineup, const Match *match, int seat)
{
    const Entrant *entrant = &lineup->entrants[seat];
    return entrant->options.name && !entrant->gave_up && !entrant->answered &&
           game_running(match_game(match, seat));
}

static bool give_up(Lineup *lineup, int seat, Fault *fault)
{
    Entrant *entrant = &lineup->entrants[seat];
    pilot_free(entrant->pilot);
    entrant->pilot = NULL;
    entrant->gave_up = true;
    return fault_name_seat(fault, seat + 1, lineup->count);
}

bool lineup_ask(Lineup *lineup, const Match *match, Fault *fault)
{
    for (int seat = 0; seat < lineup->count; seat++) {
        Entrant *entrant = &lineup->entrants[seat];
        if (!has_work(lineup, match, seat))
            continue;
        if (!entrant->pilot && !(entrant->pilot = pilot_new(match, seat, &entrant->options, fault)))
            return give_up(lineup, seat, fault);
        pilot_ask(entrant->pilot);
    }
    return true;
}

BotStatus lineup_poll(Lineup *lineup, const Match *match, Inputs *inputs, Fault *fault)
{
    bool waits = !lineup_in_play(lineup, match);
    double deadline = app_now() + (waits ? patience : 0);
    if (!lineup_ask(lineup, match, fault))
        return BOT_FAULT;
    for (int seat = 0; seat < lineup->count; seat++) {
        Entrant *entrant = &lineup->entrants[seat];
        if (!has_work(lineup, match, seat))
            continue;
        BotStatus status =
            pilot_poll(entrant->pilot, fmax(0, deadline - app_now()), &entrant->moves, fault);
        entrant->answered = status == BOT_READY;
        if (status == BOT_RESIGNED || status == BOT_FAULT)
            give_up(lineup, seat, fault);
        if (status != BOT_READY && (waits || status != BOT_THINKING))
            return status;
    }
    for (int seat = 0; seat < lineup->count; seat++) {
        Entrant *entrant = &lineup->entrants[seat];
        if (entrant->answered)
            inputs[seat] = (Inputs){entrant->moves.list, entrant->moves.count};
        entrant->answered = false;
    }
    return BOT_READY;
}

void lineup_forget(Lineup *lineup)
{
    for (int seat = 0; seat < lineup->count; seat++) {
        Entrant *entrant = &lineup->entrants[seat];
        pilot_free(entrant->pilot);
        entrant->pilot = NULL;
        entrant->gave_up = entrant->answered = false;
    }
}
