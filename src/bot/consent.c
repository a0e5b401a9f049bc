/* Routes are tried from the cheapest to find: turning and shifting at the top, which nearly always
 * does; the search's shortest; and last, one from a walk that asks `allow` about every step. */
#include "bot/consent.h"

#include "bot/spin.h"
#include "search/plan.h"
#include "search/walk.h"

#include <stdlib.h>
#include <string.h>

struct Consent {
    Forecast *forecast;
    Walk *walks[2]; /* of the live piece and the held one */
    bool walked[2];
    Fault fault; /* unread: the game itself reports a hook that fails, if it comes to it */
};

/* A question about one choice. */
typedef struct {
    Forecast *forecast;
    Game *game, *copy;
    bool hold;
    const Piece *from;
    Placement to;
} Errand;

typedef struct {
    Action key;
    int count;
} Turns;

Consent *consent_new(const Rules *rules, Forecast *forecast)
{
    Consent *consent = calloc(1, sizeof *consent);
    if (!consent)
        return NULL;
    consent->forecast = forecast;
    for (int hold = 0; hold < 2; hold++)
        consent->walks[hold] = walk_new(rules, &forecast->policy, &consent->fault);
    if (consent->walks[0] && consent->walks[1])
        return consent;
    consent_free(consent);
    return NULL;
}

void consent_free(Consent *consent)
{
    for (int hold = 0; consent && hold < 2; hold++)
        walk_free(consent->walks[hold]);
    free(consent);
}

void consent_forget(Consent *consent)
{
    consent->walked[0] = consent->walked[1] = false;
}

/* Rehearsing */

/* Opens a question, with the piece where its routes start. False if that takes a refused hold. */
static bool set_out(Errand *errand)
{
    forecast_moves(errand->forecast, errand->game);
    errand->copy = forecast_untimed(errand->forecast, errand->game);
    if (errand->hold && !forecast_tap(errand->forecast, errand->copy, ACTION_HOLD))
        return false;
    errand->copy->piece = *errand->from;
    return true;
}

/* Time is nothing to this bot, so a refused press is made again: at once, and a second later. */
static bool press(const Errand *errand, Action key)
{
    Game *copy = errand->copy;
    for (int tries = 0; tries < 2; tries++)
        if (forecast_tap(errand->forecast, copy, key))
            return true;
    for (int ticks = (int)copy->rules->rate; ticks > 0; ticks--)
        game_step(copy, NULL, 0);
    return forecast_tap(errand->forecast, copy, key);
}

static bool press_times(const Errand *errand, Action key, int count)
{
    while (count > 0 && actions_have(errand->copy->rules->actions, key) && press(errand, key))
        count--;
    return count == 0;
}

/* How far the cells of the choice are to the right of the piece's. */
static int columns_to_go(const Errand *errand, const Piece *piece)
{
    const Rules *rules = errand->copy->rules;
    return errand->to.x + placement_shape(rules, errand->to)->left - piece->x -
           piece_shape(rules, piece)->left;
}

/* Whether the copy's piece, which `piece` becomes, falls onto the cells of the choice. */
static bool lands(const Errand *errand, Piece *piece)
{
    const Rules *rules = errand->copy->rules;
    *piece = game_ghost(errand->copy);
    const Shape *own = piece_shape(rules, piece);
    const Shape *goal = placement_shape(rules, errand->to);
    return same_cells(own, goal) && columns_to_go(errand, piece) == 0 &&
           piece->y + own->bottom == errand->to.y + goal->bottom;
}

/* Turns, shifts and falls. A straight drop knows of nothing in the way, so only refusals count. */
static bool go_plainly(Errand *errand, Turns turns, bool drops, Piece *piece)
{
    bool open = set_out(errand) && press_times(errand, turns.key, turns.count);
    if (open) {
        int shifts = columns_to_go(errand, &errand->copy->piece) / errand->copy->rules->step;
        open = press_times(errand, shifts < 0 ? ACTION_LEFT : ACTION_RIGHT, abs(shifts));
    }
    if (drops)
        *piece = placement_piece(errand->from, errand->to);
    else
        open = open && lands(errand, piece);
    question_close(errand->game);
    return open;
}

static bool go_by(Errand *errand, const Route *route, Piece *piece)
{
    bool open = set_out(errand);
    Game *copy = errand->copy;
    for (const Step *step = route->steps; open && step < route->steps + route->count; step++) {
        if (step->action == ACTION_DOWN || step->action == ACTION_SONIC) {
            copy->piece = step->piece;
            copy->resting = !piece_fits(copy->rules, &copy->board, &copy->piece, 0, -1);
        } else {
            open = press(errand, step->action) && copy->piece.x == step->piece.x &&
                   copy->piece.y == step->piece.y &&
                   copy->piece.orientation == step->piece.orientation;
        }
    }
    open = open && lands(errand, piece);
    question_close(errand->game);
    return open;
}

/* Finding routes */

/* A straight drop has no other routes, so for one every way of turning is tried. */
static bool reach_plainly(Errand *errand, bool drops, Piece *piece)
{
    static const Turns ways[] = {{ACTION_CW, 0}, {ACTION_CW, 1},  {ACTION_CCW, 1}, {ACTION_FLIP, 1},
                                 {ACTION_CW, 2}, {ACTION_CCW, 2}, {ACTION_CW, 3},  {ACTION_CCW, 3}};
    const Rules *rules = errand->game->rules;
    for (const Turns *way = ways; way < ways + sizeof ways / sizeof *ways; way++) {
        Piece turned = *errand->from;
        for (int i = 0; i < way->count; i++)
            turned.orientation = (uint8_t)orientation_after(turned.orientation, way->key);
        if ((way->count > 0 && !actions_have(rules->actions, way->key)) ||
            !same_cells(piece_shape(rules, &turned), placement_shape(rules, errand->to)))
            continue;
        bool open = go_plainly(errand, *way, drops, piece);
        if (open || !drops)
            return open;
    }
    return false;
}

/* By one of these routes, which must end in `spin` unless that is NULL. */
static bool reach_by(Errand *errand, Routes routes, const char *spin, Piece *piece)
{
    for (int i = 0; i < routes.count; i++) {
        char own[NAME_SIZE];
        if (spin)
            spin_foresee(errand->game, &routes.list[i].piece, own);
        if ((!spin || strcmp(own, spin) == 0) && go_by(errand, &routes.list[i], piece))
            return true;
    }
    return false;
}

static Routes allowed_route(Consent *consent, const Errand *errand)
{
    Walk *walk = consent->walks[errand->hold];
    if (!consent->walked[errand->hold]) {
        consent->walked[errand->hold] = true;
        walk_allowed(walk, errand->game, question_open(errand->game, PER_CALL), errand->from);
        question_close(errand->game);
    }
    return walk_allowed_route(walk, errand->to);
}

static bool may_set_out(Errand *errand)
{
    bool open = set_out(errand);
    question_close(errand->game);
    return open;
}

bool consent_reach(Game *game, const Choices *choices, int choice, Piece *piece)
{
    bool hold = choice >= choices->direct;
    Errand errand = {.forecast = choices->consent->forecast,
                     .game = game,
                     .hold = hold,
                     .from = &choices->from[hold],
                     .to = choices->list[choice]};
    if (!choices->search)
        return reach_plainly(&errand, true, piece);
    if (choice == choices->spun &&
        reach_by(&errand, choices_routes(choices, &game->board, choice), choices->spin, piece))
        return true;
    if (reach_plainly(&errand, false, piece))
        return true;
    return may_set_out(&errand) &&
           (reach_by(&errand, choices_routes(choices, &game->board, choice), NULL, piece) ||
            reach_by(&errand, allowed_route(choices->consent, &errand), NULL, piece));
}
