/* The ways in which `mino diff` plays. Each leaves its verdict, and the game behind it, in the
 * duel.
 */
#ifndef MINO_LAB_DIFF_PLAYERS_H
#define MINO_LAB_DIFF_PLAYERS_H

#include "core/random.h"
#include "lab/diff/scout.h"

enum { SIGNATURES = 4096 };

typedef struct {
    Duel *duel;
    Scout *scout;
    Random random;
    int64_t boards; /* that the scout has walked for leads */
    int long_games;
    int false_leads;            /* that real play did not bear out */
    uint8_t played[SIGNATURES]; /* how often each sort of clear has been */
} Player;

/* Presses nothing: gravity, the dealer, the spawn places. */
void player_wait(Player *player);

/* Mashes keys in a mood picked for this game: timing, handling, topping out. */
void player_mash(Player *player);

/* Clears row after row in a well: combos, back-to-back, levels. */
void player_dig(Player *player);

/* Scouts one rough board. Plays on it only for a lead, or for a sort of clear not yet seen. */
void player_scout(Player *player);

/* Lets the bot play a long game, fast and slow by turns: goals, and whatever comes with lines or
 * time. */
void player_endure(Player *player);

#endif
