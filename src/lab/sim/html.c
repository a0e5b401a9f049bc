/* The report as one page, which has no script and loads nothing. */
#include "lab/sim/charts.h"
#include "lab/sim/plot.h"
#include "lab/sim/report.h"

#include <stdlib.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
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
    "</style>\n";

static void put(const char *before, const char *text, const char *after, FILE *out)
{
    fputs(before, out);
    html_text(text ? text : "", out);
    fputs(after, out);
}

void html_begin(const char *title, FILE *out)
{
    fputs(head, out);
    put("<title>", title, "</title></head><body>\n", out);
    put("<h1>", title, "</h1>\n", out);
}

void html_end(FILE *out)
{
    fputs("</body></html>\n", out);
}

void html_notes(const json_t *notes, FILE *out)
{
    for (size_t i = 0; i < json_array_size(notes); i++)
        put("<p class=\"note\">Note: ", json_string_value(json_array_get(notes, i)), ".</p>\n",
            out);
}

void html_table(const json_t *table, FILE *out)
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

static void put_page(const Results *results, const json_t *summary, const json_t *report,
                     Life *lives, FILE *out)
{
    const json_t *tables = json_object_get(report, "tables");
    html_begin("Mino simulation", out);
    put("<p>", text_member(report, "heading"), "</p>\n", out);
    html_notes(json_object_get(summary, "notes"), out);
    size_t leading = (size_t)json_integer_value(json_object_get(report, "leading"));
    for (size_t i = 0; i < leading; i++)
        html_table(json_array_get(tables, i), out);
    chart_survival(results, summary, lives, out);
    for (size_t i = 0; i < json_array_size(json_object_get(results->plan, "sweeps")); i++)
        chart_sweep(results, summary, i, out);
    for (size_t i = leading; i < json_array_size(tables); i++)
        html_table(json_array_get(tables, i), out);
    html_end(out);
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
