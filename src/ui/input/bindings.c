#include "ui/input/bindings.h"

#include "core/text.h"
#include "ui/words/words.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */
#define AT(name) {KEY_SCANCODE, SDL_SCANCODE_##name}
#define BUTTON(name) {KEY_BUTTON, SDL_CONTROLLER_BUTTON_##name}
#define AXIS(name, way) {KEY_AXIS_##way, SDL_CONTROLLER_AXIS_##name}

#define PAD_ACTIONS \
    [ACTION_LEFT] = {BUTTON(DPAD_LEFT), AXIS(LEFTX, MINUS)}, \
    [ACTION_RIGHT] = {BUTTON(DPAD_RIGHT), AXIS(LEFTX, PLUS)}, \
    [ACTION_DOWN] = {BUTTON(DPAD_DOWN), AXIS(LEFTY, PLUS)}, \
    [ACTION_DROP] = {BUTTON(DPAD_UP), AXIS(TRIGGERRIGHT, PLUS)}, \
    [ACTION_SONIC] = {BUTTON(X)}, \
    [ACTION_CW] = {BUTTON(B)}, \
    [ACTION_CCW] = {BUTTON(A)}, \
    [ACTION_FLIP] = {BUTTON(Y)}, \
    [ACTION_HOLD] = {BUTTON(LEFTSHOULDER), BUTTON(RIGHTSHOULDER), AXIS(TRIGGERLEFT, PLUS)}

const Bindings default_bindings[KIT_COUNT] = {
    [KIT_ALONE].keys[DEVICE_KEYBOARD] = {
        [ACTION_LEFT] = {AT(LEFT)},
        [ACTION_RIGHT] = {AT(RIGHT)},
        [ACTION_DOWN] = {AT(DOWN)},
        [ACTION_DROP] = {AT(SPACE)},
        [ACTION_SONIC] = {AT(S)},
        [ACTION_CW] = {AT(X), AT(UP)},
        [ACTION_CCW] = {AT(Z), AT(LSHIFT), AT(RSHIFT)},
        [ACTION_FLIP] = {AT(A)},
        [ACTION_HOLD] = {AT(C)},
        [CONTROL_MENU] = {AT(ESCAPE), AT(P)},
        [CONTROL_RESTART] = {AT(R)},
        [CONTROL_UNDO] = {AT(U), AT(BACKSPACE)},
        [CONTROL_REDO] = {AT(Y)},
        [CONTROL_INSPECT] = {AT(F3)},
        [CONTROL_FULLSCREEN] = {AT(F11)},
    },
    [KIT_ALONE].keys[DEVICE_PAD] = {
        PAD_ACTIONS,
        [CONTROL_MENU] = {BUTTON(START)},
        [CONTROL_RESTART] = {BUTTON(BACK)},
    },
    [KIT_FIRST].keys[DEVICE_KEYBOARD] = {
        [ACTION_LEFT] = {AT(A)},
        [ACTION_RIGHT] = {AT(D)},
        [ACTION_DOWN] = {AT(S)},
        [ACTION_DROP] = {AT(W)},
        [ACTION_SONIC] = {AT(E)},
        [ACTION_CW] = {AT(G)},
        [ACTION_CCW] = {AT(F)},
        [ACTION_FLIP] = {AT(H)},
        [ACTION_HOLD] = {AT(Q), AT(LSHIFT)},
    },
    [KIT_SECOND].keys[DEVICE_KEYBOARD] = {
        [ACTION_LEFT] = {AT(LEFT)},
        [ACTION_RIGHT] = {AT(RIGHT)},
        [ACTION_DOWN] = {AT(DOWN)},
        [ACTION_DROP] = {AT(UP)},
        [ACTION_SONIC] = {AT(L)},
        [ACTION_CW] = {AT(PERIOD)},
        [ACTION_CCW] = {AT(COMMA)},
        [ACTION_FLIP] = {AT(SLASH)},
        [ACTION_HOLD] = {AT(M), AT(RSHIFT)},
    },
    [KIT_SECOND].keys[DEVICE_PAD] = {PAD_ACTIONS},
};

/* The right Ctrl stays free, for the window's shortcuts. */
static const Key guideline_keys[ACTION_COUNT][KEYS_PER_CONTROL] = {
    [ACTION_LEFT] = {AT(LEFT)}, [ACTION_RIGHT] = {AT(RIGHT)},
    [ACTION_DOWN] = {AT(DOWN)}, [ACTION_DROP] = {AT(SPACE)}, [ACTION_SONIC] = {AT(S)},
    [ACTION_CW] = {AT(UP), AT(X)}, [ACTION_CCW] = {AT(LCTRL), AT(Z)}, [ACTION_FLIP] = {AT(A)},
    [ACTION_HOLD] = {AT(LSHIFT), AT(C), AT(RSHIFT)},
};

static const Key wasd_keys[ACTION_COUNT][KEYS_PER_CONTROL] = {
    [ACTION_LEFT] = {AT(A)}, [ACTION_RIGHT] = {AT(D)},
    [ACTION_DOWN] = {AT(S)}, [ACTION_DROP] = {AT(W), AT(SPACE)}, [ACTION_SONIC] = {AT(DOWN)},
    [ACTION_CW] = {AT(RIGHT)}, [ACTION_CCW] = {AT(LEFT)}, [ACTION_FLIP] = {AT(UP)},
    [ACTION_HOLD] = {AT(LSHIFT), AT(RSHIFT)},
};

static const Key keypad_keys[ACTION_COUNT][KEYS_PER_CONTROL] = {
    [ACTION_LEFT] = {AT(KP_4)}, [ACTION_RIGHT] = {AT(KP_6)},
    [ACTION_DOWN] = {AT(KP_2)}, [ACTION_DROP] = {AT(KP_8), AT(SPACE)}, [ACTION_SONIC] = {AT(S)},
    [ACTION_CW] = {AT(KP_5), AT(KP_1), AT(KP_9), AT(X)}, [ACTION_CCW] = {AT(KP_3), AT(KP_7), AT(Z)},
    [ACTION_FLIP] = {AT(A)}, [ACTION_HOLD] = {AT(KP_0), AT(C)},
};

const Preset presets[PRESET_COUNT] = {
    {"Mino", N_("The arrows move, Z and X turn, and C holds."), default_bindings[KIT_ALONE].keys[DEVICE_KEYBOARD]},
    {N_("Guideline"), N_("Shift holds and Ctrl turns left. Shortcuts take the right Ctrl."), guideline_keys},
    {"WASD", N_("The left hand moves, and the arrows turn."), wasd_keys},
    {N_("Keypad"), N_("The number pad moves, turns and holds."), keypad_keys},
};

static const struct {
    Key key;
    const char *title;
} titles[] = {
    {AT(LEFT), "←"}, {AT(RIGHT), "→"}, {AT(UP), "↑"}, {AT(DOWN), "↓"},
    {AT(ESCAPE), "Esc"}, {AT(RETURN), "Enter"},
    {AT(LSHIFT), "Shift"}, {AT(RSHIFT), "R Shift"}, {AT(LCTRL), "Ctrl"}, {AT(RCTRL), "R Ctrl"},
    {BUTTON(DPAD_LEFT), "←"}, {BUTTON(DPAD_RIGHT), "→"},
    {BUTTON(DPAD_UP), "↑"}, {BUTTON(DPAD_DOWN), "↓"},
    {BUTTON(LEFTSHOULDER), "LB"}, {BUTTON(RIGHTSHOULDER), "RB"},
    {BUTTON(LEFTSTICK), "LS"}, {BUTTON(RIGHTSTICK), "RS"},
    {AXIS(TRIGGERLEFT, PLUS), "LT"}, {AXIS(TRIGGERRIGHT, PLUS), "RT"},
    {AXIS(LEFTX, MINUS), "LS ←"}, {AXIS(LEFTX, PLUS), "LS →"},
    {AXIS(LEFTY, MINUS), "LS ↑"}, {AXIS(LEFTY, PLUS), "LS ↓"},
    {AXIS(RIGHTX, MINUS), "RS ←"}, {AXIS(RIGHTX, PLUS), "RS →"},
    {AXIS(RIGHTY, MINUS), "RS ↑"}, {AXIS(RIGHTY, PLUS), "RS ↓"},
};
/* clang-format on */

static const struct {
    const char *name; /* NULL for an action, which has its own */
    const char *title;
} controls[CONTROL_COUNT] = {
    [ACTION_LEFT] = {NULL, N_("Move left")},
    [ACTION_RIGHT] = {NULL, N_("Move right")},
    [ACTION_DOWN] = {NULL, N_("Soft drop")},
    [ACTION_DROP] = {NULL, N_("Hard drop")},
    [ACTION_SONIC] = {NULL, N_("Sonic drop")},
    [ACTION_CW] = {NULL, N_("Turn right")},
    [ACTION_CCW] = {NULL, N_("Turn left")},
    [ACTION_FLIP] = {NULL, N_("Half turn")},
    [ACTION_HOLD] = {NULL, N_("Hold")},
    [CONTROL_MENU] = {"menu", N_("Menu")},
    [CONTROL_RESTART] = {"restart", N_("Restart")},
    [CONTROL_UNDO] = {"undo", N_("Undo")},
    [CONTROL_REDO] = {"redo", N_("Redo")},
    [CONTROL_INSPECT] = {"inspect", N_("Inspector")},
    [CONTROL_FULLSCREEN] = {"fullscreen", N_("Full screen")},
};

const char *control_name(Control control)
{
    return control < CONTROL_BUTTON ? action_names[control] : controls[control].name;
}

const char *control_title(Control control)
{
    return controls[control].title;
}

Control bindings_find(const Bindings *bindings, Key key)
{
    for (Control control = 0; key.type != KEY_NONE && control < CONTROL_COUNT; control++)
        for (int i = 0; i < KEYS_PER_CONTROL; i++)
            if (key_same(bindings->keys[key_device(key)][control][i], key))
                return control;
    return CONTROL_NONE;
}

void bindings_remove(Bindings *bindings, Key key)
{
    Control control = bindings_find(bindings, key);
    if (control == CONTROL_NONE)
        return;
    Key *keys = bindings->keys[key_device(key)][control];
    int kept = 0;
    for (int i = 0; i < KEYS_PER_CONTROL; i++)
        if (!key_same(keys[i], key))
            keys[kept++] = keys[i];
    keys[KEYS_PER_CONTROL - 1] = (Key){KEY_NONE, 0};
}

void bindings_add(Bindings *bindings, Control control, Key key)
{
    Key *keys = bindings->keys[key_device(key)][control];
    bindings_remove(bindings, key);
    if (keys[KEYS_PER_CONTROL - 1].type != KEY_NONE)
        bindings_remove(bindings, keys[0]);
    while (keys->type != KEY_NONE)
        keys++;
    *keys = key;
}

void bindings_take_preset(Bindings *bindings, const Preset *preset)
{
    memset(bindings->keys[DEVICE_KEYBOARD], 0, ACTION_COUNT * sizeof *preset->keys);
    for (Control control = 0; control < CONTROL_BUTTON; control++)
        for (int i = 0; i < KEYS_PER_CONTROL && preset->keys[control][i].type != KEY_NONE; i++)
            bindings_add(bindings, control, preset->keys[control][i]);
}

bool bindings_have_preset(const Bindings *bindings, const Preset *preset)
{
    return memcmp(bindings->keys[DEVICE_KEYBOARD], preset->keys,
                  ACTION_COUNT * sizeof *preset->keys) == 0;
}

const char *key_name(char out[NAME_SIZE], Key key)
{
    const char *sign = key.type == KEY_AXIS_PLUS ? "+" : key.type == KEY_AXIS_MINUS ? "-" : "";
    const char *name = *sign                    ? SDL_GameControllerGetStringForAxis(key.code)
                       : key.type == KEY_BUTTON ? SDL_GameControllerGetStringForButton(key.code)
                                                : SDL_GetScancodeName((SDL_Scancode)key.code);
    snprintf(out, NAME_SIZE, "%s%s", sign, name ? name : "");
    /* Some keys, such as those of Japanese keyboards, have no name, or none of their own. */
    if (key.type == KEY_SCANCODE && (int)SDL_GetScancodeFromName(out) != key.code)
        snprintf(out, NAME_SIZE, "Key %d", key.code);
    return out;
}

Key key_named(Device device, const char *name)
{
    int codes = device == DEVICE_PAD ? SDL_CONTROLLER_BUTTON_MAX : SDL_NUM_SCANCODES;
    for (Key key = {KEY_SCANCODE, 0}; key.type <= KEY_AXIS_MINUS; key.type++) {
        for (key.code = 0; key_device(key) == device && key.code < codes; key.code++) {
            char known[NAME_SIZE];
            if (SDL_strcasecmp(key_name(known, key), name) == 0)
                return key;
        }
    }
    return (Key){KEY_NONE, 0};
}

Key key_titled(const char *name)
{
    for (size_t i = 0; i < SDL_arraysize(titles); i++)
        if (titles[i].key.type == KEY_SCANCODE && SDL_strcasecmp(titles[i].title, name) == 0)
            return titles[i].key;
    return key_named(DEVICE_KEYBOARD, name);
}

const char *key_title(char out[NAME_SIZE], Key key)
{
    const char *title = "";
    if (key.type == KEY_SCANCODE)
        title = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key.code));
    for (size_t i = 0; i < SDL_arraysize(titles); i++)
        if (key_same(titles[i].key, key))
            title = titles[i].title;
    if (strcmp(title, ",") == 0 || strcmp(title, ".") == 0) /* too small to tell apart */
        title = *title == ',' ? "Comma" : "Period";
    if (*title)
        text_copy(out, NAME_SIZE, title);
    else
        key_name(out, key);
    out[0] = (char)SDL_toupper((unsigned char)out[0]);
    return out;
}
