/* A bot file, in a sandbox of its own: weights for named features, a function, or both. */
#ifndef MINO_SCRIPT_BOT_FILE_H
#define MINO_SCRIPT_BOT_FILE_H

#include "core/game.h"
#include "script/sources.h"

typedef struct BotFile BotFile;

/* What the function is asked about. */
typedef struct {
    const Game *game;
    Piece piece;
    bool hold;
    const Board *after; /* with the piece fixed and its rows cleared */
    const double *features;
    double value; /* by the weights; then the answer */
} BotMove;

/* `name` is a path, or a name in the user's or the shipped bots/ folder. `features` ends with NULL
 * and outlives the file; `weights` gets a number for each. The watcher hears what it prints. */
BotFile *bot_file_open(const char *name, const char *const *features, double *weights,
                       Watcher watcher, Fault *fault);
void bot_file_close(BotFile *file);

const Sources *bot_file_sources(const BotFile *file);
bool bot_file_has_function(const BotFile *file);

/* Forgets the script's variables: at the next question they are as the file left them, and
 * math.random starts from the seed of that question's game. */
void bot_file_restart(BotFile *file);

bool bot_file_evaluate(BotFile *file, BotMove *move, Fault *fault);

#endif
