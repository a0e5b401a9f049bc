#include "ui/input/keymap.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

/* In the order in which they are given out. */
static const char *const *const spares[DEVICE_COUNT] = {
    (const char *const[]){"V", "B", "D", "F", "G", "Q", "W", "E", "T", "N", "M", "H", "J", "K",
                          "L", "I", "O", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", NULL},
    (const char *const[]){"y", "x", "rightshoulder", "leftshoulder", "+lefttrigger", "rightstick",
                          "leftstick", "-righty", "+righty", "-rightx", "+rightx", "-lefty", NULL},
};

static const char *const right_spares[] = {"K", "J", ";", "N", "O", "I", "'",
                                           "[", "]", "0", "9", "8", "7", NULL};

static Bindings *bindings_of(const Keymap *keymap, Device device)
{
    return &keymap->settings->bindings[kit_for(keymap->kit, device)];
}

static const Button *button_of(const Keymap *keymap, Control control)
{
    return &keymap->buttons[control - CONTROL_BUTTON];
}

/* The name under which a button's keys are remembered. */
static const char *memo_name(char out[MEMO_SIZE], const Keymap *keymap, Device device,
                             Control control)
{
    static const char *const owners[KIT_COUNT] = {"", "player1.", "player2."};
    snprintf(out, MEMO_SIZE, "%s%s", owners[kit_for(keymap->kit, device)],
             button_of(keymap, control)->name);
    return out;
}

static Control buttons_end(const Keymap *keymap)
{
    return (Control)(CONTROL_BUTTON + keymap->button_count);
}

Control keymap_find(const Keymap *keymap, Key key)
{
    Control control = bindings_find(&keymap->own, key);
    if (control == CONTROL_NONE)
        control = bindings_find(bindings_of(keymap, key_device(key)), key);
    return keymap->partner && control >= CONTROL_MENU ? CONTROL_NONE : control;
}

const Key *keymap_keys(const Keymap *keymap, Device device, Control control)
{
    const Bindings *bindings =
        control_is_button(control) ? &keymap->own : bindings_of(keymap, device);
    return bindings->keys[device][control];
}

const char *keymap_title(const Keymap *keymap, Control control)
{
    if (!control_is_button(control))
        return control_title(control);
    const Button *button = button_of(keymap, control);
    return *button->label ? button->label : button->name;
}

Control keymap_translate(const Keymap *from, const Keymap *to, Control control)
{
    if (!control_is_button(control))
        return control;
    for (Control other = CONTROL_BUTTON; other < buttons_end(to); other++)
        if (strcmp(button_of(to, other)->name, button_of(from, control)->name) == 0)
            return other;
    return CONTROL_NONE;
}

/* ---- Giving out keys */

/* Whether one of two players must leave a key to the other, or to the menu and the like. */
static bool is_shared(const Keymap *keymap, Key key)
{
    Control command = bindings_find(&keymap->settings->bindings[KIT_ALONE], key);
    return (command >= CONTROL_MENU && command != CONTROL_NONE) ||
           (key_device(key) == DEVICE_KEYBOARD &&
            keymap_find(keymap->partner, key) != CONTROL_NONE);
}

static bool is_free(const Keymap *keymap, Key key)
{
    if (keymap->partner && is_shared(keymap, key))
        return false;
    Control holder = keymap_find(keymap, key);
    bool idle = holder < CONTROL_BUTTON && !actions_have(keymap->offered, (Action)holder);
    return key.type != KEY_NONE && (holder == CONTROL_NONE || idle);
}

/* Esc and the inspector's keys work without being bound. */
static bool is_reserved(Key key)
{
    return key.type == KEY_SCANCODE &&
           (key.code == SDL_SCANCODE_ESCAPE ||
            (key.code >= SDL_SCANCODE_F4 && key.code <= SDL_SCANCODE_F10));
}

/* Each of these finds keys for a button that has none, or leaves it to the next. */
typedef void Giver(Keymap *keymap, Device device, Control control);

static void give_remembered(Keymap *keymap, Device device, Control control)
{
    Key keys[KEYS_PER_CONTROL];
    char name[MEMO_SIZE];
    json_t *names = memos_get(&keymap->settings->memos, (MemoKind)device,
                              memo_name(name, keymap, device, control));
    if (names && !keys_parse(names, device, keys))
        for (int i = 0; i < KEYS_PER_CONTROL; i++)
            if (is_free(keymap, keys[i]))
                bindings_add(&keymap->own, control, keys[i]);
    json_decref(names);
}

static void give_suggested(Keymap *keymap, Device device, Control control)
{
    const char *name = button_of(keymap, control)->key;
    if (device != DEVICE_KEYBOARD || !*name || keymap->kit == KIT_SECOND)
        return;
    Key key = key_titled(name);
    if (is_free(keymap, key) && !is_reserved(key))
        bindings_add(&keymap->own, control, key);
}

static void give_spare(Keymap *keymap, Device device, Control control)
{
    bool right = keymap->kit == KIT_SECOND && device == DEVICE_KEYBOARD;
    for (const char *const *name = right ? right_spares : spares[device]; *name; name++) {
        Key key = key_named(device, *name);
        if (is_free(keymap, key)) {
            bindings_add(&keymap->own, control, key);
            return;
        }
    }
}

/* A controller can run out. An action then does without one of its later keys. */
static void give_borrowed(Keymap *keymap, Device device, Control control)
{
    for (int place = KEYS_PER_CONTROL - 1; place > 0; place--) {
        for (Control lender = 0; lender < CONTROL_BUTTON; lender++) {
            Key key = keymap_keys(keymap, device, lender)[place];
            if (keymap_find(keymap, key) == lender) {
                bindings_add(&keymap->own, control, key);
                return;
            }
        }
    }
}

void keymap_refresh(Keymap *keymap)
{
    static Giver *const givers[] = {give_remembered, give_suggested, give_spare, give_borrowed};
    keymap->own = (Bindings){0};
    for (size_t i = 0; i < SDL_arraysize(givers); i++)
        for (Device device = 0; device < DEVICE_COUNT; device++)
            for (Control control = CONTROL_BUTTON; control < buttons_end(keymap); control++)
                if (keymap_keys(keymap, device, control)[0].type == KEY_NONE)
                    givers[i](keymap, device, control);
}

void keymap_follow(Keymap *keymap, const Rules *rules)
{
    keymap->offered = rules->actions;
    keymap->button_count = rules->button_count;
    memcpy(keymap->buttons, rules->buttons, sizeof keymap->buttons);
    keymap_refresh(keymap);
}

/* ---- The player's changes */

/* Makes the keys that a button has now the player's choice. None is no choice. */
static void remember(Keymap *keymap, Device device, Control control)
{
    char name[MEMO_SIZE];
    json_t *names = keys_json(keymap->own.keys[device][control]);
    memos_set(&keymap->settings->memos, (MemoKind)device, memo_name(name, keymap, device, control),
              json_array_size(names) > 0 ? names : NULL);
    json_decref(names);
}

Control keymap_toggle(Keymap *keymap, Control control, Key key)
{
    bool button = control_is_button(control);
    Bindings *usual = bindings_of(keymap, key_device(key));
    Bindings *bindings = button ? &keymap->own : usual;
    bool had = bindings_find(bindings, key) == control;
    Control loser =
        had || (button && is_free(keymap, key)) ? CONTROL_NONE : keymap_find(keymap, key);
    if (control_is_button(loser)) {
        bindings_remove(&keymap->own, key);
        remember(keymap, key_device(key), loser);
    }
    if (had)
        bindings_remove(bindings, key);
    else if (!is_free(keymap, key))
        bindings_remove(usual, key);
    if (!had)
        bindings_add(bindings, control, key);
    if (button)
        remember(keymap, key_device(key), control);
    keymap_refresh(keymap);
    return keymap_find(keymap, key) == loser ? CONTROL_NONE : loser;
}

Control keymap_give_up(Keymap *keymap, Key key)
{
    Control control = keymap_find(keymap, key);
    bindings_remove(bindings_of(keymap, key_device(key)), key);
    if (control_is_button(control)) {
        bindings_remove(&keymap->own, key);
        remember(keymap, key_device(key), control);
    }
    return control;
}

void keymap_clear(Keymap *keymap, Device device, Control control)
{
    char name[MEMO_SIZE];
    if (control_is_button(control))
        memos_set(&keymap->settings->memos, (MemoKind)device,
                  memo_name(name, keymap, device, control), NULL);
    else
        memset(bindings_of(keymap, device)->keys[device][control], 0,
               KEYS_PER_CONTROL * sizeof(Key));
    keymap_refresh(keymap);
}

void keymap_reset(Keymap *keymap, Device device)
{
    const Bindings *usual = &default_bindings[kit_for(keymap->kit, device)];
    memcpy(bindings_of(keymap, device)->keys[device], usual->keys[device], sizeof *usual->keys);
    for (Control control = 0;
         keymap->partner && device == DEVICE_KEYBOARD && control < CONTROL_BUTTON; control++)
        for (int i = 0; i < KEYS_PER_CONTROL; i++)
            keymap_give_up(keymap->partner, usual->keys[device][control][i]);
    for (Control control = CONTROL_BUTTON; control < buttons_end(keymap); control++)
        keymap_clear(keymap, device, control);
}
