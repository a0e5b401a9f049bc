/* The first screen: the last game, one to continue, and those of scripts/window/home.lua. */
#ifndef MINO_UI_HOME_HOME_H
#define MINO_UI_HOME_HOME_H

#include "ui/app.h"

/* `paused` is a play screen further down whose game can go on, or NULL. */
bool home_open(App *app, Screen *paused, Fault *fault);

#endif
