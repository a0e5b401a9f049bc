/* What the parts of the play screen share: play.c runs it, keys.c hears the players,
 * draw.c draws it, results.c has the results of one seat and cards.c the cards of several, and
 * menu.c is the menu that opens over it. */
#ifndef MINO_UI_PLAY_PRIVATE_H
#define MINO_UI_PLAY_PRIVATE_H

#include "ui/draw/widgets.h"
#include "ui/input/pacer.h"
#include "ui/play/sitting.h"
#include "ui/view/scene.h"
#include "ui/workshop/workshop.h"

typedef enum {
    PLAY_WAITING, /* for a key: ready, or paused */
    PLAY_COUNTING,
    PLAY_RUNNING,
    PLAY_ENDING,  /* a moment in which keys meant for the game do not answer the results */
    PLAY_BETWEEN, /* two rounds */
    PLAY_RESULTS,
} PlayState;

/* A match of several seats has no records. */
enum { RESULT_AGAIN, RESULT_WATCH, RESULT_HOME, RESULT_MENU, RESULT_RECORDS, RESULT_CHOICES };

typedef struct {
    Screen screen;
    Sitting sitting;
    Scene scene;
    Workshop *workshop;

    PlayState state;
    bool veiled;               /* a pause must not be time to think */
    double until;              /* when the countdown, the ending or the break is over */
    int count;                 /* the second that the countdown shows */
    Pacer pacers[PLAYERS_MAX]; /* in step with each other */
    Actions held[PLAYERS_MAX]; /* as those have been told */
    List results;
} Play;

/* The first person's game, or else the first seat's. */
static inline Game *play_game(const Play *play)
{
    return match_game(play->sitting.match, play->sitting.lineup.seats[0]);
}

static inline bool play_begun(const Play *play)
{
    return match_tick(play->sitting.match) > 0;
}

/* Starts a game that is waiting, or goes on with it. */
void play_go(Play *play, App *app);
void play_restart(Play *play, App *app);

void play_pause(Play *play, double now);

/* Gives a press or release to the tick in which it falls. */
void play_send(Play *play, int player, InputType type, Action action, double now);

/* The match is somewhere else now: drops what was meant for the old place. */
void play_jumped(Play *play, App *app);

void play_signal(Screen *screen, App *app, const Signal *signal);
void play_draw(Screen *screen, App *app);
void play_menu_open(Play *play, App *app);
void play_home_open(Play *play, App *app);

/* Starts from the position on the clipboard, or else puts this one there. */
void play_use_clipboard(const Play *play, App *app, bool paste);

/* draw.c's parts of cards, for cards.c. A card is centred on `anchor`, as far as the window lets.
 */
Box card_open(Canvas *canvas, Box anchor, float width, float height);
void card_draw_prompt(const Play *play, App *app, Box *box);
void card_draw_choices(Play *play, App *app, Box *box, const char *again);

/* results.c */
void draw_results(Play *play, App *app, Box area);

/* cards.c */
void draw_pair_card(const Play *play, App *app, Box area);
void draw_score_card(Play *play, App *app, Box area);

/* Who has won the round or, if that decides it, the match: "Player 2 wins the round". */
const char *play_verdict(char out[LABEL_SIZE], const Play *play);

/* A seat's place in a round that is over, unless that was left open among the bots. */
const char *play_standing(const Play *play, int seat);

#endif
