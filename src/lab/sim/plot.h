/* Line plots as SVG within a page, whose style sheet has the classes s0 to s7 for the series. */
#ifndef MINO_LAB_SIM_PLOT_H
#define MINO_LAB_SIM_PLOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct {
    double min, max;
    bool log; /* then min is positive */
} Axis;

typedef struct {
    FILE *out;
    int width, height;
    Axis x, y;
} Plot;

/* Writes text so that it stays text, in an element or in a quoted attribute. */
void html_text(const char *text, FILE *out);

/* Starts a figure, widens the y axis to round numbers and draws it, with `unit` after each. */
void plot_begin(Plot *plot, const char *title, const char *unit);
void plot_end(const Plot *plot, const char *x_title);

/* Marks the x axis: at round numbers, or at one place. */
void plot_numbers(const Plot *plot);
void plot_mark(const Plot *plot, double x, const char *text);

/* A series is a line, and then any points, between plot_series and plot_series_end. */
void plot_series(const Plot *plot, size_t series, const char *name);
void plot_line_to(const Plot *plot, double x, double y);
void plot_line_end(const Plot *plot);
void plot_point(const Plot *plot, double x, double y, double low, double high);
void plot_series_end(const Plot *plot);

/* A faint area in a series' colour, whose outline is given by plot_line_to and plot_line_end. */
void plot_band(const Plot *plot, size_t series);

/* An entry of a legend, which is a list. */
void plot_key(size_t series, const char *name, FILE *out);

#endif
