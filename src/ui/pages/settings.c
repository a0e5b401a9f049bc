/* Every change takes effect and is saved at once, so there is no way to leave and lose one. */
#include "ui/draw/stamp.h"
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/view/look.h"

#include <string.h>

enum { ENTRIES_MAX = 2 * SETTING_COUNT + 1 + DEVICE_COUNT };

typedef struct {
    const char *heading;    /* or */
    const Setting *setting; /* or else the way to the bindings of */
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
        if (nav != NAV_LEFT && nav != NAV_ERASE && signal->type != SIGNAL_REPEAT)
            bindings_page_open(app, entry->device);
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
        draw_label(canvas, row, pen, entry->device == DEVICE_PAD ? "Controller" : "Keyboard");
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
    const Setting *setting = page->entries[page->list.selected].setting;
    Pen pen = {.size = 0.88F, .color = COLOR_TEXT};
    draw_round(canvas, box, 0.6F * canvas->em, COLOR_PANEL);
    box = box_inset(box, 0.9F * canvas->em, 0.5F * canvas->em);
    draw_label(canvas, box_cut_top(&box, box.h / 2), (Pen){0.88F, COLOR_TEXT, .shrink = true},
               setting ? setting->help : "Give each action as many as four keys or buttons.");
    pen.color = COLOR_DIM;
    if (setting && setting < setting_table + HANDLING_COUNT)
        draw_label(canvas, box, pen, handling_note(page, app, setting));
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
    Box box = draw_page(app, "Settings", hints);
    Box help = box_cut_bottom(&box, 4.2F * em);
    box_cut_bottom(&box, 0.4F * em);
    list_begin(&page->list, &app->canvas, box, 2);
    for (int i = page->list.top; i < list_end(&page->list); i++)
        draw_entry(page, app, i);
    draw_help(page, app, help);
}

void settings_page_open(App *app, const Rules *rules)
{
    Page *page = app_push_new(app, sizeof *page,
                              (Screen){.signal = take_signal, .draw = draw, .title = "Settings"});
    if (!page)
        return;
    Entry *entry = page->entries;
    for (int i = 0; i < SETTING_COUNT; i++) {
        const Setting *setting = &setting_table[i];
        if (i == HANDLING_COUNT) {
            *entry++ = (Entry){.heading = "Controls"};
            for (Device device = 0; device < DEVICE_COUNT; device++)
                *entry++ = (Entry){.device = device};
        }
        if (i == 0 || strcmp(setting->section, setting[-1].section) != 0)
            *entry++ = (Entry){.heading = setting->section};
        *entry++ = (Entry){.setting = setting};
    }
    page->rules = rules;
    page->list = (List){.count = (int)(entry - page->entries),
                        .selected = 1,
                        .is_heading = is_heading,
                        .context = page};
}
