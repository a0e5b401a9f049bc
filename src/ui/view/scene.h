/* A match as it is seen and heard: a view of each seat, with its name and its place. */
#ifndef MINO_UI_VIEW_SCENE_H
#define MINO_UI_VIEW_SCENE_H

#include "match/match.h"
#include "ui/view/view.h"

enum { SEAT_TITLE_SIZE = NAME_SIZE + 16 };

typedef struct {
    App *app;
    View *views[SEATS_MAX];
    const Ruleset *shown[SEATS_MAX]; /* what each was last reset to */
    bool people[SEATS_MAX];

    /* The last frame's. The booths stand until the area or a board changes. */
    Box area;
    Tenant tenants[SEATS_MAX];
    Booth booths[SEATS_MAX];
    Layout layouts[SEATS_MAX];
} Scene;

/* False if out of memory. Clear the scene either way. */
bool scene_init(Scene *scene, App *app);
void scene_clear(Scene *scene);

/* The seats where people play are large, and they alone are heard; or else the first is. */
void scene_cast(Scene *scene, const bool people[SEATS_MAX]);

/* Gives effects and sounds to the seat of that game. */
void scene_hear(Scene *scene, Hook hook, const Game *game, const Event *event);

/* As view_reset, for all seats; and for those whose rules have changed. */
void scene_reset(Scene *scene, const Match *match);
void scene_follow(Scene *scene, const Match *match);

/* `caption` is view_draw's, for a match of one seat. `wins` has a number to show for each seat, or
 * is NULL. */
void scene_draw(Scene *scene, const Match *match, Box area, const char *caption, const int *wins);

/* As view_take_fault, of any seat. */
const Fault *scene_take_fault(Scene *scene);

/* A seat's name, after its number where there are more than two or the name does not tell. */
const char *seat_title(char out[SEAT_TITLE_SIZE], const Match *match, int seat);

/* From 1: a game that is won ranks before one that goes on, and of the others the longer does. */
int seat_place(const Match *match, int seat);
const char *place_title(int place); /* "2nd" */

/* The seat that an event is of, from 0. */
static inline int seat_of(const Game *game)
{
    return game && game->seat > 0 ? game->seat - 1 : 0;
}

#endif
