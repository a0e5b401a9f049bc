/* What everything is drawn with. Lengths are in the display's own pixels, with y growing down, and
 * layouts are multiples of `em`, so that they are sharp at any size and density. */
#ifndef MINO_UI_DRAW_CANVAS_H
#define MINO_UI_DRAW_CANVAS_H

#include "core/board.h"

#include <SDL.h>

/* Here a Color's top byte is its transparency, so the colours of the rules are opaque. */
enum {
    COLOR_BACK = 0x11141C,
    COLOR_PANEL = 0x1B202C,
    COLOR_RAISED = 0x2A3144,
    COLOR_FAINT = 0x5D667C,
    COLOR_DIM = 0x99A2B6,
    COLOR_TEXT = 0xEDF0F6,
    COLOR_ACCENT = 0x6FC7FF,
    COLOR_GOLD = 0xFFD166,
    COLOR_GOOD = 0x6FDC9A,
    COLOR_BAD = 0xFF7373,
    COLOR_WHITE = 0xFFFFFF,
    COLOR_BLACK = 0x000000,
};

typedef struct {
    float x, y, w, h;
} Box;

typedef struct Fonts Fonts;
typedef struct Stamps Stamps;

typedef struct {
    SDL_Renderer *renderer;
    Fonts *fonts;
    Stamps *stamps;
    Box bounds;
    float fineness; /* how many of its pixels make one of a common display; 0 if unknown */
    float em;       /* the size of ordinary text: the window is at least 40 x 34 of these */
    double now;     /* the frame's time, in seconds */
    bool moving;    /* set it while drawing something that will look different in the next frame */
} Canvas;

/* Measures the window and clears it. */
void canvas_begin(Canvas *canvas, double now);

void draw_box(Canvas *canvas, Box box, Color color);
void draw_round(Canvas *canvas, Box box, float radius, Color color);

/* An outline that lies inside the box. */
void draw_frame(Canvas *canvas, Box box, float thickness, Color color);

/* Multiplies the opacity by a factor from 0 to 1. */
Color color_fade(Color color, float opacity);

/* From all `from` at 0 to all `to` at 1. The opacity is that of `from`. */
Color color_mix(Color from, Color to, float amount);

/* White or black, whichever shows better on this colour. */
Color color_against(Color color);

bool box_has(Box box, float x, float y);
Box box_inset(Box box, float dx, float dy);
Box box_center(Box box, float w, float h);

/* Each takes a strip off one side of `box`, and returns the strip. */
Box box_cut_top(Box *box, float h);
Box box_cut_bottom(Box *box, float h);
Box box_cut_left(Box *box, float w);
Box box_cut_right(Box *box, float w);

/* For those who draw textures: the nearest whole pixels, and a colour for a white texture. */
SDL_Rect box_pixels(Box box);
void texture_tint(SDL_Texture *texture, Color color);

#endif
