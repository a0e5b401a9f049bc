/* Smooth square pictures, computed at the size at which they are drawn. */
#ifndef MINO_UI_DRAW_STAMP_H
#define MINO_UI_DRAW_STAMP_H

#include "ui/draw/canvas.h"

enum { PATTERN_COUNT = 13 };

typedef enum {
    STAMP_DISC,
    STAMP_RING,
    STAMP_TICK,
    STAMP_LEFT,
    STAMP_RIGHT,
    STAMP_PLAY,
    STAMP_TILE,    /* a cell, */
    STAMP_GLOSS,   /* the light on it, */
    STAMP_OUTLINE, /* and its edge */
    STAMP_PATTERN, /* the first of PATTERN_COUNT marks that tell cells apart */
} Stamp;

Stamps *stamps_new(void);
void stamps_free(Stamps *stamps);

/* Drops every texture, as is needed when the graphics device has been reset. */
void stamps_forget(Stamps *stamps);

/* White, and the canvas's until the next call. NULL if it cannot be made. */
SDL_Texture *stamp_texture(Canvas *canvas, Stamp stamp, int size);

/* Draws in the largest square in the middle of the box. */
void draw_stamp(Canvas *canvas, Stamp stamp, Box box, Color color);

#endif
