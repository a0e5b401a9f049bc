#include "ui/app.h"

#include "core/text.h"
#include "platform/terminal.h"
#include "ui/desktop.h"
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

const Screen *app_match_screen(const App *app)
{
    const Screen *screen = app->top;
    while (screen && (screen->closed || !screen->match))
        screen = screen->below;
    return screen;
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
        desktop_fill_screen(app->window, settings->fullscreen);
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
    int rate = app->settings.frame_rate;
    return rate > 0 ? 1.0 / rate : desktop_frame_period(app->window);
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

void app_hear(App *app, double now)
{
    SDL_Event event;
    app->now = now;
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

double app_update(App *app, double now)
{
    double wake = INFINITY;
    for (Screen *updated = NULL; app->top && app->top != updated; sweep(app)) {
        updated = app->top;
        if (updated->update)
            wake = fmin(wake, updated->update(updated, app, now));
    }
    return wake;
}

double app_turn(App *app, double now)
{
    app_hear(app, now);
    double wake = devices_update(&app->devices, now);
    wake = fmin(wake, app_update(app, now));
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

static void keep_size(App *app)
{
    Fault fault;
    if (app->size.x > 0 && !bookmark_size(app->size.x, app->size.y, &fault))
        app_warn(app, _("The window’s size was not saved. %s"), fault.message);
}

static bool open_window(App *app, Fault *fault)
{
    if (!(app->window = desktop_open(fault)))
        return false;
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (!(app->canvas.renderer = SDL_CreateRenderer(app->window, -1, 0)))
        return fault_set(fault, "cannot open a window: %s", SDL_GetError());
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
    if (!open_window(app, fault)) {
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
