#include "ui/pages/progress.h"

#include "platform/clock.h"
#include "ui/draw/chart.h"
#include "ui/draw/label.h"
#include "ui/words/words.h"

#include <math.h>

enum { RECENT = 10, LINE_SAMPLES = 512, DOTS_MAX = 2000 };

/* The results that have a value. A time's is negative, so that more is always better. */
typedef struct {
    const Progress *progress;
    bool race;
    size_t count;
    double worst, best;
    double recent;       /* the mean of the last few */
    int64_t first, last; /* dates */
} Plotted;

static bool value_of(const Plotted *plotted, size_t index, double *value)
{
    const Result *result = &plotted->progress->results[index];
    *value = plotted->race ? -result->seconds : (double)result->score;
    return result->won || !plotted->race;
}

static Plotted survey(const Progress *progress, bool race)
{
    Plotted plotted = {progress, race, .worst = INFINITY, .best = -INFINITY};
    double value;
    for (size_t i = progress->count; i-- > 0;) {
        if (!value_of(&plotted, i, &value))
            continue;
        plotted.first = progress->results[i].date;
        plotted.last = plotted.count == 0 ? plotted.first : plotted.last;
        plotted.worst = fmin(plotted.worst, value);
        plotted.best = fmax(plotted.best, value);
        if (++plotted.count <= RECENT)
            plotted.recent += (value - plotted.recent) / (double)plotted.count;
    }
    return plotted;
}

static const char *value_text(char out[FIGURE_SIZE], const Plotted *plotted, double value)
{
    return plotted->race ? figure_time(out, -value)
                         : figure_count(out, llround(fmax(-1e18, fmin(value, 1e18))));
}

static float height_of(const Plotted *plotted, double value)
{
    double range = plotted->best - plotted->worst;
    return range > 0 ? (float)((value - plotted->worst) / range) : 1;
}

/* Of very many games, every record and an even share of the others get a dot. */
static void draw_games(Canvas *canvas, Box plot, const Plotted *plotted)
{
    float line[LINE_SAMPLES] = {0}, size = canvas->em * (plotted->count > 100 ? 0.3F : 0.45F);
    double value, record = -INFINITY;
    size_t turn = 0;
    for (size_t i = 0; i < plotted->progress->count; i++) {
        if (!value_of(plotted, i, &value))
            continue;
        float across = plotted->count > 1 ? (float)turn / (float)(plotted->count - 1) : 0;
        float height = height_of(plotted, value);
        bool beats = value > record && value != 0;
        record = fmax(record, value);
        for (int at = (int)(across * (LINE_SAMPLES - 1)); beats && at < LINE_SAMPLES; at++)
            line[at] = height;
        if (beats || turn % (plotted->count / DOTS_MAX + 1) == 0)
            draw_dot(canvas, plot, across, height, beats ? 1.3F * size : size,
                     beats ? COLOR_GOLD : color_fade(COLOR_ACCENT, 0.75F));
        turn++;
    }
    if (plotted->best != 0)
        draw_curve(canvas, plot, line, LINE_SAMPLES, color_fade(COLOR_GOLD, 0.55F), false);
}

void draw_progress(Canvas *canvas, Box box, const Progress *progress, bool race)
{
    float em = canvas->em;
    Plotted plotted = survey(progress, race);
    char top[FIGURE_SIZE], bottom[FIGURE_SIZE], left[FIGURE_SIZE], right[FIGURE_SIZE];
    Pen note = {0.8F, COLOR_DIM, .shrink = true};
    draw_round(canvas, box, 0.6F * em, COLOR_PANEL);
    box = box_inset(box, 0.6F * em, 0.5F * em);
    Box head = box_inset(box_cut_top(&box, 1.6F * em), 0.4F * em, 0);
    draw_labelf(canvas, head, note, P_("%zu game", "%zu games", (long long)progress->count),
                progress->count);
    if (plotted.count == 0)
        return;
    note.align = ALIGN_RIGHT;
    if (plotted.count > 1)
        draw_labelf(canvas, head, note, _("Mean of the last %d: %s"),
                    (int)SDL_min(plotted.count, RECENT), value_text(top, &plotted, plotted.recent));
    clock_date_text(left, sizeof left, "%Y-%m-%d", plotted.first);
    clock_date_text(right, sizeof right, "%Y-%m-%d", plotted.last);
    Axes axes = {value_text(top, &plotted, plotted.best),
                 plotted.worst < plotted.best ? value_text(bottom, &plotted, plotted.worst) : "",
                 left, right};
    draw_games(canvas, draw_chart(canvas, box, axes), &plotted);
}
