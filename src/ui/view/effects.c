#include "ui/view/effects.h"

#include "core/random.h"
#include "ui/draw/stamp.h"
#include "ui/view/look.h"

#include <math.h>
#include <string.h>

static const double seconds[] = {[EFFECT_LOCK] = 0.16, [EFFECT_TRAIL] = 0.2, [EFFECT_ROW] = 0.42};
static const double glow_seconds = 0.7, knock_seconds = 0.25;

enum { QUAD_POWER = 4, MOST_POWER = 6 };

static void add(Effects *effects, const App *app, EffectType type, Piece piece, int64_t number)
{
    if (app->settings.reduced_motion)
        return;
    effects->list[effects->next] = (Effect){.type = type, .piece = piece, .number = (int)number};
    effects->next = (effects->next + 1) % EFFECTS_MAX;
}

static void play_sound(const Effects *effects, App *app, Sound sound, int pitch)
{
    if (!effects->muted && sound < SOUND_COUNT)
        app_sound(app, sound, pitch);
}

/* What comes before the next frame is one clear. */
static void strike(Effects *effects, const App *app, int power)
{
    if (app->settings.reduced_motion)
        return;
    effects->power = SDL_clamp(power, effects->struck == 0 ? effects->power : 0, MOST_POWER);
    effects->struck = 0;
}

void effects_reset(Effects *effects)
{
    memset(effects->list, 0, sizeof effects->list);
    effects->power = 0;
    calls_reset(&effects->calls);
}

static void hear_clear(Effects *effects, App *app, const Event *event)
{
    static const int pitches[] = {0, 5, 7, 12}; /* each keeps the chord in its key */
    const Outcome *outcome = event->outcome;
    int size = SDL_clamp(outcome->lines, 1, QUAD_POWER) + outcome->chain - 1;
    for (int i = 0; i < EFFECTS_MAX; i++) /* the cells that were flashing have moved */
        if (effects->list[i].type == EFFECT_LOCK)
            effects->list[i].type = EFFECT_NONE;
    for (int i = 0; i < outcome->row_count; i++)
        add(effects, app, EFFECT_ROW, event->piece, outcome->rows[i]);
    strike(effects, app, size);
    if (outcome->lines >= QUAD_POWER)
        play_sound(effects, app, SOUND_QUAD, 0);
    else
        play_sound(effects, app, SOUND_CLEAR, pitches[SDL_clamp(size, 1, QUAD_POWER) - 1]);
}

static void hear_call(Effects *effects, App *app, const Game *game, const Event *event)
{
    Rank rank = event->number ? (Rank)event->number : RANK_USUAL;
    calls_add(&effects->calls, game->tick, event->text, rank);
    if (rank >= RANK_GREAT)
        strike(effects, app, rank == RANK_GREAT ? QUAD_POWER : MOST_POWER);
    if (!event->number)
        play_sound(effects, app, SOUND_ANNOUNCE, 0);
}

void effects_warn(Effects *effects, App *app, float danger)
{
    bool acute = danger >= 0.4F; /* so that a stack that hovers at the brink is warned of once */
    if (acute && !effects->warned)
        play_sound(effects, app, SOUND_DANGER, 0);
    effects->warned = acute || (effects->warned && danger > 0);
}

void effects_hear(Effects *effects, App *app, Hook hook, const Game *game, const Event *event)
{
    switch (hook) {
    case ON_SHIFT:
        play_sound(effects, app, SOUND_SHIFT, 0);
        break;
    case ON_TURN:
        play_sound(effects, app, SOUND_TURN, 0);
        break;
    case ON_HOLD:
        play_sound(effects, app, SOUND_HOLD, 0);
        break;
    case ON_FALL:
        if (event->cause == CAUSE_DROP || event->cause == CAUSE_SONIC)
            add(effects, app, EFFECT_TRAIL, event->piece, event->number);
        break;
    case ON_LOCK:
        add(effects, app, EFFECT_LOCK, event->piece, 0);
        play_sound(effects, app, event->outcome->forced ? SOUND_LOCK : SOUND_DROP, 0);
        break;
    case ON_CLEAR:
        hear_clear(effects, app, event);
        break;
    case ON_LEVEL: /* some rules count a level for each piece */
        if (game->outcome.lines > 0)
            play_sound(effects, app, SOUND_LEVEL, 0);
        break;
    case ON_ANNOUNCE:
        hear_call(effects, app, game, event);
        break;
    case ON_SOUND:
        play_sound(effects, app, sound_named(event->text), (int)event->number);
        break;
    case ON_OVER:
        play_sound(effects, app, game->won ? SOUND_WIN : SOUND_LOSE, 0);
        break;
    default:
        break;
    }
}

/* A streak above a cell, which fades toward where the cell came from. */
static void draw_streak(Canvas *canvas, Box cell, float length, Color color)
{
    enum { BANDS = 12 };
    Box streak = box_inset((Box){cell.x, cell.y - length, cell.w, length}, cell.w * 0.06F, 0);
    for (int band = BANDS; band > 0; band--)
        draw_box(canvas, box_cut_bottom(&streak, length / BANDS),
                 color_fade(color, (float)band / BANDS));
}

static void draw_on_piece(const Effect *effect, App *app, const Rules *rules, const Layout *layout,
                          float left)
{
    const Shape *shape = piece_shape(rules, &effect->piece);
    Color color = look_of(&app->settings, rules, rules_cell(rules, effect->piece.kind)).color;
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, effect->piece.x, effect->piece.y, cells);
    for (int i = 0; i < shape->count; i++) {
        Box cell = layout_cell(layout, cells[i].x, cells[i].y);
        bool highest = i + 1 == shape->count || cells[i + 1].x != cells[i].x;
        float length = fminf((float)effect->number * layout->cell, cell.y - layout->well.y);
        if (effect->type == EFFECT_LOCK)
            draw_stamp(&app->canvas, STAMP_TILE, cell, color_fade(COLOR_WHITE, 0.55F * left));
        else if (highest && length > 0)
            draw_streak(&app->canvas, cell, length * (0.4F + 0.6F * left),
                        color_fade(color, 0.3F * left));
    }
}

/* The row flashes and closes up, and sparks fly from it: the more and the farther, the greater the
 * clear. */
static void draw_row(const Effect *effect, App *app, const Rules *rules, const Layout *layout,
                     float left)
{
    Color light = color_against(look_board(&app->settings, rules));
    Box row = layout_cell(layout, 0, effect->number);
    row.w = layout->well.w;
    float flash = fmaxf(0, 2 * left - 1);
    draw_box(&app->canvas, box_inset(row, 0, row.h * (1 - flash) / 2),
             color_fade(light, 0.75F * flash));

    float time = 1 - left;
    Random random = random_stream((uint64_t)(effect->start * 1000) + (uint64_t)effect->number, 0);
    float reach = 0.6F + 0.4F * (float)effect->power;
    for (int i = 0; i < rules->width * (1 + effect->power / 2); i++) {
        int x = i % rules->width;
        float dx = ((float)random_below(&random, 300) / 100 - 1.5F) * reach;
        float dy = (float)random_below(&random, 250) / -100 * reach;
        int kind = (int)random_below(&random, (uint64_t)rules->kind_count);
        Color color = look_of(&app->settings, rules, rules_cell(rules, kind)).color;
        Box spark = box_center(layout_cell(layout, x, effect->number), row.h * 0.3F * left,
                               row.h * 0.3F * left);
        spark.x += dx * time * layout->cell;
        spark.y += (dy + 2 * time) * time * layout->cell;
        draw_box(&app->canvas, spark, color_fade(color_mix(color, light, 0.4F), 1.5F * left));
    }
}

/* Light spreads from the walls. */
static void draw_glow(Effects *effects, App *app, const Layout *layout)
{
    enum { RINGS = 6 };
    float left = time_left(&app->canvas, &effects->struck, glow_seconds);
    float share = (float)effects->power / MOST_POWER;
    float ring = fmaxf(1, roundf(layout->cell * share / 9));
    Color color = effects->power >= QUAD_POWER ? COLOR_GOLD : COLOR_ACCENT;
    if (left <= 0)
        effects->power = 0;
    for (int i = 1; effects->power > 1 && i <= RINGS; i++)
        draw_frame(&app->canvas, box_inset(layout->well, -ring * (float)i, -ring * (float)i), ring,
                   color_fade(color, (0.3F + share) * left * left / (float)i));
}

Layout effects_knock(const Effects *effects, const App *app, Layout layout)
{
    float along = (float)((app->canvas.now - effects->struck) / knock_seconds);
    if (effects->power > 1 && along < 1)
        layout.well.y += roundf(0.08F * (float)effects->power * layout.cell *
                                sinf((float)M_PI * sqrtf(along)) * (1 - along));
    return layout;
}

void effects_draw(Effects *effects, App *app, const Rules *rules, const Layout *layout)
{
    if (effects->power > 0)
        draw_glow(effects, app, layout);
    for (Effect *effect = effects->list; effect < effects->list + EFFECTS_MAX; effect++) {
        if (effect->type == EFFECT_NONE)
            continue;
        if (effect->start == 0)
            effect->power = effects->power;
        float left = time_left(&app->canvas, &effect->start, seconds[effect->type]);
        if (left <= 0 || effect->piece.kind >= rules->kind_count)
            effect->type = EFFECT_NONE;
        else if (effect->type == EFFECT_ROW)
            draw_row(effect, app, rules, layout, left);
        else
            draw_on_piece(effect, app, rules, layout, left);
    }
    calls_draw_over(&effects->calls, app, layout);
}

void effects_draw_calls(Effects *effects, App *app, Box box)
{
    calls_draw_beside(&effects->calls, app, box);
}
