/* Call-outs, the highest rank first. One gives way only to a later one of its rank or above. */
#ifndef MINO_UI_VIEW_CALLS_H
#define MINO_UI_VIEW_CALLS_H

#include "ui/view/view.h"

enum { CALLS_MAX = 8 };

/* As game:announce numbers them. */
typedef enum { RANK_DETAIL = 1, RANK_USUAL, RANK_GREAT, RANK_BANNER } Rank;

typedef struct {
    char text[2 * NAME_SIZE];
    Rank rank;
    int64_t tick; /* those of one tick are shown together */
    double start; /* 0 until it is first drawn */
} Call;

/* All zero is none. */
typedef struct {
    int count;
    Call list[CALLS_MAX];
    bool placeless; /* the last frame had no room for them beside the well */
} Calls;

void calls_add(Calls *calls, int64_t tick, const char *text, Rank rank);

/* Drops all but what a game that has just started has called out. */
void calls_reset(Calls *calls);

/* Each frame calls the first, and then the second if it has the room. */
void calls_draw_over(Calls *calls, App *app, const Layout *layout);
void calls_draw_beside(Calls *calls, App *app, Box box);

/* How much of its time something has left, from 1 down. It starts now if it has not. */
static inline float time_left(Canvas *canvas, double *start, double length)
{
    if (*start == 0)
        *start = canvas->now;
    float left = (float)(1 - (canvas->now - *start) / length);
    canvas->moving = canvas->moving || left > 0;
    return left;
}

#endif
