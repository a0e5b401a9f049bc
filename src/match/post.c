/* Carrying messages between seats. Nothing is queued: what arrives in a tick is what the others'
 * histories say that they sent 1 + lag ticks before, so going back needs no care. */
#include "match/private.h"

#include <string.h>

static bool hears(const Game *game)
{
    return game_running(game) || (game->phase == PHASE_OVER && game->policy->hooks[ON_LATE]);
}

static bool is_for(const Input *sent, const Seat *from, const Seat *to)
{
    return sent->seat ? sent->seat == to->setup.seat : from != to;
}

bool match_gather(Match *match, const Seat *seat, Fault *fault)
{
    tape_cut(&match->arrivals, 0);
    if (!hears(seat->at.game))
        return true;
    EACH_SEAT (from, match) {
        if (from->history.sent.count == 0)
            continue;
        Inputs sent = tape_at(&from->history.sent, seat->at.tick - match->lag);
        for (size_t i = 0; i < sent.count; i++) {
            Input arrival = sent.list[i];
            arrival.seat = from->setup.seat;
            if (is_for(&sent.list[i], from, seat) && !tape_add(&match->arrivals, 0, arrival))
                return out_of_memory(fault);
        }
    }
    return true;
}

bool match_arrivals_agree(const Match *match, const Seat *seat)
{
    const Tape *due = &match->arrivals;
    Inputs recorded = tape_at(&seat->history.tape, seat->at.tick + 1);
    size_t same = 0;
    for (size_t i = 0; i < recorded.count; i++) {
        const Input *input = &recorded.list[i];
        if (input->type != INPUT_MESSAGE)
            continue;
        if (same == due->count || input->seat != due->inputs[same].seat ||
            strcmp(input->message, due->inputs[same].message) != 0)
            return false;
        same++;
    }
    return same == due->count;
}

static bool awaits_message(const Match *match, const Seat *seat)
{
    for (const Seat *from = match->seats; from < match->seats + match->count; from++) {
        const Tape *sent = &from->history.sent;
        for (size_t i = from->at.sent; i > 0 && sent->ticks[i - 1] >= seat->at.tick - match->lag;
             i--)
            if (is_for(&sent->inputs[i - 1], from, seat))
                return true;
    }
    return false;
}

bool match_running(const Match *match)
{
    bool running = false;
    for (const Seat *seat = match->seats; seat < match->seats + match->count; seat++) {
        const Game *game = seat->at.game;
        if (game->phase == PHASE_FAULT)
            return false;
        running = running || game_running(game) || (hears(game) && awaits_message(match, seat));
    }
    return running;
}
