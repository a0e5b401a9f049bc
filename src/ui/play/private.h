/* What the parts of the play screen share: play.c runs it, play_keys.c hears the player,
 * play_draw.c draws it, and play_menu.c is the menu that opens over it. */
#ifndef MINO_UI_PLAY_PRIVATE_H
#define MINO_UI_PLAY_PRIVATE_H

#include "ui/draw/widgets.h"
#include "ui/input/pacer.h"
#include "ui/play/sitting.h"
#include "ui/view/view.h"
#include "ui/workshop/workshop.h"

typedef enum {
    PLAY_WAITING, /* for a key: ready, or paused */
    PLAY_COUNTING,
    PLAY_RUNNING,
    PLAY_ENDING, /* a moment in which keys meant for the game do not answer the results */
    PLAY_RESULTS,
} PlayState;

enum { RESULT_AGAIN, RESULT_WATCH, RESULT_MENU, RESULT_CHOICES };

typedef struct {
    Screen screen;
    Sitting sitting;
    View *view;
    Workshop *workshop;

    PlayState state;
    double until; /* when the countdown or the ending is over */
    int count;    /* the second that the countdown shows */
    Pacer pacer;
    Actions held; /* as the pacer has been told */
    List results;
} Play;

static inline Game *play_game(const Play *play)
{
    return match_game(play->sitting.match, 0);
}

/* Starts a game that is waiting, or goes on with it. */
void play_go(Play *play, App *app);
void play_restart(Play *play, App *app);

void play_pause(Play *play, double now);

/* Gives a press or release to the tick in which it falls. */
void play_send(Play *play, InputType type, Action action, double now);

/* The match is somewhere else now: drops what was meant for the old place. */
void play_jumped(Play *play, App *app);

void play_signal(Screen *screen, App *app, const Signal *signal);
void play_draw(Screen *screen, App *app);
void play_menu_open(Play *play, App *app);

#endif
