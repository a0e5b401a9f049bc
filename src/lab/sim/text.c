/* The tables for a terminal, and a row for each game for a spreadsheet. */
#include "core/text.h"
#include "lab/sim/report.h"

#include <inttypes.h>
#include <math.h>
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

void text_tables(const json_t *tables, FILE *out)
{
    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *rows = json_object_get(json_array_get(tables, i), "rows");
        fprintf(out, "\n%s\n", text_member(json_array_get(tables, i), "title"));
        for (size_t column = 1; column < json_array_size(json_array_get(rows, 0));)
            column = print_columns(rows, column, out);
    }
}

bool report_text(const json_t *summary, FILE *out)
{
    json_t *report = report_tables(summary);
    fprintf(out, "%s\n", text_member(report, "heading"));
    text_tables(json_object_get(report, "tables"), out);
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

/* The columns that not every simulation has. */
typedef struct {
    Tallies names[GROUP_COUNT];
    bool seconds;
} Columns;

static void put_header(const Results *results, const Columns *columns, FILE *out)
{
    const json_t *sweeps = json_object_get(results->plan, "sweeps");
    fputs("variant,label,rules,seed", out);
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        fprintf(out, ",%s", measure_names[measure]);
    fputs(",ending,reason", out);
    for (size_t i = 0; i < json_array_size(sweeps); i++)
        put_text("sweep.", text_member(json_array_get(sweeps, i), "key"), out);
    for (int group = 0; group < GROUP_COUNT; group++) {
        char prefix[32];
        snprintf(prefix, sizeof prefix, "%s.", group_names[group]);
        for (int i = 0; i < columns->names[group].count; i++)
            put_text(prefix, columns->names[group].list[i].name, out);
    }
    fprintf(out, "%s%s\n", columns->seconds ? ",seconds" : "",
            results->seats > 1 ? ",seat,bot,winner" : "");
}

/* A comma and a number, or an empty cell, which a spreadsheet leaves out of its means. */
static void put_figure(const Result *result, double figure, FILE *out)
{
    fputc(',', out);
    if (result_counts(result) && !isnan(figure))
        fprintf(out, figure == floor(figure) ? "%.0f" : "%.15g", figure);
}

static void put_seat(const Results *results, size_t game, size_t variant, size_t seat, FILE *out)
{
    const Result *seats = results_at(results, game, variant);
    double winner = 0;
    for (size_t i = 0; i < results->seats; i++)
        winner = seats[i].extras[EXTRA_WINS] > 0 ? (double)i + 1 : winner;
    fprintf(out, ",%zu", seat + 1);
    put_text("", text_member(results_seat(results, variant, seat), "bot"), out);
    put_figure(seats, winner, out);
}

static void put_row(const Results *results, size_t game, size_t index, size_t seat,
                    const Columns *columns, FILE *out)
{
    const Result *result = results_at(results, game, index) + seat;
    const json_t *variant = results_variant(results, index);
    const json_t *sweeps = json_object_get(results->plan, "sweeps");
    fprintf(out, "%zu", index + 1);
    put_text("", text_member(variant, "label"), out);
    put_text("", text_member(seat ? results_seat(results, index, seat) : variant, "rules"), out);
    fprintf(out, ",%" PRIu64, results->seed + game);
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        put_figure(result, (double)result->measures[measure], out);
    put_text("", ending_names[result->ending], out);
    put_text("", result->reason, out);
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        const char *key = text_member(json_array_get(sweeps, i), "key");
        put_text("", text_member(json_object_get(variant, "sweep"), key), out);
    }
    for (Group group = 0; group < GROUP_COUNT; group++)
        for (int i = 0; i < columns->names[group].count; i++)
            put_figure(result, result_tally(result, group, columns->names[group].list[i].name),
                       out);
    if (columns->seconds)
        put_figure(result, result->extras[EXTRA_SECONDS], out);
    if (results->seats > 1)
        put_seat(results, game, index, seat, out);
    fputc('\n', out);
}

static bool find_columns(const Results *results, Columns *columns)
{
    bool named = true;
    for (size_t variant = 0; variant < results->variants; variant++)
        for (size_t seat = 0; seat < results->seats; seat++) {
            columns->seconds |= report_timed(results_seat(results, variant, seat));
            for (Group group = 0; group < GROUP_COUNT; group++)
                named &= results_names(results, variant, seat, group, &columns->names[group]);
        }
    return named;
}

bool report_csv(const Results *results, FILE *out)
{
    Columns columns = {0};
    bool named = find_columns(results, &columns);
    put_header(results, &columns, out);
    for (size_t variant = 0; variant < results->variants; variant++)
        for (size_t game = 0; game < results->games; game++)
            for (size_t seat = 0; seat < results->seats; seat++)
                if (results_at(results, game, variant)->ending)
                    put_row(results, game, variant, seat, &columns, out);
    for (Group group = 0; group < GROUP_COUNT; group++)
        free(columns.names[group].list);
    return named;
}
