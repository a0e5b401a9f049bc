/* Adding to a seat's history, and taking back from it. */
#include "match/seat.h"

/* Records the game as it stands as that of the present tick, which is the last. */
static bool note_sums(Seat *seat, Fault *fault)
{
    Notes *checksums = &seat->history.checksums;
    Note note = {.tick = seat->at.tick, .value = checksum_seen(seat->at.game)};
    notes_cut(checksums, note.tick - 1);
    bool same = checksums->count && checksums->notes[checksums->count - 1].value == note.value;
    char mark = checksum_mark(&seat->marker, seat->at.game, true);
    return ((same || notes_add(checksums, note)) &&
            marks_set(&seat->history.marks, note.tick, &mark, 1)) ||
           out_of_memory(fault);
}

bool seat_start_over(Seat *seat, const Ruleset *ruleset, Fault *fault)
{
    Notes *rulesets = &seat->history.rulesets;
    if (rulesets->count == 0 && !notes_add(rulesets, (Note){0}))
        return out_of_memory(fault);
    if (!seat_start(seat, ruleset, fault))
        return false;
    keyframes_cut(&seat->keyframes, -1, seat->at.game);
    history_cut(&seat->history, -1);
    seat->history.tape.length = 0;
    rulesets->notes[rulesets->count++].ruleset = ruleset;
    seat_forget_undone(seat);
    return seat_post(seat, fault) && (seat->fleeting || note_sums(seat, fault));
}

/* Moves the fork back to a tick, whose own notes may be about to change. */
static bool fork_at(Seat *seat, int64_t tick, Fault *fault)
{
    if (seat->fork <= tick)
        return true;
    History undone = {0};
    int64_t end = seat->undone.tape.length;
    bool kept = history_append(&undone, &seat->history, tick, seat->fork - 1) &&
                history_append(&undone, &seat->undone, seat->fork, end);
    history_clear(kept ? &seat->undone : &undone);
    if (!kept)
        return out_of_memory(fault);
    seat->undone = undone;
    seat->fork = tick;
    return true;
}

bool seat_keep_undone(Seat *seat, Fault *fault)
{
    seat->fork = seat->at.tick + 1;
    seat->undone.tape.length = seat->at.tick;
    return fork_at(seat, seat->at.tick, fault);
}

void seat_forget_undone(Seat *seat)
{
    history_clear(&seat->undone);
    seat->fork = -1;
}

bool seat_cut(Seat *seat, Fault *fault)
{
    if (!fork_at(seat, seat->at.tick, fault))
        return false;
    keyframes_cut(&seat->keyframes, seat->at.tick, seat->at.game);
    history_cut(&seat->history, seat->at.tick);
    seat->history.rulesets.count = seat->at.rulesets_used;
    tape_cut(&seat->history.sent, seat->at.sent);
    return true;
}

/* Runs up to a tick of a history that has changed from tick `changed` on. */
static bool run_again(Seat *seat, int64_t changed, int64_t tick, Fault *fault)
{
    keyframes_cut(&seat->keyframes, changed - 1, seat->at.game);
    return seat_approach(seat, tick, true, fault) && seat_run_until(seat, tick, fault);
}

bool seat_redo(Seat *seat, int64_t tick, Fault *fault)
{
    /* The history once held all of this, so it has the room. */
    history_cut(&seat->history, seat->fork - 1);
    return (history_append(&seat->history, &seat->undone, seat->fork, tick) ||
            out_of_memory(fault)) &&
           run_again(seat, seat->fork, tick, fault);
}

bool seat_step(Seat *seat, Inputs inputs, Fault *fault)
{
    Tape *tape = &seat->history.tape;
    int64_t tick = seat->at.tick + 1;
    Actions stale = seat->jumped ? seat->at.game->keys.held : 0;
    bool added = true;
    for (Action action = 0; action < ACTIONS_MAX; action++)
        if (actions_have(stale, action))
            added &= tape_add(tape, tick, (Input){.type = INPUT_RELEASE, .action = action});
    for (size_t i = 0; i < inputs.count; i++)
        added &= tape_add(tape, tick, inputs.list[i]);
    if (!added)
        return out_of_memory(fault);
    tape->length = tick;
    seat->jumped = false;
    bool ran = seat_run_tick(seat, fault);
    return note_sums(seat, fault) && ran;
}

bool seat_add_to_tick(Seat *seat, Input input, Fault *fault)
{
    int64_t tick = seat->at.tick;
    if (!tape_add(&seat->history.tape, tick, input))
        return out_of_memory(fault);
    tape_cut(&seat->history.sent, tape_count_until(&seat->history.sent, tick - 1));
    bool ran = run_again(seat, tick, tick, fault);
    return note_sums(seat, fault) && ran;
}

bool seat_change_rules(Seat *seat, const Ruleset *ruleset, Fault *fault)
{
    Notes *rulesets = &seat->history.rulesets;
    if (rulesets->count > RELOADS_MAX)
        return fault_set(fault, "one game takes %d reloads at most: restart it", RELOADS_MAX);
    if (!notes_add(rulesets, (Note){.tick = seat->at.tick, .ruleset = ruleset}))
        return out_of_memory(fault);
    if (!seat_run_reloads(seat, fault)) {
        rulesets->count--;
        return false;
    }
    seat->jumped = true;
    return note_sums(seat, fault);
}
