/* How a bot tells good placements from bad ones. The bot does the rest: it finds the placements,
 * takes the best that it can reach and that does not end the game, and holds if that needs it. */
#ifndef MINO_BOT_CHOOSER_H
#define MINO_BOT_CHOOSER_H

#include "bot/bot.h"
#include "search/search.h"

#include <string.h>

enum { VALUES_SPARE = 32 }; /* room after the last value, for whole vectors */

typedef struct Consent Consent;

/* What can be done with the piece in play. */
typedef struct {
    int count;             /* at least 1 */
    int direct;            /* the first so many are the live piece's; the rest need a hold first */
    const Placement *list; /* of orientations with equal cells, the first stands for all */
    Search *search;        /* for the routes to them; NULL if they are straight drops */
    const Piece *from;     /* two: where the live piece's routes start, and the held one's */
    Consent *consent;      /* NULL, or what says which of them `allow` leaves open: see consent.h */

    /* The chooser's answer. */
    double *values; /* one for each: the higher the better, the first of equals; never NaN */
    int spun;       /* -1 unless set: the one for which it matters how the piece gets there, */
    char spin[NAME_SIZE]; /* and the spin that it is to end in, as in spin.h */
} Choices;

/* Whether two have one kind and orientation. In a list, such come together. */
static inline bool placements_alike(const Placement *a, const Placement *b)
{
    return memcmp(a, b, offsetof(Placement, x)) == 0;
}

/* The one with the highest value. */
static inline int choices_best(const Choices *choices)
{
    int best = 0;
    double most = choices->values[0];
#pragma GCC unroll 4
    for (int i = 1; i < choices->count; i++) {
        best = choices->values[i] > most ? i : best;
        most = choices->values[i] > most ? choices->values[i] : most;
    }
    return best;
}

/* Every way of ending at a choice, as search_routes has them. There must be a search. */
static inline Routes choices_routes(const Choices *choices, const Board *board, int choice)
{
    return search_routes(choices->search, board, &choices->from[choice >= choices->direct],
                         choices->list[choice]);
}

/* Put it first in a struct of your own. */
typedef struct Chooser Chooser;
struct Chooser {
    /* Asked once for each piece that is to be fixed, and again if the board changes under it. With
     * hands the piece may end elsewhere, so trust the game rather than the last answer. */
    BotStatus (*rate)(Chooser *chooser, Game *game, Choices *choices, Fault *fault);
    void (*restart)(Chooser *chooser);   /* as bot_restart; may be NULL */
    void (*interrupt)(Chooser *chooser); /* as bot_interrupt; may be NULL */
    void (*free)(Chooser *chooser);
    uint64_t digest; /* of the files that it was made from, if any */
    bool patient;    /* hands wait for the piece, rather than ask about a forecast_entry */
};

/* Rates by the weights or the function in the options' bot file, which must be named. */
Chooser *chooser_from_file(const Ruleset *ruleset, const BotOptions *options, Fault *fault);

/* Opens a bot file with the names of all that can be weighed. */
BotFile *chooser_open_file(const char *name, const BotOptions *options, Fault *fault);

#endif
