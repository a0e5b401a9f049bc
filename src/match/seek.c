/* Moving about in a history as it stands: to watch it, or to verify it. */
#include "match/private.h"

#include <inttypes.h>

static int64_t length_of(const Match *match)
{
    return match_tape(match, 0)->length;
}

static void note_difference(Match *match, const Seat *seat, int64_t tick, bool misdelivered)
{
    if (match->differs >= 0 && match->differs <= tick)
        return;
    match->differs = tick;
    match->differing = seat;
    match->misdelivered = misdelivered;
}

static void compare(Match *match)
{
    EACH_SEAT (seat, match)
        if ((match->differs < 0 || seat->at.tick < match->differs) && !seat_agrees(seat))
            note_difference(match, seat, seat->at.tick, false);
}

bool match_advance(Match *match, Fault *fault)
{
    if (match_tick(match) >= length_of(match))
        return true;
    bool fine = true;
    EACH_SEAT (seat, match) {
        fine &= match_gather(match, seat, fault);
        if (!match_arrivals_agree(match, seat))
            note_difference(match, seat, seat->at.tick + 1, true);
        fine &= seat_run_tick(seat, fault);
    }
    compare(match);
    return fine;
}

static int64_t within(const Match *match, int64_t tick)
{
    return tick < 0 ? 0 : tick > length_of(match) ? length_of(match) : tick;
}

bool match_seek(Match *match, int64_t tick, Fault *fault)
{
    tick = within(match, tick);
    match->edited = 0;
    match->jumps += tick != match_tick(match);
    bool fine = true;
    EACH_SEAT (seat, match) {
        seat->jumped = true;
        fine &= seat_approach(seat, tick, false, fault) && seat_run_until(seat, tick, fault);
    }
    return fine;
}

/* The first seat chooses the tick. */
bool match_approach(Match *match, int64_t tick, Fault *fault)
{
    match_note_jump(match);
    return seat_approach(match->seats, within(match, tick), false, fault) &&
           match_seek(match, match_tick(match), fault);
}

int64_t match_piece_start(const Match *match)
{
    const Note *start = notes_at(&match_history(match, 0)->pieces, match_tick(match) - 1);
    return start ? start->tick : 0;
}

static bool looks_the_same(Match *match)
{
    EACH_SEAT (seat, match) {
        const Note *seen = notes_at(&seat->history.checksums, seat->at.tick);
        if (seen && seen->value != checksum_seen(seat->at.game))
            return false;
    }
    return true;
}

bool match_verify(Match *match, Fault *fault)
{
    match->differs = -1;
    bool fine = match_seek(match, 0, fault);
    if (fine)
        compare(match);
    while (fine && match->differs < 0 && match_tick(match) < length_of(match))
        fine = match_advance(match, fault);
    if (match->differs < 0)
        return fine;
    char who[32] = "the game";
    if (match->count > 1)
        snprintf(who, sizeof who, "seat %d", match->differing->setup.seat);
    const char *how = match->misdelivered     ? ": what arrived is not what was sent"
                      : looks_the_same(match) ? ", in what is not on screen"
                                              : "";
    return fault_set(fault, "%s differs from the recording at tick %" PRId64 "%s%s%s", who,
                     match->differs, how, fine ? "" : "\n", fine ? "" : fault->message);
}

int64_t match_differs(const Match *match)
{
    return match->differs;
}
