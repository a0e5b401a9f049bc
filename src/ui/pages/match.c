/* Setting up a match. As on the settings page, each change is saved at once. */
#include "core/text.h"
#include "script/catalog.h"
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/play/play.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    FIELD_START,
    FIELD_BOTS,
    FIELD_LEVEL,
    FIELD_MODE,
    FIELD_RULES,
    FIELD_FIRST_TO,
    FIELD_KEYS,
    FIELD_COUNT,
} Field;

enum { LEVELS = 7, LONGEST_OFFERED = 15, ID_SIZE = sizeof((Entry *)0)->id };

static const char *const modes[] = {"versus", "league", "race"};
static const char race_goal[] = "+sprint"; /* or a race with a bot would have no end */

/* A value is a number from `least` to `most`, or else the id of an entry in the catalog. */
static const struct {
    const char *title, *memo;
    int least, most, usual;
    const char *usual_id;
} rows[FIELD_COUNT] = {
    [FIELD_START] = {.title = N_("Start the match")},
    [FIELD_BOTS] = {N_("Against"), "bots", 0, SEATS_MAX - 1, .usual = 1},
    [FIELD_LEVEL] = {N_("Level of the bots"), "level", 1, LEVELS, .usual = 2},
    [FIELD_MODE] = {N_("Mode"), "mode", .usual_id = "versus"},
    [FIELD_RULES] = {N_("Rules"), "rules", .usual_id = "guideline"},
    [FIELD_FIRST_TO] = {N_("First to"), "first_to", 1, LONGEST_OFFERED, .usual = 3},
    [FIELD_KEYS] = {.title = N_("Keys and handling for two")},
};

typedef struct {
    Screen screen;
    const Rules *rules;
    Catalog catalog;
    bool read; /* all of it */
    List list;
    BotTraits levels[LEVELS];
} Page;

/* ---- The choices. One that is no longer on offer is ignored. */

static int number_in(const App *app, Field row)
{
    json_t *memo = memos_get(&app->settings.memos, MEMO_MATCH, rows[row].memo);
    json_int_t number = json_is_integer(memo) ? json_integer_value(memo) : -1;
    json_decref(memo);
    return number >= rows[row].least && number <= rows[row].most ? (int)number : rows[row].usual;
}

/* The entries that a row offers, from 0; NULL past the last. */
static const Entry *offer(const Page *page, Field row, int place)
{
    const Catalog *catalog = &page->catalog;
    for (size_t mode = 0; mode < (row == FIELD_MODE ? SDL_arraysize(modes) : 1); mode++) {
        for (size_t i = 0; i < catalog->count; i++) {
            const Entry *entry = &catalog->entries[i];
            bool suits = row == FIELD_MODE ? strcmp(entry->id, modes[mode]) == 0
                                           : entry->kind == ENTRY_RULES;
            if (suits && place-- == 0)
                return entry;
        }
    }
    return NULL;
}

static int place_of(const Page *page, Field row, const char *id)
{
    for (int place = 0; id && offer(page, row, place); place++)
        if (strcmp(offer(page, row, place)->id, id) == 0)
            return place;
    return -1;
}

static int place_in(const Page *page, const App *app, Field row)
{
    json_t *memo = memos_get(&app->settings.memos, MEMO_MATCH, rows[row].memo);
    int place = place_of(page, row, json_string_value(memo));
    json_decref(memo);
    return place >= 0 ? place : SDL_max(0, place_of(page, row, rows[row].usual_id));
}

static const Entry *entry_in(const Page *page, const App *app, Field row)
{
    return offer(page, row, place_in(page, app, row));
}

/* The value one step either way, round the ends. */
static json_t *turned(const Page *page, const App *app, Field row, int way)
{
    if (!rows[row].usual_id) {
        int least = rows[row].least, count = rows[row].most - least + 1;
        return json_integer(least + (number_in(app, row) - least + way + count) % count);
    }
    int count = 1;
    while (offer(page, row, count))
        count++;
    return json_string(offer(page, row, (place_in(page, app, row) + way + count) % count)->id);
}

static void turn(const Page *page, App *app, Field row, int way)
{
    json_t *value = way ? turned(page, app, row, way) : NULL;
    if (!memos_set(&app->settings.memos, MEMO_MATCH, rows[row].memo, value))
        app_warn(app, _("“%s” is a name too long to remember"), json_string_value(value));
    json_decref(value);
    app_settings_changed(app);
    app_sound(app, SOUND_TURN, 0);
}

static const char *level_name(char out[NAME_SIZE], int level)
{
    snprintf(out, NAME_SIZE, "level%d", level);
    return out;
}

static bool launch_match(App *app, const char *rules, const char *mode, Fault *fault)
{
    char stack[3 * ID_SIZE], level[NAME_SIZE];
    snprintf(stack, sizeof stack, "%s%s+%s", rules, strcmp(mode, "race") == 0 ? race_goal : "",
             mode);
    int bots = number_in(app, FIELD_BOTS);
    Launch launch = {.recipe.stack = stack,
                     .rivals = bots > 0 ? bots : 1,
                     .series.first_to = number_in(app, FIELD_FIRST_TO),
                     .level = bots > 0 ? number_in(app, FIELD_LEVEL) : 0,
                     .waits = bots == 0};
    for (int seat = 1; seat <= bots; seat++)
        launch.bots[seat].name = level_name(level, launch.level);
    if (!play_open(app, &launch, fault))
        return false;
    bookmark_last(&(Recipe){0}, fault); /* if that fails, nothing is lost */
    return true;
}

bool match_start(App *app, Fault *fault)
{
    json_t *rules = memos_get(&app->settings.memos, MEMO_MATCH, rows[FIELD_RULES].memo);
    json_t *chosen = memos_get(&app->settings.memos, MEMO_MATCH, rows[FIELD_MODE].memo);
    const char *mode = rows[FIELD_MODE].usual_id;
    for (size_t i = 0; json_is_string(chosen) && i < SDL_arraysize(modes); i++)
        mode = strcmp(modes[i], json_string_value(chosen)) == 0 ? modes[i] : mode;
    bool started =
        (json_is_string(rules) && launch_match(app, json_string_value(rules), mode, fault)) ||
        launch_match(app, rows[FIELD_RULES].usual_id, mode, fault);
    json_decref(rules);
    json_decref(chosen);
    return started;
}

void match_describe(const App *app, char out[LABEL_SIZE])
{
    int bots = number_in(app, FIELD_BOTS), level = number_in(app, FIELD_LEVEL);
    if (bots == 0)
        snprintf(out, LABEL_SIZE, "%s", _("Against a friend"));
    else
        snprintf(out, LABEL_SIZE, P_("%d bot, level %d", "%d bots, level %d", bots), bots, level);
}

static void start(const Page *page, App *app)
{
    Fault fault;
    if (!launch_match(app, entry_in(page, app, FIELD_RULES)->id,
                      entry_in(page, app, FIELD_MODE)->id, &fault))
        app_warn(app, "%s", fault.message);
}

static double update(Screen *screen, App *app, double now)
{
    Page *page = (Page *)screen;
    app->dirty = app->dirty || !page->read;
    page->read = page->read || catalog_read(&page->catalog, catalog_slice);
    return page->read ? INFINITY : now + catalog_rest;
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    screen->closed = page_back(app, signal);
    Nav nav = list_signal(&page->list, app, signal);
    Field row = (Field)page->list.selected;
    bool chosen = nav == NAV_CHOOSE || nav == NAV_MARK;
    int way = 0;
    if (chosen && row == FIELD_KEYS)
        pair_page_open(app, page->rules);
    else if (chosen && (row == FIELD_START || signal->type != SIGNAL_CLICK))
        start(page, app);
    else if (rows[row].memo && value_turned(&page->list, app, signal, nav, false, &way))
        turn(page, app, row, way);
}

/* ---- Drawing */

static const char *value_text(char out[ID_SIZE], const Page *page, const App *app, Field row)
{
    if (rows[row].usual_id) {
        const Entry *entry = entry_in(page, app, row);
        text_copy(out, ID_SIZE, *entry->name ? S_(entry->name) : entry->id);
        return out;
    }
    int number = number_in(app, row);
    if (row == FIELD_BOTS && number < 2)
        return number == 0 ? _("A friend") : _("One bot");
    if (row == FIELD_LEVEL)
        snprintf(out, ID_SIZE, "%d · %.100s", number, S_(page->levels[number - 1].name));
    else
        snprintf(out, ID_SIZE, row == FIELD_BOTS ? P_("%d bot", "%d bots", number) : "%d", number);
    return out;
}

static void draw_row(const Page *page, App *app, Field row)
{
    Canvas *canvas = &app->canvas;
    Box box = list_row(&page->list, (int)row);
    bool idle = row == FIELD_LEVEL && number_in(app, FIELD_BOTS) == 0;
    Pen pen = {.size = 1, .color = idle ? COLOR_FAINT : COLOR_TEXT};
    char text[ID_SIZE];
    if (row == FIELD_START)
        pen = (Pen){.size = 1.1F, .color = COLOR_ACCENT, .face = FACE_BOLD};
    if (rows[row].memo)
        draw_stepper(canvas, cut_value(canvas, &box), value_text(text, page, app, row), !idle,
                     (int)row == page->list.selected);
    draw_label(canvas, box, pen, _(rows[row].title));
}

/* For S_(). */
static const char *help(const Page *page, const App *app)
{
    Field row = (Field)page->list.selected;
    switch (row) {
    case FIELD_BOTS:
        return N_(
            "A friend shares the keyboard or takes a controller. Bots attack each other too.");
    case FIELD_LEVEL:
        return page->levels[number_in(app, row) - 1].description;
    case FIELD_FIRST_TO:
        return N_("The rounds that it takes to win the match.");
    case FIELD_KEYS:
        return N_("The keys of two people at one keyboard, and player 2’s handling.");
    default:
        return entry_in(page, app, row == FIELD_RULES ? FIELD_RULES : FIELD_MODE)->description;
    }
}

static void draw(Screen *screen, App *app)
{
    const Hint hints[] = {
        {"Enter", "A", _("Start")}, {"← →", "← →", _("Change")}, {"Esc", "B", _("Back")}, {0}};
    Page *page = (Page *)screen;
    Canvas *canvas = &app->canvas;
    float em = canvas->em;
    Box box = draw_page(app, screen->title, hints);
    Box note = box_cut_bottom(&box, 6 * em);
    list_begin(&page->list, canvas, box, 2.4F);
    for (int row = page->list.top; row < list_end(&page->list); row++)
        draw_row(page, app, (Field)row);
    draw_round(canvas, note, 0.6F * em, COLOR_PANEL);
    draw_paragraph(canvas, box_inset(note, 0.9F * em, 0.7F * em),
                   (Pen){.size = 0.88F, .color = COLOR_TEXT}, S_(help(page, app)));
}

/* ---- Opening and closing */

static void free_page(Screen *screen, App *app)
{
    (void)app;
    catalog_free(&((Page *)screen)->catalog);
    free(screen);
}

void match_page_open(App *app, const Rules *rules)
{
    Page *page = app_push_new(app, sizeof *page,
                              (Screen){.signal = take_signal,
                                       .update = update,
                                       .draw = draw,
                                       .free = free_page,
                                       .title = N_("Play a match")});
    if (!page)
        return;
    Fault fault;
    page->rules = rules;
    page->list.count = FIELD_COUNT;
    for (int level = 1; level <= LEVELS; level++) { /* a broken one is reported at the start */
        char name[NAME_SIZE];
        bot_traits(&(BotOptions){.name = level_name(name, level)}, &page->levels[level - 1],
                   &fault);
    }
    if (catalog_list(&page->catalog, &fault)) {
        page->read = catalog_read(&page->catalog, catalog_start);
        if (offer(page, FIELD_RULES, 0) && offer(page, FIELD_MODE, 0))
            return;
        fault_set(&fault, "no rule files for a match were found");
    }
    app_warn(app, "%s", fault.message);
    page->screen.closed = true;
}
