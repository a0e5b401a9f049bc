#include "ui/play/links.h"

#include "core/board_text.h"
#include "match/replay.h"
#include "ui/play/private.h"
#include "ui/settings/choices.h"
#include "ui/viewer/viewer.h"
#include "ui/words/words.h"

#include <stdlib.h>
#include <string.h>

#define SHIPPED_BOTS SHIPPED_MARK "bots/"

/* ---- Opening */

/* Adds a set for each option that the visitor has once chosen otherwise, so that the link's value
 * holds. The caller frees the recipe's new list, and clears the offers after it. */
static bool pin_options(const App *app, Recipe *recipe, Offers *offers)
{
    size_t count = 0;
    while (recipe->sets && recipe->sets[count])
        count++;
    const char **sets = (const char **)calloc(count + OFFERS_MAX + 1, sizeof *sets);
    if (!sets) {
        recipe->sets = NULL;
        return false;
    }
    for (size_t i = 0; i < count; i++)
        sets[i] = recipe->sets[i];
    if (recipe->stack)
        offers_load(offers, recipe);
    for (const Offer *offer = offers->list; offer < offers->list + offers->count; offer++)
        if (choice_place(&app->settings.memos, offer) != offer->current)
            sets[count++] = offer_value(offer, offer->current).set;
    recipe->sets = sets;
    return true;
}

bool link_play(App *app, const Share *share, Fault *fault)
{
    Launch launch = {.recipe = share->recipe,
                     .setup = share->setup,
                     .seeded = share->seeded,
                     .waits = true,
                     .rivals = share->rival_count,
                     .rival_recipe = share->rival_recipe,
                     .lag = share->lag,
                     .series.first_to = share->first_to};
    char names[SEATS_MAX][LABEL_SIZE];
    for (int i = 0; i < share->rival_count; i++) {
        const Rival *rival = &share->rivals[i];
        snprintf(names[i], LABEL_SIZE, SHIPPED_BOTS "%s", rival->bot ? rival->bot : "");
        launch.bots[i + 1] = (BotOptions){rival->bot ? names[i] : NULL, .hands = rival->hands};
    }
    Offers offers[2] = {0};
    bool pinned = pin_options(app, &launch.recipe, &offers[0]);
    pinned = pin_options(app, &launch.rival_recipe, &offers[1]) && pinned;
    bool opened = pinned ? play_open(app, &launch, fault) : fault_set(fault, "out of memory");
    free((void *)launch.recipe.sets);
    free((void *)launch.rival_recipe.sets);
    offers_clear(&offers[0]);
    offers_clear(&offers[1]);
    return opened;
}

bool link_show(App *app, const Share *share, Fault *fault)
{
    if (!share->replay_path)
        return link_play(app, share, fault);
    if (app->top && app->top->signal == play_signal) /* it waits under the viewer */
        play_pause((Play *)app->top, app->now);
    return viewer_open(app, share->replay_path, fault);
}

bool link_open(App *app, const char *text, Fault *fault)
{
    Share *share = share_open(text, fault);
    bool shown = share && link_show(app, share, fault);
    share_free(share);
    return shown;
}

/* ---- Making */

typedef struct {
    char board[BOARD_MAX_HEIGHT * ROW_TEXT_SIZE + 1];
    char queue[(PREVIEW_MAX + 2) * (NAME_SIZE + 1) + 1];
} Position;

static char *add_piece(char *end, const Game *game, int kind)
{
    return kind == NO_KIND ? end : stpcpy(stpcpy(end, game->rules->kinds[kind].name), ",");
}

/* As in a fumen, the held piece comes first: pressing hold gives the very position. */
static void note_position(Position *position, const Game *game)
{
    char *end = position->board;
    *end = '\0';
    for (int y = game->board.top - 1; y >= 0; y--) {
        board_row_text(&game->board, game->rules, y, end);
        end = stpcpy(end + strlen(end), "\n");
    }
    *position->queue = '\0';
    end = add_piece(position->queue, game, game->hold);
    end = add_piece(end, game, game_piece(game) ? game->piece.kind : NO_KIND);
    for (int i = 0; i < PREVIEW_MAX; i++)
        end = add_piece(end, game, game_next(game, i));
    if (end > position->queue)
        end[-1] = '\0';
}

/* A game that has not begun is given as it was set up, so that the same pieces follow. */
static void give_position(Share *share, const Match *match, int seat, Position *position)
{
    share->setup = *match_setup(match, seat);
    share->seeded = true;
    if (match_tick(match) == 0)
        return;
    note_position(position, match_game(match, seat));
    share->setup.board = position->board;
    share->setup.board_name = NULL;
    share->setup.queue = *position->queue ? position->queue : NULL;
}

static bool same_texts(const char *const *a, const char *const *b)
{
    while (*a && *b && strcmp(*a, *b) == 0) {
        a++;
        b++;
    }
    return !*a && !*b;
}

static bool same_rules(const Recipe *a, const Recipe *b)
{
    return sources_digest(0, a->sources) == sources_digest(0, b->sources) &&
           same_texts(a->sets, b->sets);
}

/* The visitor takes the first seat. Only a game in play knows its bots' hands and its series. */
static bool give_seats(Share *share, const Match *match, const Sitting *sitting, Fault *fault)
{
    share->rival_count = match_seats(match) - 1;
    share->lag = match_lag(match);
    share->first_to = sitting ? sitting->series.first_to : 0;
    for (int seat = 1; seat < match_seats(match); seat++) {
        const char *name = match_name(match, seat);
        const Recipe *recipe = ruleset_recipe(match_ruleset(match, seat));
        if (!same_rules(recipe, &share->recipe))
            share->rival_recipe = *recipe;
        if (played_by_person(match, seat))
            continue;
        if (!bot_is_shipped(name))
            return fault_set(fault, _("a link can seat only the bots that come with Mino, not %s"),
                             name);
        share->rivals[seat - 1] =
            (Rival){name, sitting ? sitting->lineup.entrants[seat].options.hands : 0};
    }
    return true;
}

char *replay_on_show(App *app, Fault *fault)
{
    const Screen *screen = app_match_screen(app);
    const char *whole = screen ? viewer_text(screen) : NULL;
    if (screen && !whole)
        return replay_text(screen->match(screen), fault);
    char *text = whole ? strdup(whole) : NULL;
    if (!text)
        fault_set(fault, "%s", whole ? _("Out of memory") : _("there is no game to share"));
    return text;
}

char *link_of(App *app, const char *site, LinkKind kind, const char *const *extras, Fault *fault)
{
    const Screen *screen = app_match_screen(app);
    if (!screen) {
        fault_set(fault, _("there is no game to share"));
        return NULL;
    }
    const Match *match = screen->match(screen);
    const Sitting *sitting =
        screen->signal == play_signal ? &((const Play *)screen)->sitting : NULL;
    Share share = {.recipe = *ruleset_recipe(match_ruleset(match, 0)), .files = extras};
    if (kind == LINK_REPLAY) {
        char *replay = replay_on_show(app, fault);
        share.replay = replay;
        char *link = replay ? share_write(&share, site, fault) : NULL;
        free(replay);
        return link;
    }
    Position position;
    if (kind == LINK_POSITION)
        give_position(&share, match, sitting ? sitting->lineup.seats[0] : 0, &position);
    return give_seats(&share, match, sitting, fault) ? share_write(&share, site, fault) : NULL;
}
