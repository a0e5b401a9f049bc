/* The tables for a terminal, and one page with them and two plots, which loads nothing. */
#include "core/text.h"
#include "lab/deal/report.h"
#include "lab/sim/plot.h"
#include "lab/sim/report.h"

#include <math.h>

static const char *cell(const json_t *rows, size_t row, size_t column)
{
    const char *text = json_string_value(json_array_get(json_array_get(rows, row), column));
    return text ? text : "";
}

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void put_heading(const json_t *summary, FILE *out)
{
    char pieces[FIGURE_SIZE];
    fprintf(out, "%s pieces each, from seed %s. A gap is the pieces between two of a kind.\n",
            report_figure(pieces, number(summary, "pieces"), 0), text_member(summary, "seed"));
}

/* ---- Text. */

static int characters(const char *text)
{
    int count = 0;
    for (; *text; text += text_step(text))
        count++;
    return count;
}

/* The room that a cell leaves in its column. */
static int slack(const json_t *rows, size_t row, size_t column)
{
    int widest = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (characters(cell(rows, i, column)) > widest)
            widest = characters(cell(rows, i, column));
    return widest - characters(cell(rows, row, column));
}

bool deal_text(const json_t *summary, FILE *out)
{
    json_t *tables = deal_tables(summary);
    put_heading(summary, out);
    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *rows = json_object_get(json_array_get(tables, i), "rows");
        fprintf(out, "\n%s\n", text_member(json_array_get(tables, i), "title"));
        for (size_t row = 0; row < json_array_size(rows); row++) {
            fprintf(out, "  %s%*s", cell(rows, row, 0), slack(rows, row, 0), "");
            for (size_t column = 1; column < json_array_size(json_array_get(rows, 0)); column++)
                fprintf(out, "   %*s%s", slack(rows, row, column), "", cell(rows, row, column));
            fputc('\n', out);
        }
    }
    json_decref(tables);
    return tables != NULL;
}

/* ---- The page. */

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Mino dealers</title>\n<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 1080px; margin: 2em auto;\n"
    "  padding: 0 1em; overflow-wrap: anywhere; }\n"
    "h2 { font-size: 1.15em; } figure { margin: 1.5em 0 0; } text { font-size: 12px; fill: #888; "
    "}\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
    "td { padding: .25em .8em; border-bottom: 1px solid #8884; text-align: right; }\n"
    "td:first-child { text-align: left; padding-left: 0; } .grid { stroke: #8884; }\n"
    "polyline { fill: none; stroke: currentColor; stroke-width: 2; } circle { fill: currentColor; "
    "}\n"
    "ul { list-style: none; padding: 0; display: flex; flex-wrap: wrap; gap: 0 1.5em; }\n"
    "li svg { width: 24px; margin-right: .5em; }\n"
    ".s0 { color: #0072b2; } .s1 { color: #d55e00; } .s2 { color: #009e73; }\n"
    ".s3 { color: #cc79a7; } .s4 { color: #e69f00; } .s5 { color: #56b4e9; }\n"
    ".s6 { color: #8c6bd6; } .s7 { color: #888; }\n"
    ".d1 polyline { stroke-dasharray: 7 4; } .d2 polyline { stroke-dasharray: 2 3; }\n"
    "</style></head><body>\n<h1>Mino dealers</h1>\n<p>";

static void put_table(const json_t *table, FILE *out)
{
    const json_t *rows = json_object_get(table, "rows");
    fprintf(out, "<h2>%s</h2>\n<table>\n", text_member(table, "title"));
    for (size_t row = 0; row < json_array_size(rows); row++) {
        fputs("<tr>", out);
        for (size_t column = 0; column < json_array_size(json_array_get(rows, 0)); column++) {
            fputs("<td>", out);
            html_text(cell(rows, row, column), out);
            fputs("</td>", out);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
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
                plot_line_to(plot, number(variant, "pieces") / gaps_from(gaps, length),
                             (double)length);
            else if ((double)length <= plot->x.max)
                plot_line_to(plot, (double)length, percent_of(gaps, length));
        }
        if (rarity && json_array_size(gaps) > 0)
            plot_line_to(plot, number(variant, "pieces"), (double)json_array_size(gaps) - 1);
        plot_line_end(plot);
        plot_series_end(plot);
    }
}

static void put_plots(const json_t *summary, FILE *out)
{
    const json_t *variants = json_object_get(summary, "variants");
    Plot lengths = {.out = out, .width = 1080, .height = 320, .x = {0, 2, false}};
    Plot rarity = lengths;
    rarity.x = (Axis){1, fmax(number(summary, "pieces"), 10), true};
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const json_t *gaps = json_object_get(json_array_get(variants, i), "gaps");
        lengths.x.max = fmax(lengths.x.max, number(json_array_get(variants, i), "gap_99") + 2);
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
    const json_t *notes = json_object_get(summary, "notes");
    fputs(head, out);
    put_heading(summary, out);
    for (size_t i = 0; i < json_array_size(notes); i++) {
        fputs("</p><p>Note: ", out);
        html_text(json_string_value(json_array_get(notes, i)), out);
        fputs(".\n", out);
    }
    fputs("</p>\n", out);
    for (size_t i = 0; i < json_array_size(tables); i++) {
        put_table(json_array_get(tables, i), out);
        if (i == 0)
            put_plots(summary, out);
    }
    fputs("</body></html>\n", out);
    json_decref(tables);
    return tables != NULL;
}
