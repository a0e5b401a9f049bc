#include "lab/sim/plot.h"

#include "core/text.h"
#include "lab/sim/report.h"

#include <math.h>
#include <string.h>

enum { LEFT = 62, RIGHT = 26, TOP = 12, BOTTOM = 46, COLORS = 8, DASHES = 3, MARK_SIZE = 17 };

void html_text(const char *text, FILE *out)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

/* How far along the axis a value lies, from 0 to 1. */
static double along(Axis axis, double value)
{
    value = fmin(fmax(value, axis.min), axis.max);
    if (axis.log)
        return log(value / axis.min) / log(axis.max / axis.min);
    return (value - axis.min) / (axis.max - axis.min);
}

static double x_of(const Plot *plot, double x)
{
    return LEFT + along(plot->x, x) * (plot->width - LEFT - RIGHT);
}

static double y_of(const Plot *plot, double y)
{
    return TOP + (1 - along(plot->y, y)) * (plot->height - TOP - BOTTOM);
}

/* 1, 2 or 5 times a power of ten, for at most about six steps. */
static double round_step(Axis axis)
{
    double least = (axis.max - axis.min) / 6;
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static const char *short_figure(char text[FIGURE_SIZE], double number)
{
    if (fabs(number) >= 1e12 || (number != 0 && fabs(number) < 1000))
        snprintf(text, FIGURE_SIZE, "%.4g", number);
    else if (fabs(number) >= 1e6)
        snprintf(text, FIGURE_SIZE, "%.4g%c", number / (fabs(number) >= 1e9 ? 1e9 : 1e6),
                 fabs(number) >= 1e9 ? 'G' : 'M');
    else
        report_figure(text, number, 0);
    return text;
}

void plot_begin(Plot *plot, const char *title, const char *unit)
{
    FILE *out = plot->out;
    fputs("<figure><figcaption>", out);
    html_text(title, out);
    fprintf(out, "</figcaption><svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"", plot->width,
            plot->height);
    html_text(title, out);
    fputs("\">\n", out);

    plot->y.max = plot->y.max > plot->y.min + 1e-9 ? plot->y.max : plot->y.min + 1;
    double step = round_step(plot->y);
    int first = (int)floor(plot->y.min / step);
    int last = (int)ceil(plot->y.max / step);
    plot->y = (Axis){first * step, last * step, false};
    for (int i = first; i <= last; i++) {
        char figure[FIGURE_SIZE];
        double y = y_of(plot, i * step);
        fprintf(out, "<path class=\"grid\" d=\"M%d %.1fH%d\"/>", LEFT, y, plot->width - RIGHT);
        fprintf(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s%s</text>\n", LEFT - 8, y + 4,
                short_figure(figure, i * step), unit);
    }
}

void plot_end(const Plot *plot, const char *x_title)
{
    fprintf(plot->out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">",
            (LEFT + plot->width - RIGHT) / 2, plot->height - 6);
    html_text(x_title, plot->out);
    fputs("</text></svg></figure>\n", plot->out);
}

void plot_mark(const Plot *plot, double x, const char *text)
{
    char cut[MARK_SIZE];
    text_copy(cut, sizeof cut, text);
    double at = x_of(plot, x);
    int floor_y = plot->height - BOTTOM;
    fprintf(plot->out, "<path class=\"grid\" d=\"M%.1f %dV%d\"/>", at, TOP, floor_y + 4);
    fprintf(plot->out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", at, floor_y + 18);
    html_text(cut, plot->out);
    fputs(strlen(cut) < strlen(text) ? "…</text>\n" : "</text>\n", plot->out);
}

/* The mark with this number. A short logarithmic axis has them at 2 and 5 as well. */
static double mark_at(Axis axis, int index)
{
    static const double within[] = {1, 2, 5};
    if (!axis.log)
        return axis.min + index * fmax(round_step(axis), 1);
    int each = axis.max <= 10000 * axis.min ? 3 : 1;
    int decade = index / each;
    return axis.min * pow(10, decade) * within[index % each];
}

void plot_numbers(const Plot *plot)
{
    char figure[FIGURE_SIZE];
    for (int i = 0; mark_at(plot->x, i) <= plot->x.max; i++)
        plot_mark(plot, mark_at(plot->x, i), short_figure(figure, mark_at(plot->x, i)));
}

void plot_series(const Plot *plot, size_t series, const char *name)
{
    fprintf(plot->out, "<g class=\"s%zu d%zu\"><title>", series % COLORS, series / COLORS % DASHES);
    html_text(name, plot->out);
    fputs("</title><polyline points=\"", plot->out);
}

void plot_band(const Plot *plot, size_t series)
{
    fprintf(plot->out, "<polygon class=\"s%zu\" fill=\"currentColor\" opacity=\".14\" points=\"",
            series % COLORS);
}

void plot_line_to(const Plot *plot, double x, double y)
{
    fprintf(plot->out, "%.1f,%.1f ", x_of(plot, x), y_of(plot, y));
}

void plot_line_end(const Plot *plot)
{
    fputs("\"/>\n", plot->out);
}

void plot_point(const Plot *plot, double x, double y, double low, double high)
{
    double at = x_of(plot, x);
    if (high > low)
        fprintf(plot->out, "<path d=\"M%.1f %.1fh8m-4 0V%.1fm-4 0h8\"/>", at - 4, y_of(plot, low),
                y_of(plot, high));
    fprintf(plot->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>\n", at, y_of(plot, y));
}

void plot_series_end(const Plot *plot)
{
    fputs("</g>\n", plot->out);
}

void plot_key(size_t series, const char *name, FILE *out)
{
    fprintf(out,
            "<li><svg viewBox=\"0 0 24 10\"><g class=\"s%zu d%zu\"><polyline points=\"0,5 24,5\"/>"
            "</g></svg>",
            series % COLORS, series / COLORS % DASHES);
    html_text(name, out);
    fputs("</li>\n", out);
}
