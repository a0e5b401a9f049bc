/* One player's side of a match: a game and its history. A seat knows nothing of the others.
 * A function that returns false sets the fault, and leaves a game that can be shown. */
#ifndef MINO_MATCH_SEAT_H
#define MINO_MATCH_SEAT_H

#include "match/checksum.h"
#include "match/history.h"
#include "match/keyframes.h"

typedef struct {
    Setup setup; /* owns its texts; its watcher passes on to this one, unless `silent` */
    Watcher watcher;
    bool silent;
    bool twin;     /* it never goes back */
    bool fleeting; /* it records nothing but what it sends */
    char name[NAME_SIZE];

    /* While the game runs, and until seat_post: what it has sent. */
    Tape outbox;
    bool sending, mislaid;

    History history;
    Notes owned;           /* the rule sets to free */
    const Ruleset *latest; /* from the last reload, or NULL */

    Cursor at;
    Keyframes keyframes;
    Marker marker;
    bool jumped; /* the keys that the game holds may not be those that the player does */

    /* While there is something to redo: the history before the first undo, from tick `fork` on.
     * Until then it is this one. */
    History undone;
    int64_t fork;
} Seat;

static inline bool out_of_memory(Fault *fault)
{
    return fault_set(fault, "out of memory");
}

/* ---- seat.c: running the history as it stands. */

/* An empty seat, which must stay where it is. Clear it even if this fails. */
bool seat_init(Seat *seat, const Setup *setup, Fault *fault);
void seat_clear(Seat *seat);

const Ruleset *seat_ruleset(const Seat *seat);

/* Frees the rule sets that it owns, but for `keep`. */
void seat_free_rulesets(Seat *seat, const Ruleset *keep);

/* Goes to tick 0 in a new game, under the history's first rules; or else under these, and then the
 * caller posts. */
bool seat_start(Seat *seat, const Ruleset *ruleset, Fault *fault);

/* Adds what the game has just sent to the history, unless it is there from an earlier run. */
bool seat_post(Seat *seat, Fault *fault);

/* Runs those of the present tick's reloads that have not been run. */
bool seat_run_reloads(Seat *seat, Fault *fault);

/* Runs the next tick with these inputs, and no more than that. */
bool seat_run_inputs(Seat *seat, Inputs inputs, Fault *fault);

/* Runs the history's next tick, and the reloads that follow it. */
bool seat_run_tick(Seat *seat, Fault *fault);

/* Goes to the latest place at or before a tick that takes no running: a keyframe, the start or,
 * unless `afresh`, where it is. */
bool seat_approach(Seat *seat, int64_t tick, bool afresh, Fault *fault);

/* Runs silently up to a tick. */
bool seat_run_until(Seat *seat, int64_t tick, Fault *fault);

/* Whether the game is as the history has it at this tick. */
bool seat_agrees(Seat *seat);

/* ---- seat_record.c: changing the history. */

/* Empties it, and starts it with these rules. If they fail to start, nothing changes. */
bool seat_start_over(Seat *seat, const Ruleset *ruleset, Fault *fault);

/* Makes the present tick the last. */
bool seat_cut(Seat *seat, Fault *fault);

/* These add to a history that ends at the present tick, and run what they add. */
bool seat_step(Seat *seat, Inputs inputs, Fault *fault);
bool seat_add_to_tick(Seat *seat, Input input, Fault *fault);
bool seat_change_rules(Seat *seat, const Ruleset *ruleset, Fault *fault);

/* From now on, what is cut from the history up to the present tick is kept in `undone`. */
bool seat_keep_undone(Seat *seat, Fault *fault);
void seat_forget_undone(Seat *seat);

/* Makes the history the undone one up to a tick, and goes there. */
bool seat_redo(Seat *seat, int64_t tick, Fault *fault);

#endif
