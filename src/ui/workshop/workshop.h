/* What the play screen offers a modder: live reload, scripts' errors, and the inspector. */
#ifndef MINO_UI_WORKSHOP_WORKSHOP_H
#define MINO_UI_WORKSHOP_WORKSHOP_H

#include "match/match.h"
#include "ui/view/view.h"

typedef struct Workshop Workshop;

/* What a reload needs of the screen. */
typedef struct {
    Ruleset *(*load)(void *context, int seat,
                     Fault *fault); /* reads its rules from the disk anew */
    void (*use)(void *context, int seat, const Rules *rules); /* they are in force from now on */
    void *context;
} Host;

/* It serves one match for all its life, and its inspector is on the first seat. NULL if out of
 * memory. */
Workshop *workshop_new(App *app, Host host);
void workshop_free(Workshop *workshop);

/* True if it took the signal, which may have stepped the match or made it jump. It never takes a
 * release. */
bool workshop_signal(Workshop *workshop, Match *match, const Signal *signal);

void workshop_hear(Workshop *workshop, Hook hook, const Game *game, const Event *event);

/* Looks for saved files: call it at least every 100 ms. True if the match has other rules, or
 * has jumped. */
bool workshop_update(Workshop *workshop, Match *match, double now);

/* Has the next update load the rules, though no file has been saved. */
void workshop_ask_reload(Workshop *workshop);

/* What the game's speed is multiplied by: 0 while it is frozen or an error is shown. */
double workshop_speed(const Workshop *workshop);

/* Shows a hook's error until a good save, or until the game has gone back to before it. */
void workshop_fail(Workshop *workshop, const Fault *fault);

/* The error that is shown, or NULL. */
const Fault *workshop_fault(const Workshop *workshop);

bool workshop_inspects(const Workshop *workshop);

/* The part of the area that is left for the game. */
Box workshop_area(Workshop *workshop, Box area);

/* Draws over the game, which has been drawn in that part with this layout. */
void workshop_draw(Workshop *workshop, Match *match, const Layout *layout);

#endif
