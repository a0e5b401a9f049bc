/* Shows what `on.draw` has drawn: on the board, in the side panels, and over the usual parts. */
#ifndef MINO_UI_VIEW_OVERLAY_H
#define MINO_UI_VIEW_OVERLAY_H

#include "ui/view/look.h"
#include "ui/view/view.h"

/* The tiles and outlines; and the texts, which go over the live piece. */
void overlay_draw_cells(const Drawing *drawing, App *app, const Rules *rules, const Layout *layout);
void overlay_draw_texts(const Drawing *drawing, App *app, const Rules *rules, const Layout *layout);

bool overlay_hides(const Drawing *drawing, const char *part);

/* How the piece at a place looks, with its dealer's colours and then the script's. */
Dress overlay_dress(const Drawing *drawing, const Game *game, int place);

/* The figures and meters fill one panel and go on in another, smaller if they must. */
typedef struct {
    float unit;   /* the height of a figure */
    int split;    /* the first item of the second panel */
    float height; /* of the first panel */
} Flow;

Flow overlay_flow(const Drawing *drawing, const Canvas *canvas, float room, float further_room);
float overlay_units(const Drawing *drawing); /* that all of them take */

/* Where there are no panels: the first figures, as many as fit on a line. */
void overlay_draw_line(const Drawing *drawing, App *app, const Rules *rules, Box line);

/* Draws the items from `first` up to `end` off the top of the column. */
void overlay_draw_panel(const Drawing *drawing, App *app, const Rules *rules, Flow flow, int first,
                        int end, Box *column);

#endif
