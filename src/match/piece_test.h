/* The last piece's moves, as a scenario test. */
#ifndef MINO_MATCH_PIECE_TEST_H
#define MINO_MATCH_PIECE_TEST_H

#include "match/match.h"

/* Writes a new file that passes under `mino test`, beside the stack's first script of the user's or
 * else in their tests folder. Returns its path, which the caller frees. Scripts that are not on
 * the disk, as a replay's may not be, are written into the test.
 *
 * The test starts from the piece's board, unless the piece does not end up the same from there and
 * the whole game can be written instead. `faithful` is whether it ends up as it did in play.
 * The match jumps, and comes back to where it was. */
char *piece_test_save(Match *match, bool *faithful, Fault *fault);

#endif
