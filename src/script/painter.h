/* Asks `on.draw` what to draw, as a question: whatever it changes is undone. */
#ifndef MINO_SCRIPT_PAINTER_H
#define MINO_SCRIPT_PAINTER_H

#include "script/script.h"

/* The game is from a rule set, and has no question open. With no such listener the drawing is empty
 * at no cost. After a fault it has what came before, and the game is as it was. The watcher hears
 * only what is printed. */
bool painter_draw(Game *game, Drawing *drawing, Fault *fault);

#endif
