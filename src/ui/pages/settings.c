/* Every change takes effect and is saved at once, so there is no way to leave and lose one. */
#include "ui/draw/stamp.h"
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/pages/sampler.h"
#include "ui/view/look.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ENTRIES_MAX = 2 * SETTING_COUNT + 2 + DEVICE_COUNT };

typedef struct {
    const char *heading;    /* or */
    bool tries;             /* or it hands the keys to the board */
    const Setting *setting; /* or the way to these bindings, or else to the page for two */
    Keymap *keymap;
    Device device;
} Entry;

typedef struct {
    Screen screen;
    const Rules *rules;
    Entry entries[ENTRIES_MAX];
    List list;
    Sampler *sampler;
    Box board; /* where that was last drawn */
} Page;

static bool is_heading(const void *context, int row)
{
    return ((const Page *)context)->entries[row].heading;
}

/* Tab, or a click on the board, hands the keys to it. Either, or Esc, takes them back. */
static bool offer_to_board(Page *page, const Signal *signal)
{
    bool trying = sampler_in_hand(page->sampler);
    bool press = signal->type == SIGNAL_PRESS, click = signal->type == SIGNAL_CLICK;
    if (trying && sampler_signal(page->sampler, signal))
        return true;
    bool tab = press && key_same(signal->key, (Key){KEY_SCANCODE, SDL_SCANCODE_TAB});
    bool leaves = click || signal->type == SIGNAL_AWAY ||
                  (press && (signal->nav == NAV_BACK || signal->control == CONTROL_MENU));
    bool passes = tab || (trying ? leaves : click && box_has(page->board, signal->x, signal->y));
    if (passes)
        sampler_hand_over(page->sampler, !trying);
    return trying || passes;
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    if (offer_to_board(page, signal))
        return;
    screen->closed = page_back(app, signal);
    Nav nav = list_signal(&page->list, app, signal);
    const Entry *entry = &page->entries[page->list.selected];
    const Setting *setting = entry->setting;
    if (nav == NAV_NONE || nav == NAV_BACK || entry->heading)
        return;
    if (!setting) {
        bool opens = nav != NAV_LEFT && nav != NAV_ERASE && signal->type != SIGNAL_REPEAT;
        if (opens && entry->tries)
            sampler_hand_over(page->sampler, true);
        else if (opens && entry->keymap)
            bindings_page_open(app, entry->keymap, entry->device);
        else if (opens)
            pair_page_open(app, page->rules);
        return;
    }
    int way = 0;
    if (!value_turned(&page->list, app, signal, nav, setting->type == SETTING_SWITCH, &way))
        return;
    setting_step(setting, &app->settings, signal->shift ? 2 * way : way, page->rules);
    app_settings_changed(app);
    app_sound(app, SOUND_TURN, 0);
}

static double update(Screen *screen, App *app, double now)
{
    Page *page = (Page *)screen;
    const Setting *setting = page->entries[page->list.selected].setting;
    return sampler_update(page->sampler, now,
                          setting && setting_is_handling(setting) && !app->settings.reduced_motion);
}

static void draw_entry(const Page *page, App *app, int index)
{
    Canvas *canvas = &app->canvas;
    const Entry *entry = &page->entries[index];
    const Setting *setting = entry->setting;
    float em = canvas->em;
    Box row = list_row(&page->list, index);
    Pen pen = {.size = 1, .color = COLOR_TEXT, .shrink = true};
    if (entry->heading) {
        draw_heading(canvas, row, _(entry->heading));
        return;
    }
    Box value = cut_value(canvas, &row);
    if (!setting) {
        draw_label(canvas, row, pen,
                   entry->tries                  ? _("Try it on the board")
                   : !entry->keymap              ? _("Two players")
                   : entry->device == DEVICE_PAD ? _("Controller")
                                                 : _("Keyboard"));
        draw_stamp(canvas, STAMP_RIGHT, box_cut_right(&value, 0.8F * em), COLOR_DIM);
        return;
    }
    draw_label(canvas, row, pen, _(setting->title));
    if (setting->type == SETTING_SWITCH) {
        draw_switch(canvas, value, *(const bool *)setting_value(setting, &app->settings));
        return;
    }
    char text[NAME_SIZE];
    bool own = setting_text(setting, &app->settings, page->rules, text);
    draw_stepper(canvas, value, text, own, index == page->list.selected);
}

static const char *handling_note(const Page *page, const App *app, const Setting *setting)
{
    if (page->rules->handling.fixed)
        return _("The rules in play fix their own handling. Yours is for other games.");
    if (setting_is_exact(setting, &app->settings))
        return _("With Shift it changes by a whole tick. Applies from the next game.");
    if (setting->type != SETTING_SWITCH && !*(const char *)setting_value(setting, &app->settings))
        return _("Left to the rules until you change it.");
    return _("Applies from the next game.");
}

static void draw_help(const Page *page, App *app, Box box)
{
    Canvas *canvas = &app->canvas;
    const Entry *entry = &page->entries[page->list.selected];
    const Setting *setting = entry->setting;
    Pen pen = {.size = 0.88F, .color = COLOR_TEXT, .shrink = true};
    draw_round(canvas, box, 0.6F * canvas->em, COLOR_PANEL);
    box = box_inset(box, 0.9F * canvas->em, 0.5F * canvas->em);
    draw_label(canvas, box_cut_top(&box, box.h / 2), (Pen){0.88F, COLOR_TEXT, .shrink = true},
               setting        ? _(setting->help)
               : entry->tries ? _("Play on the small board with your own keys and handling.")
               : entry->keymap
                   ? _("Give each action as many as four keys or buttons.")
                   : _("The keys of two people at one keyboard, and player 2’s handling."));
    pen.color = COLOR_DIM;
    if (setting && setting_is_handling(setting))
        draw_label(canvas, box, pen, handling_note(page, app, setting));
    if (entry->keymap == &app->pair[0])
        draw_label(canvas, box, pen,
                   _("Player 1’s handling and controller are as for playing alone."));
    if (!setting || strcmp(setting->section, "accessibility") != 0)
        return;
    for (int kind = 0; kind < page->rules->kind_count && box.w > 4 * box.h; kind++)
        draw_piece(app, page->rules, kind, box_cut_left(&box, 2.7F * box.h), box.h / 2, 1);
}

static void draw(Screen *screen, App *app)
{
    const Hint hints[] = {{"← →", "← →", _("Change")},
                          {"Del", "X", _("Default")},
                          {"Tab", NULL, _("Try it")},
                          {"Esc", "B", _("Back")},
                          {0}};
    const Hint trying[] = {{"Esc", "Start", _("Back to the settings")}, {0}};
    Page *page = (Page *)screen;
    float em = app->canvas.em;
    bool in_hand = sampler_in_hand(page->sampler);
    Box box = draw_page(app, screen->title, in_hand ? trying : hints);
    Box help = box_cut_bottom(&box, 4.2F * em);
    box_cut_bottom(&box, 0.4F * em);
    page->board = box_cut_right(&box, roundf(0.3F * box.w));
    box_cut_right(&box, 0.6F * em);
    list_begin(&page->list, &app->canvas, box, 2);
    for (int i = page->list.top; i < list_end(&page->list); i++)
        draw_entry(page, app, i);
    if (in_hand)
        draw_box(&app->canvas, box, color_fade(COLOR_BACK, 0.55F));
    sampler_draw(page->sampler, page->board);
    draw_help(page, app, help);
}

static void free_page(Screen *screen, App *app)
{
    (void)app;
    sampler_free(((Page *)screen)->sampler);
    free(screen);
}

static Page *open_page(App *app, const char *title, const Rules *rules, int player)
{
    Sampler *sampler = sampler_new(app, player, rules);
    Page *page = sampler ? calloc(1, sizeof *page) : NULL;
    if (page) {
        *page = (Page){{.signal = take_signal, .update = update, .draw = draw, .free = free_page},
                       rules,
                       .sampler = sampler};
        snprintf(page->screen.title, sizeof page->screen.title, "%s", title);
        page->list = (List){.selected = 1, .is_heading = is_heading, .context = page};
    } else {
        sampler_free(sampler);
    }
    app_push(app, (Screen *)page);
    return page;
}

static void add(Page *page, Entry entry)
{
    page->entries[page->list.count++] = entry;
}

void settings_page_open(App *app, const Rules *rules)
{
    Page *page = open_page(app, N_("Settings"), rules, 0);
    for (int i = 0; page && i < SECOND_HANDLING; i++) {
        const Setting *setting = &setting_table[i];
        if (i == HANDLING_COUNT) {
            add(page, (Entry){.tries = true});
            add(page, (Entry){.heading = N_("Controls")});
            for (Device device = 0; device < DEVICE_COUNT; device++)
                add(page, (Entry){.keymap = &app->keymap, .device = device});
            add(page, (Entry){0});
        }
        if (i == 0 || strcmp(setting->section, setting[-1].section) != 0)
            add(page, (Entry){.heading = setting->section});
        add(page, (Entry){.setting = setting});
    }
}

void pair_page_open(App *app, const Rules *rules)
{
    Page *page = open_page(app, N_("Two players"), rules, 1);
    if (!page)
        return;
    add(page, (Entry){.heading = N_("Player 1")});
    add(page, (Entry){.keymap = &app->pair[0], .device = DEVICE_KEYBOARD});
    add(page, (Entry){.heading = N_("Player 2")});
    for (Device device = 0; device < DEVICE_COUNT; device++)
        add(page, (Entry){.keymap = &app->pair[1], .device = device});
    for (int i = 0; i < HANDLING_COUNT; i++)
        add(page, (Entry){.setting = handling_settings(1) + i});
    add(page, (Entry){.tries = true});
}
