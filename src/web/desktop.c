/* The window is the page's canvas. The page gives it a size in the display's own pixels, which SDL
 * alone would do only for WebGL, and only as the whole page changes size. */
#include "ui/desktop.h"

#include "web/page.h"

const bool desktop_lets_quit = false;

SDL_Window *desktop_open(Fault *fault)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas"); /* and not the editor's keys */
    SDL_Window *window =
        SDL_InitSubSystem(SDL_INIT_VIDEO) == 0
            ? SDL_CreateWindow("Mino", 0, 0, WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT, SDL_WINDOW_HIDDEN)
            : NULL;
    if (!window)
        fault_set(fault, "cannot open a window: %s", SDL_GetError());
    return window;
}

void desktop_fill_screen(SDL_Window *window, bool full)
{
    (void)window;
    page_fill_screen(full);
}

double desktop_frame_period(SDL_Window *window)
{
    (void)window;
    return 0;
}

bool desktop_copy(const char *text)
{
    page_copy(text);
    return true;
}
