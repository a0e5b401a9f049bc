/* Adding to a match's history, and taking back from it. */
#include "match/private.h"

static bool cut_here(Match *match, Fault *fault)
{
    if (match_tick(match) < match_tape(match, 0)->length)
        match_set_practice(match, "the game was rewound");
    EACH_SEAT (seat, match)
        if (!seat_cut(seat, fault))
            return false;
    return true;
}

static bool change_rules(Match *match, Seat *seat, const Ruleset *ruleset, Fault *fault)
{
    match_note_jump(match);
    return seat_change_rules(seat, ruleset, fault);
}

/* Makes the present tick the last, under the latest rules. */
static bool play_from_here(Match *match, Fault *fault)
{
    if (!cut_here(match, fault))
        return false;
    EACH_SEAT (seat, match)
        if (seat->latest && seat->latest != seat_ruleset(seat) && game_running(seat->at.game) &&
            !change_rules(match, seat, seat->latest, fault))
            return false;
    return true;
}

static void note_input(Match *match, const Input *input)
{
    if (input->type == INPUT_PLACE)
        match_set_practice(match, "a bot played");
    if (input->type == INPUT_PAINT || input->type == INPUT_NEXT) {
        match_set_practice(match, "the game was edited");
        match_forget_undone(match);
    }
}

/* The first game whose hook has failed, or NULL. */
static const Game *failed_game(Match *match)
{
    EACH_SEAT (seat, match)
        if (seat->at.game->phase == PHASE_FAULT)
            return seat->at.game;
    return NULL;
}

static bool step_seat(Match *match, Seat *seat, Inputs inputs, Fault *fault)
{
    Tape *all = &match->arrivals;
    if (!match_gather(match, seat, fault))
        return false;
    if (all->count > 0) {
        for (size_t i = 0; i < inputs.count; i++)
            if (!tape_add(all, 0, inputs.list[i]))
                return out_of_memory(fault);
        inputs = (Inputs){all->inputs, all->count};
    }
    if (seat->fleeting)
        return seat_run_inputs(seat, inputs, fault);
    for (size_t i = 0; i < inputs.count; i++)
        note_input(match, &inputs.list[i]);
    return seat_step(seat, inputs, fault);
}

bool match_step(Match *match, const Inputs *inputs, Fault *fault)
{
    if (failed_game(match)) {
        *fault = *failed_game(match)->policy->fault;
        return false;
    }
    if (!match->seats->fleeting && !play_from_here(match, fault))
        return false;
    if (!match_running(match))
        return true;
    int64_t locked = match_game(match, 0)->locked;
    bool fine = true;
    for (int seat = 0; seat < match->count; seat++) {
        Fault later; /* the first seat to fail is the one named */
        fine &= step_seat(match, &match->seats[seat], inputs[seat], fine ? fault : &later);
    }
    if (match->undone_locked && match_game(match, 0)->locked != locked)
        match_forget_undone(match);
    return fine;
}

bool match_play(Match *match, const Tape *tapes, Fault *fault)
{
    int64_t length = 0;
    for (int seat = 0; seat < match->count; seat++)
        length = tapes[seat].length > length ? tapes[seat].length : length;
    while (match_tick(match) < length && match_running(match)) {
        Inputs inputs[SEATS_MAX];
        for (int seat = 0; seat < match->count; seat++)
            inputs[seat] = tape_at(&tapes[seat], match_tick(match) + 1);
        if (!match_step(match, inputs, fault))
            return false;
    }
    return true;
}

bool match_edit(Match *match, int seat, Input input, Fault *fault)
{
    int64_t tick = match_tick(match);
    int64_t locked = match_game(match, seat)->locked;
    bool fine = false;
    if (tick > 0 && tick == match->edited && game_running(match_game(match, seat))) {
        note_input(match, &input);
        match_note_jump(match);
        fine = seat_add_to_tick(&match->seats[seat], input, fault);
    } else {
        Inputs inputs[SEATS_MAX] = {0};
        inputs[seat] = (Inputs){&input, 1};
        fine = match_step(match, inputs, fault);
    }
    /* An edit that joined a tick in which a piece was fixed would come before that. */
    match->edited = match_game(match, seat)->locked == locked ? match_tick(match) : 0;
    return fine;
}

static void practise_because(Match *match, const char *reason)
{
    match->practice[0] = '\0';
    match_set_practice(match, reason);
}

/* A game that has yet to begin, or has ended, has no position worth carrying over. */
static bool reload(Match *match, Seat *seat, const Ruleset *ruleset, Fault *fault)
{
    int index = seat->setup.seat - 1;
    const Rules *other = match_game(match, index == 0 ? match->count - 1 : 0)->rules;
    if (match->count > 1 && !match_suits(ruleset_rules(ruleset), index, other, fault))
        return false;
    if (failed_game(match) && !match_seek(match, match_tick(match) - 1, fault))
        return false;
    if (match_tick(match) == 0) {
        if (!seat_start_over(seat, ruleset, fault))
            return false;
        match_note_jump(match);
        match_forget_undone(match);
        match->differs = -1;
        return cut_here(match, fault);
    }
    if (seat->at.game->phase == PHASE_OVER)
        return true;
    practise_because(match, "the rules were reloaded");
    return cut_here(match, fault) && change_rules(match, seat, ruleset, fault);
}

bool match_reload(Match *match, int index, Ruleset *ruleset, Fault *fault)
{
    Seat *seat = &match->seats[index];
    if (!notes_add(&seat->owned, (Note){.ruleset = ruleset})) {
        ruleset_free(ruleset);
        return out_of_memory(fault);
    }
    bool fine = reload(match, seat, ruleset, fault);
    if (fine || seat_ruleset(seat) == ruleset) {
        seat->latest = ruleset;
    } else {
        seat->owned.count--;
        ruleset_free(ruleset);
    }
    return fine;
}

void match_take_over(Match *match)
{
    Fault cannot; /* with nothing undone to keep, cutting takes no memory */
    practise_because(match, "it began as a replay");
    match_forget_undone(match);
    cut_here(match, &cannot);
    EACH_SEAT (seat, match)
        seat->jumped = true;
    match->differs = -1;
}

/* ---- Undo and redo. */

bool match_can_undo(const Match *match)
{
    return match_game(match, 0)->locked > 0;
}

bool match_can_redo(const Match *match)
{
    return match->undone_locked > match_game(match, 0)->locked;
}

bool match_undo(Match *match, Fault *fault)
{
    if (!match_can_undo(match))
        return true;
    int64_t locked = match_game(match, 0)->locked;
    if (match->undone_locked == 0) {
        EACH_SEAT (seat, match)
            if (!seat_keep_undone(seat, fault)) {
                match_forget_undone(match);
                return false;
            }
        match->undone_locked = locked;
    }
    const Notes *pieces = &match_history(match, 0)->pieces;
    const Note *start = notes_at(pieces, match_tick(match));
    if (start && start->value >= locked)
        start = notes_at(pieces, start->tick - 1);
    match_set_practice(match, "a piece was undone");
    return match_seek(match, start ? start->tick : 0, fault) && play_from_here(match, fault);
}

/* Where the next piece came into play before it was undone. */
static int64_t redo_tick(const Match *match)
{
    const History *undone = &match->seats[0].undone;
    for (size_t i = 0; i < undone->pieces.count; i++)
        if (undone->pieces.notes[i].value > match_game(match, 0)->locked)
            return undone->pieces.notes[i].tick;
    return undone->tape.length;
}

bool match_redo(Match *match, Fault *fault)
{
    if (!match_can_redo(match))
        return true;
    if (!cut_here(match, fault))
        return false;
    int64_t tick = redo_tick(match);
    bool fine = true;
    match_note_jump(match);
    EACH_SEAT (seat, match) {
        seat->jumped = true;
        fine &= seat_redo(seat, tick, fault);
    }
    return fine && play_from_here(match, fault);
}
