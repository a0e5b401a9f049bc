#include "ui/view/effects.h"

#include "core/random.h"
#include "core/text.h"
#include "ui/draw/label.h"
#include "ui/draw/stamp.h"
#include "ui/view/look.h"

#include <math.h>
#include <string.h>

static const double seconds[] = {[EFFECT_LOCK] = 0.16, [EFFECT_TRAIL] = 0.2, [EFFECT_ROW] = 0.42};
static const double call_seconds = 1.8;

static void add(Effects *effects, const App *app, EffectType type, Piece piece, int64_t number)
{
    if (app->settings.reduced_motion)
        return;
    effects->list[effects->next] = (Effect){.type = type, .piece = piece, .number = (int)number};
    effects->next = (effects->next + 1) % EFFECTS_MAX;
}

static void play_sound(const Effects *effects, App *app, Sound sound, int pitch)
{
    if (!effects->muted)
        app_sound(app, sound, pitch);
}

static void call_out(Effects *effects, int64_t tick, const char *text)
{
    if (effects->call_tick != tick || effects->calls[0].start != 0)
        effects->call_count = 0;
    effects->call_tick = tick;
    if (effects->call_count == CALLS_MAX)
        return;
    Call *call = &effects->calls[effects->call_count++];
    text_copy(call->text, sizeof call->text, text);
    call->start = 0;
}

void effects_reset(Effects *effects)
{
    memset(effects->list, 0, sizeof effects->list);
    if (effects->call_tick > 0 || effects->calls[0].start != 0)
        effects->call_count = 0;
}

static void hear_clear(Effects *effects, App *app, const Event *event)
{
    const Outcome *outcome = event->outcome;
    for (int i = 0; i < EFFECTS_MAX; i++) /* the cells that were flashing have moved */
        if (effects->list[i].type == EFFECT_LOCK)
            effects->list[i].type = EFFECT_NONE;
    for (int i = 0; i < outcome->row_count; i++)
        add(effects, app, EFFECT_ROW, event->piece, outcome->rows[i]);
    play_sound(effects, app, SOUND_CLEAR, 2 * SDL_clamp(outcome->lines + outcome->chain - 2, 0, 6));
}

static void hear_sound(const Effects *effects, App *app, const Event *event)
{
    static const char *const names[SOUND_COUNT] = {
        [SOUND_SHIFT] = "shift",       [SOUND_TURN] = "turn",   [SOUND_HOLD] = "hold",
        [SOUND_LOCK] = "lock",         [SOUND_DROP] = "drop",   [SOUND_CLEAR] = "clear",
        [SOUND_ANNOUNCE] = "announce", [SOUND_LEVEL] = "level", [SOUND_COUNTDOWN] = "countdown",
        [SOUND_LOSE] = "lose",         [SOUND_WIN] = "win",     [SOUND_MENU] = "menu"};
    for (Sound sound = 0; sound < SOUND_COUNT; sound++)
        if (strcmp(names[sound], event->text) == 0)
            play_sound(effects, app, sound, (int)event->number);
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
        call_out(effects, game->tick, event->text);
        play_sound(effects, app, SOUND_ANNOUNCE, 0);
        break;
    case ON_SOUND:
        hear_sound(effects, app, event);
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

/* The row flashes and closes up, and sparks fly from it. */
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
    for (int x = 0; x < rules->width; x++) {
        float dx = (float)random_below(&random, 300) / 100 - 1.5F;
        float dy = (float)random_below(&random, 250) / -100;
        int kind = (int)random_below(&random, (uint64_t)rules->kind_count);
        Color color = look_of(&app->settings, rules, rules_cell(rules, kind)).color;
        Box spark = box_center(layout_cell(layout, x, effect->number), row.h * 0.3F * left,
                               row.h * 0.3F * left);
        spark.x += dx * time * layout->cell;
        spark.y += (dy + 2 * time) * time * layout->cell;
        draw_box(&app->canvas, spark, color_fade(color_mix(color, light, 0.4F), 1.5F * left));
    }
}

/* How much of its time something has left, from 1 down. */
static float time_left(Canvas *canvas, double *start, double length)
{
    if (*start == 0)
        *start = canvas->now;
    float left = (float)(1 - (canvas->now - *start) / length);
    canvas->moving = canvas->moving || left > 0;
    return left;
}

void effects_draw(Effects *effects, App *app, const Rules *rules, const Layout *layout)
{
    for (Effect *effect = effects->list; effect < effects->list + EFFECTS_MAX; effect++) {
        if (effect->type == EFFECT_NONE)
            continue;
        float left = time_left(&app->canvas, &effect->start, seconds[effect->type]);
        if (left <= 0 || effect->piece.kind >= rules->kind_count)
            effect->type = EFFECT_NONE;
        else if (effect->type == EFFECT_ROW)
            draw_row(effect, app, rules, layout, left);
        else
            draw_on_piece(effect, app, rules, layout, left);
    }
}

void effects_draw_calls(Effects *effects, App *app, Box box)
{
    Canvas *canvas = &app->canvas;
    for (int i = 0; i < effects->call_count; i++) {
        Call *call = &effects->calls[i];
        float left = time_left(canvas, &call->start, call_seconds);
        if (left <= 0)
            continue;
        bool still = app->settings.reduced_motion;
        Pen pen = {.size = i == 0 ? 1.3F : 0.95F,
                   .color = color_fade(i == 0 ? COLOR_GOLD : COLOR_TEXT, still ? 1 : 5 * left),
                   .face = FACE_BOLD,
                   .align = ALIGN_RIGHT,
                   .shrink = true};
        Box line = box_cut_top(&box, 1.35F * pen.size * canvas->em);
        line.x -= still ? 0 : powf(left, 20) * canvas->em;
        draw_label(canvas, line, pen, call->text);
    }
}
