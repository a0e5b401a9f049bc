#include "ui/workshop/inspector.h"

#include "match/piece_test.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdlib.h>

enum { SLOWNESS_MAX = 4 };

void inspector_clear(Inspector *inspector)
{
    inquiry_clear(&inspector->inquiry);
}

double inspector_speed(const Inspector *inspector)
{
    return inspector->frozen ? 0 : ldexp(1, -inspector->slowness);
}

int inspector_next(const Inspector *inspector, const Game *game)
{
    int next = game_next(game, 0);
    return next != NO_KIND ? next : inspector->chosen % game->rules->kind_count;
}

int inspector_brush(const Inspector *inspector, const Rules *rules)
{
    return inspector->brush > 0 && inspector->brush <= rules->kind_count ? inspector->brush - 1
                                                                         : GARBAGE;
}

/* ---- Time. */

/* Nobody passed on the keys that came up while it was frozen, and a seek lets all keys go. */
static bool freeze(Inspector *inspector, Match *match, bool frozen, Fault *fault)
{
    bool thaws = inspector->frozen && !frozen;
    inspector->frozen = frozen;
    return !thaws || match_seek(match, match_tick(match), fault);
}

/* Runs one tick of the frozen game: the keys that have come up since the last, and then a press,
 * unless that is ACTIONS_MAX. */
static bool run_tick(Inspector *inspector, Match *match, Action press, Fault *fault)
{
    Input inputs[ACTIONS_MAX + 1];
    size_t count = 0;
    Action end = (Action)(ACTION_COUNT + inspector->app->keymap.button_count);
    for (Action action = 0; action < end; action++)
        if (actions_have(match_game(match, 0)->keys.held, action) &&
            (action == press || !devices_hold(&inspector->app->devices, 0, (Control)action)))
            inputs[count++] = (Input){.type = INPUT_RELEASE, .action = action};
    if (press != ACTIONS_MAX)
        inputs[count++] = (Input){.type = INPUT_PRESS, .action = press};
    return match_step(match, (Inputs[SEATS_MAX]){{inputs, count}}, fault);
}

/* After a rewind, steps retrace what was played. */
static bool step(Inspector *inspector, Match *match, Fault *fault)
{
    inspector->frozen = true;
    if (match_tick(match) < match_tape(match, 0)->length)
        return match_advance(match, fault);
    return run_tick(inspector, match, ACTIONS_MAX, fault);
}

static bool go_back(Inspector *inspector, Match *match, bool by_piece, Fault *fault)
{
    int64_t tick = by_piece ? match_piece_start(match) : match_tick(match) - 1;
    inspector->frozen = true;
    return match_seek(match, tick, fault);
}

/* ---- Edits. */

static bool choose_next(Inspector *inspector, Match *match, int kind, Fault *fault)
{
    inspector->chosen = kind;
    return match_edit(match, 0, (Input){.type = INPUT_NEXT, .kind = kind}, fault);
}

static bool cell_under(const Inspector *inspector, const Board *board, const Signal *signal,
                       Point *cell)
{
    const Layout *layout = &inspector->layout;
    Box well = layout->well;
    well.y -= (float)layout->sky * layout->cell;
    well.h += (float)layout->sky * layout->cell;
    if (!box_has(well, signal->x, signal->y))
        return false;
    cell->x = (int16_t)((signal->x - well.x) / layout->cell);
    cell->y = (int16_t)(ceilf((well.y + well.h - signal->y) / layout->cell) - 1);
    return cell->x < board->width && cell->y < board->height;
}

static bool paint_cell(Inspector *inspector, Match *match, Point at, Fault *fault)
{
    const Game *game = match_game(match, 0);
    const Cell *cell = board_cell(&game->board, at.x, at.y);
    int kind = inspector->stroke.erases ? NO_KIND : inspector_brush(inspector, game->rules);
    return kind == (cell ? (int)cell->kind : NO_KIND) ||
           match_edit(match, 0, (Input){.type = INPUT_PAINT, .at = at, .kind = kind}, fault);
}

/* A stroke erases if it starts on a cell of the brush's own kind, or with the right button. It
 * fills in the cells that a quick mouse skips. */
static bool paint(Inspector *inspector, Match *match, const Signal *signal, Point to, Fault *fault)
{
    if (signal->type == SIGNAL_CLICK) {
        const Game *game = match_game(match, 0);
        const Cell *cell = board_cell(&game->board, to.x, to.y);
        inspector->stroke.on = true;
        inspector->stroke.at = to;
        inspector->stroke.erases =
            signal->buttons == SDL_BUTTON_RMASK ||
            (cell && (int)cell->kind == inspector_brush(inspector, game->rules));
    }
    Point from = inspector->stroke.at;
    inspector->stroke.at = to;
    int steps = SDL_max(1, SDL_max(abs(to.x - from.x), abs(to.y - from.y)));
    for (int i = 1; i <= steps; i++) {
        Point at = {(int16_t)(from.x + lround((double)((to.x - from.x) * i) / steps)),
                    (int16_t)(from.y + lround((double)((to.y - from.y) * i) / steps))};
        if (!paint_cell(inspector, match, at, fault))
            return false;
    }
    return true;
}

static void save_test(Inspector *inspector, Match *match)
{
    Fault fault;
    bool faithful = false;
    char *path = piece_test_save(match, &faithful, &fault);
    if (path && !faithful)
        app_warn(inspector->app,
                 _("Saved a test, but its piece ends up elsewhere without the game before it: %s"),
                 path);
    else if (path)
        app_say(inspector->app, _("Saved a test: %s"), path);
    else
        app_warn(inspector->app, _("No test was saved: %s"), fault.message);
    free(path);
}

/* ---- Signals. */

static bool use(Inspector *inspector, Match *match, InspectorTool tool, bool shift, Fault *fault)
{
    const Game *game = match_game(match, 0);
    int kinds = game->rules->kind_count;
    if (tool != TOOL_SAVE && !inspector->watching)
        match_set_practice(match, "the inspector's tools were used");
    switch (tool) {
    case TOOL_FREEZE:
        return freeze(inspector, match, !inspector->frozen, fault);
    case TOOL_REWIND:
        return go_back(inspector, match, shift, fault);
    case TOOL_STEP:
        return step(inspector, match, fault);
    case TOOL_SLOW:
        inspector->slowness =
            (inspector->slowness + (shift ? SLOWNESS_MAX : 1)) % (SLOWNESS_MAX + 1);
        return true;
    case TOOL_NEXT:
        return choose_next(inspector, match,
                           (inspector_next(inspector, game) + (shift ? kinds - 1 : 1)) % kinds,
                           fault);
    case TOOL_SOLVE:
        inspector->solving = !inspector->solving;
        inquiry_clear(&inspector->inquiry);
        return true;
    default:
        save_test(inspector, match);
        return true;
    }
}

static InspectorAnswer answer(bool fine)
{
    return fine ? INSPECTOR_TOOK : INSPECTOR_FAILED;
}

static int chip_under(const Chips *chips, const Signal *signal)
{
    for (int i = 0; i < chips->count; i++)
        if (box_has(chips->boxes[i], signal->x, signal->y))
            return chips->kinds[i];
    return NO_KIND;
}

static bool click_panel(Inspector *inspector, Match *match, const Signal *signal, Fault *fault)
{
    for (InspectorTool tool = 0; tool < TOOL_COUNT; tool++)
        if (box_has(inspector->buttons[tool], signal->x, signal->y))
            return use(inspector, match, tool, signal->buttons == SDL_BUTTON_RMASK, fault);
    int brush = chip_under(&inspector->brush_chips, signal);
    if (brush != NO_KIND)
        inspector->brush = brush == GARBAGE ? 0 : brush + 1;
    int next = chip_under(&inspector->next_chips, signal);
    return next == NO_KIND || choose_next(inspector, match, next, fault);
}

static InspectorAnswer mouse(Inspector *inspector, Match *match, const Signal *signal, Fault *fault)
{
    const Game *game = match_game(match, 0);
    bool click = signal->type == SIGNAL_CLICK;
    if (click || !signal->buttons)
        inspector->stroke.on = false;
    if (click && box_has(inspector->panel, signal->x, signal->y))
        return answer(click_panel(inspector, match, signal, fault));
    Point cell;
    if (inspector->watching || !game_running(game) || !(click || inspector->stroke.on) ||
        !cell_under(inspector, &game->board, signal, &cell))
        return INSPECTOR_PASSED;
    return answer(paint(inspector, match, signal, cell, fault));
}

/* A key that the player has bound to something else is theirs. */
static InspectorAnswer key(Inspector *inspector, Match *match, const Signal *signal, Fault *fault)
{
    bool press = signal->type == SIGNAL_PRESS;
    int tool = signal->key.code - SDL_SCANCODE_F4;
    if (signal->key.type == KEY_SCANCODE && signal->control == CONTROL_NONE && tool >= 0 &&
        tool < TOOL_COUNT && (!inspector->watching || tool >= TOOL_SAVE)) {
        bool acts = press || tool == TOOL_REWIND || tool == TOOL_STEP;
        return answer(!acts || use(inspector, match, (InspectorTool)tool, signal->shift, fault));
    }
    if (press && inspector->frozen && signal->control < CONTROL_MENU &&
        game_running(match_game(match, 0)))
        return answer(run_tick(inspector, match, (Action)signal->control, fault));
    return INSPECTOR_PASSED;
}

InspectorAnswer inspector_signal(Inspector *inspector, Match *match, const Signal *signal,
                                 Fault *fault)
{
    if (signal->type == SIGNAL_PRESS && signal->control == CONTROL_INSPECT) {
        inspector->open = !inspector->open;
        inspector->slowness = 0;
        inspector->solving = false;
        return answer(freeze(inspector, match, false, fault));
    }
    if (!inspector->open)
        return INSPECTOR_PASSED;
    if (inspector->solving && !inspector->watching) /* it stays on through a restart */
        match_set_practice(match, "the inspector's tools were used");
    switch (signal->type) {
    case SIGNAL_PRESS:
    case SIGNAL_REPEAT:
        return key(inspector, match, signal, fault);
    case SIGNAL_CLICK:
    case SIGNAL_POINT:
        return mouse(inspector, match, signal, fault);
    default:
        return INSPECTOR_PASSED;
    }
}
