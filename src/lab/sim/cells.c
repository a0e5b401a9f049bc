#include "lab/sim/cells.h"

#include "lab/sim/report.h"

#include <math.h>
#include <string.h>

const char *report_figure(char text[FIGURE_SIZE], double number, int decimals)
{
    char plain[FIGURE_SIZE / 2];
    snprintf(plain, sizeof plain, "%.*f", decimals, fabs(number));
    size_t whole = strcspn(plain, ".");
    char *out = text;
    if (number < 0 && strpbrk(plain, "123456789"))
        *out++ = '-';
    for (size_t i = 0; plain[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0)
            *out++ = ',';
        *out++ = plain[i];
    }
    *out = '\0';
    return text;
}

static double bound(const json_t *interval, size_t end)
{
    const json_t *number = json_array_get(interval, end);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

Estimate cell_numbers(const json_t *estimate)
{
    const json_t *interval = json_object_get(estimate, "ci95");
    const char *centre = json_object_get(estimate, "share") ? "share" : "mean";
    return (Estimate){.mean = number_member(estimate, centre),
                      .low = bound(interval, 0),
                      .high = bound(interval, 1)};
}

json_t *cell_count(const json_t *count)
{
    char figure[FIGURE_SIZE];
    return json_string(json_is_number(count) ? report_figure(figure, json_number_value(count), 0)
                                             : "-");
}

json_t *cell_setting(const json_t *number)
{
    return json_is_number(number) ? text_json("%.8g", json_number_value(number)) : json_string("-");
}

json_t *cell_delay(const json_t *seconds)
{
    return json_is_number(seconds) ? text_json("%.0fms", 1000 * json_number_value(seconds))
                                   : json_string("-");
}

/* About two digits of the margin, and no more of the mean. With no margin, three of the mean. */
static int decimals_for(double mean, double margin)
{
    if (!(margin > 1e-9))
        margin = mean == floor(mean) ? INFINITY : fabs(mean) / 10;
    return margin >= 9.95 ? 0 : margin >= 0.995 ? 1 : margin >= 0.0995 ? 2 : 3;
}

static json_t *mean_cell(const json_t *json, double scale, bool difference)
{
    Estimate estimate = cell_numbers(json);
    if (isnan(estimate.mean))
        return json_string(difference ? "-  " : "-");
    double mean = scale * estimate.mean;
    double margin = scale * estimate.high - mean;
    int decimals = decimals_for(mean, margin);
    char figure[FIGURE_SIZE];
    char error[FIGURE_SIZE];
    report_figure(figure, mean, decimals);
    const char *sign = difference && mean > 0 ? "+" : "";
    const char *mark = !difference ? "" : fabs(mean) > margin ? " *" : "  ";
    if (isnan(margin))
        return text_json("%s%s%s", sign, figure, mark);
    return text_json("%s%s ± %s%s", sign, figure, report_figure(error, margin, decimals), mark);
}

json_t *cell_estimate(const json_t *estimate)
{
    return mean_cell(estimate, 1, false);
}

json_t *cell_difference(const json_t *estimate)
{
    return mean_cell(estimate, 1, true);
}

json_t *cell_share_change(const json_t *estimate)
{
    return mean_cell(estimate, 100, true);
}

static json_t *percent_cell(Estimate share)
{
    if (isnan(share.mean))
        return json_string("-");
    return text_json("%.0f%% (%.0f-%.0f)", 100 * share.mean, floor(100 * share.low),
                     ceil(100 * share.high));
}

json_t *cell_share(const json_t *share)
{
    return percent_cell(cell_numbers(share));
}

Estimate cell_ending_share(const json_t *seat, Ending ending)
{
    const json_t *own = json_object_get(json_object_get(seat, "endings"), ending_names[ending]);
    return stats_share((size_t)json_integer_value(json_object_get(own, "games")),
                       (size_t)json_integer_value(json_object_get(seat, "games")));
}

json_t *cell_ending(const json_t *seat, Ending ending)
{
    return percent_cell(cell_ending_share(seat, ending));
}

json_t *cell_median(const json_t *seat)
{
    const json_t *interval = json_object_get(seat, "median_pieces_ci95");
    double median = number_member(seat, "median_pieces");
    if (isnan(median))
        return json_string("-");
    char middle[FIGURE_SIZE], low[FIGURE_SIZE], high[FIGURE_SIZE];
    if (isnan(bound(interval, 0)))
        return json_string(report_figure(middle, median, 0));
    bool open = isnan(bound(interval, 1));
    return text_json("%s (%s%s%s)", report_figure(middle, median, 0),
                     report_figure(low, bound(interval, 0), 0), open ? " or more" : "-",
                     open ? "" : report_figure(high, bound(interval, 1), 0));
}

json_t *cell_logrank(const json_t *test)
{
    double p = number_member(test, "p");
    double excess = number_member(test, "lost") - number_member(test, "expected");
    const char *way = excess > 1e-9 ? "shorter" : excess < -1e-9 ? "longer" : "alike";
    if (isnan(p))
        return json_string("-  ");
    if (p < 0.001)
        return text_json("%s, p < 0.001 *", way);
    return text_json("%s, p = %.3f%s", way, p, p < 0.05 ? " *" : "  ");
}
