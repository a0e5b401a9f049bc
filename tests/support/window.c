#include "support/window.h"

#include "format/storage.h"
#include "platform/file.h"
#include "platform/save.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

App *app;

static char folder[64];
static double now;

static const char *inside(const char *name)
{
    static char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void window_reopen(void)
{
    Fault fault;
    app_close(app);
    app = app_open(&fault);
    if (!app)
        fail_msg("%s", fault.message);
    else
        SDL_SetWindowSize(app->window, 480, 400);
    now = 100;
}

int window_up(void **state)
{
    strcpy(folder, "/tmp/mino-window-XXXXXX");
    assert_non_null(mkdtemp(folder));
    setenv("XDG_CONFIG_HOME", inside("config"), 1);
    setenv("XDG_DATA_HOME", inside("data"), 1);
    setenv("XDG_STATE_HOME", inside("state"), 1);
    setenv("MINO_SCRIPTS", "scripts", 0);
    setenv("LANGUAGE", "en", 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "none such", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    window_reopen();
    return 0;
}

int window_down(void **state)
{
    char command[128];
    app_close(app);
    app = NULL;
    snprintf(command, sizeof command, "rm -rf %s", folder);
    return system(command);
}

void window_play(const char *stack, const char *queue, const char *sets)
{
    Fault fault;
    char words[512];
    const char *list[16] = {0};
    snprintf(words, sizeof words, "%s", sets ? sets : "");
    for (int i = 0; (list[i] = strtok(i ? NULL : words, " ")); i++)
        continue;
    Launch launch = {.recipe = {.stack = stack, .sets = list},
                     .setup = {.seed = 1, .queue = queue},
                     .seeded = true};
    if (!play_open(app, &launch, &fault))
        fail_msg("%s", fault.message);
    window_wait(0);
}

void window_wait(double seconds)
{
    double end = now + seconds;
    for (double due = app_turn(app, now); due < end;) {
        now = fmax(due, now + 1e-6);
        due = app_turn(app, now);
    }
    now = end;
    if (seconds > 0)
        app_turn(app, now);
}

void window_stall(double seconds)
{
    now += seconds;
}

void window_key(SDL_Scancode code, bool down)
{
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .keysym = {.scancode = code,
                                          .sym = SDL_GetKeyFromScancode(code),
                                          .mod = SDL_GetModState()}}};
    SDL_PushEvent(&event);
    window_wait(0);
}

void window_click(float x, float y)
{
    SDL_Event event = {
        .button = {
            .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = (int)x, .y = (int)y}};
    SDL_PushEvent(&event);
    window_wait(0.04);
}

void window_tap(const char *names)
{
    char words[512];
    snprintf(words, sizeof words, "%s", names);
    char *rest = words;
    for (char *name; (name = strsep(&rest, ","));) {
        Key key = key_named(DEVICE_KEYBOARD, name);
        assert_int_equal(key.type, KEY_SCANCODE);
        window_key(key.code, true);
        window_key(key.code, false);
        window_wait(0.02);
    }
}

Play *window_screen(void)
{
    Screen *screen = app->top;
    while (screen->signal != play_signal)
        screen = screen->below;
    return (Play *)screen;
}

Game *window_game(void)
{
    return play_game(window_screen());
}

int window_column(void)
{
    const Game *game = window_game();
    return game->piece.x + piece_shape(game->rules, &game->piece)->left;
}

Color window_pixel(Box box)
{
    SDL_Rect point = {(int)(box.x + box.w / 2), (int)(box.y + box.h / 2), 1, 1};
    Uint32 pixel = 0;
    assert_int_equal(
        SDL_RenderReadPixels(app->canvas.renderer, &point, SDL_PIXELFORMAT_ARGB8888, &pixel, 4), 0);
    return pixel & COLOR_WHITE;
}

void window_write(const char *name, const char *text)
{
    Fault fault;
    assert_true(save_file(inside(name), text, &fault));
}

const char *window_read(const char *name)
{
    static char kept[16384];
    Fault fault;
    char *text = file_read(inside(name), sizeof kept - 1, &fault);
    if (!text)
        fail_msg("%s", fault.message);
    else
        strcpy(kept, text);
    free(text);
    return kept;
}
