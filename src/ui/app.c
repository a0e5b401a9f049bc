#include "ui/app.h"

#include "core/text.h"
#include "platform/terminal.h"
#include "ui/draw/font.h"
#include "ui/draw/stamp.h"
#include "ui/settings/bookmarks.h"
#include "ui/settings/choices.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 880, HEIGHT = 720, MIN_WIDTH = 400, MIN_HEIGHT = 340 };

/* A signal may go to another thread, and so not end the wait. */
static const double longest_wait = 0.25;

static App *running;

double app_now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* ---- Screens */

void app_push(App *app, Screen *screen)
{
    if (!screen) {
        app_warn(app, _("Out of memory"));
        return;
    }
    screen->below = app->top;
    app->top = screen;
    app->dirty = true;
}

void *app_push_new(App *app, size_t size, Screen screen)
{
    Screen *made = calloc(1, size);
    if (made)
        *made = screen;
    app_push(app, made);
    return made;
}

void app_close_above(App *app, const Screen *kept)
{
    for (Screen *screen = app->top; screen != kept; screen = screen->below)
        screen->closed = true;
}

static void sweep(App *app)
{
    for (Screen **link = &app->top; *link;) {
        Screen *screen = *link;
        if (screen->closed) {
            *link = screen->below;
            if (screen->free)
                screen->free(screen, app);
            else
                free(screen);
            app->dirty = true;
        } else {
            link = &screen->below;
        }
    }
}

static void deliver(void *context, const Signal *signal)
{
    App *app = context;
    if (!app->top)
        return;
    app->signalled = true;
    if (signal->control == CONTROL_FULLSCREEN && !app->top->grabs_keys) {
        if (signal->type == SIGNAL_PRESS) {
            app->settings.fullscreen = !app->settings.fullscreen;
            app_settings_changed(app);
        }
        return;
    }
    app->top->signal(app->top, app, signal);
    sweep(app);
}

/* ---- What screens ask for */

static void say(App *app, bool warning, const char *format, va_list arguments)
{
    char text[sizeof(Fault)];
    vsnprintf(text, sizeof text, format, arguments);
    if (toasts_add(&app->toasts, text, warning) && warning)
        fprintf(stderr, "mino: %s\n", text);
    app->dirty = true;
}

void app_say(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(app, false, format, arguments);
    va_end(arguments);
}

void app_warn(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(app, true, format, arguments);
    va_end(arguments);
}

static void warn_plainly(void *app, const char *message)
{
    app_warn(app, "%s", message);
}

void app_sound(App *app, Sound sound, int pitch)
{
    speaker_play(app->speaker, sound, app->settings.volume, pitch);
}

static void apply_settings(App *app)
{
    const Settings *settings = &app->settings;
    if (settings->fullscreen != app->applied.fullscreen)
        SDL_SetWindowFullscreen(app->window,
                                settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (settings->vsync != app->applied.vsync)
        SDL_RenderSetVSync(app->canvas.renderer, settings->vsync);
    if (settings->volume > 0 && app->applied.volume == 0 && !app->speaker)
        app->speaker = speaker_open();
    if (app->language.uses == 0 || strcmp(settings->language, app->applied.language) != 0)
        language_use(&app->language, settings->language);
    keymap_refresh(&app->keymap);
    for (int player = 0; player < PLAYERS_MAX; player++)
        keymap_refresh(&app->pair[player]);
    app->applied = *settings;
}

void app_settings_changed(App *app)
{
    Fault fault;
    if (settings_save(&app->saved, &app->settings, &fault))
        app->saved = app->settings;
    else
        app_warn(app, _("The settings were not saved. %s"), fault.message);
    apply_settings(app);
}

void app_seat_pair(App *app, bool pair)
{
    app->devices.pair = pair ? app->pair : NULL;
}

void app_use_rules(App *app, int player, const Rules *rules)
{
    Keymap before = *devices_keymap(&app->devices, player);
    if (player == 0)
        keymap_follow(&app->keymap, rules);
    keymap_follow(&app->pair[player], rules);
    if (!app->devices.pair) /* so that the second's keys can be set beforehand */
        keymap_follow(&app->pair[1], rules);
    devices_remap(&app->devices, player, &before);
}

static Ruleset *load_with_options(App *app, Recipe recipe, Fault *fault)
{
    Ruleset *ruleset = choices_load(&app->settings.memos, recipe, fault);
    if (ruleset)
        return ruleset;
    Fault first = *fault;
    ruleset = ruleset_load(&recipe, fault);
    if (ruleset)
        app_warn(app, _("The options that you chose are not used. %s"), first.message);
    return ruleset;
}

Ruleset *app_load(App *app, int player, Recipe recipe, Fault *fault)
{
    Preferences preferences = {0};
    if (player != NOBODY)
        settings_preferences(&app->settings, player, &preferences);
    recipe.preferences = preferences.list;
    Ruleset *ruleset = load_with_options(app, recipe, fault);
    if (ruleset || !preferences.list[0])
        return ruleset;
    Fault first = *fault;
    recipe.preferences = NULL;
    ruleset = load_with_options(app, recipe, fault);
    if (ruleset)
        app_warn(app, _("The handling in your settings is not used. %s"), first.message);
    return ruleset;
}

/* ---- The loop */

static double frame_period(const App *app)
{
    SDL_DisplayMode mode = {0};
    if (app->settings.frame_rate > 0)
        return 1.0 / app->settings.frame_rate;
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->window), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

static void retitle(App *app)
{
    static const char name[] = "Mino";
    const char *own = _(app->top->title);
    size_t length = strlen(own);
    bool named = length >= strlen(name) && strcmp(own + length - strlen(name), name) == 0;
    char title[sizeof app->top->title + 16];
    snprintf(title, sizeof title, "%s%s%s", own, named ? "" : " - ", named ? "" : name);
    text_clean(title); /* it may have been cut within a character */
    if (strcmp(title, SDL_GetWindowTitle(app->window)) != 0)
        SDL_SetWindowTitle(app->window, title);
}

static void draw(App *app, double now)
{
    int width = 1;
    app->dirty = false;
    app->drawn = now;
    canvas_begin(&app->canvas, now);
    SDL_GetWindowSize(app->window, &width, NULL);
    app->devices.density = app->canvas.bounds.w / (float)width;
    app->top->draw(app->top, app);
    toasts_draw(&app->toasts, &app->canvas);
    SDL_RenderPresent(app->canvas.renderer);
    retitle(app);
}

/* Frames follow ticks where they can: a change may be drawn a little early, and an animation waits
 * for a tick that is near. Where both rates are alike, each frame then shows just one tick. */
static double frame_due(const App *app, double wake)
{
    double period = frame_period(app);
    if (app->dirty)
        return app->drawn + 0.75 * period;
    if (!app->canvas.moving)
        return INFINITY;
    double due = app->drawn + period;
    return wake > due && wake < due + 0.75 * period ? wake : due;
}

/* Full screen and maximised are no sizes to come back to. */
static void note_size(App *app, const SDL_WindowEvent *event)
{
    if (event->event == SDL_WINDOWEVENT_RESIZED && !app->settings.fullscreen &&
        !(SDL_GetWindowFlags(app->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)))
        app->size = (SDL_Point){event->data1, event->data2};
}

static void take_events(App *app, double now)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_RENDER_DEVICE_RESET) {
            fonts_forget(app->canvas.fonts);
            stamps_forget(app->canvas.stamps);
        }
        if (event.type == SDL_WINDOWEVENT)
            note_size(app, &event.window);
        app->quit = app->quit || event.type == SDL_QUIT;
        app->dirty = app->dirty || event.type == SDL_WINDOWEVENT ||
                     event.type == SDL_KEYMAPCHANGED || event.type == SDL_RENDER_DEVICE_RESET;
        devices_read(&app->devices, &event, now);
    }
}

double app_turn(App *app, double now)
{
    app->now = now;
    take_events(app, now);
    double wake = devices_update(&app->devices, now);
    for (Screen *updated = NULL; app->top && app->top != updated; sweep(app)) {
        updated = app->top;
        if (updated->update)
            wake = fmin(wake, updated->update(updated, app, now));
    }
    wake = fmin(wake, toasts_update(&app->toasts, now, &app->dirty));
    if (!app->top || SDL_GetWindowFlags(app->window) & SDL_WINDOW_MINIMIZED)
        return wake;
    app->dirty = app->dirty || (app->signalled && !app->top->ticking);
    app->signalled = false;
    if (now >= frame_due(app, wake))
        draw(app, now);
    return fmin(wake, frame_due(app, wake));
}

/* Xlib calls exit() when the display or the window is taken away. The screens can still save. */
static void rescue(void)
{
    if (running) {
        app_close_above(running, NULL);
        sweep(running);
    }
}

void app_run(App *app)
{
    running = atexit(rescue) == 0 ? app : NULL;
    while (app->top && !app->quit && !terminal_interrupted()) {
        double wait = fmin(app_turn(app, app_now()) - app_now(), longest_wait);
        /* SDL polls a controller a thousand times a second, which only a running game needs. */
        if (wait > 0.07 && app->devices.pad_count > 0)
            SDL_Delay(15);
        else if (wait > 0 && !app->quit)
            SDL_WaitEventTimeout(NULL, (int)ceil(wait * 1000));
    }
    running = NULL;
}

/* ---- Opening and closing */

static bool start_video(Fault *fault)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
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
    if (size.x < MIN_WIDTH || size.y < MIN_HEIGHT) {
        size.y = SDL_clamp(room.h * 2 / 3, SDL_min(HEIGHT, room.h), room.h);
        size.x = size.y * WIDTH / HEIGHT;
    }
    return (SDL_Point){SDL_min(size.x, room.w), SDL_min(size.y, room.h)};
}

static void keep_size(App *app)
{
    Fault fault;
    if (app->size.x > 0 && !bookmark_size(app->size.x, app->size.y, &fault))
        app_warn(app, _("The window’s size was not saved. %s"), fault.message);
}

static bool open_window(App *app, Fault *fault)
{
    SDL_Point size = first_size();
    app->window = SDL_CreateWindow(
        "Mino is starting", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (app->window)
        app->canvas.renderer = SDL_CreateRenderer(app->window, -1, 0);
    if (!app->canvas.renderer)
        return fault_set(fault, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(app->window, MIN_WIDTH, MIN_HEIGHT);
    set_icon(app->window);
    SDL_ShowWindow(app->window);
    SDL_StopTextInput(); /* or an input method would take the keys */
    app->canvas.stamps = stamps_new();
    if (!app->canvas.stamps)
        return fault_set(fault, "out of memory");
    app->canvas.fonts = fonts_new(fault);
    return app->canvas.fonts;
}

App *app_open(Fault *fault)
{
    App *app = calloc(1, sizeof *app);
    if (!app) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    terminal_catch_signals(true);
    if (!start_video(fault) || !open_window(app, fault)) {
        app_close(app);
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* if this fails, there is still the keyboard */
    app->keymap.settings = &app->settings;
    app->pair[0] = (Keymap){&app->settings, KIT_FIRST, .partner = &app->pair[1]};
    app->pair[1] = (Keymap){&app->settings, KIT_SECOND, .partner = &app->pair[0]};
    app->devices = (Devices){.keymap = &app->keymap, .send = deliver, .context = app, .density = 1};
    app->now = app_now();
    app->drawn = -INFINITY;
    canvas_begin(&app->canvas, 0);

    app->language = (Language){.fonts = app->canvas.fonts, .warn = warn_plainly, .context = app};

    Fault problem;
    settings_create();
    if (!settings_load(&app->settings, &problem))
        app_warn(app, "%s", problem.message);
    app->saved = app->settings;
    apply_settings(app);
    return app;
}

void app_close(App *app)
{
    if (!app)
        return;
    keep_size(app);
    app_close_above(app, NULL);
    sweep(app);
    speaker_close(app->speaker);
    devices_close(&app->devices);
    language_close(&app->language);
    fonts_free(app->canvas.fonts);
    stamps_free(app->canvas.stamps);
    if (app->canvas.renderer)
        SDL_DestroyRenderer(app->canvas.renderer);
    if (app->window)
        SDL_DestroyWindow(app->window);
    SDL_Quit();
    free(app);
}
