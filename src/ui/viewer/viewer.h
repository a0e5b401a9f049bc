/* The screen on which a replay is watched. */
#ifndef MINO_UI_VIEWER_VIEWER_H
#define MINO_UI_VIEWER_VIEWER_H

#include "match/match.h"
#include "ui/app.h"

/* Pushes a viewer that plays this file. On failure the screens stay as they are. */
bool viewer_open(App *app, const char *path, Fault *fault);

/* The same, for a match at the tick to play from and its file's text or NULL. It takes both. */
void viewer_show(App *app, Match *match, char *text);

/* That text; NULL for a screen of another kind. */
const char *viewer_text(const Screen *screen);

#endif
