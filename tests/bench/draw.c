/* What `on.draw` adds to a frame: 500 items, of which 400 are cells, 50 outlines and 50 texts. The
 * script's part, with saving and restoring the game, is timed apart from SDL's. With no DISPLAY
 * that is its software renderer. */
#include "platform/clock.h"
#include "script/painter.h"
#include "support/scratch.h"
#include "ui/view/overlay.h"

#include <stdlib.h>

enum { FRAMES = 1000 };

static const char script[] = "return { extends = 'guideline', on = { draw = function(game, pen)\n"
                             "  for i = 0, 399 do pen:cell(i % 10, i // 10 % 20, '#f80') end\n"
                             "  for i = 0, 49 do pen:outline(i % 10, i // 10, '#0ff') end\n"
                             "  for i = 0, 49 do pen:text(i % 10, 10 + i // 10, i % 9) end\n"
                             "end } }";
static Drawing drawing;
static Fault fault;

static void need(bool fine)
{
    if (!fine) {
        fprintf(stderr, "%s\n", fault.message);
        exit(1);
    }
}

static void measure(App *app, const char *name, const char *stack)
{
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack}, &fault);
    Game *game = ruleset ? ruleset_start(ruleset, &(Setup){0}, &fault) : NULL;
    need(game);
    Layout layout = {.well = {100, 20, 300, 600}, .cell = 30};
    double spent[3] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = clock_work();
        need(painter_draw(game, &drawing, &fault));
        double asked = clock_work();
        overlay_draw_cells(&drawing, app, game->rules, &layout);
        overlay_draw_texts(&drawing, app, game->rules, &layout);
        double queued = clock_work();
        SDL_RenderFlush(app->canvas.renderer);
        spent[0] += asked - start;
        spent[1] += queued - asked;
        spent[2] += clock_work() - queued;
    }
    printf("%-12s %3d items: script %.3f ms, calls to SDL %.3f ms, its pixels %.3f ms a frame\n",
           name, drawing.count, 1000 * spent[0] / FRAMES, 1000 * spent[1] / FRAMES,
           1000 * spent[2] / FRAMES);
    ruleset_end(game);
    ruleset_free(ruleset);
}

int main(void)
{
    scratch_open(NULL);
    if (!getenv("DISPLAY"))
        setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    App *app = app_open(&fault);
    need(app);
    canvas_begin(&app->canvas, 1);
    measure(app, "no on.draw", "guideline");
    measure(app, "on.draw", scratch_write("draws.lua", script));
    app_close(app);
    return scratch_close(NULL);
}
