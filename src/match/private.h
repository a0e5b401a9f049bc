/* What the files of a match share. */
#ifndef MINO_MATCH_PRIVATE_H
#define MINO_MATCH_PRIVATE_H

#include "match/match.h"
#include "match/seat.h"

struct Match {
    int64_t jumps;
    int64_t edited;        /* the tick that further edits may join, or 0 */
    int64_t undone_locked; /* the pieces fixed before a run of undos; 0 if none can be redone */
    int64_t differs;
    const Seat *differing; /* in that tick */
    bool misdelivered;     /* it differs in what arrived */
    int lag;
    Tape arrivals; /* scratch */
    char practice[NAME_SIZE];
    Summary recorded; /* what its replay file says, if it has one */
    int count;
    Seat seats[]; /* all at the same tick; undo goes by the first one's pieces */
};

#define EACH_SEAT(seat, match)                                                                     \
    for (Seat * (seat) = (match)->seats; (seat) < (match)->seats + (match)->count; (seat)++)

/* A game is no longer where it was. */
void match_note_jump(Match *match);

void match_forget_undone(Match *match);

/* post.c: fills match->arrivals with the messages that reach a seat in its next tick. */
bool match_gather(Match *match, const Seat *seat, Fault *fault);

/* Whether the history has just those for that tick. */
bool match_arrivals_agree(const Match *match, const Seat *seat);

#endif
