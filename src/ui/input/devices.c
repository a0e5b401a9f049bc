#include "ui/input/devices.h"

#include <math.h>

enum {
    KEYBOARD = -1,
    LAST_LATIN = 0x2AF, /* in Unicode, the end of the Latin and phonetic letters */
    /* Of 32767. Between the two an axis stays as it was, so that a shaking finger is one press. */
    AXIS_PRESSED = 18000,
    AXIS_RELEASED = 9000,
};

static const double bounce = 0.04; /* nobody lets a trigger go and pulls it again this quickly */
static const double first_repeat = 0.35, next_repeat = 0.07;

/* clang-format off */
static const struct {
    Nav nav;
    Key key;
} navs[] = {
    {NAV_UP, {KEY_SCANCODE, SDL_SCANCODE_UP}},
    {NAV_UP, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_UP}},
    {NAV_UP, {KEY_AXIS_MINUS, SDL_CONTROLLER_AXIS_LEFTY}},
    {NAV_DOWN, {KEY_SCANCODE, SDL_SCANCODE_DOWN}},
    {NAV_DOWN, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_DOWN}},
    {NAV_DOWN, {KEY_AXIS_PLUS, SDL_CONTROLLER_AXIS_LEFTY}},
    {NAV_LEFT, {KEY_SCANCODE, SDL_SCANCODE_LEFT}},
    {NAV_LEFT, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_LEFT}},
    {NAV_LEFT, {KEY_AXIS_MINUS, SDL_CONTROLLER_AXIS_LEFTX}},
    {NAV_RIGHT, {KEY_SCANCODE, SDL_SCANCODE_RIGHT}},
    {NAV_RIGHT, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}},
    {NAV_RIGHT, {KEY_AXIS_PLUS, SDL_CONTROLLER_AXIS_LEFTX}},
    {NAV_PAGE_UP, {KEY_SCANCODE, SDL_SCANCODE_PAGEUP}},
    {NAV_PAGE_UP, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}},
    {NAV_PAGE_DOWN, {KEY_SCANCODE, SDL_SCANCODE_PAGEDOWN}},
    {NAV_PAGE_DOWN, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}},
    {NAV_FIRST, {KEY_SCANCODE, SDL_SCANCODE_HOME}},
    {NAV_LAST, {KEY_SCANCODE, SDL_SCANCODE_END}},
    {NAV_CHOOSE, {KEY_SCANCODE, SDL_SCANCODE_RETURN}},
    {NAV_CHOOSE, {KEY_SCANCODE, SDL_SCANCODE_KP_ENTER}},
    {NAV_CHOOSE, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_A}},
    {NAV_MARK, {KEY_SCANCODE, SDL_SCANCODE_SPACE}},
    {NAV_MARK, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_Y}},
    {NAV_ERASE, {KEY_SCANCODE, SDL_SCANCODE_DELETE}},
    {NAV_ERASE, {KEY_SCANCODE, SDL_SCANCODE_BACKSPACE}},
    {NAV_ERASE, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_X}},
    {NAV_BACK, {KEY_SCANCODE, SDL_SCANCODE_ESCAPE}},
    {NAV_BACK, {KEY_BUTTON, SDL_CONTROLLER_BUTTON_B}},
};
/* clang-format on */

static Nav nav_of(Key key)
{
    for (size_t i = 0; i < SDL_arraysize(navs); i++)
        if (key_same(navs[i].key, key))
            return navs[i].nav;
    return NAV_NONE;
}

static Signal signal_of(SignalType type, double now)
{
    return (Signal){.type = type, .time = now, .control = CONTROL_NONE};
}

const Keymap *devices_keymap(const Devices *devices, int player)
{
    return devices->pair ? &devices->pair[player] : devices->keymap;
}

const Pad *devices_pad(const Devices *devices, int player)
{
    for (const Pad *pad = devices->pads; pad < devices->pads + devices->pad_count; pad++)
        if (pad->player == player)
            return pad;
    return NULL;
}

/* Of two players each has some keys and a controller. The menu and the like are for both. */
static void find_player(const Devices *devices, SDL_JoystickID id, Signal *signal)
{
    if (signal->control < CONTROL_MENU)
        signal->control = CONTROL_NONE;
    for (int player = 0; player < PLAYERS_MAX; player++) {
        const Pad *pad = devices_pad(devices, player);
        Control control = keymap_find(&devices->pair[player], signal->key);
        if (control != CONTROL_NONE && (id == KEYBOARD || (pad && pad->id == id))) {
            signal->control = control;
            signal->player = player;
        }
    }
}

static Signal press_of(const Devices *devices, SDL_JoystickID pad, Key key, double now)
{
    Signal signal = {.type = SIGNAL_PRESS,
                     .time = now,
                     .key = key,
                     .control = keymap_find(devices->keymap, key),
                     .nav = nav_of(key)};
    if (devices->pair)
        find_player(devices, pad, &signal);
    return signal;
}

static int find_held(const Devices *devices, SDL_JoystickID pad, Key key)
{
    for (int i = 0; i < devices->held_count; i++)
        if (devices->held[i].pad == pad && key_same(devices->held[i].key, key))
            return i;
    return -1;
}

static Pad *find_pad(Devices *devices, SDL_JoystickID id)
{
    for (int i = 0; i < devices->pad_count; i++)
        if (devices->pads[i].id == id)
            return &devices->pads[i];
    return NULL;
}

bool devices_hold(const Devices *devices, int player, Control control)
{
    for (int i = 0; i < devices->held_count; i++)
        if (devices->held[i].control == control && devices->held[i].player == player)
            return true;
    return false;
}

bool devices_play_with(const Devices *devices, Key key)
{
    int index = find_held(devices, KEYBOARD, key);
    return index >= 0 && devices->held[index].control != CONTROL_NONE;
}

void devices_remap(Devices *devices, int player, const Keymap *before)
{
    for (Held *held = devices->held; held < devices->held + devices->held_count; held++)
        if (held->player == player)
            held->control =
                keymap_translate(before, devices_keymap(devices, player), held->control);
}

static void press(Devices *devices, SDL_JoystickID pad, Signal signal)
{
    if (devices->held_count == HELD_MAX || find_held(devices, pad, signal.key) >= 0)
        return;
    devices->held[devices->held_count++] = (Held){pad, signal.key, signal.control, signal.player};
    devices->latest = key_device(signal.key);
    if (!devices->pair || signal.control < CONTROL_MENU)
        devices->used[signal.player] = devices->latest;
    if (pad != KEYBOARD && signal.nav >= NAV_UP && signal.nav <= NAV_RIGHT) {
        devices->repeating = signal.key;
        devices->repeat_due = signal.time + first_repeat;
    }
    devices->send(devices->context, &signal);
}

static void release(Devices *devices, int index, double now)
{
    if (index < 0)
        return;
    Held held = devices->held[index];
    devices->held[index] = devices->held[--devices->held_count];
    if (key_same(devices->repeating, held.key))
        devices->repeating.type = KEY_NONE;
    Signal signal = signal_of(SIGNAL_RELEASE, now);
    signal.key = held.key;
    signal.player = held.player;
    signal.control = devices_hold(devices, held.player, held.control) ? CONTROL_NONE : held.control;
    devices->send(devices->context, &signal);
}

static void go_away(Devices *devices, double now)
{
    while (devices->held_count > 0)
        release(devices, 0, now);
    Signal signal = signal_of(SIGNAL_AWAY, now);
    devices->send(devices->context, &signal);
}

/* A key of another alphabet stands for the one in its place on a US keyboard, which such keyboards
 * print beside it. A Latin layout has every letter somewhere, so its accented ones stay. */
static SDL_Keycode latin_symbol(SDL_Keysym key)
{
    if (key.sym != SDLK_UNKNOWN && key.sym <= LAST_LATIN)
        return key.sym;
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        return SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    return key.scancode == SDL_SCANCODE_COMMA    ? SDLK_COMMA
           : key.scancode == SDL_SCANCODE_PERIOD ? SDLK_PERIOD
                                                 : key.sym;
}

static void read_key(Devices *devices, const SDL_KeyboardEvent *event, double now)
{
    Key key = {KEY_SCANCODE, (int)event->keysym.scancode};
    Signal signal = press_of(devices, KEYBOARD, key, now);
    signal.symbol = latin_symbol(event->keysym);
    signal.ctrl = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    signal.shift = event->keysym.mod & KMOD_SHIFT;
    if (event->type == SDL_KEYUP) {
        release(devices, find_held(devices, KEYBOARD, key), now);
    } else if (event->repeat) {
        signal.type = SIGNAL_REPEAT;
        devices->send(devices->context, &signal);
    } else if (key.code != SDL_SCANCODE_UNKNOWN) {
        press(devices, KEYBOARD, signal);
    }
}

void devices_touch(Devices *devices, Control control, bool down, double now)
{
    Key key = {KEY_NONE, (int)control};
    if (down)
        press(devices, KEYBOARD, (Signal){SIGNAL_PRESS, now, key, .control = control});
    else
        release(devices, find_held(devices, KEYBOARD, key), now);
}

static void read_button(Devices *devices, const SDL_ControllerButtonEvent *event, double now)
{
    Key key = {KEY_BUTTON, event->button};
    if (event->state == SDL_PRESSED)
        press(devices, event->which, press_of(devices, event->which, key, now));
    else
        release(devices, find_held(devices, event->which, key), now);
}

static void read_axis(Devices *devices, const SDL_ControllerAxisEvent *event, double now)
{
    Pad *pad = find_pad(devices, event->which);
    if (!pad || event->axis >= SDL_CONTROLLER_AXIS_MAX)
        return;
    for (int sign = -1; sign <= 1; sign += 2) {
        Key key = {sign > 0 ? KEY_AXIS_PLUS : KEY_AXIS_MINUS, event->axis};
        int held = find_held(devices, pad->id, key);
        if (held >= 0 && sign * event->value < AXIS_RELEASED) {
            pad->released[event->axis] = now;
            release(devices, held, now);
        }
    }
    Key key = {event->value > 0 ? KEY_AXIS_PLUS : KEY_AXIS_MINUS, event->axis};
    if (abs(event->value) < AXIS_PRESSED || find_held(devices, pad->id, key) >= 0)
        return;
    bool bounced =
        event->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT && now - pad->released[event->axis] < bounce;
    if (!bounced)
        press(devices, pad->id, press_of(devices, pad->id, key, now));
    else if (devices->held_count < HELD_MAX)
        devices->held[devices->held_count++] = (Held){pad->id, key, CONTROL_NONE, 0};
}

static void plug(Devices *devices, int index)
{
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    if (devices->pad_count == PADS_MAX || find_pad(devices, id))
        return;
    Pad pad = {.controller = SDL_GameControllerOpen(index), .id = id};
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        pad.released[axis] = -INFINITY;
    while (devices_pad(devices, pad.player))
        pad.player++;
    if (pad.controller)
        devices->pads[devices->pad_count++] = pad;
}

static void unplug(Devices *devices, SDL_JoystickID id, double now)
{
    Pad *pad = find_pad(devices, id);
    if (!pad)
        return;
    int player = devices->pair ? pad->player : 0;
    SDL_GameControllerClose(pad->controller);
    *pad = devices->pads[--devices->pad_count];
    for (int i = devices->held_count - 1; i >= 0; i--)
        if (devices->held[i].pad == id)
            release(devices, i, now);
    if (player < PLAYERS_MAX && devices->used[player] == DEVICE_PAD) {
        devices->latest = devices->used[player] = DEVICE_KEYBOARD;
        go_away(devices, now);
    }
}

static void read_mouse(Devices *devices, const SDL_Event *event, double now)
{
    Signal signal = signal_of(SIGNAL_WHEEL, now);
    int x = 0;
    int y = 0;
    if (event->type == SDL_MOUSEMOTION) {
        signal.type = SIGNAL_POINT;
        signal.buttons = event->motion.state;
        x = event->motion.x;
        y = event->motion.y;
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        signal.type = SIGNAL_CLICK;
        signal.buttons =
            event->button.button <= SDL_BUTTON_X2 ? 1U << event->button.button >> 1 : 0;
        signal.nav = event->button.button == SDL_BUTTON_RIGHT ? NAV_BACK : NAV_NONE;
        x = event->button.x;
        y = event->button.y;
    } else {
        signal.wheel = event->wheel.y;
        SDL_GetMouseState(&x, &y);
    }
    signal.x = (float)x * devices->density;
    signal.y = (float)y * devices->density;
    devices->send(devices->context, &signal);
}

void devices_read(Devices *devices, const SDL_Event *event, double now)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        read_key(devices, &event->key, now);
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEWHEEL:
        read_mouse(devices, event, now);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        read_button(devices, &event->cbutton, now);
        break;
    case SDL_CONTROLLERAXISMOTION:
        read_axis(devices, &event->caxis, now);
        break;
    case SDL_CONTROLLERDEVICEADDED: /* `which` is a place in SDL's list here, and an id below */
        plug(devices, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(devices, event->cdevice.which, now);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            go_away(devices, now);
        break;
    default:
        break;
    }
}

double devices_update(Devices *devices, double now)
{
    if (devices->repeating.type == KEY_NONE)
        return INFINITY;
    if (now >= devices->repeat_due) {
        Signal signal = press_of(devices, KEYBOARD, devices->repeating, now);
        signal.type = SIGNAL_REPEAT;
        devices->repeat_due = now + next_repeat;
        devices->send(devices->context, &signal);
    }
    return devices->repeat_due;
}

void devices_close(Devices *devices)
{
    while (devices->pad_count > 0)
        SDL_GameControllerClose(devices->pads[--devices->pad_count].controller);
}
