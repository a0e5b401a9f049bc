/* A bot file, in a sandbox of its own: weights for named features, a function, or both. */
#ifndef MINO_SCRIPT_BOT_FILE_H
#define MINO_SCRIPT_BOT_FILE_H

#include "core/game.h"
#include "script/sources.h"

typedef struct BotFile BotFile;

enum { BOT_WEIGHTS_MAX = 40 };

/* What a file says. A number that it leaves out is 0, and a text "". */
typedef struct {
    char name[NAME_SIZE], description[256];
    int64_t think; /* if not 0, it looks ahead */
    char threat[NAME_SIZE];
    double hands, reaction;
    bool has_function;
    const char *const *weight_names; /* ends with NULL */
    double weights[BOT_WEIGHTS_MAX];
} BotTraits;

/* What the function is asked about. */
typedef struct {
    const Game *game;
    Piece piece;
    bool hold;
    const Board *after; /* with the piece fixed and its rows cleared */
    const double *features;
    const char *spin; /* or "" */
    double reward;
    double value; /* by the weights; then the answer */
} BotMove;

/* `name` is a path, or a name in the user's or the shipped bots/ folder; `sources`, unless NULL,
 * are those of an earlier opening, and stand in for it. The file weighs `traits` if it looks ahead,
 * and else `features`. Both end with NULL and outlive it. The watcher hears what it prints. */
BotFile *bot_file_open(const char *name, const Sources *sources, const char *const *features,
                       const char *const *traits, Watcher watcher, Fault *fault);
void bot_file_close(BotFile *file);

const Sources *bot_file_sources(const BotFile *file);
const BotTraits *bot_file_traits(const BotFile *file);

/* Forgets the script's variables: at the next question they are as the file left them, and
 * math.random starts from the seed of that question's game. */
void bot_file_restart(BotFile *file);

bool bot_file_evaluate(BotFile *file, BotMove *move, Fault *fault);

#endif
