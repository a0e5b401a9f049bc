/* What the player can ask for, and which keys and buttons ask for it. */
#ifndef MINO_UI_INPUT_BINDINGS_H
#define MINO_UI_INPUT_BINDINGS_H

#include "core/rules.h"

enum { KEYS_PER_CONTROL = 4, PLAYERS_MAX = 2 };

/* The game's actions come first, under their own numbers, and so do the buttons of its rules. */
typedef enum {
    CONTROL_BUTTON = ACTION_COUNT,
    CONTROL_MENU = ACTIONS_MAX,
    CONTROL_RESTART,
    CONTROL_UNDO,
    CONTROL_REDO,
    CONTROL_INSPECT,
    CONTROL_FULLSCREEN,
    CONTROL_COUNT,
    CONTROL_NONE = CONTROL_COUNT,
} Control;

typedef enum { DEVICE_KEYBOARD, DEVICE_PAD, DEVICE_COUNT } Device;

/* Anything that can be pressed. A keyboard's key is a place, whatever is printed on it. */
typedef struct {
    enum { KEY_NONE, KEY_SCANCODE, KEY_BUTTON, KEY_AXIS_PLUS, KEY_AXIS_MINUS } type;
    int code;
} Key;

/* The keys in use come first. No key is there twice. */
typedef struct {
    Key keys[DEVICE_COUNT][CONTROL_COUNT][KEYS_PER_CONTROL];
} Bindings;

/* One player may spread over the whole keyboard, but two need a side of it each. Only KIT_ALONE has
 * the controls that are not a game's own, such as the menu; they serve two players as well. */
typedef enum { KIT_ALONE, KIT_FIRST, KIT_SECOND, KIT_COUNT } Kit;

extern const Bindings default_bindings[KIT_COUNT];

/* A layout of the keyboard for one player. The first is the default one. */
typedef struct {
    const char *title, *help;
    const Key (*keys)[KEYS_PER_CONTROL]; /* of each action */
} Preset;

enum { PRESET_COUNT = 4 };
extern const Preset presets[PRESET_COUNT];

/* The menu, restart and the like keep their keys, but for any that the preset needs. */
void bindings_take_preset(Bindings *bindings, const Preset *preset);
bool bindings_have_preset(const Bindings *bindings, const Preset *preset);

/* The kit that has this one's bindings for a device: the first player's controller is as ever. */
static inline Kit kit_for(Kit kit, Device device)
{
    return kit == KIT_FIRST && device == DEVICE_PAD ? KIT_ALONE : kit;
}

static inline bool control_is_button(Control control)
{
    return control >= CONTROL_BUTTON && control < CONTROL_MENU;
}

/* These two are not for buttons, which only a Keymap knows. */
const char *control_name(Control control);  /* in the settings file: "ccw" */
const char *control_title(Control control); /* on the screen: "Turn left" */

Control bindings_find(const Bindings *bindings, Key key);

/* Takes the key from any other control. If this one has no room, its oldest key goes. */
void bindings_add(Bindings *bindings, Control control, Key key);
void bindings_remove(Bindings *bindings, Key key);

static inline bool key_same(Key a, Key b)
{
    return a.type == b.type && a.code == b.code;
}

static inline Device key_device(Key key)
{
    return key.type > KEY_SCANCODE ? DEVICE_PAD : DEVICE_KEYBOARD;
}

/* As the settings file has it, whatever the layout. An unknown name gives KEY_NONE. */
const char *key_name(char out[NAME_SIZE], Key key);
Key key_named(Device device, const char *name);

/* A keyboard's key as a script may name it: as above, or as the window shows it ("Shift"). */
Key key_titled(const char *name);

/* What is printed on the key, in the layout now in use. Returns `out`. */
const char *key_title(char out[NAME_SIZE], Key key);

#endif
