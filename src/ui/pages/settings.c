/* Every change takes effect and is saved at once, so there is no way to leave and lose one. */
#include "ui/draw/stamp.h"
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/view/look.h"

#include <stdio.h>
#include <string.h>

enum { ENTRIES_MAX = 2 * SETTING_COUNT + 1 + DEVICE_COUNT };

typedef struct {
    const char *heading;    /* or */
    const Setting *setting; /* or the way to these bindings, or else to the page for two */
    Keymap *keymap;
    Device device;
} Entry;

typedef struct {
    Screen screen;
    const Rules *rules;
    Entry entries[ENTRIES_MAX];
    List list;
} Page;

static bool is_heading(const void *context, int row)
{
    return ((const Page *)context)->entries[row].heading;
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    screen->closed = page_back(app, signal);
    Nav nav = list_signal(&page->list, app, signal);
    const Entry *entry = &page->entries[page->list.selected];
    const Setting *setting = entry->setting;
    if (nav == NAV_NONE || nav == NAV_BACK || entry->heading)
        return;
    if (!setting) {
        bool opens = nav != NAV_LEFT && nav != NAV_ERASE && signal->type != SIGNAL_REPEAT;
        if (opens && entry->keymap)
            bindings_page_open(app, entry->keymap, entry->device);
        else if (opens)
            pair_page_open(app, page->rules);
        return;
    }
    int way = 0;
    if (!value_turned(&page->list, app, signal, nav, setting->type == SETTING_SWITCH, &way))
        return;
    setting_step(setting, &app->settings, way, page->rules);
    app_settings_changed(app);
    app_sound(app, SOUND_TURN, 0);
}

static void draw_entry(const Page *page, App *app, int index)
{
    Canvas *canvas = &app->canvas;
    const Entry *entry = &page->entries[index];
    const Setting *setting = entry->setting;
    float em = canvas->em;
    Box row = list_row(&page->list, index);
    Pen pen = {.size = 1, .color = COLOR_TEXT};
    if (entry->heading) {
        draw_heading(canvas, row, entry->heading);
        return;
    }
    Box value = cut_value(canvas, &row);
    if (!setting) {
        draw_label(canvas, row, pen,
                   !entry->keymap                ? "Two players"
                   : entry->device == DEVICE_PAD ? "Controller"
                                                 : "Keyboard");
        draw_stamp(canvas, STAMP_RIGHT, box_cut_right(&value, 0.8F * em), COLOR_DIM);
        return;
    }
    draw_label(canvas, row, pen, setting->title);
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
        return "The rules in play fix their own handling. Yours is for other games.";
    if (!*(const char *)setting_value(setting, &app->settings))
        return "Left to the rules until you change it.";
    return "Applies from the next game.";
}

static void draw_help(const Page *page, App *app, Box box)
{
    Canvas *canvas = &app->canvas;
    const Entry *entry = &page->entries[page->list.selected];
    const Setting *setting = entry->setting;
    Pen pen = {.size = 0.88F, .color = COLOR_TEXT};
    draw_round(canvas, box, 0.6F * canvas->em, COLOR_PANEL);
    box = box_inset(box, 0.9F * canvas->em, 0.5F * canvas->em);
    draw_label(canvas, box_cut_top(&box, box.h / 2), (Pen){0.88F, COLOR_TEXT, .shrink = true},
               setting ? setting->help
               : entry->keymap
                   ? "Give each action as many as four keys or buttons."
                   : "The keys of two people at one keyboard, and player 2’s handling.");
    pen.color = COLOR_DIM;
    if (setting && setting_is_handling(setting))
        draw_label(canvas, box, pen, handling_note(page, app, setting));
    if (entry->keymap == &app->pair[0])
        draw_label(canvas, box, pen,
                   "Player 1’s handling and controller are as for playing alone.");
    if (!setting || strcmp(setting->section, "accessibility") != 0)
        return;
    for (int kind = 0; kind < page->rules->kind_count && box.w > 4 * box.h; kind++)
        draw_piece(app, page->rules, kind, box_cut_left(&box, 2.7F * box.h), box.h / 2, 1);
}

static void draw(Screen *screen, App *app)
{
    static const Hint hints[] = {
        {"← →", "← →", "Change"}, {"Del", "X", "Default"}, {"Esc", "B", "Back"}, {0}};
    Page *page = (Page *)screen;
    float em = app->canvas.em;
    Box box = draw_page(app, screen->title, hints);
    Box help = box_cut_bottom(&box, 4.2F * em);
    box_cut_bottom(&box, 0.4F * em);
    list_begin(&page->list, &app->canvas, box, 2);
    for (int i = page->list.top; i < list_end(&page->list); i++)
        draw_entry(page, app, i);
    draw_help(page, app, help);
}

static Page *open_page(App *app, const char *title, const Rules *rules)
{
    Page *page = app_push_new(app, sizeof *page, (Screen){.signal = take_signal, .draw = draw});
    if (page) {
        snprintf(page->screen.title, sizeof page->screen.title, "%s", title);
        page->rules = rules;
        page->list = (List){.selected = 1, .is_heading = is_heading, .context = page};
    }
    return page;
}

static void add(Page *page, Entry entry)
{
    page->entries[page->list.count++] = entry;
}

void settings_page_open(App *app, const Rules *rules)
{
    Page *page = open_page(app, "Settings", rules);
    for (int i = 0; page && i < SECOND_HANDLING; i++) {
        const Setting *setting = &setting_table[i];
        if (i == HANDLING_COUNT) {
            add(page, (Entry){.heading = "Controls"});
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
    Page *page = open_page(app, "Two players", rules);
    if (!page)
        return;
    add(page, (Entry){.heading = "Player 1"});
    add(page, (Entry){.keymap = &app->pair[0], .device = DEVICE_KEYBOARD});
    add(page, (Entry){.heading = "Player 2"});
    for (Device device = 0; device < DEVICE_COUNT; device++)
        add(page, (Entry){.keymap = &app->pair[1], .device = device});
    for (int i = 0; i < HANDLING_COUNT; i++)
        add(page, (Entry){.setting = handling_settings(1) + i});
}
