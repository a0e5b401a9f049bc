#include "ui/desktop.h"

#include "ui/settings/bookmarks.h"

#include <string.h>

enum { WIDTH = 880, HEIGHT = 720 };

const bool desktop_lets_quit = true;

static bool start_video(Fault *fault)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    const char *driver =
        SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    bool unseen = driver && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
                             strcmp(driver, "evdev") == 0);
    if (driver && (!unseen || (asked && *asked)))
        return true;
    return fault_set(fault, "there is no display to open a window on\n"
                            "`mino run` plays without one: mino run --inputs \"left cw drop\"");
}

/* The tiles of the installed icon, for desktops that ask the window for one. */
static void set_icon(SDL_Window *window)
{
    static const struct {
        int x, y;
        Uint32 argb;
    } tiles[] = {{2, 2, 0xFFB05CE0},   {23, 2, 0xFFB05CE0}, {44, 2, 0xFFB05CE0},
                 {23, 23, 0xFFB05CE0}, {2, 44, 0xFF35C7E8}, {44, 44, 0xFFF2913A}};
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormat(0, 64, 64, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!icon)
        return;
    for (size_t i = 0; i < SDL_arraysize(tiles); i++)
        SDL_FillRect(icon, &(SDL_Rect){tiles[i].x, tiles[i].y, 18, 18}, tiles[i].argb);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

/* As it was last time, as far as the display has room. */
static SDL_Point first_size(void)
{
    Fault ignored; /* the home screen reports it */
    Bookmarks bookmarks;
    SDL_Rect room = {0, 0, WIDTH, HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    bookmarks_load(&bookmarks, &ignored);
    SDL_Point size = {bookmarks.width, bookmarks.height};
    bookmarks_clear(&bookmarks);
    if (size.x < WINDOW_MIN_WIDTH || size.y < WINDOW_MIN_HEIGHT) {
        size.y = SDL_clamp(room.h * 2 / 3, SDL_min(HEIGHT, room.h), room.h);
        size.x = size.y * WIDTH / HEIGHT;
    }
    return (SDL_Point){SDL_min(size.x, room.w), SDL_min(size.y, room.h)};
}

SDL_Window *desktop_open(Fault *fault)
{
    if (!start_video(fault))
        return NULL;
    SDL_Point size = first_size();
    SDL_Window *window = SDL_CreateWindow(
        "Mino is starting", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window) {
        fault_set(fault, "cannot open a window: %s", SDL_GetError());
        return NULL;
    }
    SDL_SetWindowMinimumSize(window, WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT);
    set_icon(window);
    return window;
}

void desktop_fill_screen(SDL_Window *window, bool full)
{
    SDL_SetWindowFullscreen(window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

double desktop_frame_period(SDL_Window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

bool desktop_copy(const char *text)
{
    return SDL_SetClipboardText(text) == 0;
}
