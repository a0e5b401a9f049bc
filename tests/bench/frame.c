/* A frame's work on the window's own thread, in a match of a person and seven bots of the top
 * level, which think on theirs meanwhile. With no DISPLAY the pixels are the software renderer's.
 */
#include "platform/clock.h"
#include "support/scratch.h"
#include "ui/play/private.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 900, RATE = 60 };
enum { TICK, DRAW, PARTS };

int main(void)
{
    static const char *const sets[] = {"countdown=0", NULL};
    static const char *const titles[PARTS] = {"the tick", "drawing"};
    Fault fault;
    scratch_open(NULL);
    if (!getenv("DISPLAY"))
        setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    Launch launch = {.recipe = {"guideline+versus", .sets = sets}, .seeded = true, .rivals = 7};
    for (int seat = 1; seat <= launch.rivals; seat++)
        launch.bots[seat].name = "level7";
    App *app = app_open(&fault);
    if (!app || !play_open(app, &launch, &fault)) {
        fprintf(stderr, "%s\n", fault.message);
        return 1;
    }
    SDL_SetWindowSize(app->window, 1280, 720);
    SDL_PumpEvents();
    double start = app_now(), sums[PARTS] = {0}, worst[PARTS] = {0};
    for (int frame = -RATE; frame < FRAMES; frame++) { /* the first second fills the caches */
        double due = start + (double)(frame + RATE) / RATE, times[PARTS + 1];
        SDL_Delay((Uint32)ceil(1000 * fmax(0, due - app_now())));
        app->now = due + 1e-6 * (frame + RATE);
        times[TICK] = clock_work();
        app->top->update(app->top, app, app->now);
        times[DRAW] = clock_work();
        canvas_begin(&app->canvas, app->now);
        app->top->draw(app->top, app);
        SDL_RenderFlush(app->canvas.renderer);
        times[PARTS] = clock_work();
        for (int part = 0; frame >= 0 && part < PARTS; part++) {
            sums[part] += times[part + 1] - times[part];
            worst[part] = fmax(worst[part], times[part + 1] - times[part]);
        }
    }
    for (int part = 0; part < PARTS; part++)
        printf("%-10s %.2f ms a frame, %.2f at worst\n", titles[part], 1000 * sums[part] / FRAMES,
               1000 * worst[part]);
    const Match *match = ((Play *)app->top)->sitting.match;
    printf("%d ticks, in which seat 2 fixed %d pieces\n", (int)match_tick(match),
           (int)match_game(match, 1)->locked);
    double before = app_now(), worked = clock_work();
    play_restart((Play *)app->top, app);
    app->top->update(app->top, app, app->now);
    app->top->update(app->top, app, app->now + 1.5 / RATE);
    printf("a restart, with its replay saved: %.0f ms, and %.0f by the clock\n",
           1000 * (clock_work() - worked), 1000 * (app_now() - before));
    app_close(app);
    return scratch_close(NULL);
}
