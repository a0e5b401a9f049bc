#include "ui/home/home.h"

#include "core/text.h"
#include "format/storage.h"
#include "platform/file.h"
#include "platform/folders.h"
#include "script/tool.h"
#include "ui/desktop.h"
#include "ui/home/private.h"
#include "ui/pages/pages.h"
#include "ui/play/play.h"
#include "ui/settings/choices.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *description;
} buttons[] = {
    [TILE_LIBRARY] = {N_("All games"), N_("Combine any rule set with any modes and mods.")},
    [TILE_MATCH] = {N_("Match"), N_("Set up a match against bots or a friend.")},
    [TILE_RECORDS] = {N_("Records"), N_("Your best results, and your progress over time.")},
    [TILE_REPLAYS] = {N_("Replays"), N_("Watch any game again, or take it over.")},
    [TILE_SETTINGS] = {N_("Settings"), N_("Handling, keys, sound and display.")},
    [TILE_QUIT] = {N_("Quit"), N_("Close the window.")},
};

/* ---- Filling the tiles */

static Tile *add_tile(Home *home, TileKind kind, const char *name, const char *description)
{
    Tile *tile = &home->tiles[home->count++];
    *tile = (Tile){.kind = kind};
    text_copy(tile->name, sizeof tile->name, name);
    text_copy(tile->description, sizeof tile->description, description);
    return tile;
}

static void describe_match(const Home *home, App *app, Tile *tile)
{
    tile->has_options = true;
    tile->has_best = home->bookmarks.beaten > 0;
    if (tile->has_best)
        snprintf(tile->note, sizeof tile->note, _("Beat level %d"), home->bookmarks.beaten);
    else
        match_describe(app, tile->note);
}

/* The best result is that of the game as it would start now, with the options chosen. */
static void describe_game(Tile *tile, const Ruleset *ruleset, const Records *records)
{
    const Rules *rules = ruleset_rules(ruleset);
    const Record *best = records_best(records, ruleset);
    Titles titles = titles_of(ruleset);
    char result[NAME_SIZE];
    tile->has_best = best;
    if (!*tile->name)
        memcpy(tile->name, titles.rules, sizeof tile->name);
    if (!*tile->description)
        text_copy(tile->description, sizeof tile->description, S_(rules->description));
    if (best)
        title_of_result(result, &best->summary, rules->race);
    if (best && *best->summary.figure)
        snprintf(tile->note, sizeof tile->note, "%s · %s", S_(best->summary.figure), result);
    else
        text_copy(tile->note, sizeof tile->note, best ? result : _("No result yet"));
    if (*titles.sets) {
        size_t used = strlen(tile->description);
        snprintf(tile->description + used, sizeof tile->description - used, "\n%s", titles.sets);
    }
}

static const char *text_at(const json_t *game, const char *key)
{
    const char *text = json_string_value(json_object_get(game, key));
    return text ? text : "";
}

static void add_game(Home *home, App *app, const Records *records, size_t index)
{
    Fault fault;
    const json_t *game = json_array_get(home->games, index);
    Tile *tile =
        add_tile(home, TILE_GAME, S_(text_at(game, "name")), S_(text_at(game, "description")));
    tile->number = (int)index + 1;
    tile->color = (Color)json_integer_value(json_object_get(game, "color"));
    tile->picture = json_object_get(game, "picture");
    tile->recipe.stack = json_string_value(json_object_get(game, "stack"));
    if (!tile->recipe.stack) {
        describe_match(home, app, tile);
        return;
    }
    Ruleset *ruleset = choices_load(&app->settings.memos, tile->recipe, &fault);
    if (ruleset) {
        describe_game(tile, ruleset, records);
    } else {
        text_copy(tile->note, sizeof tile->note, _("Will not load"));
        text_copy(tile->description, sizeof tile->description, fault.message);
    }
    ruleset_free(ruleset);
}

/* A last game that no longer loads gives way to the default one. */
static bool add_last(Home *home, App *app, const Records *records, Fault *fault)
{
    const Bookmark *last = &home->bookmarks.last;
    Tile *tile = add_tile(home, TILE_LAST, "", "");
    tile->recipe = (Recipe){.stack = last->stack, .sets = last->sets};
    home->ruleset = last->stack ? choices_load(&app->settings.memos, tile->recipe, fault) : NULL;
    if (!home->ruleset) {
        tile->recipe = (Recipe){.stack = "default"};
        home->ruleset = app_load(app, NOBODY, tile->recipe, fault);
    }
    if (home->ruleset && !home->paused)
        language_follow(&app->language, ruleset_recipe(home->ruleset)->sources);
    if (home->bookmarks.last_was_match) {
        tile->recipe.stack = NULL;
        tile->has_options = true;
        text_copy(tile->name, sizeof tile->name, _("Versus"));
        text_copy(tile->description, sizeof tile->description,
                  _("The match that you last set up."));
        match_describe(app, tile->note);
    } else if (home->ruleset) {
        describe_game(tile, home->ruleset, records);
    }
    return home->ruleset;
}

static void add_continue(Home *home, const char *name, const Summary *summary, const char *help)
{
    char title[LABEL_SIZE], time[FIGURE_SIZE];
    Tile *tile = add_tile(home, TILE_CONTINUE, title_of_rules(title, name), help);
    snprintf(tile->note, sizeof tile->note, P_("%s · %lld line", "%s · %lld lines", summary->lines),
             figure_time(time, summary->seconds), (long long)summary->lines);
}

static void add_unfinished(Home *home)
{
    Fault ignored;
    const Bookmark *game = &home->bookmarks.unfinished;
    char *path = game->stack ? storage_path(FOLDER_REPLAYS, game->replay, &ignored) : NULL;
    if (home->paused) {
        const Match *match = play_match(home->paused);
        Summary summary = match_summary(match);
        add_continue(home, match_game(match, 0)->rules->name, &summary,
                     _("Back to the game that is paused."));
    } else if (path && file_exists(path)) {
        add_continue(home, game->name, &game->summary,
                     _("Goes on where you left off. It sets no record, since its replay could "
                       "have shown you the coming pieces."));
    }
    free(path);
}

static bool fill(Home *home, App *app, Fault *fault)
{
    Records records;
    ruleset_free(home->ruleset);
    bookmarks_clear(&home->bookmarks);
    home->count = 0;
    home->hovered = -1;
    home->stale = false;
    if (!records_load(&records, fault))
        app_warn(app, "%s", fault->message);
    if (!bookmarks_load(&home->bookmarks, fault))
        app_warn(app, "%s", fault->message);
    bool fine = add_last(home, app, &records, fault);
    add_unfinished(home);
    for (size_t i = 0; i < json_array_size(home->games) && i < GAMES_MAX; i++)
        add_game(home, app, &records, i);
    TileKind last = desktop_lets_quit ? TILE_QUIT : TILE_SETTINGS;
    for (TileKind kind = TILE_LIBRARY; kind <= last; kind++)
        add_tile(home, kind, _(buttons[kind].name), _(buttons[kind].description));
    records_clear(&records);
    home->selected = SDL_min(home->selected, home->count - 1);
    return fine;
}

/* ---- Choosing */

static void play(App *app, const Tile *tile)
{
    Fault fault;
    if (!(tile->recipe.stack ? play_open(app, &(Launch){.recipe = tile->recipe}, &fault)
                             : match_start(app, &fault)))
        app_warn(app, "%s", fault.message);
}

static void go_on(Home *home, App *app)
{
    Fault fault;
    if (home->paused)
        play_return(home->paused, app);
    else if (!play_continue(app, &home->bookmarks.unfinished, &fault))
        app_warn(app, "%s", fault.message);
}

static void choose(Home *home, App *app, const Tile *tile)
{
    char stack[LABEL_SIZE];
    switch (tile->kind) {
    case TILE_CONTINUE:
        go_on(home, app);
        break;
    case TILE_LIBRARY:
        summary_label(home->ruleset, stack);
        library_page_open(app, stack);
        break;
    case TILE_MATCH:
        match_page_open(app, ruleset_rules(home->ruleset));
        break;
    case TILE_RECORDS:
        records_page_open(app, home->ruleset);
        break;
    case TILE_REPLAYS:
        replays_page_open(app);
        break;
    case TILE_SETTINGS:
        settings_page_open(app, ruleset_rules(home->ruleset));
        break;
    case TILE_QUIT:
        app->quit = true;
        break;
    default:
        play(app, tile);
    }
}

/* The nearest tile that lies wholly to that side, and of those the best in line. */
static int neighbour(const Home *home, Nav nav)
{
    bool sideways = nav == NAV_LEFT || nav == NAV_RIGHT;
    Box from = home->tiles[home->selected].box;
    int found = home->selected;
    float least = INFINITY;
    for (int i = 0; i < home->count; i++) {
        Box to = home->tiles[i].box;
        float ahead = nav == NAV_LEFT    ? from.x - to.x - to.w
                      : nav == NAV_RIGHT ? to.x - from.x - from.w
                      : nav == NAV_UP    ? from.y - to.y - to.h
                                         : to.y - from.y - from.h;
        float aside = fabsf(sideways ? to.y - from.y : to.x - from.x);
        if (ahead >= 0 && (!sideways || aside < 1) && 100 * ahead + aside < least) {
            least = 100 * ahead + aside;
            found = i;
        }
    }
    return found;
}

static int tile_meant(const Home *home, const Signal *signal)
{
    bool mouse = signal->type == SIGNAL_POINT || signal->type == SIGNAL_CLICK;
    bool press = signal->type == SIGNAL_PRESS && !signal->ctrl && signal->key.type == KEY_SCANCODE;
    for (int i = 0; i < home->count; i++) {
        const Tile *tile = &home->tiles[i];
        bool numbered = tile->number > 0 && tile->number <= GAME_KEYS &&
                        signal->key.code == SDL_SCANCODE_1 + tile->number - 1;
        if (mouse
                ? box_has(tile->box, signal->x, signal->y)
                : press && (numbered || (tile->kind == TILE_CONTINUE && signal->symbol == SDLK_c)))
            return i;
    }
    return -1;
}

static void open_options(const Home *home, App *app, const Tile *tile)
{
    if (tile->recipe.stack)
        options_page_open(app, &tile->recipe);
    else if (tile->has_options)
        match_page_open(app, ruleset_rules(home->ruleset));
}

static void take_key(Home *home, App *app, const Signal *signal)
{
    const Tile *tile = &home->tiles[home->selected];
    if (signal->nav == NAV_CHOOSE || signal->nav == NAV_MARK)
        choose(home, app, tile);
    else if (signal->ctrl && signal->symbol == SDLK_v)
        play_paste(app, (Launch){.recipe = (tile->recipe.stack ? tile : home->tiles)->recipe});
    else if (signal_asks_for_options(signal))
        open_options(home, app, tile);
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Home *home = (Home *)screen;
    int before = home->selected;
    home_lay_out(home, &app->canvas);
    int meant = tile_meant(home, signal);
    home->hovered = signal->type == SIGNAL_POINT ? meant : -1;
    if (signal->type == SIGNAL_POINT)
        return;
    if (signal->nav == NAV_BACK && signal->type != SIGNAL_REPEAT) {
        screen->closed = screen->below;
        if (desktop_lets_quit) /* with nothing to go back to, the way out */
            home->selected = home->count - 1;
    } else if (meant >= 0) {
        home->selected = meant;
        choose(home, app, &home->tiles[meant]);
    } else if (signal->nav >= NAV_UP && signal->nav <= NAV_RIGHT) {
        home->selected = neighbour(home, signal->nav);
    } else if (signal->nav == NAV_FIRST || signal->nav == NAV_LAST) {
        home->selected = signal->nav == NAV_FIRST ? 0 : home->count - 1;
    } else if (signal->type == SIGNAL_PRESS) {
        take_key(home, app, signal);
    }
    if (home->selected != before && meant < 0)
        app_sound(app, SOUND_MENU, 0);
    home->stale = home->stale || app->top != screen;
}

static double update(Screen *screen, App *app, double now)
{
    (void)now;
    Home *home = (Home *)screen;
    Fault fault;
    if (home->stale && !fill(home, app, &fault)) {
        app_warn(app, "%s", fault.message);
        screen->closed = true;
    }
    return INFINITY;
}

/* ---- Opening and closing */

static json_t *read_list(char *folder, Fault *fault)
{
    char *path = folder ? file_path("%s/window/home.lua", folder) : NULL;
    json_t *games =
        path && file_exists(path)
            ? tool_run(&(Tool){.module = "home", .recipe = &(Recipe){.stack = path}}, fault)
            : NULL;
    free(path);
    free(folder);
    return games;
}

/* The player's own list, or else the shipped one. */
static json_t *load_games(App *app)
{
    Fault fault = {0};
    json_t *games = read_list(folder_own(), &fault);
    games = games ? games : read_list(folder_shipped(), &fault);
    if (*fault.message)
        app_warn(app, "%s", fault.message);
    return games;
}

static void free_home(Screen *screen, App *app)
{
    (void)app;
    Home *home = (Home *)screen;
    ruleset_free(home->ruleset);
    bookmarks_clear(&home->bookmarks);
    json_decref(home->games);
    free(home);
}

bool home_open(App *app, Screen *paused, Fault *fault)
{
    Home *home = calloc(1, sizeof *home);
    if (!home)
        return fault_set(fault, "out of memory");
    home->screen = (Screen){.signal = take_signal,
                            .update = update,
                            .draw = home_draw,
                            .free = free_home,
                            .title = N_("Home")};
    home->paused = paused;
    home->selected = paused ? 1 : 0;
    home->games = load_games(app);
    if (!fill(home, app, fault)) {
        free_home(&home->screen, app);
        return false;
    }
    app_push(app, &home->screen);
    return true;
}
