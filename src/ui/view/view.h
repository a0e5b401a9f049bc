/* A game as it is seen and heard: the well, hold, preview, figures, effects and sounds, all laid
 * out from the rules. A view only reads the game. */
#ifndef MINO_UI_VIEW_VIEW_H
#define MINO_UI_VIEW_VIEW_H

#include "ui/app.h"
#include "ui/draw/figures.h"
#include "ui/view/booths.h"

typedef struct View View;

/* Where the last view_draw put things. */
typedef struct {
    Box well;   /* the visible rows */
    float cell; /* a whole number of pixels, unless it is very few */
    int sky;    /* rows of room above the well */
    float rim;  /* of room on its left, if that is more than usual */
    Box spare;  /* free room under the preview */
} Layout;

enum { ASIDE_FIGURES = 2 };

/* What a screen knows, and the game does not. All zero is nothing. */
typedef struct {
    bool veiled; /* the board and the pieces are not to be seen */
    int count;
    Figure figures[ASIDE_FIGURES];            /* they follow the game's own */
    char best[FIGURE_SIZE], gap[FIGURE_SIZE]; /* the record, and how far this game is from it */
    bool ahead, behind;
} Aside;

/* The app outlives the view. NULL if out of memory. */
View *view_new(App *app);
void view_free(View *view);

/* For the screen to fill in before it draws. */
Aside *view_aside(View *view);

/* Gives effects and sounds to what it hears. */
Watcher view_watcher(View *view);
void view_mute(View *view, bool muted);

/* Call it before the first view_draw, and after any jump or change of rules: it drops the effects
 * under way, and gives a `style` or `on.draw` that has failed another chance. */
void view_reset(View *view, const Ruleset *ruleset);

/* `caption` goes under the name of the rules, and may be NULL. */
Layout view_draw(View *view, Game *game, Box area, const char *caption);

/* The same for one seat of a match. The booth's head is left to the caller. */
Layout view_draw_booth(View *view, Game *game, const Booth *booth);

/* The game's figures, but for those that its scripts hid in the last frame. Returns how many. */
int view_figures(const View *view, const Game *game, Figure figures[FIGURES_MAX]);

/* Why `style` or `on.draw` has stopped working, once; otherwise NULL. */
const Fault *view_take_fault(View *view);

static inline Box layout_cell(const Layout *layout, int x, int y)
{
    return (Box){layout->well.x + (float)x * layout->cell,
                 layout->well.y + layout->well.h - (float)(y + 1) * layout->cell, layout->cell,
                 layout->cell};
}

#endif
