/* A game's state, for programs and for people. */
#ifndef MINO_FORMAT_STATE_H
#define MINO_FORMAT_STATE_H

#include "core/game.h"

#include <jansson.h>
#include <stdio.h>

/* A new reference, or NULL if out of memory. docs/commands.md lists the fields. */
json_t *state_json(const Game *game);

/* One line of JSON, or a picture of the board with the figures beside it. */
void state_print(const Game *game, bool json, FILE *out);

/* A named value as a person reads it. */
void stat_text(const Stat *stat, char text[NAME_SIZE]);

#endif
