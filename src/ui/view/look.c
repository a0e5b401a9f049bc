#include "ui/view/look.h"

#include "ui/draw/stamp.h"

#include <math.h>

enum { SMALLEST_TILE = 6, SMALLEST_PATTERN = 8, GREY = 0x8A909C, DARK_BOARD = 0x0A0C12 };

/* Okabe and Ito's colours. With the patterns, no two of KINDS_MAX pieces look alike. */
static const Color palette[] = {0x56B4E9, 0x0072B2, 0xE69F00, 0xF0E442,
                                0x009E73, 0xCC79A7, 0xD55E00};

/* A number that stands for the cell's colour, or -1 for a grey that is no piece's. A script may
 * have recoloured the cell, and in its game the colour may matter more than the piece. */
static int identity(const Rules *rules, Cell cell)
{
    if ((int)cell.kind < rules->kind_count && rules->kinds[cell.kind].color == cell.color)
        return (int)cell.kind;
    for (int kind = 0; kind < rules->kind_count; kind++)
        if (rules->kinds[kind].color == cell.color)
            return kind;
    float red = (float)(cell.color >> 16);
    float green = (float)(cell.color >> 8 & 0xFF);
    float blue = (float)(cell.color & 0xFF);
    float x = red - (green + blue) / 2;
    float y = 0.866F * (green - blue);
    if (hypotf(x, y) < 40)
        return -1;
    return rules->kind_count + (int)lroundf(atan2f(y, x) * 3 / (float)M_PI + 6) % 6;
}

Look look_of(const Settings *settings, const Rules *rules, Cell cell)
{
    Look look = {cell.color, NO_PATTERN};
    int number = settings->color_blind || settings->patterns ? identity(rules, cell) : -1;
    if (settings->color_blind)
        look.color = number < 0 ? GREY : palette[(size_t)number % SDL_arraysize(palette)];
    if (settings->patterns && number >= 0)
        look.pattern = number % PATTERN_COUNT;
    return look;
}

Color look_board(const Settings *settings, const Rules *rules)
{
    return settings->color_blind ? DARK_BOARD : rules->theme.board;
}

void draw_tile(Canvas *canvas, Box box, Look look)
{
    if (box.w < SMALLEST_TILE) {
        draw_box(canvas, box, look.color);
        return;
    }
    Color clear = look.color & ~(Color)COLOR_WHITE;
    draw_stamp(canvas, STAMP_TILE, box, look.color);
    draw_stamp(canvas, STAMP_GLOSS, box, clear | COLOR_WHITE);
    if (look.pattern != NO_PATTERN && box.w >= SMALLEST_PATTERN)
        draw_stamp(canvas, (Stamp)(STAMP_PATTERN + look.pattern), box,
                   color_fade(clear | color_against(look.color), 0.7F));
}

void draw_ghost_tile(Canvas *canvas, Box box, Color color)
{
    if (box.w < SMALLEST_TILE) {
        draw_box(canvas, box, color_fade(color, 0.45F));
        return;
    }
    draw_stamp(canvas, STAMP_TILE, box, color_fade(color, 0.14F));
    draw_stamp(canvas, STAMP_OUTLINE, box, color_fade(color, 0.7F));
}

void draw_piece(App *app, const Rules *rules, int kind, Box box, float cell, float opacity)
{
    const Shape *shape = &rules->kinds[kind].shapes[0];
    float width = (float)shape->width;
    float height = (float)shape->height;
    cell = fmaxf(1, floorf(fminf(cell, fminf(box.w / width, box.h / height))));
    box = box_center(box, width * cell, height * cell);
    Look look = look_of(&app->settings, rules, rules_cell(rules, kind));
    look.color = color_fade(look.color, opacity);
    for (int y = 0; y < shape->height; y++) {
        for (int x = 0; x < shape->width; x++) {
            Box tile = {box.x + (float)x * cell, box.y + box.h - (float)(y + 1) * cell, cell, cell};
            if (shape->rows[y] >> x & 1U)
                draw_tile(&app->canvas, tile, look);
        }
    }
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
