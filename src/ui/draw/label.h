/* Text on the canvas. Any UTF-8 will do, users' too. */
#ifndef MINO_UI_DRAW_LABEL_H
#define MINO_UI_DRAW_LABEL_H

#include "ui/draw/figures.h"
#include "ui/draw/font.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct {
    float size; /* in ems */
    Color color;
    Face face;
    Align align;
    bool caps;    /* spaced capitals, for a caption */
    bool figures; /* all digits have one width, so that a running count stands still */
    bool shrink;  /* a line that is too long gets smaller before it is cut */
} Pen;

float label_width(Canvas *canvas, Pen pen, const char *text);

/* One line, halfway down the box, cut with an ellipsis if it is too long. Returns its width. */
float draw_label(Canvas *canvas, Box box, Pen pen, const char *text);
float draw_labelf(Canvas *canvas, Box box, Pen pen, const char *format, ...) PRINTF_LIKE(4, 5);

/* Wraps text from the top of the box, for as many lines as fit. Returns the height used. */
float draw_paragraph(Canvas *canvas, Box box, Pen pen, const char *text);
float paragraph_height(Canvas *canvas, float width, Pen pen, const char *text);

/* How many bytes go on a line that has room for `fits` of them: never 0, and within a word only if
 * that is wider than the line. */
size_t label_break(const char *text, size_t fits);

#endif
