#include "ui/view/look.h"

#include "ui/draw/stamp.h"

#include <math.h>

enum { SMALLEST_TILE = 6, SMALLEST_PATTERN = 8, DARK_BOARD = 0x0A0C12 };
enum { HUES = 6, LEAST_CHROMA = 40, DARKEST = 56 };

/* Okabe and Ito's colours. With the patterns, no two of KINDS_MAX pieces look alike. */
enum { SKY, BLUE, ORANGE, YELLOW, GREEN, PURPLE, VERMILION, PALETTE_SIZE };
static const Color palette[PALETTE_SIZE] = {0x56B4E9, 0x0072B2, 0xE69F00, 0xF0E442,
                                            0x009E73, 0xCC79A7, 0xD55E00};

/* What stands for red, yellow, green, cyan, blue and magenta. */
static const int wheel[HUES] = {VERMILION, YELLOW, GREEN, SKY, BLUE, PURPLE};

/* A colour as a grey, and so much of a pure hue on top. */
typedef struct {
    float grey, chroma; /* together at most 255 */
    float hue;          /* from 0, red, up to HUES */
} Blend;

static Blend blend_of(Color color)
{
    float red = (float)(color >> 16);
    float green = (float)(color >> 8 & 0xFF);
    float blue = (float)(color & 0xFF);
    float grey = fminf(red, fminf(green, blue));
    float angle = atan2f(0.866F * (green - blue), red - (green + blue) / 2);
    return (Blend){grey, fmaxf(red, fmaxf(green, blue)) - grey,
                   fmodf(angle * HUES / (2 * (float)M_PI) + HUES, HUES)};
}

/* The same blend of the palette's hue, so shades stay apart and a fade stays smooth. It is lifted
 * to show on the dark board. */
static Color safe_color(Blend blend)
{
    int before = (int)blend.hue;
    Color hue = color_mix(palette[wheel[before]], palette[wheel[(before + 1) % HUES]],
                          blend.hue - (float)before);
    Color color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float part = blend.grey + blend.chroma * (float)(hue >> shift & 0xFF) / 255;
        color |= (Color)lroundf(DARKEST + part * (255 - DARKEST) / 255) << shift;
    }
    return color;
}

/* The piece whose colour the cell has, or NO_KIND. A script may have recoloured the cell, and in
 * its game the colour may matter more than the piece. */
static int kind_by_color(const Rules *rules, Cell cell)
{
    if ((int)cell.kind < rules->kind_count && rules->kinds[cell.kind].color == cell.color)
        return (int)cell.kind;
    for (int kind = 0; kind < rules->kind_count; kind++)
        if (rules->kinds[kind].color == cell.color)
            return kind;
    return NO_KIND;
}

/* Pieces are numbered first and other hues after them; greys have no number. Past the end of the
 * palette colours come round again, so there a pattern is needed to tell them apart. */
Look look_of(const Settings *settings, const Rules *rules, Cell cell)
{
    Look look = {cell.color, NO_PATTERN};
    if (!settings->color_blind && !settings->patterns)
        return look;
    int kind = kind_by_color(rules, cell);
    Blend blend = blend_of(cell.color);
    if (settings->color_blind)
        look.color = kind == NO_KIND ? safe_color(blend) : palette[kind % PALETTE_SIZE];
    if (kind == NO_KIND && blend.chroma < LEAST_CHROMA)
        return look;
    int hue = (int)lroundf(blend.hue) % HUES;
    int number = kind == NO_KIND ? SDL_max(rules->kind_count, PALETTE_SIZE) + hue : kind;
    if (settings->patterns || number >= PALETTE_SIZE)
        look.pattern = number % PATTERN_COUNT;
    return look;
}

Color look_board(const Settings *settings, const Rules *rules)
{
    return settings->color_blind ? DARK_BOARD : rules->theme.board;
}

typedef enum { LAYER_BODY, LAYER_GLOSS, LAYER_PATTERN, LAYER_COUNT } Layer;

static void draw_layer(Canvas *canvas, Layer layer, Box box, Look look)
{
    Color clear = look.color & ~(Color)COLOR_WHITE;
    if (layer == LAYER_BODY && box.w < SMALLEST_TILE)
        draw_box(canvas, box, look.color);
    else if (layer == LAYER_BODY)
        draw_stamp(canvas, STAMP_TILE, box, look.color);
    else if (layer == LAYER_GLOSS && box.w >= SMALLEST_TILE)
        draw_stamp(canvas, STAMP_GLOSS, box, clear | COLOR_WHITE);
    else if (layer == LAYER_PATTERN && look.pattern != NO_PATTERN && box.w >= SMALLEST_PATTERN)
        draw_stamp(canvas, (Stamp)(STAMP_PATTERN + look.pattern), box,
                   color_fade(clear | color_against(look.color), 0.7F));
}

void draw_tile(Canvas *canvas, Box box, Look look)
{
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        draw_layer(canvas, layer, box, look);
}

void tiles_add(Tiles *tiles, Canvas *canvas, Box box, Look look)
{
    if (tiles->count == SDL_arraysize(tiles->list))
        tiles_flush(tiles, canvas);
    tiles->list[tiles->count].box = box;
    tiles->list[tiles->count++].look = look;
}

void tiles_flush(Tiles *tiles, Canvas *canvas)
{
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        for (int i = 0; i < tiles->count; i++)
            draw_layer(canvas, layer, tiles->list[i].box, tiles->list[i].look);
    tiles->count = 0;
}

static float luminance(Color color)
{
    float red = (float)(color >> 16 & 0xFF) / 255, green = (float)(color >> 8 & 0xFF) / 255;
    float blue = (float)(color & 0xFF) / 255;
    return 0.2126F * powf(red, 2.2F) + 0.7152F * powf(green, 2.2F) + 0.0722F * powf(blue, 2.2F);
}

float color_contrast(Color one, Color other)
{
    float ratio = (luminance(one) + 0.05F) / (luminance(other) + 0.05F);
    return fmaxf(ratio, 1 / ratio);
}

/* It is paled, or darkened on a light board, until it stands out as well as a bright one does. */
Color ghost_color(Color color, Color board)
{
    enum { STEPS = 20, LEAST_STEP = 5, CONTRAST = 8 };
    Color ghost = color;
    for (int step = LEAST_STEP; step <= STEPS; step++) {
        ghost = color_mix(color, color_against(board), (float)step / STEPS);
        if (color_contrast(ghost, board) >= CONTRAST)
            break;
    }
    return ghost;
}

void draw_ghost_tile(Canvas *canvas, Box box, Color color, float strength)
{
    if (box.w < SMALLEST_TILE) {
        draw_box(canvas, box, color_fade(color, 0.7F * sqrtf(strength)));
        return;
    }
    draw_stamp(canvas, STAMP_TILE, box, color_fade(color, 0.56F * strength * strength));
    draw_stamp(canvas, STAMP_OUTLINE, box, color_fade(color, sqrtf(strength)));
}

void draw_dressed_piece(App *app, const Rules *rules, int kind, Box box, float cell, Dress dress)
{
    const Shape *shape = &rules->kinds[kind].shapes[0];
    float width = (float)shape->width;
    float height = (float)shape->height;
    cell = fmaxf(1, floorf(fminf(cell, fminf(box.w / width, box.h / height))));
    box = box_center(box, width * cell, height * cell);
    Piece piece = {(uint8_t)kind, .x = (int16_t)-shape->left, .y = (int16_t)-shape->bottom};
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, piece.x, piece.y, cells);
    Tiles tiles;
    tiles.count = 0;
    for (const Point *at = cells; at < cells + shape->count; at++) {
        Color color =
            dress.color == NO_COLOR ? piece_color(rules, &piece, dress.coat, *at) : dress.color;
        Look look =
            look_of(&app->settings, rules, (Cell){piece.kind, .color = color & COLOR_WHITE});
        look.color = color_fade(look.color, dress.opacity);
        Box tile = {box.x + (float)at->x * cell, box.y + box.h - (float)(at->y + 1) * cell, cell,
                    cell};
        tiles_add(&tiles, &app->canvas, tile, look);
    }
    tiles_flush(&tiles, &app->canvas);
}

void draw_piece(App *app, const Rules *rules, int kind, Box box, float cell, float opacity)
{
    draw_dressed_piece(app, rules, kind, box, cell, (Dress){NULL, NO_COLOR, opacity});
}

Point largest_piece(const Rules *rules)
{
    Point size = {1, 1};
    for (int kind = 0; kind < rules->kind_count; kind++) {
        size.x = (int16_t)SDL_max(size.x, rules->kinds[kind].shapes[0].width);
        size.y = (int16_t)SDL_max(size.y, rules->kinds[kind].shapes[0].height);
    }
    return size;
}
