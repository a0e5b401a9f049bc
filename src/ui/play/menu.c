#include "ui/desktop.h"
#include "ui/home/home.h"
#include "ui/pages/pages.h"
#include "ui/play/links.h"
#include "ui/play/private.h"
#include "ui/view/logo.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdlib.h>

typedef enum {
    CHOICE_GO,
    CHOICE_RESTART,
    CHOICE_OPTIONS,
    CHOICE_HOME,
    CHOICE_LIBRARY,
    CHOICE_BOT,
    CHOICE_RECORDS,
    CHOICE_REPLAYS,
    CHOICE_LINK,
    CHOICE_SETTINGS,
    CHOICE_QUIT,
    CHOICE_LINK_RULES, /* these, in the order of LinkKind, are a menu of their own */
    CHOICE_LINK_POSITION,
    CHOICE_LINK_REPLAY,
    CHOICE_COUNT,
} Choice;

static const char *const item_titles[CHOICE_COUNT] = {
    N_("Resume"),
    N_("Restart"),
    N_("Options"),
    N_("Home"),
    N_("All games"),
    N_("Watch a bot play"),
    N_("Records"),
    N_("Replays"),
    N_("Copy a link"),
    N_("Settings"),
    N_("Quit"),
    N_("A link to these rules"),
    N_("A link to this position"),
    N_("A link to this replay"),
};

typedef struct {
    Screen screen;
    Play *play; /* the screen below */
    Choice items[CHOICE_COUNT];
    List list;
    Box card;
    Rules paced; /* for the settings page: with the handling that hooks have last decided */
} Menu;

static bool applies(const Play *play, Choice item)
{
    if (item == CHOICE_QUIT)
        return desktop_lets_quit;
    if (item == CHOICE_BOT)
        return play->sitting.lineup.count == 1;
    if (item == CHOICE_LINK_REPLAY)
        return play_begun(play);
    if (item == CHOICE_GO)
        return play->state == PLAY_BETWEEN ||
               (play->state < PLAY_ENDING && match_running(play->sitting.match));
    if (item == CHOICE_OPTIONS)
        return options_offered(ruleset_recipe(match_ruleset(play->sitting.match, 0)));
    return item != CHOICE_RESTART || (play_begun(play) && play->state != PLAY_BETWEEN);
}

static void offer(Menu *menu, Choice first, Choice last, Choice selected)
{
    menu->list = (List){0};
    for (Choice item = first; item <= last; item++) {
        if (item == selected)
            menu->list.selected = menu->list.count;
        if (applies(menu->play, item))
            menu->items[menu->list.count++] = item;
    }
}

static void copy_link(Menu *menu, App *app, LinkKind kind)
{
    Fault fault;
    char *link = link_of(app, NULL, kind, NULL, &fault);
    if (!link)
        app_warn(app, _("Not copied: %s"), fault.message);
    else if (!desktop_copy(link))
        app_warn(app, _("Not copied: %s"), SDL_GetError());
    else
        app_say(app, _("Copied the link"));
    free(link);
    offer(menu, CHOICE_GO, CHOICE_QUIT, CHOICE_LINK);
}

/* New handling and options wait for the next game, unless this one has yet to begin. */
static void leave(Menu *menu, App *app, bool go)
{
    Play *play = menu->play;
    Launch launch = sitting_launch(&play->sitting);
    Fault fault;
    launch.waits = !go;
    launch.series = play->sitting.series;
    menu->screen.closed = true;
    if (!play_begun(play) && sitting_outdated(&play->sitting, app) &&
        play_open(app, &launch, &fault))
        return;
    if (go)
        play_go(play, app);
}

/* A bot plays the same game afresh on a screen of its own, over the player's, which waits. */
static void swap_player(Play *play, App *app)
{
    Launch launch = sitting_launch(&play->sitting);
    Fault fault;
    if (launch.host) {
        play_return(launch.host, app);
        return;
    }
    launch.waits = launch.bots[0].name;
    launch.bots[0] = (BotOptions){.name = launch.waits ? NULL : BOT_DEFAULT};
    launch.host = launch.waits ? NULL : &play->screen;
    if (!play_open(app, &launch, &fault))
        app_warn(app, "%s", fault.message);
}

void play_home_open(Play *play, App *app)
{
    Fault fault;
    Screen *host = play->sitting.host;
    Play *own = host ? (Play *)host : play;
    bool paused = play_begun(own) && own->state != PLAY_RESULTS &&
                  (own->sitting.lineup.count > 1 || match_running(own->sitting.match));
    if (!home_open(app, paused ? &own->screen : NULL, &fault))
        app_warn(app, "%s", fault.message);
}

static const Rules *paced_rules(Menu *menu)
{
    const Game *game = play_game(menu->play);
    menu->paced = *game->rules;
    menu->paced.handling.das = game->pace.das;
    menu->paced.handling.arr = game->pace.arr;
    menu->paced.handling.soft_drop = game->pace.soft_drop;
    return &menu->paced;
}

static void choose(Menu *menu, App *app, Choice item)
{
    const Ruleset *ruleset = match_ruleset(menu->play->sitting.match, 0);
    Launch launch = sitting_launch(&menu->play->sitting);
    char stack[LABEL_SIZE];
    summary_label(ruleset, stack);
    switch (item) {
    case CHOICE_GO:
        leave(menu, app, true);
        break;
    case CHOICE_RESTART:
        menu->screen.closed = true;
        play_restart(menu->play, app);
        break;
    case CHOICE_OPTIONS:
        options_page_open(app, &launch.recipe);
        break;
    case CHOICE_LIBRARY:
        library_page_open(app, stack);
        break;
    case CHOICE_HOME:
        play_home_open(menu->play, app);
        break;
    case CHOICE_BOT:
        swap_player(menu->play, app);
        break;
    case CHOICE_RECORDS:
        records_page_open(app, ruleset);
        break;
    case CHOICE_REPLAYS:
        replays_page_open(app);
        break;
    case CHOICE_LINK:
        offer(menu, CHOICE_LINK_RULES, CHOICE_LINK_REPLAY, CHOICE_LINK_RULES);
        break;
    case CHOICE_LINK_RULES:
    case CHOICE_LINK_POSITION:
    case CHOICE_LINK_REPLAY:
        copy_link(menu, app, (LinkKind)(item - CHOICE_LINK_RULES));
        break;
    case CHOICE_SETTINGS:
        settings_page_open(app, paced_rules(menu));
        break;
    default:
        app->quit = true;
        break;
    }
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Menu *menu = (Menu *)screen;
    bool press = signal->type == SIGNAL_PRESS;
    bool outside = signal->type == SIGNAL_CLICK && !box_has(menu->card, signal->x, signal->y);
    bool back = signal->nav == NAV_BACK && signal->type != SIGNAL_REPEAT;
    Nav nav = list_signal(&menu->list, app, signal);
    if (nav == NAV_CHOOSE || nav == NAV_MARK)
        choose(menu, app, menu->items[menu->list.selected]);
    else if (back && menu->items[0] == CHOICE_LINK_RULES)
        offer(menu, CHOICE_GO, CHOICE_QUIT, CHOICE_LINK);
    else if (outside || back || (press && signal->control == CONTROL_MENU))
        leave(menu, app, play_begun(menu->play));
    else if (press && signal->ctrl && (signal->symbol == SDLK_c || signal->symbol == SDLK_v))
        play_use_clipboard(menu->play, app, signal->symbol == SDLK_v);
    else if (press && signal->control == CONTROL_RESTART && signal->nav == NAV_NONE)
        choose(menu, app, CHOICE_RESTART);
}

static double update(Screen *screen, App *app, double now)
{
    return screen->below->update(screen->below, app, now);
}

static const char *item_title(const Play *play, Choice item)
{
    if (item == CHOICE_GO && !play_begun(play))
        return _("Start");
    if (item == CHOICE_GO && play->state == PLAY_BETWEEN)
        return _("Next round");
    if (item == CHOICE_BOT && play->sitting.lineup.people == 0)
        return play->sitting.host ? _("Back to your game") : _("Play it yourself");
    return _(item_titles[item]);
}

static void draw(Screen *screen, App *app)
{
    Menu *menu = (Menu *)screen;
    Canvas *canvas = &app->canvas;
    float em = canvas->em;
    float rows = (float)menu->list.count * roundf(2.15F * em);
    screen->below->draw(screen->below, app);
    draw_box(canvas, canvas->bounds, color_fade(COLOR_BACK, 0.7F));
    menu->card = box_center(canvas->bounds, 20 * em, rows + 10.6F * em);
    Box box = draw_card(canvas, menu->card);
    draw_hints(
        app, box_cut_bottom(&box, 1.6F * em), ALIGN_CENTER,
        (Hint[]){{"Ctrl+V", NULL, _("Paste a link or fumen")}, {"Ctrl+C", NULL, _("Copy")}, {0}});
    box_cut_bottom(&box, 0.6F * em);
    list_begin(&menu->list, canvas, box_cut_bottom(&box, rows), 2.15F);
    box_cut_bottom(&box, 0.8F * em);
    draw_logo(canvas, box, floorf(0.72F * em));
    for (int i = 0; i < menu->list.count; i++) {
        draw_label(canvas, list_row(&menu->list, i), (Pen){.size = 1.05F, .color = COLOR_TEXT},
                   item_title(menu->play, menu->items[i]));
    }
}

void play_menu_open(Play *play, App *app)
{
    Menu *menu = app_push_new(
        app, sizeof *menu,
        (Screen){.signal = take_signal, .update = update, .draw = draw, .title = N_("Menu")});
    if (!menu)
        return;
    menu->play = play;
    offer(menu, CHOICE_GO, CHOICE_QUIT, CHOICE_GO);
}
