/* The window as the page drives it. A function that can fail returns its message, or NULL. A text
 * that is returned lasts until the next call. */
#include "web/window.h"

#include "ui/desktop.h"
#include "ui/draw/font.h"
#include "ui/draw/stamp.h"
#include "ui/home/home.h"
#include "ui/play/play.h"
#include "ui/viewer/viewer.h"
#include "ui/words/words.h"
#include "web/page.h"

#include <math.h>
#include <stdlib.h>

static App *app;
static Fault fault;

/* `languages` is the browser's list, with colons between, and `site` the page's address. */
EXPORTED const char *web_open(const char *languages, const char *site)
{
    setenv("MINO_SITE", site, true);
    setenv("LANGUAGE", languages, true);
    return (app = app_open(&fault)) ? NULL : fault.message;
}

/* Does what is due, and goes to the home screen if no other is open. The frame began so many
 * seconds ago: that is as even as the display, which the time of this call is not. */
EXPORTED const char *web_turn(double late)
{
    if (!app->top && !home_open(app, NULL, &fault))
        return fault.message;
    app_turn(app, fmax(app->now, app_now() - late));
    return NULL;
}

/* Comes before every call. */
EXPORTED void web_allow(int seconds)
{
    scripts_allow(seconds);
}

/* Takes what a key has sent, at its own time, and leaves the frame to the next turn. */
EXPORTED void web_hear(void)
{
    app_hear(app, fmax(app->now, app_now()));
}

EXPORTED void web_resize(int width, int height, float fineness)
{
    float scale = fmaxf(
        1, fmaxf((float)WINDOW_MIN_WIDTH / (float)width, (float)WINDOW_MIN_HEIGHT / (float)height));
    SDL_SetWindowSize(app->window, (int)((float)width * scale), (int)((float)height * scale));
    app->canvas.fineness = fineness;
    app->dirty = true;
}

/* The browser has dropped all textures and shaders, and SDL does not know. */
EXPORTED const char *web_renew_graphics(void)
{
    fonts_forget(app->canvas.fonts);
    stamps_forget(app->canvas.stamps);
    SDL_DestroyRenderer(app->canvas.renderer);
    app->canvas.renderer = SDL_CreateRenderer(app->window, -1, 0);
    app->dirty = true;
    return app->canvas.renderer ? NULL : SDL_GetError();
}

/* The page shows its buttons for fingers, or has put them away. */
EXPORTED void web_buttons(bool shown)
{
    app->devices.on_screen = shown;
    app->dirty = true;
}

EXPORTED void web_touch(Control control, bool down)
{
    devices_touch(&app->devices, control, down, fmax(app->now, app_now()));
}

/* The keys go elsewhere now. A page that is hidden may also never be heard of again. */
EXPORTED void web_leave(bool hidden)
{
    SDL_ResetKeyboard();
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    web_hear();
    app->dirty = true;
    for (Screen *screen = app->top; hidden && screen; screen = screen->below)
        play_secure(screen, app);
}

/* The browser has handed the clipboard over, which it does after Ctrl+V. */
EXPORTED void web_paste(const char *text)
{
    SDL_Keysym keysym = {SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL, 0};
    SDL_SetClipboardText(text);
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym = keysym}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym = keysym}});
}

/* The browser has left full screen, or would not enter it. */
EXPORTED void web_windowed(void)
{
    if (!app->settings.fullscreen)
        return;
    app->settings.fullscreen = false;
    app_settings_changed(app);
}

/* Opens a game that waits for a key. */
EXPORTED const char *web_play(const char *stack)
{
    return play_open(app, &(Launch){.recipe.stack = stack, .waits = true}, &fault) ? NULL
                                                                                   : fault.message;
}

EXPORTED const char *web_watch(const char *path)
{
    web_leave(false); /* a game waits under the viewer */
    return viewer_open(app, path, &fault) ? NULL : fault.message;
}

/* NULL if the English stands. */
EXPORTED const char *web_translate(const char *text)
{
    return _(text) == text ? NULL : _(text);
}

App *web_app(void)
{
    return app;
}
