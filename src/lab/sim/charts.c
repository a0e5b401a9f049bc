#include "lab/sim/charts.h"

#include "core/text.h"
#include "lab/sim/cells.h"
#include "lab/sim/plot.h"
#include "lab/sim/report.h"
#include "lab/sim/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CURVE_STEPS = 400, BANDS_MAX = 8, MARKS_MAX = 7, NAME_MAX_SIZE = 512 };

static const char *label_of(const json_t *list, size_t index)
{
    return text_member(json_array_get(list, index), "label");
}

/* Survival */

static void put_curve(const Plot *plot, const Life *lives, size_t count)
{
    double alive = 1;
    plot_line_to(plot, plot->x.min, 100);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && alive - lives[i].alive < 1.0 / CURVE_STEPS)
            continue;
        plot_line_to(plot, (double)lives[i].pieces, 100 * alive);
        alive = lives[i].alive;
        plot_line_to(plot, (double)lives[i].pieces, 100 * alive);
    }
    plot_line_end(plot);
    if (alive > 0)
        plot_point(plot, (double)lives[count - 1].pieces, 100 * alive, 0, 0);
}

/* Along the upper bound and back along the lower, where the curve is below 1 and above 0. */
static void put_band(const Plot *plot, const Life *lives, size_t count)
{
    size_t step = count / CURVE_STEPS + 1, end = 0;
    for (; end < count && lives[end].alive > 0; end += step) {
        const Life *next = &lives[end + step < count ? end + step : count - 1];
        plot_line_to(plot, (double)lives[end].pieces, 100 * fmin(lives[end].high, 1));
        plot_line_to(plot, (double)next->pieces, 100 * fmin(lives[end].high, 1));
    }
    while (end > 0) {
        const Life *next = &lives[end < count ? end : count - 1];
        end -= step;
        plot_line_to(plot, (double)next->pieces, 100 * fmin(lives[end].low, 1));
        plot_line_to(plot, (double)lives[end].pieces, 100 * fmin(lives[end].low, 1));
    }
    plot_line_end(plot);
}

/* Logarithmic if one variant's longest game would be lost beside another's. */
static Axis length_axis(const json_t *series)
{
    double shortest = INFINITY;
    double least_longest = INFINITY;
    double longest = 1;
    for (size_t i = 0; i < json_array_size(series); i++) {
        const json_t *pieces = json_object_get(json_array_get(series, i), "pieces");
        if (!json_is_number(json_object_get(pieces, "max")))
            continue;
        double max = fmax(json_number_value(json_object_get(pieces, "max")), 1);
        shortest = fmin(shortest, fmax(json_number_value(json_object_get(pieces, "min")), 1));
        least_longest = fmin(least_longest, max);
        longest = fmax(longest, max);
    }
    bool log = longest > 15 * least_longest;
    return (Axis){log ? pow(10, floor(log10(shortest))) : 0, longest, log};
}

/* A curve for each variant's first seat or, if there is just one variant, for each seat. */
void chart_survival(const Results *results, const json_t *summary, Life *lives, FILE *out)
{
    bool by_seat = results->variants == 1;
    json_t *series =
        by_seat ? report_entrants(summary) : json_incref(json_object_get(summary, "variants"));
    bool banded = json_array_size(series) <= BANDS_MAX;
    char title[256];
    snprintf(title, sizeof title,
             "Games not yet lost%s%s. A dot ends a curve whose last games were capped or won.",
             results->seats > 1 && !by_seat ? " by seat 1" : "", banded ? ", with 95% bands" : "");
    Plot plot = {out, 1080, 380, length_axis(series), {0, 100, false}};
    fputs("<h2>Survival</h2>\n", out);
    plot_begin(&plot, title, "%");
    plot_numbers(&plot);
    for (size_t i = 0; i < (by_seat ? results->seats : results->variants); i++) {
        size_t count = results_lives(results, by_seat ? 0 : i, by_seat ? i : 0, lives);
        if (count == 0)
            continue;
        stats_survival(lives, count);
        if (banded) {
            plot_band(&plot, i);
            put_band(&plot, lives, count);
        }
        plot_series(&plot, i, label_of(series, i));
        put_curve(&plot, lives, count);
        plot_series_end(&plot);
    }
    plot_end(&plot, plot.x.log ? "pieces (logarithmic)" : "pieces");
    fputs("<ul>\n", out);
    for (size_t i = 0; i < json_array_size(series); i++)
        plot_key(i, label_of(series, i), out);
    fputs("</ul>\n", out);
    json_decref(series);
}

/* Sweeps */

/* Where one of a sweep's values lies on the x axis, from 0 to 1. */
typedef struct {
    size_t value;
    double x;
} Station;

/* A sweep's values go along the x axis, with a series for each combination of everything else. */
typedef struct {
    const json_t *variants, *values;
    const char *key;
    size_t stride, count, series;
    enum { SCALE_NAMES, SCALE_LINEAR, SCALE_LOG } scale;
    Station stations[VARIANTS_MAX]; /* from left to right */
} Slice;

static size_t variant_at(const Slice *slice, size_t series, size_t value)
{
    return (series / slice->stride * slice->count + value) * slice->stride + series % slice->stride;
}

/* The label of the series' first variant, without what this sweep put in it. */
static const char *series_name(const Slice *slice, size_t series, char name[NAME_MAX_SIZE])
{
    const char *label = label_of(slice->variants, variant_at(slice, series, 0));
    const char *value = json_string_value(json_array_get(slice->values, 0));
    value = value ? value : "";
    if (*slice->key == '+')
        snprintf(name, NAME_MAX_SIZE, "%s%s", *value ? "+" : "", value);
    else
        snprintf(name, NAME_MAX_SIZE, " %s=%s", slice->key, value);
    const char *own = strstr(label, name);
    if (!own)
        return label;
    json_t *rest = text_json("%.*s%s", (int)(own - label), label, own + strlen(name));
    text_copy(name, NAME_MAX_SIZE, rest ? json_string_value(rest) : label);
    json_decref(rest);
    return name;
}

static const char *value_text(const Slice *slice, size_t value)
{
    const char *text = json_string_value(json_array_get(slice->values, value));
    return text && *text ? text : "(none)";
}

static int by_place(const void *left, const void *right)
{
    const Station *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x ? 1 : -1) : (a->value > b->value) - (a->value < b->value);
}

/* Whether the values are amounts of one thing, and not all the same. They are then in order. */
static bool read_amounts(Slice *slice)
{
    Amount like = {0}, amount;
    for (size_t i = 0; i < slice->count; i++) {
        if (!sweep_amount(value_text(slice, i), &amount))
            return false;
        like = like.number == 0 ? amount : like;
        if (!sweep_convert(&amount, &like))
            return false;
        slice->stations[i] = (Station){i, amount.number};
    }
    qsort(slice->stations, slice->count, sizeof(Station), by_place);
    return slice->stations->x < slice->stations[slice->count - 1].x;
}

/* The scale is logarithmic if most of the values would crowd the left end of a linear one. */
static void place_values(Slice *slice)
{
    Station *stations = slice->stations;
    slice->scale = read_amounts(slice) ? SCALE_LINEAR : SCALE_NAMES;
    double low = stations->x, high = stations[slice->count - 1].x;
    if (slice->scale == SCALE_LINEAR && low > 0 && stations[(slice->count - 1) / 2].x < high / 5)
        slice->scale = SCALE_LOG;
    for (size_t i = 0; i < slice->count; i++) {
        if (slice->scale == SCALE_NAMES)
            stations[i] = (Station){i, ((double)i + 0.5) / (double)slice->count};
        else if (slice->scale == SCALE_LOG)
            stations[i].x = log(stations[i].x / low) / log(high / low);
        else
            stations[i].x = (stations[i].x - low) / (high - low);
    }
}

/* A figure of each variant: a member of it, or an ending. */
typedef struct {
    const char *title, *key;
    bool share, ending;
} Figure;

static Estimate estimate_of(const Slice *slice, size_t index, Figure figure)
{
    const json_t *variant = json_array_get(slice->variants, index);
    Estimate estimate = figure.ending ? cell_ending_share(variant, ENDING_WON)
                                      : cell_numbers(json_object_get(variant, figure.key));
    double scale = figure.share ? 100 : 1;
    return (Estimate){
        .mean = scale * estimate.mean, .low = scale * estimate.low, .high = scale * estimate.high};
}

static void put_series(const Plot *plot, const Slice *slice, size_t series, Figure figure)
{
    char name[NAME_MAX_SIZE];
    double aside =
        0.2 * (((double)series + 0.5) / (double)slice->series - 0.5) / (double)slice->count;
    const Station *end = slice->stations + slice->count;
    plot_series(plot, series, series_name(slice, series, name));
    for (const Station *at = slice->stations; at < end && slice->scale != SCALE_NAMES; at++) {
        Estimate estimate = estimate_of(slice, variant_at(slice, series, at->value), figure);
        if (!isnan(estimate.mean))
            plot_line_to(plot, at->x + aside, estimate.mean);
    }
    plot_line_end(plot);
    for (const Station *at = slice->stations; at < end; at++) {
        Estimate estimate = estimate_of(slice, variant_at(slice, series, at->value), figure);
        if (!isnan(estimate.mean))
            plot_point(plot, at->x + aside, estimate.mean, estimate.low, estimate.high);
    }
    plot_series_end(plot);
}

static void put_figure(const Slice *slice, Figure figure, FILE *out)
{
    Plot plot = {out, 360, 270, {-0.06, 1.06, false}, {0, figure.share ? 100 : 0, false}};
    for (size_t i = 0; i < json_array_size(slice->variants); i++) {
        Estimate estimate = estimate_of(slice, i, figure);
        plot.y.min = fmin(plot.y.min, estimate.mean < 0 ? fmin(estimate.mean, estimate.low) : 0);
        plot.y.max = fmax(plot.y.max, fmax(estimate.mean, estimate.high));
    }
    plot_begin(&plot, figure.title, figure.share ? "%" : "");
    double marked = -1;
    for (const Station *at = slice->stations; at < slice->stations + slice->count; at++)
        if (at->x - marked > 0.999 / MARKS_MAX)
            plot_mark(&plot, marked = at->x, value_text(slice, at->value));
    for (size_t series = 0; series < slice->series; series++)
        put_series(&plot, slice, series, figure);
    char title[NAME_MAX_SIZE];
    snprintf(title, sizeof title, "%.256s%s", *slice->key == '+' ? "layer" : slice->key,
             slice->scale == SCALE_LOG ? " (logarithmic)" : "");
    plot_end(&plot, title);
}

static void put_figures(const Slice *slice, bool match, FILE *out)
{
    bool timed = false, own_goal = false;
    for (size_t i = 0; i < json_array_size(slice->variants); i++) {
        timed |= report_timed(json_array_get(slice->variants, i));
        own_goal |= report_own_goal(json_array_get(slice->variants, i));
    }
    char goal[NAME_MAX_SIZE];
    snprintf(goal, sizeof goal, "%.64s a piece",
             text_member(json_array_get(slice->variants, 0), "goal"));
    if (match)
        put_figure(slice, (Figure){"matches won", "wins", .share = true}, out);
    if (timed)
        put_figure(slice, (Figure){"seconds to win", .key = extra_names[EXTRA_SECONDS]}, out);
    if (timed && !match)
        put_figure(slice, (Figure){"games won", .share = true, .ending = true}, out);
    if (own_goal && report_uniform(slice->variants, "goal"))
        put_figure(slice, (Figure){goal, .key = extra_names[EXTRA_GOAL]}, out);
    for (Measure measure = 0; measure <= MEASURE_SCORE; measure++)
        put_figure(slice, (Figure){measure_names[measure], .key = measure_names[measure]}, out);
}

void chart_sweep(const Results *results, const json_t *summary, size_t index, FILE *out)
{
    const json_t *sweep = json_array_get(json_object_get(results->plan, "sweeps"), index);
    Slice slice = {json_object_get(summary, "variants"), json_object_get(sweep, "values"),
                   text_member(sweep, "key"), .stride = results_stride(results, index)};
    slice.count = json_array_size(slice.values);
    slice.series = results->variants / slice.count;
    place_values(&slice);
    fputs("<h2>Sweep of ", out);
    html_text(*slice.key == '+' ? "layers" : slice.key, out);
    fprintf(out, ": %smeans, with 95%% intervals</h2>\n<div class=\"plots\">\n",
            results->seats > 1 ? "seat 1's " : "");
    put_figures(&slice, results->seats > 1, out);
    fputs("</div><ul>\n", out);
    for (size_t series = 0; series < slice.series; series++) {
        char name[NAME_MAX_SIZE];
        plot_key(series, series_name(&slice, series, name), out);
    }
    fputs("</ul>\n", out);
}
