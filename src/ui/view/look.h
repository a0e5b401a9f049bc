/* How cells and pieces look, once the player's accessibility settings have had their say. */
#ifndef MINO_UI_VIEW_LOOK_H
#define MINO_UI_VIEW_LOOK_H

#include "ui/app.h"

enum { NO_PATTERN = -1 };

typedef struct {
    Color color;
    int pattern; /* from 0, or NO_PATTERN */
} Look;

Look look_of(const Settings *settings, const Rules *rules, Cell cell);

/* The colour behind the cells. */
Color look_board(const Settings *settings, const Rules *rules);

void draw_tile(Canvas *canvas, Box box, Look look);

/* Tiles that do not overlap, gathered to be drawn layer by layer: a graphics card takes each layer
 * in one call. Start with a count of 0, and draw the last ones with tiles_flush. */
typedef struct {
    int count;
    struct {
        Box box;
        Look look;
    } list[256];
} Tiles;

void tiles_add(Tiles *tiles, Canvas *canvas, Box box, Look look);
void tiles_flush(Tiles *tiles, Canvas *canvas);

/* The ratio of two colours' luminances, as WCAG reckons it: from 1 to 21. */
float color_contrast(Color one, Color other);

/* A ghost's colour, for a piece of this one. Its `strength` is from 0 to 1. */
Color ghost_color(Color color, Color board);
void draw_ghost_tile(Canvas *canvas, Box box, Color color, float strength);

/* A piece as it appears, in the middle of the box. Its cells are `cell` pixels, or less if it would
 * not fit. */
void draw_piece(App *app, const Rules *rules, int kind, Box box, float cell, float opacity);

/* The same in other colours than its kind's. */
typedef struct {
    const Coat *coat; /* or NULL */
    Color color;      /* for all its cells, or NO_COLOR */
    float opacity;
} Dress;

void draw_dressed_piece(App *app, const Rules *rules, int kind, Box box, float cell, Dress dress);

/* The width and height, in cells, that would hold any piece as it appears. */
Point largest_piece(const Rules *rules);

#endif
