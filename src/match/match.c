/* A match's beginning and end, and what it tells of itself. */
#include "match/private.h"

#include "core/text.h"
#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

static void forget_practice(Match *match)
{
    match->practice[0] = '\0';
    if (match->count > 1)
        match_set_practice(match, "it was a match");
    EACH_SEAT (seat, match) {
        if (seat->setup.board)
            match_set_practice(match, "the board was given");
        if (seat->setup.queue)
            match_set_practice(match, "the pieces were given");
        if (seat->setup.untimed)
            match_set_practice(match, "a bot played");
    }
}

/* Its seats have no games yet. */
static Match *allocate(const Seating *seatings, int count, Fault *fault)
{
    Match *match = calloc(1, sizeof *match + (size_t)count * sizeof(Seat));
    if (!match) {
        out_of_memory(fault);
        return NULL;
    }
    bool fine = true;
    for (; fine && match->count < count; match->count++) {
        const Seating *seating = &seatings[match->count];
        Seat *seat = &match->seats[match->count];
        fine = seat_init(seat, &seating->setup, fault);
        seat->setup.seat = match->count + 1;
        seat->setup.seats = count;
        text_copy(seat->name, sizeof seat->name, seating->name ? seating->name : "");
    }
    if (!fine) {
        match_free(match);
        return NULL;
    }
    match->differs = -1;
    forget_practice(match);
    return match;
}

bool match_suits(const Rules *rules, int seat, const Rules *other, Fault *fault)
{
    return rules->rate == other->rate ||
           fault_set(fault,
                     "seat %d has %s, at %g ticks a second, but %s runs at %g; the seats of a "
                     "match need one `rate`",
                     seat + 1, rules->name, rules->rate, other->name, other->rate);
}

static Match *begin(const Seating *seatings, int count, bool fleeting, Fault *fault)
{
    Match *match = allocate(seatings, count, fault);
    for (int i = 0; match && i < count; i++) {
        const Ruleset *ruleset = seatings[i].ruleset;
        match->seats[i].fleeting = fleeting;
        if (!match_suits(ruleset_rules(ruleset), i, ruleset_rules(seatings->ruleset), fault) ||
            !seat_start_over(&match->seats[i], ruleset, fault)) {
            match_free(match);
            return NULL;
        }
    }
    return match;
}

Match *match_new(const Seating *seatings, int count, Fault *fault)
{
    return begin(seatings, count, false, fault);
}

Match *match_new_fleeting(const Seating *seatings, int count, Fault *fault)
{
    return begin(seatings, count, true, fault);
}

static bool take_history(Seat *seat, History *history, Fault *fault)
{
    seat->owned = history->rulesets;
    seat->history = *history;
    seat->history.rulesets = (Notes){0};
    *history = (History){0};
    for (size_t i = 0; i < seat->owned.count; i++)
        if (!notes_add(&seat->history.rulesets, seat->owned.notes[i]))
            return out_of_memory(fault);
    return true;
}

Match *match_open(History *histories, const Seating *seatings, int count, Fault *fault)
{
    Match *match = allocate(seatings, count, fault);
    bool fine = match;
    for (int i = 0; i < count; i++) {
        Seat lost = {0};
        fine &= take_history(match ? &match->seats[i] : &lost, &histories[i], fault);
        seat_clear(&lost);
    }
    for (int i = 0; fine && i < count; i++)
        fine = seat_start(&match->seats[i], NULL, fault);
    if (fine)
        return match;
    match_free(match);
    return NULL;
}

void match_set_lag(Match *match, int ticks)
{
    match->lag = ticks;
}

int match_lag(const Match *match)
{
    return match->lag;
}

Match *match_twin(const Setup *setup, const History *history, int64_t tick, Fault *fault)
{
    Seating seating = {.setup = *setup};
    seating.setup.watcher = (Watcher){0};
    Match *twin = allocate(&seating, 1, fault);
    if (!twin)
        return NULL;
    twin->seats[0].twin = true;
    twin->seats[0].setup.seat = seating.setup.seat;
    twin->seats[0].setup.seats = seating.setup.seats;
    twin->seats[0].history.tape.length = -1;
    if (match_feed_twin(twin, history, tick, fault) && seat_start(twin->seats, NULL, fault))
        return twin;
    match_free(twin);
    return NULL;
}

bool match_feed_twin(Match *twin, const History *history, int64_t tick, Fault *fault)
{
    History *own = &twin->seats[0].history;
    return history_append(own, history, own->tape.length + 1, tick) || out_of_memory(fault);
}

void match_free(Match *match)
{
    if (!match)
        return;
    EACH_SEAT (seat, match)
        seat_clear(seat);
    tape_clear(&match->arrivals);
    free(match);
}

void match_note_jump(Match *match)
{
    match->jumps++;
    match->edited = 0;
}

void match_forget_undone(Match *match)
{
    EACH_SEAT (seat, match)
        seat_forget_undone(seat);
    match->undone_locked = 0;
}

static bool restart_seat(Seat *seat, uint64_t seed, Fault *fault)
{
    const Ruleset *ruleset = seat->latest ? seat->latest : seat_ruleset(seat);
    uint64_t old_seed = seat->setup.seed;
    seat->setup.seed = seed;
    if (!seat_start_over(seat, ruleset, fault)) {
        seat->setup.seed = old_seed;
        return false;
    }
    seat_free_rulesets(seat, ruleset);
    return true;
}

bool match_restart(Match *match, uint64_t seed, Fault *fault)
{
    uint64_t old_seed = match->seats->setup.seed;
    EACH_SEAT (seat, match) {
        if (restart_seat(seat, seed, fault))
            continue;
        Fault again; /* the seats before it have started over, so all do, as they did before */
        for (int i = 0; seat > match->seats && i < match->count; i++)
            restart_seat(&match->seats[i], old_seed, &again);
        match_note_jump(match);
        return false;
    }
    match_note_jump(match);
    match_forget_undone(match);
    match->differs = -1;
    forget_practice(match);
    return true;
}

void match_watch(Match *match, int seat, Watcher watcher)
{
    match->seats[seat].watcher = watcher;
}

int match_seats(const Match *match)
{
    return match->count;
}

const char *match_name(const Match *match, int seat)
{
    return match->seats[seat].name;
}

void match_rename(Match *match, int seat, const char *name)
{
    text_copy(match->seats[seat].name, sizeof match->seats[seat].name, name);
}

int match_winner(const Match *match)
{
    int winner = -1, winners = 0;
    for (int seat = 0; seat < match->count; seat++) {
        if (match_game(match, seat)->phase == PHASE_OVER && match_game(match, seat)->won) {
            winner = seat;
            winners++;
        }
    }
    return winners == 1 ? winner : -1;
}

Game *match_game(const Match *match, int seat)
{
    return match->seats[seat].at.game;
}

const Ruleset *match_ruleset(const Match *match, int seat)
{
    return seat_ruleset(&match->seats[seat]);
}

const Setup *match_setup(const Match *match, int seat)
{
    return &match->seats[seat].setup;
}

const History *match_history(const Match *match, int seat)
{
    return &match->seats[seat].history;
}

const Tape *match_tape(const Match *match, int seat)
{
    return &match->seats[seat].history.tape;
}

int64_t match_tick(const Match *match)
{
    return match->seats[0].at.tick;
}

int64_t match_jumps(const Match *match)
{
    return match->jumps;
}

const char *match_practice(const Match *match)
{
    return match->practice[0] ? match->practice : NULL;
}

void match_set_practice(Match *match, const char *reason)
{
    if (!match->practice[0])
        text_copy(match->practice, sizeof match->practice, reason);
}

Summary match_summary(const Match *match)
{
    const Game *game = match_game(match, 0);
    const char *practice = match_practice(match);
    Summary summary = {
        .date = clock_date(),
        .ticks = match_tick(match),
        .score = game->score,
        .lines = game->lines,
        .locked = game->locked,
        .level = game->level,
        .seats = match->count,
        .seconds = (double)match_tick(match) / game->rules->rate,
        .over = game->phase == PHASE_OVER,
        .won = game->phase == PHASE_OVER && game->won,
    };
    summary_label(match_ruleset(match, 0), summary.rules);
    text_copy(summary.practice, sizeof summary.practice, practice ? practice : "");
    for (const Stat *stat = game->stats; stat < game->stats + game->stat_count; stat++)
        if (stat->type == STAT_TEXT && strcmp(stat->name, game->rules->figure) == 0)
            text_copy(summary.figure, sizeof summary.figure, stat->text);
    return summary;
}
