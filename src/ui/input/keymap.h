/* The keys in force: the player's bindings and, over them, keys for the buttons of the rules in
 * play. A button has the keys that the player gave it, or else the one that it suggests, or else a
 * spare one. It may have those of an action that the rules do not offer. */
#ifndef MINO_UI_INPUT_KEYMAP_H
#define MINO_UI_INPUT_KEYMAP_H

#include "ui/settings/settings.h"

typedef struct Keymap Keymap;

/* Set the first three fields, and the rest to zero. */
struct Keymap {
    Settings *settings;
    Kit kit;
    Keymap *partner; /* who has the other side of the keyboard; NULL with KIT_ALONE */
    Actions offered;
    int button_count;
    Button buttons[BUTTONS_MAX];
    Bindings own; /* of the buttons alone */
};

/* Takes up these rules' buttons. */
void keymap_follow(Keymap *keymap, const Rules *rules);

/* Gives the buttons their keys anew, for when the settings have changed. */
void keymap_refresh(Keymap *keymap);

/* One of two players has only the game's own controls. */
Control keymap_find(const Keymap *keymap, Key key);
const Key *keymap_keys(const Keymap *keymap, Device device, Control control);
const char *keymap_title(const Keymap *keymap,
                         Control control); /* "Turn left", or a label: for S_() */

/* What one keymap's control is in another, where buttons may lie otherwise; or CONTROL_NONE. */
Control keymap_translate(const Keymap *from, const Keymap *to, Control control);

/* These change the settings, which the caller saves. */

/* Gives the control the key, or takes it away if it has it. Returns the other control that has lost
 * the key, or CONTROL_NONE. */
Control keymap_toggle(Keymap *keymap, Control control, Key key);

/* Takes a key from whichever control has it, and returns that control or CONTROL_NONE. */
Control keymap_give_up(Keymap *keymap, Key key);

/* Leaves the control with no keys; but a button goes back to the one that it had at first. */
void keymap_clear(Keymap *keymap, Device device, Control control);

/* Restores the defaults, those of the buttons in play included. */
void keymap_reset(Keymap *keymap, Device device);

#endif
