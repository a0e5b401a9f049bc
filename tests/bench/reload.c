/* From saving a rule file to the frame that shows its new name, by the wall clock. Saves come at
 * random moments, by rename. With no DISPLAY the window is SDL's dummy one. */
#include "core/random.h"
#include "support/scratch.h"
#include "ui/play/play.h"

#include <math.h>
#include <stdlib.h>

enum { SAVES = 20 };

static void sleep_until(double time)
{
    SDL_Delay((Uint32)ceil(1000 * fmax(0, time - app_now())));
}

static const char *save(int version)
{
    char text[100];
    snprintf(text, sizeof text, "return { extends = 'guideline', name = '<%d>' }", version);
    return scratch_write("rules.lua", text);
}

static double latency(App *app, int version, double pause)
{
    char name[16];
    snprintf(name, sizeof name, "<%d>", version);
    double saved = app_now() + pause;
    double due = 0;
    while ((due = app_turn(app, app_now())) < saved)
        sleep_until(due);
    sleep_until(saved);
    save(version);
    while (!strstr(SDL_GetWindowTitle(app->window), name)) {
        sleep_until(due);
        due = app_turn(app, app_now());
    }
    return app_now() - saved;
}

int main(void)
{
    Fault fault;
    Random random = {1};
    if (!getenv("DISPLAY"))
        setenv("SDL_VIDEODRIVER", "dummy", 1);
    scratch_open(NULL);
    App *app = app_open(&fault);
    for (int waits = 0; waits <= 1; waits++) {
        if (!app || !play_open(app, &(Launch){.recipe.stack = save(0), .waits = waits}, &fault)) {
            fprintf(stderr, "%s\n", fault.message);
            return 1;
        }
        double sum = 0;
        double most = 0;
        for (int i = 1; i <= SAVES; i++) {
            double seconds = latency(app, i, 0.05 + (double)random_below(&random, 100) / 1000);
            sum += seconds;
            most = fmax(most, seconds);
        }
        printf("reload while %-8s mean %3.0f ms, slowest %3.0f ms\n", waits ? "waiting" : "playing",
               1000 * sum / SAVES, 1000 * most);
    }
    app_close(app);
    return scratch_close(NULL);
}
