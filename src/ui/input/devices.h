/* Turns what keyboards, mice and controllers report into signals. Every press of a control is
 * matched by a release, whatever becomes of the focus, the controller or the bindings. */
#ifndef MINO_UI_INPUT_DEVICES_H
#define MINO_UI_INPUT_DEVICES_H

#include "ui/input/keymap.h"

#include <SDL.h>

enum { HELD_MAX = 32, PADS_MAX = 8 };

/* What a key means in a menu. These cannot be rebound, so nobody can lock themselves out. */
typedef enum {
    NAV_NONE,
    NAV_UP,
    NAV_DOWN,
    NAV_LEFT,
    NAV_RIGHT,
    NAV_PAGE_UP,
    NAV_PAGE_DOWN,
    NAV_FIRST,
    NAV_LAST,
    NAV_CHOOSE, /* Enter, A */
    NAV_MARK,   /* Space, Y */
    NAV_ERASE,  /* Delete, Backspace, X */
    NAV_BACK,   /* Esc, B, the right mouse button */
} Nav;

typedef enum {
    SIGNAL_PRESS,
    SIGNAL_REPEAT, /* for menus: the key is still down */
    SIGNAL_RELEASE,
    SIGNAL_POINT, /* the mouse moved */
    SIGNAL_CLICK,
    SIGNAL_WHEEL,
    SIGNAL_AWAY, /* the window lost the focus, or the controller in use was unplugged */
} SignalType;

typedef struct {
    SignalType type;
    double time;
    Key key;
    Control control;    /* or CONTROL_NONE; on release, only if no other key still holds it */
    int player;         /* whose control it is, from 0 */
    Nav nav;            /* of a press, repeat or click */
    SDL_Keycode symbol; /* what a keyboard's key says, in the Latin alphabet */
    bool ctrl, shift;   /* Command counts as Ctrl */
    float x, y;         /* the mouse, in the canvas's pixels */
    Uint32 buttons;     /* SDL_BUTTON_LMASK and so on: the one clicked, or those held */
    int wheel;          /* notches away from the player */
} Signal;

typedef struct {
    SDL_JoystickID pad; /* -1 for the keyboard */
    Key key;
    Control control;
    int player;
} Held;

typedef struct {
    SDL_GameController *controller;
    SDL_JoystickID id;
    int player; /* the lowest number that was free when it was plugged in */
    double released[SDL_CONTROLLER_AXIS_MAX]; /* when each axis last was */
} Pad;

/* Set the first four fields, and the rest to zero. */
typedef struct {
    const Keymap *keymap;
    void (*send)(void *context, const Signal *signal);
    void *context;
    float density; /* pixels for each unit of the mouse's position */

    const Keymap *pair;       /* the keymaps of two players, or NULL while there is one */
    Device latest;            /* the one last pressed */
    Device used[PLAYERS_MAX]; /* and by each player */
    bool on_screen;           /* buttons on the screen stand in for the keyboard */
    int held_count, pad_count;
    Held held[HELD_MAX];
    Pad pads[PADS_MAX];
    Key repeating; /* a controller's direction, which has no repeat of its own */
    double repeat_due;
} Devices;

void devices_read(Devices *devices, const SDL_Event *event, double now);

/* Whether it is those buttons that the player is using. */
static inline bool devices_touched(const Devices *devices)
{
    return devices->on_screen && devices->latest != DEVICE_PAD;
}

/* A finger on a button of the screen, which stands for the first player's control. */
void devices_touch(Devices *devices, Control control, bool down, double now);

/* Sends the repeats that are due. Returns when the next one is, or INFINITY. */
double devices_update(Devices *devices, double now);

/* A player's keymap has new buttons. A key that is down keeps the one that it pressed, or holds
 * none. */
void devices_remap(Devices *devices, int player, const Keymap *before);

const Keymap *devices_keymap(const Devices *devices, int player);
const Pad *devices_pad(const Devices *devices, int player); /* of one of two; or NULL */
bool devices_hold(const Devices *devices, int player, Control control);

/* Whether a key of the keyboard is down, and holds a control. */
bool devices_play_with(const Devices *devices, Key key);

void devices_close(Devices *devices);

#endif
