#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/words/words.h"

#include <stdio.h>

#define ROW_PRESET ((Control)(CONTROL_NONE + 1))

/* While it waits for a key, the screen grabs them all. */
typedef struct {
    Screen screen;
    Keymap *keymap;
    Device device;
    Control rows[CONTROL_COUNT + 2]; /* the last, CONTROL_NONE, restores the defaults */
    List list;
    int preset; /* the one on show while its row is selected; -1 for the keys as they are */
} Page;

static Bindings *own_keys(const Page *page)
{
    return &page->keymap->settings->bindings[KIT_ALONE];
}

static int preset_in_use(const Page *page)
{
    int preset = PRESET_COUNT - 1;
    while (preset >= 0 && !bindings_have_preset(own_keys(page), &presets[preset]))
        preset--;
    return preset;
}

/* The arrows only show a preset, since to take one gives up the player's own keys. */
static void turn_preset(Page *page, App *app, const Signal *signal, Nav nav)
{
    int way = 0;
    bool turned = value_turned(&page->list, app, signal, nav, false, &way);
    bool clicked = signal->type == SIGNAL_CLICK;
    if (nav == NAV_LEFT || nav == NAV_RIGHT || (clicked && turned)) {
        int from = page->preset < 0 && way < 0 ? 0 : page->preset;
        page->preset = (from + way + PRESET_COUNT) % PRESET_COUNT;
        app_sound(app, SOUND_TURN, 0);
    } else if (nav == NAV_CHOOSE && page->preset >= 0) {
        bindings_take_preset(own_keys(page), &presets[page->preset]);
        app_settings_changed(app);
        app_sound(app, SOUND_HOLD, 0);
    }
}

/* To press a key that the control already has takes it away. */
static void take_key(Page *page, App *app, Key key)
{
    Keymap *partner = page->device == DEVICE_KEYBOARD ? page->keymap->partner : NULL;
    char title[NAME_SIZE];
    if (partner && keymap_give_up(partner, key) != CONTROL_NONE)
        app_say(app, _("%s is no longer the other player’s"), key_title(title, key));
    Control loser = keymap_toggle(page->keymap, page->rows[page->list.selected], key);
    if (loser != CONTROL_NONE)
        app_say(app, _("%s is no longer “%s”"), key_title(title, key),
                S_(keymap_title(page->keymap, loser)));
    app_settings_changed(app);
}

/* Esc cancels, but for the menu, and for the window's other controls while none has it. */
static bool binds_escape(const Page *page)
{
    Control control = page->rows[page->list.selected];
    Control holder = keymap_find(page->keymap, (Key){KEY_SCANCODE, SDL_SCANCODE_ESCAPE});
    return page->device == DEVICE_KEYBOARD && control != holder &&
           (control == CONTROL_MENU || (control > CONTROL_MENU && holder == CONTROL_NONE));
}

static void listen(Page *page, App *app, const Signal *signal)
{
    bool press = signal->type == SIGNAL_PRESS;
    bool escape = signal->nav == NAV_BACK && key_device(signal->key) == DEVICE_KEYBOARD;
    if (press && key_device(signal->key) == page->device && (!escape || binds_escape(page)))
        take_key(page, app, signal->key);
    if (press || signal->type == SIGNAL_CLICK || signal->type == SIGNAL_AWAY)
        page->screen.grabs_keys = false;
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    if (screen->grabs_keys) {
        listen(page, app, signal);
        return;
    }
    screen->closed = page_back(app, signal);
    Nav nav = list_signal(&page->list, app, signal);
    Control control = page->rows[page->list.selected];
    if (control == ROW_PRESET) {
        turn_preset(page, app, signal, nav);
        return;
    }
    if (nav == NAV_CHOOSE && control == CONTROL_NONE) {
        keymap_reset(page->keymap, page->device);
        app_settings_changed(app);
    } else if (nav == NAV_CHOOSE) {
        screen->grabs_keys = true;
    } else if (nav == NAV_ERASE && control != CONTROL_NONE) {
        keymap_clear(page->keymap, page->device, control);
        app_settings_changed(app);
    }
}

/* The preset that is on show and not yet taken, or NULL. */
static const Preset *preview(const Page *page)
{
    bool shown = page->rows[page->list.selected] == ROW_PRESET && page->preset >= 0;
    return shown && page->preset != preset_in_use(page) ? &presets[page->preset] : NULL;
}

static void draw_preset(const Page *page, App *app, Box row)
{
    Canvas *canvas = &app->canvas;
    bool selected = page->rows[page->list.selected] == ROW_PRESET;
    draw_stepper(canvas, cut_value(canvas, &row),
                 page->preset < 0 ? _("Your own") : _(presets[page->preset].title), true, selected);
    draw_label(canvas, box_cut_left(&row, 10 * canvas->em), (Pen){.size = 1, .color = COLOR_TEXT},
               _("Preset"));
    if (preview(page))
        draw_label(canvas, row, (Pen){0.9F, COLOR_GOLD, FACE_BOLD, .shrink = true},
                   _("Use these keys"));
}

/* A key is dim while a button of the rules in play has the use of it. */
static void draw_control(const Page *page, App *app, Control control, Box row)
{
    Canvas *canvas = &app->canvas;
    const Preset *preset = control < CONTROL_BUTTON ? preview(page) : NULL;
    const Key *keys =
        preset ? preset->keys[control] : keymap_keys(page->keymap, page->device, control);
    Pen note = {.size = 0.9F, .color = COLOR_TEXT};
    char title[NAME_SIZE];
    Pen name = {.size = 1, .color = control_is_button(control) ? COLOR_GOLD : COLOR_TEXT};
    draw_label(canvas, box_cut_left(&row, 9.5F * canvas->em), name,
               S_(keymap_title(page->keymap, control)));
    box_cut_left(&row, 0.5F * canvas->em);
    for (int i = 0; i < KEYS_PER_CONTROL && keys[i].type != KEY_NONE; i++)
        draw_keycap(canvas, &row, ALIGN_LEFT, key_title(title, keys[i]),
                    preset                                          ? COLOR_GOLD
                    : keymap_find(page->keymap, keys[i]) == control ? COLOR_TEXT
                                                                    : COLOR_DIM);
    if (page->screen.grabs_keys && control == page->rows[page->list.selected])
        draw_label(canvas, row, (Pen){0.9F, COLOR_GOLD, FACE_BOLD, .align = ALIGN_RIGHT},
                   page->device == DEVICE_PAD ? _("Press a button…") : _("Press a key…"));
    else if (keys[0].type == KEY_NONE)
        draw_label(canvas, row, note, _("None"));
}

/* Returns the room for the list. */
static Box draw_surround(const Page *page, App *app)
{
    const Hint hints[] = {{"Enter", "A", _("Add or remove one")},
                          {"Del", "X", _("Remove all")},
                          {"Esc", "B", _("Back")},
                          {0}};
    const Hint listening[] = {{"Esc", "Esc", _("Cancel")}, {0}};
    const Hint escaping[] = {{"Esc", "Esc", _("Bind Esc")}, {0}};
    const Hint choosing[] = {{"← →", "← →", _("Look")},
                             {"Enter", "A", _("Use these keys")},
                             {"Esc", "B", _("Back")},
                             {0}};
    if (page->screen.grabs_keys)
        return draw_page(app, page->screen.title, binds_escape(page) ? escaping : listening);
    return draw_page(app, page->screen.title,
                     page->rows[page->list.selected] == ROW_PRESET ? choosing : hints);
}

static void draw(Screen *screen, App *app)
{
    Page *page = (Page *)screen;
    Canvas *canvas = &app->canvas;
    Box box = draw_surround(page, app);
    if (!preview(page))
        page->preset = preset_in_use(page);
    if (page->rows[0] == ROW_PRESET)
        draw_label(canvas, box_cut_top(&box, 1.8F * canvas->em),
                   (Pen){0.9F, COLOR_DIM, .shrink = true},
                   page->preset < 0 ? _("Start from a preset, or give each action its keys.")
                                    : _(presets[page->preset].help));
    if (page->device == DEVICE_PAD) {
        const Pad *pad = page->keymap->partner        ? devices_pad(&app->devices, 1)
                         : app->devices.pad_count > 0 ? app->devices.pads
                                                      : NULL;
        const char *name = pad ? SDL_GameControllerName(pad->controller)
                               : _("No controller is connected. Plug one in at any time.");
        draw_label(canvas, box_cut_top(&box, 1.8F * canvas->em),
                   (Pen){.size = 0.9F, .color = COLOR_DIM}, name ? name : "");
    }
    list_begin(&page->list, canvas, box, 1.85F);
    for (int i = page->list.top; i < list_end(&page->list); i++) {
        if (page->rows[i] == CONTROL_NONE)
            draw_label(canvas, list_row(&page->list, i), (Pen){.size = 1, .color = COLOR_ACCENT},
                       _("Restore the defaults"));
        else if (page->rows[i] == ROW_PRESET)
            draw_preset(page, app, list_row(&page->list, i));
        else
            draw_control(page, app, page->rows[i], list_row(&page->list, i));
    }
}

static bool is_listed(const Keymap *keymap, Control control)
{
    if (control_is_button(control))
        return (int)control - CONTROL_BUTTON < keymap->button_count;
    return !keymap->partner || control < CONTROL_MENU || control == CONTROL_NONE;
}

void bindings_page_open(App *app, Keymap *keymap, Device device)
{
    static const char *const titles[KIT_COUNT][DEVICE_COUNT] = {
        {N_("Keyboard"), N_("Controller")},
        {N_("Player 1’s keys"), N_("Controller")},
        {N_("Player 2’s keys"), N_("Player 2’s controller")}};
    Page *page = app_push_new(app, sizeof *page, (Screen){.signal = take_signal, .draw = draw});
    if (!page)
        return;
    page->keymap = keymap;
    page->device = device;
    page->preset = preset_in_use(page);
    if (keymap->kit == KIT_ALONE && device == DEVICE_KEYBOARD)
        page->rows[page->list.count++] = ROW_PRESET;
    for (Control control = 0; control <= CONTROL_NONE; control++)
        if (is_listed(keymap, control))
            page->rows[page->list.count++] = control;
    snprintf(page->screen.title, sizeof page->screen.title, "%s", titles[keymap->kit][device]);
}
