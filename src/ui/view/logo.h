#ifndef MINO_UI_VIEW_LOGO_H
#define MINO_UI_VIEW_LOGO_H

#include "ui/draw/canvas.h"

/* The program's name in tiles of this size, five high, in the middle of the box. */
void draw_logo(Canvas *canvas, Box box, float cell);

#endif
