/* The options that a game offers. As on the settings page, each change is saved at once. */
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/settings/choices.h"
#include "ui/words/words.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Offer *offer; /* a heading has the first of its file's */
    bool heading;
} Line;

typedef struct {
    Screen screen;
    Offers offers;
    Line lines[2 * OFFERS_MAX];
    List list;
} Page;

static bool is_heading(const void *context, int row)
{
    return ((const Page *)context)->lines[row].heading;
}

/* One step either way, round the ends; or with 0 back to what the rules have. */
static void turn(App *app, const Offer *offer, int way)
{
    Memos *memos = &app->settings.memos;
    int place = (choice_place(memos, offer) + way + offer->count) % offer->count;
    if (!memos_set(memos, MEMO_OPTION, offer->id, way ? offer_value(offer, place).value : NULL)) {
        app_warn(app, _("“%s” has a name or a value too long to remember"), S_(offer->label));
        return;
    }
    app_settings_changed(app);
    app_sound(app, SOUND_TURN, 0);
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    screen->closed = page_back(app, signal);
    Nav nav = list_signal(&page->list, app, signal);
    const Offer *offer = page->lines[page->list.selected].offer;
    int way = 0;
    if (!offer->given && value_turned(&page->list, app, signal, nav, offer->is_switch, &way))
        turn(app, offer, way);
}

static void draw_line(const Page *page, App *app, int index)
{
    Canvas *canvas = &app->canvas;
    const Offer *offer = page->lines[index].offer;
    Box row = list_row(&page->list, index);
    if (page->lines[index].heading) {
        draw_heading(canvas, row, S_(offer->source));
        return;
    }
    int place = choice_place(&app->settings.memos, offer);
    OfferValue value = offer_value(offer, place);
    Box box = cut_value(canvas, &row);
    draw_label(canvas, row, (Pen){.size = 1, .color = offer->given ? COLOR_DIM : COLOR_TEXT},
               S_(offer->label));
    if (offer->given)
        draw_label(canvas, box, (Pen){0.95F, COLOR_DIM, .align = ALIGN_CENTER, .shrink = true},
                   S_(value.text));
    else if (offer->is_switch)
        draw_switch(canvas, box, json_is_true(value.value));
    else
        draw_stepper(canvas, box, S_(value.text), place != offer->current,
                     index == page->list.selected);
}

static void draw_help(Canvas *canvas, Box box, const Offer *offer)
{
    Pen pen = {.size = 0.88F, .color = COLOR_TEXT, .shrink = true};
    const char *text = offer_value(offer, offer->current).text;
    draw_round(canvas, box, 0.6F * canvas->em, COLOR_PANEL);
    box = box_inset(box, 0.9F * canvas->em, 0.5F * canvas->em);
    Box first = box_cut_top(&box, box.h / 2);
    if (offer->given)
        draw_label(canvas, first, pen, _("This game was started with a value of its own."));
    else
        draw_labelf(canvas, first, pen, _("Default: %s"), S_(text));
    pen.color = COLOR_DIM;
    draw_label(canvas, box, pen,
               offer->given ? _("To change it here, pick the game anew under “All games”.")
                            : _("Applies from the next game. Each choice has records of its own."));
}

static void draw(Screen *screen, App *app)
{
    const Hint hints[] = {
        {"← →", "← →", _("Change")}, {"Del", "X", _("Default")}, {"Esc", "B", _("Back")}, {0}};
    Page *page = (Page *)screen;
    float em = app->canvas.em;
    Box box = draw_page(app, screen->title, hints);
    Box help = box_cut_bottom(&box, 4.2F * em);
    box_cut_bottom(&box, 0.4F * em);
    list_begin(&page->list, &app->canvas, box, 2);
    for (int i = page->list.top; i < list_end(&page->list); i++)
        draw_line(page, app, i);
    draw_help(&app->canvas, help, page->lines[page->list.selected].offer);
}

static void free_page(Screen *screen, App *app)
{
    (void)app;
    offers_clear(&((Page *)screen)->offers);
    free(screen);
}

void options_page_open(App *app, const Recipe *recipe)
{
    Page *page = app_push_new(
        app, sizeof *page,
        (Screen){.signal = take_signal, .draw = draw, .free = free_page, .title = N_("Options")});
    if (!page)
        return;
    offers_load(&page->offers, recipe);
    page->list = (List){.selected = 1, .is_heading = is_heading, .context = page};
    for (int i = 0; i < page->offers.count; i++) {
        const Offer *offer = &page->offers.list[i];
        if (i == 0 || strcmp(offer->source, offer[-1].source) != 0)
            page->lines[page->list.count++] = (Line){offer, true};
        page->lines[page->list.count++] = (Line){offer, false};
    }
    if (page->list.count == 0) {
        app_say(app, _("This game has no options"));
        page->screen.closed = true;
    }
}

bool options_offered(const Recipe *recipe)
{
    Offers offers;
    offers_load(&offers, recipe);
    bool any = offers.count > 0;
    offers_clear(&offers);
    return any;
}
