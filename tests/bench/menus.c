/* The home screen and the list of all games, for a player who has 500 mods; and what the tally adds
 * to a game. With no DISPLAY the pixels are the software renderer's. */
#include "format/storage.h"
#include "platform/clock.h"
#include "platform/save.h"
#include "support/scratch.h"
#include "ui/home/home.h"
#include "ui/pages/pages.h"
#include "ui/play/private.h"

#include <math.h>
#include <stdlib.h>

enum { MODS = 500, PRESSES = 100, PIECES = 200 };

static App *app;
static double now;

static bool write_mods(Fault *fault)
{
    bool fine = true;
    for (int i = 0; fine && i < MODS; i++) {
        char name[32], text[256];
        snprintf(name, sizeof name, "mods/mod%03d.lua", i);
        snprintf(text, sizeof text,
                 "return { name = 'Mod %d', board = { width = %d }, on = { clear = function(game) "
                 "game.score = game.score + %d end } }",
                 i, 6 + i % 9, i);
        char *path = storage_path(FOLDER_DATA, name, fault);
        fine = path && save_file(path, text, fault);
        free(path);
    }
    return fine;
}

/* The milliseconds of processor time from `start` to the end of the next frame. */
static double until_frame(double start)
{
    app->dirty = true;
    app_turn(app, now += 0.02);
    return 1000 * (clock_work() - start);
}

static double press(SDL_Scancode code)
{
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = code}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym.scancode = code}});
    return until_frame(clock_work());
}

static void measure_library(void)
{
    double start = clock_work(), worst = 0, sum = 0;
    library_page_open(app, "guideline");
    printf("all games      %.0f ms to its first frame\n", until_frame(start));
    while (!isinf(app->top->update(app->top, app, now)))
        worst = fmax(worst, press(SDL_SCANCODE_DOWN));
    printf("  reading the mods behind it: %.0f ms, and meanwhile %.0f at worst for a key\n",
           1000 * (clock_work() - start), worst);
    for (int i = 0; i < PRESSES; i++)
        sum += press(SDL_SCANCODE_DOWN);
    printf("  afterwards %.0f ms from a key to its frame\n", sum / PRESSES);
}

/* Each piece is turned, shifted twice and dropped, with no frames between. */
static bool measure_tally(Fault *fault)
{
    static const Action keys[] = {ACTION_CW, ACTION_LEFT, ACTION_LEFT, ACTION_DROP};
    if (!play_open(app, &(Launch){.recipe.stack = "guideline+zen"}, fault))
        return false;
    Sitting *sitting = &((Play *)app->top)->sitting;
    double sum = 0, worst = 0;
    chase_update(&sitting->chase, sitting->match);
    for (int i = 0; i < 4 * PIECES; i++) {
        Input tap[] = {{INPUT_PRESS, .action = keys[i % 4]},
                       {INPUT_RELEASE, .action = keys[i % 4]}};
        if (!match_step(sitting->match, &(Inputs){tap, 2}, fault))
            return false;
        double start = clock_work();
        chase_update(&sitting->chase, sitting->match);
        double spent = clock_work() - start;
        sum += spent;
        worst = fmax(worst, spent);
    }
    printf("the tally      %.2f ms a piece, and %.2f at worst for a key\n", 1000 * sum / PIECES,
           1000 * worst);
    return chase_course(&sitting->chase) || fault_set(fault, "the tally has lost the game");
}

int main(void)
{
    Fault fault;
    scratch_open(NULL);
    if (!getenv("DISPLAY"))
        setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    bool fine = write_mods(&fault) && (app = app_open(&fault));
    double start = clock_work();
    if (fine && (fine = home_open(app, NULL, &fault))) {
        printf("home           %.0f ms to its first frame\n", until_frame(start));
        measure_library();
        fine = measure_tally(&fault);
    }
    if (!fine)
        fprintf(stderr, "%s\n", fault.message);
    app_close(app);
    return scratch_close(NULL) || !fine;
}
