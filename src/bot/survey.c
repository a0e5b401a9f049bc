#include "bot/survey.h"

#include <string.h>

bool survey_init(Survey *survey, const Ruleset *ruleset, Moves moves, Chooser *chooser)
{
    *survey = (Survey){.ruleset = ruleset, .moves = moves, .chooser = chooser, .locked = -1};
    return forecast_init(&survey->forecast, ruleset);
}

void survey_clear(Survey *survey)
{
    survey->chooser->free(survey->chooser);
    search_free(survey->search);
    consent_free(survey->consent);
    forecast_clear(&survey->forecast);
    free(survey->list.data);
    free(survey->values.data);
    free(survey->open.data);
}

void survey_restart(Survey *survey)
{
    if (survey->chooser->restart)
        survey->chooser->restart(survey->chooser);
    survey->tried_hold = false;
    survey->unheld = 0;
    survey->locked = -1;
}

static bool may_hold(const Survey *survey, const Game *game)
{
    return game->can_hold && game->spawns != survey->unheld &&
           actions_have(game->rules->actions, ACTION_HOLD);
}

bool survey_lacks_hold(const Survey *survey, const Game *game)
{
    return may_hold(survey, game) && game->hold == NO_KIND && game_next(game, 0) == NO_KIND;
}

bool survey_holds_blindly(Survey *survey, const Game *game)
{
    if (!may_hold(survey, game) || game->hold != NO_KIND || game->rules->preview > 0 ||
        survey->tried_hold)
        return false;
    return survey->tried_hold = true;
}

/* Some rules let a piece appear inside the stack, and one step may take it out. */
static void step_out(const Game *game, Piece *piece)
{
    const Rules *rules = game->rules;
    if (piece_fits(rules, &game->board, piece, 0, -1))
        piece_move(piece, 0, -1);
    else if (actions_have(rules->actions, ACTION_LEFT) &&
             piece_fits(rules, &game->board, piece, -rules->step, 0))
        piece_move(piece, -rules->step, 0);
    else if (actions_have(rules->actions, ACTION_RIGHT) &&
             piece_fits(rules, &game->board, piece, rules->step, 0))
        piece_move(piece, rules->step, 0);
}

/* A drop may end in a solid ceiling, or wholly above the board, where it would just vanish. */
static bool is_open(const Game *game, Placement placement)
{
    const Shape *shape = placement_shape(game->rules, placement);
    int bottom = placement.y + shape->bottom;
    return bottom + shape->height <= game->board.ceiling && bottom < game->board.height;
}

/* The search's own list is used as it is, if that will do and it is the `last` one asked for. */
static bool add_placements(Survey *survey, const Game *game, const Piece *from, bool last,
                           Fault *fault)
{
    const Board *board = &game->board;
    bool drops = survey->moves == MOVES_DROP;
    Placements found = drops ? search_drops(survey->search, board, from->kind)
                             : search_all(survey->search, board, from);
    if (found.count < 0) {
        *fault = *search_fault(survey->search);
        return false;
    }
    Choices *choices = &survey->choices;
    bool sift = drops && board->top + game->rules->kinds[from->kind].size > board->height;
    if (last && !sift && choices->count == 0) {
        choices->count = found.count;
        choices->list = found.list;
        return true;
    }
    Placement *list = buffer_reserve(&survey->list, choices->count + found.count, sizeof *list);
    if (!list)
        return fault_set(fault, "out of memory");
    choices->list = list;
    if (!sift && found.count > 0) {
        memcpy(list + choices->count, found.list, (size_t)found.count * sizeof *list);
        choices->count += found.count;
    }
    for (int i = 0; sift && i < found.count; i++)
        if (is_open(game, found.list[i]))
            list[choices->count++] = found.list[i];
    return true;
}

static bool list_choices(Survey *survey, Game *game, Fault *fault)
{
    if (!survey->search && !(survey->search = search_new(survey->ruleset, fault)))
        return false;
    if (!search_follow(survey->search, game))
        return fault_set(fault, "out of memory");
    if (survey->consent)
        consent_forget(survey->consent);
    int other = !may_hold(survey, game) ? NO_KIND
                : game->hold != NO_KIND ? game->hold
                                        : game_next(game, 0);
    bool holds = other != NO_KIND && other != game->piece.kind;

    Choices *choices = &survey->choices;
    choices->count = 0;
    choices->search = survey->moves == MOVES_ALL ? survey->search : NULL;
    choices->from = survey->from;
    choices->consent = survey->consent;
    choices->spun = -1;
    survey->from[0] = game->piece;
    if (!piece_fits(game->rules, &game->board, &game->piece, 0, 0))
        step_out(game, &survey->from[0]);
    if (!add_placements(survey, game, &survey->from[0], !holds, fault))
        return false;
    choices->direct = choices->count;
    if (holds) {
        survey->from[1] = rules_spawn(game->rules, other);
        if (!add_placements(survey, game, &survey->from[1], true, fault))
            return false;
    }
    choices->values =
        buffer_reserve(&survey->values, choices->count + VALUES_SPARE, sizeof(double));
    return choices->values || fault_set(fault, "out of memory");
}

BotStatus survey_take(Survey *survey, Game *game, Fault *fault)
{
    survey->locked = -1;
    if (!list_choices(survey, game, fault))
        return BOT_FAULT;
    if (survey->choices.count == 0)
        return BOT_READY;
    return survey->chooser->rate(survey->chooser, game, &survey->choices, fault);
}

void survey_keep(Survey *survey, const Game *game)
{
    survey->locked = game->locked;
    survey->board.width = game->board.width;
    survey->board.height = game->board.height;
    board_copy(&survey->board, &game->board);
}

bool survey_stands(const Survey *survey, const Game *game)
{
    const Board *board = &game->board;
    return survey->locked == game->locked && survey->board.top == board->top &&
           survey->board.width == board->width && survey->board.height == board->height &&
           memcmp(survey->board.rows, board->rows, (size_t)board->top * sizeof(Row)) == 0;
}

void survey_confirm(Survey *survey, const Game *game)
{
    bool held = survey->choices.direct < survey->choices.count && !game->can_hold;
    if (game->piece.kind != survey->from[held].kind)
        survey->locked = -1;
}

static int highest_open(const Choices *choices, const bool *open)
{
    int best = -1;
    for (int i = 0; i < choices->count; i++)
        if (open[i] && (best < 0 || choices->values[i] > choices->values[best]))
            best = i;
    return best;
}

static Piece piece_of(const Survey *survey, int choice)
{
    const Choices *choices = &survey->choices;
    return placement_piece(&survey->from[choice >= choices->direct], choices->list[choice]);
}

/* Tries the choices from the best down, until one is allowed and safe. */
static bool safest(Survey *survey, Game *game, const bool *among, int *best, Fault *fault)
{
    const Choices *choices = &survey->choices;
    bool *open = buffer_reserve(&survey->open, choices->count, sizeof *open);
    if (!open)
        return fault_set(fault, "out of memory");
    for (int i = 0; i < choices->count; i++)
        open[i] = !among || among[i];

    *best = -1;
    Fate least = FATE_LOST;
    for (int next; least != FATE_SAFE && (next = highest_open(choices, open)) >= 0;) {
        Piece piece = piece_of(survey, next);
        open[next] = false;
        if (survey->consent && !consent_reach(game, choices, next, &piece))
            continue;
        Fate fate = forecast_needed(&survey->forecast, game, choices->list[next])
                        ? forecast_fate(&survey->forecast, game, next >= choices->direct, &piece)
                        : FATE_SAFE;
        if (*best < 0 || fate < least) {
            *best = next;
            least = fate;
            survey->allowed = piece;
        }
    }
    return true;
}

bool survey_best(Survey *survey, Game *game, const bool *among, int *best, Fault *fault)
{
    if (!among && !survey->consent && survey->choices.count > 0) {
        *best = choices_best(&survey->choices);
        if (!forecast_needed(&survey->forecast, game, survey->choices.list[*best]))
            return true;
    }
    return safest(survey, game, among, best, fault);
}

int survey_find(const Survey *survey, const Piece *piece, bool held)
{
    const Rules *rules = ruleset_rules(survey->ruleset);
    const Choices *choices = &survey->choices;
    const Shape *own = piece_shape(rules, piece);
    const Placement *at = choices->list + (held ? choices->direct : 0);
    const Placement *end = choices->list + (held ? choices->count : choices->direct);
    while (at < end) {
        const Shape *shape = placement_shape(rules, *at);
        const Placement *like = at;
        int x = piece->x + own->left - shape->left, y = piece->y + own->bottom - shape->bottom;
        for (; at < end && placements_alike(at, like); at++)
            if (at->x == x && at->y == y && same_cells(shape, own))
                return (int)(at - choices->list);
    }
    return -1;
}
