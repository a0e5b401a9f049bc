/* Asks `style` about the cells of a frame, as one question.
 *
 * A question forgets what the hook changes, but the first release let it keep variables of its own
 * from frame to frame. So one that is seen to change them gets a Lua state to itself, for as long
 * as no other hook has touched anything that it can reach. */
#ifndef MINO_SCRIPT_STYLIST_H
#define MINO_SCRIPT_STYLIST_H

#include "script/script.h"

/* All zero leaves cells as they are. */
typedef struct {
    const Ruleset *ruleset; /* NULL if there is no hook, or it has failed */
    Game *apart;            /* or NULL */
    uint64_t loaded;        /* the hook's variables before any hook has run, if `apart` */
    uint64_t found;         /* and as the game has them in this frame */
    const Policy *policy;
} Stylist;

/* With NULL it only frees what the stylist holds. */
void stylist_reset(Stylist *stylist, const Ruleset *ruleset);

/* The game is from that rule set, and is not stepped between these two. */
void stylist_begin(Stylist *stylist, Game *game);
void stylist_end(Stylist *stylist, Game *game);

/* Changes the colour of a cell that is fixed there or is the live piece's, and its opacity from
 * 255. After a fault it leaves them alone until the next reset. */
bool stylist_cell(Stylist *stylist, Game *game, Point at, Role role, Color *color, int *opacity,
                  Fault *fault);

#endif
