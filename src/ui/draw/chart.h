/* Small graphs. A value is a share of the plot's height, from 0 at its foot to 1. */
#ifndef MINO_UI_DRAW_CHART_H
#define MINO_UI_DRAW_CHART_H

#include "ui/draw/canvas.h"

/* What stands at the ends of the axes. */
typedef struct {
    const char *top, *bottom, *left, *right;
} Axes;

/* Draws the ground, rules and labels. Returns the plot. */
Box draw_chart(Canvas *canvas, Box box, Axes axes);

/* A line through two or more values, evenly spaced from side to side of the plot. */
void draw_curve(Canvas *canvas, Box plot, const float *values, int count, Color color, bool filled);

/* `across` is a share of the plot's width. */
void draw_dot(Canvas *canvas, Box plot, float across, float value, float size, Color color);

#endif
