/* What the window asks of its surroundings. desktop.c asks a desktop, and src/web/desktop.c a page.
 */
#ifndef MINO_UI_DESKTOP_H
#define MINO_UI_DESKTOP_H

#include "core/fault.h"

#include <SDL.h>

enum { WINDOW_MIN_WIDTH = 400, WINDOW_MIN_HEIGHT = 340 };

/* Whether the program can close its window. */
extern const bool desktop_lets_quit;

/* Starts SDL's video, and opens a hidden window. With no display, the fault says what to do. */
SDL_Window *desktop_open(Fault *fault);

void desktop_fill_screen(SDL_Window *window, bool full);

/* The seconds between two frames of the display; 0 if it calls for each frame itself. */
double desktop_frame_period(SDL_Window *window);

/* Puts text on the clipboard. False, with SDL's error set, if it cannot. */
bool desktop_copy(const char *text);

#endif
