/* The tables for a terminal, and a row for each game for a spreadsheet. */
#include "core/text.h"
#include "lab/sim/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_WIDTH = 100, GAP = 3 };

static const char *cell(const json_t *rows, size_t row, size_t column)
{
    const char *text = json_string_value(json_array_get(json_array_get(rows, row), column));
    return text ? text : "";
}

static int text_width(const char *text)
{
    int width = 0;
    uint32_t character = 0;
    for (int length; (length = text_read(text, &character)); text += length)
        width++;
    return width;
}

static int column_width(const json_t *rows, size_t column)
{
    int widest = 0;
    for (size_t row = 0; row < json_array_size(rows); row++) {
        int width = text_width(cell(rows, row, column));
        widest = width > widest ? width : widest;
    }
    return widest;
}

/* Prints the rows' names and as many columns as fit, and returns the first that is left. */
static size_t print_columns(const json_t *rows, size_t first, FILE *out)
{
    int widths[PAGE_WIDTH];
    int names = column_width(rows, 0);
    int used = 2 + (names < PAGE_WIDTH / 2 ? names : PAGE_WIDTH / 2);
    size_t count = 0;
    for (; first + count < json_array_size(json_array_get(rows, 0)); count++) {
        used += widths[count] = GAP + column_width(rows, first + count);
        if (used > PAGE_WIDTH && count > 0)
            break;
    }
    for (size_t row = 0; row < json_array_size(rows); row++) {
        fprintf(out, "  %s", cell(rows, row, 0));
        int owed = names - text_width(cell(rows, row, 0));
        for (size_t i = 0; i < count; i++) {
            const char *text = cell(rows, row, first + i);
            int length = (int)strlen(text);
            while (length > 0 && text[length - 1] == ' ')
                length--;
            fprintf(out, "%*s%.*s", owed + widths[i] - text_width(text), "", length, text);
            owed = (int)strlen(text) - length;
        }
        fputc('\n', out);
    }
    return first + count;
}

bool report_text(const json_t *summary, FILE *out)
{
    json_t *report = report_tables(summary);
    const json_t *tables = json_object_get(report, "tables");
    fprintf(out, "%s\n", text_member(report, "heading"));
    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *rows = json_object_get(json_array_get(tables, i), "rows");
        fprintf(out, "\n%s\n", text_member(json_array_get(tables, i), "title"));
        for (size_t column = 1; column < json_array_size(json_array_get(rows, 0));)
            column = print_columns(rows, column, out);
    }
    json_decref(report);
    return report != NULL;
}

/* CSV */

static bool is_number(const char *text)
{
    text += *text == '-';
    return *text && strspn(text, "0123456789.") == strlen(text);
}

/* A comma and a cell. What a spreadsheet would run as a formula gets an apostrophe before it. */
static void put_text(const char *prefix, const char *text, FILE *out)
{
    const char *start = text + strspn(text, " \t\r\n");
    bool formula = !*prefix && *start && strchr("=+-@", *start) && !is_number(start);
    bool quoted = formula || strpbrk(text, "\",;\t\r\n");
    fprintf(out, ",%s%s%s", quoted ? "\"" : "", formula ? "'" : "", prefix);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputs(quoted ? "\"" : "", out);
}

static void put_header(const json_t *sweeps, const Tallies names[GROUP_COUNT], FILE *out)
{
    fputs("variant,label,rules,seed", out);
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        fprintf(out, ",%s", measure_names[measure]);
    fputs(",ending,reason", out);
    for (size_t i = 0; i < json_array_size(sweeps); i++)
        put_text("sweep.", text_member(json_array_get(sweeps, i), "key"), out);
    for (int group = 0; group < GROUP_COUNT; group++) {
        char prefix[32];
        snprintf(prefix, sizeof prefix, "%s.", group_names[group]);
        for (int i = 0; i < names[group].count; i++)
            put_text(prefix, names[group].list[i].name, out);
    }
    fputc('\n', out);
}

/* A comma and a number, or an empty cell, which a spreadsheet leaves out of its means. */
static void put_figure(const Result *result, int64_t figure, FILE *out)
{
    fputc(',', out);
    if (result_counts(result))
        fprintf(out, "%" PRId64, figure);
}

static void put_row(const Results *results, size_t game, size_t index,
                    const Tallies names[GROUP_COUNT], FILE *out)
{
    const Result *result = results_at(results, game, index);
    const json_t *variant = json_array_get(json_object_get(results->plan, "variants"), index);
    const json_t *sweeps = json_object_get(results->plan, "sweeps");
    fprintf(out, "%zu", index + 1);
    put_text("", text_member(variant, "label"), out);
    put_text("", text_member(variant, "rules"), out);
    fprintf(out, ",%" PRIu64, results->seed + game);
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        put_figure(result, result->measures[measure], out);
    put_text("", ending_names[result->ending], out);
    put_text("", result->reason, out);
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        const char *key = text_member(json_array_get(sweeps, i), "key");
        put_text("", text_member(json_object_get(variant, "sweep"), key), out);
    }
    for (int group = 0; group < GROUP_COUNT; group++)
        for (int i = 0; i < names[group].count; i++)
            put_figure(result, tallies_get(&result->groups[group], names[group].list[i].name), out);
    fputc('\n', out);
}

bool report_csv(const Results *results, FILE *out)
{
    Tallies names[GROUP_COUNT];
    bool named = true;
    for (Group group = 0; group < GROUP_COUNT; group++)
        named &= results_names(results, group, 0, results->variants, &names[group]);
    put_header(json_object_get(results->plan, "sweeps"), names, out);
    for (size_t variant = 0; variant < results->variants; variant++)
        for (size_t game = 0; game < results->games; game++)
            if (results_at(results, game, variant)->ending)
                put_row(results, game, variant, names, out);
    for (Group group = 0; group < GROUP_COUNT; group++)
        free(names[group].list);
    return named;
}
