/* The placements that are open to the piece in play, with what the chooser thinks of them. */
#ifndef MINO_BOT_SURVEY_H
#define MINO_BOT_SURVEY_H

#include "bot/consent.h"
#include "search/buffer.h"

typedef struct {
    const Ruleset *ruleset;
    Moves moves;
    Chooser *chooser;
    Search *search;
    Forecast forecast;
    Consent *consent; /* its own; only for a bot without hands, under rules with `allow` */
    bool tried_hold;
    int64_t unheld; /* Game.spawns for a piece whose hold was tried and did not happen, or 0 */

    Choices choices; /* there may be none */
    Piece from[2];   /* where the live piece's placements, and the held one's, are reached from */
    Piece allowed;   /* with a consent: as its presses leave the piece of the last survey_best */
    Buffer list, values, open;

    /* The position that was surveyed, if survey_keep was called. */
    int64_t locked;
    Board board;
} Survey;

/* Takes the chooser. The survey must stay where it is. False if out of memory; clear it either way.
 */
bool survey_init(Survey *survey, const Ruleset *ruleset, Moves moves, Chooser *chooser);
void survey_clear(Survey *survey);
void survey_restart(Survey *survey);

/* True once, if the only way to start using hold is to try it unseen. */
bool survey_holds_blindly(Survey *survey, const Game *game);

/* Lists and rates the placements. A piece is in play. */
BotStatus survey_take(Survey *survey, Game *game, Fault *fault);

/* Notes the position, so that survey_stands can tell whether the choices are still about it. */
void survey_keep(Survey *survey, const Game *game);
bool survey_stands(const Survey *survey, const Game *game);

/* Whether the piece that a hold would bring is out of sight. */
bool survey_lacks_hold(const Survey *survey, const Game *game);

/* Drops a survey made before the piece appeared, if another kind has come. */
void survey_confirm(Survey *survey, const Game *game);

/* The best of the choices that are least likely to end the game, or -1 if there is none. `among`
 * has a flag for each choice, or is NULL for all of them. */
bool survey_best(Survey *survey, Game *game, const bool *among, int *best, Fault *fault);

/* The choice with this piece's cells, among those with or without a hold; or -1. */
int survey_find(const Survey *survey, const Piece *piece, bool held);

#endif
