#include "ui/view/well.h"

#include "ui/draw/stamp.h"
#include "ui/view/overlay.h"

#include <math.h>

enum { SMALLEST_GRID = 5, TURNING_ROOM = 2 };

void well_reset(Well *well, const Ruleset *ruleset)
{
    stylist_reset(&well->stylist, ruleset);
    well->settles = ruleset && ruleset_has(ruleset, HOOK_SETTLE);
    well->failed = false;
}

int well_sky(const Rules *rules)
{
    int top = rules->first_height + TURNING_ROOM;
    for (const Kind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        for (const Shape *shape = kind->shapes; shape < kind->shapes + ORIENTATIONS; shape++)
            top = SDL_max(top, kind->spawn.y + shape->bottom + shape->height);
    return SDL_min(top - rules->first_height, rules->hidden + (rules->solid_top ? 0 : BOARD_SKY));
}

/* The cell after the `style` hook, and then the settings. Patterns alone go on marking the piece.
 */
static Look styled(Well *well, const App *app, Game *game, Cell cell, Point at, Role role)
{
    Color color = cell.color;
    int opacity;
    well->failed |= !stylist_cell(&well->stylist, game, at, role, &color, &opacity, &well->fault);
    if (app->settings.color_blind)
        cell.color = color & COLOR_WHITE;
    Look look = look_of(&app->settings, game->rules, cell);
    look.color = color_fade(app->settings.color_blind ? look.color : color, (float)opacity / 255);
    return look;
}

static float wall_thickness(const App *app)
{
    return fmaxf(2, roundf(0.22F * app->canvas.em));
}

/* The theme's own at half strength. */
static Color grid_color(const Settings *settings, const Rules *rules)
{
    Color grid = settings->color_blind ? COLOR_PANEL : rules->theme.grid;
    float beyond = (float)settings->grid / 50 - 1;
    Color board = look_board(settings, rules);
    return beyond < 0 ? color_mix(grid, board, -beyond)
                      : color_mix(grid, color_against(board), 0.22F * beyond);
}

static void draw_ground(App *app, const Rules *rules, const Layout *layout)
{
    Canvas *canvas = &app->canvas;
    Box well = layout->well;
    float wall = wall_thickness(app);
    Box walls = box_inset(well, -wall, -wall);
    draw_round(canvas, walls, wall, rules->theme.wall);
    if (!rules->solid_top || rules->hidden > 0)
        draw_box(canvas, box_cut_top(&walls, wall), COLOR_BACK);
    draw_box(canvas, well, look_board(&app->settings, rules));
    if (layout->cell < SMALLEST_GRID || app->settings.grid == 0)
        return;
    /* The lines run through the gaps between the tiles. */
    Color grid = grid_color(&app->settings, rules);
    float line = fmaxf(1, roundf(layout->cell / 26));
    for (int x = 1; x < rules->width; x++)
        draw_box(canvas, (Box){well.x + (float)x * layout->cell - line, well.y, line, well.h},
                 grid);
    for (int y = 1; y < rules->height; y++)
        draw_box(canvas, (Box){well.x, well.y + (float)y * layout->cell - line, well.w, line},
                 grid);
}

/* Cleared rows leave the board at once. Through the clear delay their places are shown empty.
 * Returns the height of the stack, as far as the player can see it. */
static int draw_stack(Well *well, App *app, Game *game, const Layout *layout)
{
    const Board *board = &game->board;
    Tiles tiles = {0};
    int height = 0;
    int gaps = game->phase == PHASE_CLEARING && !well->settles ? game->outcome.row_count : 0;
    for (int y = 0, passed = 0; y < board->top; y++) {
        while (passed < gaps && game->outcome.rows[passed] <= y + passed)
            passed++;
        for (int x = 0; x < board->width && y + passed < game->rules->height + layout->sky; x++) {
            const Cell *cell = board_cell(board, x, y);
            if (!cell)
                continue;
            Look look = styled(well, app, game, *cell, (Point){(int16_t)x, (int16_t)y}, ROLE_FIXED);
            tiles_add(&tiles, &app->canvas, layout_cell(layout, x, y + passed), look);
            height = look.color >> 24 < 0xFF ? y + 1 : height;
        }
    }
    tiles_flush(&tiles, &app->canvas);
    return height;
}

/* It grows through the top quarter of the well. */
static float danger_of(const App *app, const Game *game, const Drawing *drawing, int height)
{
    float quarter = (float)game->rules->height / 4;
    if (!app->settings.warning || !game_running(game) || overlay_hides(drawing, "danger"))
        return 0;
    return SDL_clamp((float)height / quarter - 3, 0, 1);
}

/* The walls redden from the top, and a line closes the well. It beats by the game's clock, and so
 * stands still in a pause. */
static void draw_danger(App *app, const Game *game, const Layout *layout, float danger)
{
    enum { BANDS = 24 };
    Canvas *canvas = &app->canvas;
    float wall = wall_thickness(app);
    float phase = (float)fmod((double)game->tick / game->rules->rate * 1.25, 1);
    float beat = app->settings.reduced_motion ? 1 : 0.8F + 0.2F * cosf(2 * (float)M_PI * phase);
    Color red = color_fade(COLOR_BAD, (0.5F + 0.5F * danger) * beat);
    Box rest = box_inset(layout->well, -wall, 0);
    draw_box(canvas, (Box){rest.x, rest.y - wall / 2, rest.w, wall / 2}, red);
    for (int band = BANDS; band > 0; band--) {
        float share = (float)band / BANDS;
        Box row = box_cut_top(&rest, roundf(rest.h / (float)band));
        draw_box(canvas, box_cut_left(&row, wall), color_fade(red, share));
        draw_box(canvas, box_cut_right(&row, wall), color_fade(red, share));
        if (share > 0.5F)
            draw_box(canvas, row, color_fade(red, 0.25F * powf(2 * share - 1, 2)));
    }
}

/* How much of the lock delay has run, from 0 to 1. */
static float lock_progress(const Game *game)
{
    if (!game_piece(game) || game->timer.state == TIMER_STOPPED || game->timer.length <= 0)
        return 0;
    return SDL_clamp(1 - (float)game_timer_left(game) / (float)game->timer.length, 0, 1);
}

static void draw_live(Well *well, App *app, Game *game, const Layout *layout, Piece piece,
                      Role role)
{
    const Rules *rules = game->rules;
    const Shape *shape = piece_shape(rules, &piece);
    Color outline = app->settings.color_blind ? NO_COLOR : rules->theme.outline;
    Cell cell = rules_cell(rules, piece.kind);
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, piece.x, piece.y, cells);
    for (int i = 0; i < shape->count; i++) {
        Box box = layout_cell(layout, cells[i].x, cells[i].y);
        cell.color =
            piece_color(rules, &piece, game_coat(game, PLACE_LIVE), cells[i]) & COLOR_WHITE;
        Look look = styled(well, app, game, cell, cells[i], role);
        if (role == ROLE_GHOST) {
            Color board = look_board(&app->settings, rules);
            draw_ghost_tile(&app->canvas, box, ghost_color(look.color, board),
                            (float)app->settings.ghost / 100);
            continue;
        }
        look.color = color_mix(look.color, COLOR_BLACK, 0.4F * lock_progress(game));
        draw_tile(&app->canvas, box, look);
        if (outline != NO_COLOR && layout->cell >= SMALLEST_GRID)
            draw_stamp(&app->canvas, STAMP_OUTLINE, box,
                       outline | (look.color & ~(Color)COLOR_WHITE));
    }
}

/* A bar under the floor, which shrinks as the lock delay runs out. */
static void draw_lock_cue(App *app, const Game *game, const Layout *layout)
{
    float progress = lock_progress(game);
    if (progress <= 0)
        return;
    float wall = wall_thickness(app);
    Box bar = {layout->well.x, layout->well.y + layout->well.h + 2 * wall, layout->well.w, wall};
    draw_round(&app->canvas, box_inset(bar, bar.w * progress / 2, 0), wall,
               color_mix(COLOR_ACCENT, COLOR_TEXT, progress));
}

void well_draw(Well *well, App *app, Game *game, const Drawing *drawing, const Layout *layout)
{
    draw_ground(app, game->rules, layout);
    stylist_begin(&well->stylist, game);
    well->danger = danger_of(app, game, drawing, draw_stack(well, app, game, layout));
    if (well->danger > 0)
        draw_danger(app, game, layout, well->danger);
    overlay_draw_cells(drawing, app, game->rules, layout);
    if (game_piece(game) && game->ghost && app->settings.ghost > 0)
        draw_live(well, app, game, layout, game_ghost(game), ROLE_GHOST);
    if (game_piece(game))
        draw_live(well, app, game, layout, game->piece, ROLE_LIVE);
    stylist_end(&well->stylist, game);
    draw_lock_cue(app, game, layout);
}
