/* The tables for a terminal, and one page with them and two plots, which loads nothing. */
#include "lab/deal/report.h"
#include "lab/sim/plot.h"
#include "lab/sim/report.h"

#include <math.h>

static void put_heading(const json_t *summary, FILE *out)
{
    char pieces[FIGURE_SIZE];
    fprintf(out, "%s pieces each, from seed %s. A gap is the pieces between two of a kind.\n",
            report_figure(pieces, number_member(summary, "pieces"), 0),
            text_member(summary, "seed"));
}

bool deal_text(const json_t *summary, FILE *out)
{
    json_t *tables = deal_tables(summary);
    put_heading(summary, out);
    text_tables(tables, out);
    json_decref(tables);
    return tables != NULL;
}

/* How many gaps are at least this long. */
static double gaps_from(const json_t *gaps, size_t length)
{
    double count = 0;
    for (; length < json_array_size(gaps); length++)
        count += json_number_value(json_array_get(gaps, length));
    return count;
}

static double percent_of(const json_t *gaps, size_t length)
{
    return 100 * json_number_value(json_array_get(gaps, length)) / gaps_from(gaps, 0);
}

static void put_curves(Plot *plot, const json_t *variants, bool rarity)
{
    plot_numbers(plot);
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const json_t *variant = json_array_get(variants, i);
        const json_t *gaps = json_object_get(variant, "gaps");
        plot_series(plot, i, text_member(variant, "rules"));
        for (size_t length = 0; length < json_array_size(gaps); length++) {
            if (rarity)
                plot_line_to(plot, number_member(variant, "pieces") / gaps_from(gaps, length),
                             (double)length);
            else if ((double)length <= plot->x.max)
                plot_line_to(plot, (double)length, percent_of(gaps, length));
        }
        if (rarity && json_array_size(gaps) > 0)
            plot_line_to(plot, number_member(variant, "pieces"), (double)json_array_size(gaps) - 1);
        plot_line_end(plot);
        plot_series_end(plot);
    }
}

static void put_plots(const json_t *summary, FILE *out)
{
    const json_t *variants = json_object_get(summary, "variants");
    Plot lengths = {.out = out, .width = 1080, .height = 320, .x = {0, 2, false}};
    Plot rarity = lengths;
    rarity.x = (Axis){1, fmax(number_member(summary, "pieces"), 10), true};
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const json_t *gaps = json_object_get(json_array_get(variants, i), "gaps");
        lengths.x.max =
            fmax(lengths.x.max, number_member(json_array_get(variants, i), "gap_99") + 2);
        rarity.y.max = fmax(rarity.y.max, (double)json_array_size(gaps));
        for (size_t length = 0; length < json_array_size(gaps); length++)
            lengths.y.max = fmax(lengths.y.max, percent_of(gaps, length));
    }
    plot_begin(&lengths, "The share of gaps that have each length. One of 0 is a repeat.", "%");
    put_curves(&lengths, variants, false);
    plot_end(&lengths, "gap");
    fputs("<ul>\n", out);
    for (size_t i = 0; i < json_array_size(variants); i++)
        plot_key(i, text_member(json_array_get(variants, i), "rules"), out);
    fputs("</ul>\n", out);
    plot_begin(&rarity, "The gap to expect once in so many pieces. Higher is harsher.", "");
    put_curves(&rarity, variants, true);
    plot_end(&rarity, "pieces (logarithmic)");
}

bool deal_html(const json_t *summary, FILE *out)
{
    json_t *tables = deal_tables(summary);
    html_begin("Mino dealers", out);
    fputs("<p>", out);
    put_heading(summary, out);
    fputs("</p>\n", out);
    html_notes(json_object_get(summary, "notes"), out);
    for (size_t i = 0; i < json_array_size(tables); i++) {
        html_table(json_array_get(tables, i), out);
        if (i == 0)
            put_plots(summary, out);
    }
    html_end(out);
    json_decref(tables);
    return tables != NULL;
}
