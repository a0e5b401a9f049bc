/* Tells whether a hook is still the same function of what it reads from the game. Unlike a probe,
 * it opens no question, tells functions apart by their code, and means nothing outside this
 * process. */
#ifndef MINO_SCRIPT_FINGERPRINT_H
#define MINO_SCRIPT_FINGERPRINT_H

#include "script/script.h"

/* A digest of all that the hook's variables lead to, of the options, and of the table of the rules
 * that a decider is in, such as `lock`. The rest of `game.rules` is taken never to change. 0 if
 * that has a piece in it, or more values than about `work`, or than it will ever look through. */
uint64_t fingerprint_hook(const Game *game, Hook hook, int work);

#endif
