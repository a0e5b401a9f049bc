/* Passing messages at the top of the window. */
#ifndef MINO_UI_TOAST_H
#define MINO_UI_TOAST_H

#include "ui/draw/canvas.h"

enum { TOASTS_MAX = 3, TOAST_SIZE = 600 };

typedef struct {
    char text[TOAST_SIZE];
    bool warning;
    double until; /* 0 before the first update */
} Toast;

/* All zero is none. */
typedef struct {
    int count;
    Toast list[TOASTS_MAX];
} Toasts;

/* Returns false if the same message is already showing. */
bool toasts_add(Toasts *toasts, const char *text, bool warning);

/* Drops those that have had their time. Returns when the next one has, or INFINITY. */
double toasts_update(Toasts *toasts, double now, bool *changed);

void toasts_draw(const Toasts *toasts, Canvas *canvas);

#endif
