/* The report as one page, which has no script and loads nothing. */
#include "core/text.h"
#include "lab/sim/plot.h"
#include "lab/sim/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CURVE_STEPS = 400, MARKS_MAX = 9, NAME_MAX_SIZE = 512 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Mino simulation</title>\n<style>\n"
    ":root { color-scheme: light dark; --ink: #1c2130; --soft: #5b6478; --rule: #dde1ea; }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --ink: #e4e7ee; --soft: #9aa3b2; --rule: #333a4a; } }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 1080px;\n"
    "  margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }\n"
    "h1 { margin-bottom: 0; } h2 { font-size: 1.15em; margin: 1.8em 0 .4em; }\n"
    "p, thead, figcaption { color: var(--soft); }\n"
    ".note { color: inherit; border-left: 4px solid #e69f00; background: #e69f0018;\n"
    "  padding: .4em .8em; }\n"
    ".table { overflow-x: auto; }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .25em .8em; border-bottom: 1px solid var(--rule); font-weight: normal;\n"
    "  text-align: right; white-space: pre; }\n"
    "th:first-child { text-align: left; padding-left: 0; }\n"
    ".plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); }\n"
    "figure { margin: .5em 0; } text { font-size: 12px; fill: var(--soft); }\n"
    ".grid { stroke: var(--rule); } circle { fill: currentColor; }\n"
    "g polyline, g path { fill: none; stroke: currentColor; stroke-width: 2; }\n"
    "g path { stroke-width: 1.2; } g:hover polyline { stroke-width: 4; }\n"
    "ul { list-style: none; padding: 0; margin: 0; display: flex; flex-wrap: wrap; gap: 0 1.5em; "
    "}\n"
    "li svg { width: 24px; margin-right: .5em; }\n"
    ".s0 { color: #0072b2; } .s1 { color: #d55e00; } .s2 { color: #009e73; }\n"
    ".s3 { color: #cc79a7; } .s4 { color: #e69f00; } .s5 { color: #56b4e9; }\n"
    ".s6 { color: #8c6bd6; } .s7 { color: #888; }\n"
    ".d1 polyline { stroke-dasharray: 7 4; } .d2 polyline { stroke-dasharray: 2 3; }\n"
    "</style></head><body>\n<h1>Mino simulation</h1>\n";

static void put(const char *before, const char *text, const char *after, FILE *out)
{
    fputs(before, out);
    html_text(text ? text : "", out);
    fputs(after, out);
}

static void put_table(const json_t *table, FILE *out)
{
    const json_t *rows = json_object_get(table, "rows");
    put("<h2>", text_member(table, "title"), "</h2>\n<div class=\"table\"><table><thead>\n", out);
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const json_t *cells = json_array_get(rows, row);
        fputs("<tr>", out);
        for (size_t i = 0; i < json_array_size(cells); i++) {
            bool header = row == 0 || i == 0;
            put(header ? "<th>" : "<td>", json_string_value(json_array_get(cells, i)),
                header ? "</th>" : "</td>", out);
        }
        fputs(row == 0 ? "</tr></thead><tbody>\n" : "</tr>\n", out);
    }
    fputs("</tbody></table></div>\n", out);
}

static const char *label_of(const json_t *variants, size_t index)
{
    return text_member(json_array_get(variants, index), "label");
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

/* Logarithmic if one variant's longest game would be lost beside another's. */
static Axis length_axis(const json_t *variants)
{
    double shortest = INFINITY;
    double least_longest = INFINITY;
    double longest = 1;
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const json_t *pieces = json_object_get(json_array_get(variants, i), "pieces");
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

static void put_survival(const Results *results, const json_t *variants, Life *lives, FILE *out)
{
    Plot plot = {out, 1080, 380, length_axis(variants), {0, 100, false}};
    fputs("<h2>Survival</h2>\n", out);
    plot_begin(&plot, "Games not yet lost. A dot ends a curve whose last games were capped or won.",
               "%");
    plot_numbers(&plot);
    for (size_t variant = 0; variant < results->variants; variant++) {
        size_t count = results_lives(results, variant, 0, lives);
        if (count == 0)
            continue;
        stats_survival(lives, count);
        plot_series(&plot, variant, label_of(variants, variant));
        put_curve(&plot, lives, count);
        plot_series_end(&plot);
    }
    plot_end(&plot, plot.x.log ? "pieces (logarithmic)" : "pieces");
    fputs("<ul>\n", out);
    for (size_t variant = 0; variant < results->variants; variant++)
        plot_key(variant, label_of(variants, variant), out);
    fputs("</ul>\n", out);
}

/* Sweeps */

/* A sweep's values go along the x axis, with a series for each combination of everything else. */
typedef struct {
    const json_t *variants, *values;
    const char *key;
    size_t stride, count, series;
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

static Estimate estimate_of(const Slice *slice, size_t variant, const char *measure)
{
    const json_t *json = json_object_get(json_array_get(slice->variants, variant), measure);
    const json_t *mean = json_object_get(json, "mean");
    const json_t *interval = json_object_get(json, "ci95");
    return (Estimate){.mean = json_is_number(mean) ? json_number_value(mean) : NAN,
                      .low = json_number_value(json_array_get(interval, 0)),
                      .high = json_number_value(json_array_get(interval, 1))};
}

static void put_series(const Plot *plot, const Slice *slice, size_t series, const char *measure)
{
    char name[NAME_MAX_SIZE];
    double aside = 0.2 * (((double)series + 0.5) / (double)slice->series - 0.5);
    plot_series(plot, series, series_name(slice, series, name));
    for (size_t i = 0; i < slice->count; i++) {
        Estimate estimate = estimate_of(slice, variant_at(slice, series, i), measure);
        if (!isnan(estimate.mean) && *slice->key != '+') /* layers come in no order */
            plot_line_to(plot, (double)i + aside, estimate.mean);
    }
    plot_line_end(plot);
    for (size_t i = 0; i < slice->count; i++) {
        Estimate estimate = estimate_of(slice, variant_at(slice, series, i), measure);
        if (!isnan(estimate.mean))
            plot_point(plot, (double)i + aside, estimate.mean, estimate.low, estimate.high);
    }
    plot_series_end(plot);
}

static void put_measure(const Slice *slice, const char *measure, FILE *out)
{
    Plot plot = {out, 360, 270, {-0.4, (double)slice->count - 0.6, false}, {0, 0, false}};
    for (size_t i = 0; i < json_array_size(slice->variants); i++) {
        Estimate estimate = estimate_of(slice, i, measure);
        plot.y.min = fmin(plot.y.min, estimate.mean < 0 ? fmin(estimate.mean, estimate.low) : 0);
        plot.y.max = fmax(plot.y.max, fmax(estimate.mean, estimate.high));
    }
    plot_begin(&plot, measure, "");
    for (size_t i = 0; i < slice->count; i += (slice->count + MARKS_MAX - 1) / MARKS_MAX) {
        const char *value = json_string_value(json_array_get(slice->values, i));
        plot_mark(&plot, (double)i, value && *value ? value : "(none)");
    }
    for (size_t series = 0; series < slice->series; series++)
        put_series(&plot, slice, series, measure);
    plot_end(&plot, *slice->key == '+' ? "layer" : slice->key);
}

static void put_sweep(const Results *results, const json_t *variants, size_t index, FILE *out)
{
    const json_t *sweep = json_array_get(json_object_get(results->plan, "sweeps"), index);
    Slice slice = {variants, json_object_get(sweep, "values"), text_member(sweep, "key"),
                   .stride = results_stride(results, index)};
    slice.count = json_array_size(slice.values);
    slice.series = results->variants / slice.count;
    put("<h2>Sweep of ", *slice.key == '+' ? "layers" : slice.key,
        ": means, with 95% intervals</h2>\n<div class=\"plots\">\n", out);
    for (Measure measure = 0; measure <= MEASURE_SCORE; measure++)
        put_measure(&slice, measure_names[measure], out);
    fputs("</div><ul>\n", out);
    for (size_t series = 0; series < slice.series; series++) {
        char name[NAME_MAX_SIZE];
        plot_key(series, series_name(&slice, series, name), out);
    }
    fputs("</ul>\n", out);
}

static void put_page(const Results *results, const json_t *summary, const json_t *report,
                     Life *lives, FILE *out)
{
    const json_t *variants = json_object_get(summary, "variants");
    const json_t *notes = json_object_get(summary, "notes");
    const json_t *tables = json_object_get(report, "tables");
    fputs(head, out);
    put("<p>", text_member(report, "heading"), "</p>\n", out);
    for (size_t i = 0; i < json_array_size(notes); i++)
        put("<p class=\"note\">Note: ", json_string_value(json_array_get(notes, i)), ".</p>\n",
            out);
    size_t leading = (size_t)json_integer_value(json_object_get(report, "leading"));
    for (size_t i = 0; i < leading; i++)
        put_table(json_array_get(tables, i), out);
    put_survival(results, variants, lives, out);
    for (size_t i = 0; i < json_array_size(json_object_get(results->plan, "sweeps")); i++)
        put_sweep(results, variants, i, out);
    for (size_t i = leading; i < json_array_size(tables); i++)
        put_table(json_array_get(tables, i), out);
    fputs("</body></html>\n", out);
}

bool report_html(const Results *results, const json_t *summary, FILE *out)
{
    json_t *report = report_tables(summary);
    Life *lives = malloc(results->games * sizeof *lives);
    bool ready = report && lives;
    if (ready)
        put_page(results, summary, report, lives, out);
    json_decref(report);
    free(lives);
    return ready;
}
