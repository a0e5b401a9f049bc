/* The graph of a player's results under one combination of rules. */
#ifndef MINO_UI_PAGES_PROGRESS_H
#define MINO_UI_PAGES_PROGRESS_H

#include "format/progress.h"
#include "ui/draw/canvas.h"

/* A dot for each game in its turn, the better the higher, and a line for the record as it stood. A
 * race that was lost is counted, but has no dot. */
void draw_progress(Canvas *canvas, Box box, const Progress *progress, bool race);

#endif
