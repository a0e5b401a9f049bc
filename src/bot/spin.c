#include "bot/spin.h"

#include <string.h>

/* A hook that fails gives none: the game itself reports that, if it comes to it. */
void spin_ask(const Policy *asking, Game *game, const Piece *piece, char spin[NAME_SIZE])
{
    Outcome outcome = {0};
    Event event = {.piece = *piece, .outcome = &outcome};
    spin[0] = '\0';
    if (piece->turned && asking->hooks[HOOK_SPIN] &&
        asking->hooks[HOOK_SPIN](asking->context, HOOK_SPIN, game, &event))
        memcpy(spin, outcome.spin, NAME_SIZE);
}

void spin_foresee(Game *game, const Piece *piece, char spin[NAME_SIZE])
{
    spin_ask(question_open(game, PER_CALL), game, piece, spin);
    question_close(game);
}
