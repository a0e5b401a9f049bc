/* Seats, each with a game and its history, which go through their ticks together. Playing alone is
 * a match of one seat. Going back restores a keyframe and runs the history on from there, so all is
 * as it was, the scripts' own variables included.
 *
 * A match stands at some tick of its history: at the end while it is played, anywhere while it is
 * watched. A function that returns false sets the fault, and leaves games that can be shown. Seats
 * are counted from 0. */
#ifndef MINO_MATCH_MATCH_H
#define MINO_MATCH_MATCH_H

#include "format/summary.h"
#include "match/history.h"

#include <stdio.h>

enum { SEATS_MAX = 8, LAG_MAX = 100000 };

typedef struct Match Match;

/* The rule set stays the caller's and outlives the match. The setup is copied, and has no `resume`;
 * the match numbers the seats. Its watcher hears each tick that is played, and none that is run
 * again. */
typedef struct {
    const Ruleset *ruleset;
    Setup setup;
    const char *name; /* who plays there, or NULL; copied */
} Seating;

/* Whether a seat may have these rules beside those of another. */
bool match_suits(const Rules *rules, int seat, const Rules *other, Fault *fault);

/* The rules must have one tick rate. A replay holds the first seat's seed, board and queue for all.
 */
Match *match_new(const Seating *seatings, int count, Fault *fault);

/* The same with no history, and hardly any cost beyond its games'. It can be played and looked at,
 * but not edited, reloaded, rewound or written. */
Match *match_new_fleeting(const Seating *seatings, int count, Fault *fault);

/* At tick 0 of a history for each seat, which it takes with their rule sets, even if it fails. */
Match *match_open(History *histories, const Seating *seatings, int count, Fault *fault);

/* A message sent in tick t arrives in tick t + 1 + lag. Set it before the first tick. */
void match_set_lag(Match *match, int ticks);
int match_lag(const Match *match);

void match_free(Match *match);

/* A match of one seat with the setup of another's and its history up to a tick, for another thread:
 * an image cannot be moved. Feeding adds what has been played since, for the twin to seek through;
 * that is all that it reads of the history. It is good until the other jumps. */
Match *match_twin(const Setup *setup, const History *history, int64_t tick, Fault *fault);
bool match_feed_twin(Match *twin, const History *history, int64_t tick, Fault *fault);

/* Forgets the history, and starts over with this seed under the rules now in force. */
bool match_restart(Match *match, uint64_t seed, Fault *fault);

void match_watch(Match *match, int seat, Watcher watcher);

int match_seats(const Match *match);
const char *match_name(const Match *match, int seat); /* "" if it has none */
void match_rename(Match *match, int seat, const char *name);

/* Until every game is over and has heard all that it will, or one has failed. */
bool match_running(const Match *match);

/* The one seat whose game is over and won; or -1 if none is, or several are. */
int match_winner(const Match *match);

/* The first seat's state; with more than one, `seats` lists them all. See format/state.h. */
json_t *match_json(const Match *match);
void match_print(const Match *match, bool json, FILE *out);

/* These change with any call that takes a Match that is not const: do not keep them. Only the match
 * steps the game. */
Game *match_game(const Match *match, int seat);
const Ruleset *match_ruleset(const Match *match, int seat);
const Setup *match_setup(const Match *match, int seat);
const History *match_history(const Match *match, int seat);
const Tape *match_tape(const Match *match, int seat); /* its `length` is that of the history */

int64_t match_tick(const Match *match);

/* Goes up whenever a game changes other than by going on: by an undo, a reload and the like. */
int64_t match_jumps(const Match *match);

/* ---- Playing. Each of these drops what the history has after the present tick. If that drops
 * the last match_reload, it is done again here, so going back never brings old rules back. */

/* As game_step with the inputs of each seat and the messages that are due, and records the tick.
 * After a jump (undo, redo, seek, reload, take over) it first releases the keys that were held
 * then, so that none stays down by itself. */
bool match_step(Match *match, const Inputs *inputs, Fault *fault);

/* Plays on by a tape for each seat, whose ticks are the match's, until all have ended or it has. */
bool match_play(Match *match, const Tape *tapes, Fault *fault);

/* Makes an INPUT_PAINT or INPUT_NEXT show at once, while a run of edits takes at most one tick. */
bool match_edit(Match *match, int seat, Input input, Fault *fault);

/* Goes on under other rules, from this position or, if a hook has failed, from the tick before.
 * At tick 0 the game starts afresh; one that is over gets them at the next restart or undo.
 * The match owns the rule set from now on, and frees it on failure. */
bool match_reload(Match *match, int seat, Ruleset *ruleset, Fault *fault);

/* Makes the present tick of a replay the end of its history, to play on from there. */
void match_take_over(Match *match);

/* Undo goes back to when the last piece fixed came into play. What it takes back can be redone
 * until another piece is fixed. Each does nothing if it can't. */
bool match_can_undo(const Match *match);
bool match_can_redo(const Match *match);
bool match_undo(Match *match, Fault *fault);
bool match_redo(Match *match, Fault *fault);

/* ---- Watching. These leave the history as it is. */

/* Plays the history's next tick, if there is one, for the watcher to hear. */
bool match_advance(Match *match, Fault *fault);

/* Goes silently to a tick, or to the nearer end of the history. */
bool match_seek(Match *match, int64_t tick, Fault *fault);

/* Goes at once to a tick at or before this one, from which match_seek is the quickest. */
bool match_approach(Match *match, int64_t tick, Fault *fault);

/* The last tick before the present one in which a fixed piece's successor came into play, or 0. */
int64_t match_piece_start(const Match *match);

/* Runs the whole history, and stops at the first tick whose state is not the one recorded, or in
 * which what arrived is not what was sent. */
bool match_verify(Match *match, Fault *fault);

/* The first tick that match_advance or match_verify has found to differ, or -1. */
int64_t match_differs(const Match *match);

/* ---- Records. */

/* Why this game sets no record, in words that follow "No record: "; NULL if it may set one. The
 * match itself notices a given board or queue, placements, edits, undo, reloads and taking over.
 */
const char *match_practice(const Match *match);

/* Of the first seat's game as it stands, dated now. */
Summary match_summary(const Match *match);

/* Adds a reason that only the caller knows: "a bot played". It lasts until a restart. */
void match_set_practice(Match *match, const char *reason);

#endif
