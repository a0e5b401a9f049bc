/* A second game that is given the same inputs as a match's first seat, under the same rules and one
 * more layer. That layer can count what it likes, and the real game is none the different. */
#ifndef MINO_MATCH_SHADOW_H
#define MINO_MATCH_SHADOW_H

#include "match/course.h"
#include "match/match.h"

typedef struct Shadow Shadow;

/* Reads the match's rules from the disk anew, with the file at this path on top. `measure` is for
 * its course. It serves that one match, through restarts too. */
Shadow *shadow_new(const Match *match, const char *layer, const char *measure, Fault *fault);
void shadow_free(Shadow *shadow);

/* Goes where the match is, whatever has happened to that, but for no longer than so many seconds.
 * False if it has further to go. */
bool shadow_follow(Shadow *shadow, const Match *match, double seconds);

/* NULL once it has failed or played otherwise than the real one, as it may after a reload. */
Game *shadow_game(const Shadow *shadow);
const Course *shadow_course(const Shadow *shadow);

#endif
