/* The window, and the stack of screens in it. Only the top screen is heard, run and drawn. */
#ifndef MINO_UI_APP_H
#define MINO_UI_APP_H

#include "match/match.h"
#include "ui/draw/canvas.h"
#include "ui/input/devices.h"
#include "ui/settings/settings.h"
#include "ui/sound.h"
#include "ui/toast.h"
#include "ui/words/language.h"

enum { NOBODY = -1 }; /* in place of a player's number */

typedef struct App App;
typedef struct Screen Screen;

/* The first member of a screen's own struct. A frame is drawn after every signal. */
struct Screen {
    void (*signal)(Screen *screen, App *app, const Signal *signal);

    /* Returns the time by which it wants to be called again, or INFINITY, and sets app->dirty if
     * there is something new to draw. May be NULL. */
    double (*update)(Screen *screen, App *app, double now);

    void (*draw)(Screen *screen, App *app);
    void (*free)(Screen *screen, App *app);      /* NULL if free() will do */
    const Match *(*match)(const Screen *screen); /* NULL unless it plays or shows one */

    char title[160]; /* the window shows it, through _(), before the program's name */
    bool ticking; /* its next frame comes soon anyway, and one drawn for a signal would delay it */
    bool grabs_keys; /* even the full-screen key comes to this screen */
    bool closed;     /* set it to leave: the screen is freed once the call returns */
    Screen *below;
};

struct App {
    SDL_Window *window;
    Canvas canvas;
    Devices devices;
    Keymap keymap, pair[PLAYERS_MAX]; /* for one player, and for two */
    Speaker *speaker;
    Toasts toasts;
    Language language;
    Settings settings;
    Settings applied, saved; /* as they last took effect, and as they were last written */
    SDL_Point size;          /* that the player has given the window, or 0 x 0 */
    Screen *top;
    bool dirty, signalled;
    bool quit;
    double now, drawn; /* the time of this turn of the loop, and of the last frame */
};

/* Opens the window, with the player's settings. With no display, the fault says what to do. */
App *app_open(Fault *fault);

/* Frees the screens, which save what they must, and the window. */
void app_close(App *app);

/* Runs until the last screen or the window is closed, or SIGINT, SIGTERM or SIGHUP comes. */
void app_run(App *app);

/* One turn of app_run's loop, at this time. Returns when the next is due, if no event comes. */
double app_turn(App *app, double now);

/* The part of a turn in which the screens do what is due, and draw nothing. */
double app_update(App *app, double now);

/* The first part of a turn: gives the screens the events that have come. */
void app_hear(App *app, double now);

/* The app owns the screen from now on. NULL stands for running out of memory, and is reported. */
void app_push(App *app, Screen *screen);

/* Pushes a struct of this size that starts with `screen` and is otherwise zero, or returns NULL. */
void *app_push_new(App *app, size_t size, Screen screen);

/* Closes the screens that are above this one; with NULL, all. */
void app_close_above(App *app, const Screen *kept);

/* The topmost screen that plays or shows a match, or NULL. */
const Screen *app_match_screen(const App *app);

/* Shows a passing message. app_warn's stays longer, and also goes to standard error. */
void app_say(App *app, const char *format, ...) PRINTF_LIKE(2, 3);
void app_warn(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

void app_sound(App *app, Sound sound, int pitch);

/* Call it after changing app->settings: they take effect, and are saved. */
void app_settings_changed(App *app);

/* Whether two people share the keyboard and the controllers from now on. */
void app_seat_pair(App *app, bool pair);

/* Gives keys to the buttons of the rules under which a player's next tick will be played. After an
 * undo past a reload, those are not the game's own. */
void app_use_rules(App *app, int player, const Rules *rules);

/* Loads rules with a player's handling, or NOBODY's, and the chosen options. Whichever of the two
 * is at fault is left out, with a warning. */
Ruleset *app_load(App *app, int player, Recipe recipe, Fault *fault);

/* Seconds on a clock that only goes forward. */
double app_now(void);

#endif
