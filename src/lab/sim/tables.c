/* A summary as tables of text, for the terminal and the page alike. */
#include "lab/sim/report.h"

#include <math.h>
#include <stdlib.h>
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

static double bound(const json_t *estimate, size_t end)
{
    const json_t *number = json_array_get(json_object_get(estimate, "ci95"), end);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

/* "2,370 ± 47": about two digits of the margin, and no more of the mean. */
static json_t *estimate_cell(const json_t *estimate, bool difference)
{
    if (!json_is_number(json_object_get(estimate, "mean")))
        return json_string("-");
    double mean = json_number_value(json_object_get(estimate, "mean"));
    double margin = bound(estimate, 1) - mean;
    int decimals = !(margin > 0) || margin >= 9.95 ? 0 : margin >= 0.995 ? 1 : 2;
    char figure[FIGURE_SIZE];
    char error[FIGURE_SIZE];
    report_figure(figure, mean, decimals);
    const char *sign = difference && mean > 0 ? "+" : "";
    if (isnan(margin))
        return text_json("%s%s", sign, figure);
    const char *mark = !difference ? "" : fabs(mean) > margin ? " *" : "  ";
    return text_json("%s%s ± %s%s", sign, figure, report_figure(error, margin, decimals), mark);
}

static json_t *count_cell(const json_t *count)
{
    char figure[FIGURE_SIZE];
    return json_string(json_is_number(count) ? report_figure(figure, json_number_value(count), 0)
                                             : "-");
}

/* Adds a table whose rows have only their names so far, and returns its rows. */
static json_t *add_table(json_t *tables, const char *title, const json_t *variants, size_t first)
{
    json_t *rows = json_pack("[[s]]", "");
    for (size_t i = first; i < json_array_size(variants); i++) {
        const char *label = text_member(json_array_get(variants, i), "label");
        json_array_append_new(rows, json_pack("[o]", text_json("%s", label)));
    }
    json_t *table = json_pack("{ss so}", "title", title, "rows", rows);
    return json_array_append_new(tables, table) == 0 ? rows : NULL;
}

static void add_cell(json_t *rows, size_t row, json_t *cell)
{
    json_array_append_new(json_array_get(rows, row), cell);
}

static const json_t *member(const json_t *variants, size_t index, const char *key)
{
    return json_object_get(json_array_get(variants, index), key);
}

static void add_counts(json_t *rows, const json_t *variants, const char *name, const char *key)
{
    add_cell(rows, 0, json_string(name));
    for (size_t i = 0; i < json_array_size(variants); i++)
        add_cell(rows, i + 1, count_cell(member(variants, i, key)));
}

static void add_means(json_t *rows, const json_t *variants, const char *name, const char *key)
{
    add_cell(rows, 0, json_string(name));
    for (size_t i = 0; i < json_array_size(variants); i++)
        add_cell(rows, i + 1, estimate_cell(member(variants, i, key), false));
}

static bool any_ended(const json_t *variants, Ending ending)
{
    for (size_t i = 0; i < json_array_size(variants); i++)
        if (json_object_get(member(variants, i, "endings"), ending_names[ending]))
            return true;
    return false;
}

static void add_main(json_t *tables, const json_t *variants)
{
    json_t *rows = add_table(tables, "Means, ± their 95% intervals", variants, 0);
    add_counts(rows, variants, "games", "games");
    add_counts(rows, variants, "capped", "capped");
    if (any_ended(variants, ENDING_ABANDONED))
        add_counts(rows, variants, "abandoned", "abandoned");
    for (Measure measure = 0; measure <= MEASURE_SCORE; measure++)
        add_means(rows, variants, measure_names[measure], measure_names[measure]);
    if (json_array_size(variants) == 1)
        return;

    rows =
        add_table(tables, "Difference from the first, seed by seed (* the interval leaves out 0)",
                  variants, 1);
    for (Measure measure = 0; measure <= MEASURE_SCORE; measure++) {
        const char *name = measure_names[measure];
        add_cell(rows, 0, text_json("%s  ", name));
        for (size_t i = 1; i < json_array_size(variants); i++)
            add_cell(rows, i,
                     estimate_cell(json_object_get(member(variants, i, "difference"), name), true));
    }
}

static void add_reasons(json_t *rows, const json_t *variants, const char *ending)
{
    json_t *all = json_object();
    for (size_t i = 0; i < json_array_size(variants); i++)
        json_object_update(
            all,
            json_object_get(json_object_get(member(variants, i, "endings"), ending), "reasons"));
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *reason = json_object_iter_key(at);
        add_cell(rows, 0, text_json("%s", reason));
        for (size_t i = 0; i < json_array_size(variants); i++) {
            const json_t *own = json_object_get(member(variants, i, "endings"), ending);
            add_cell(rows, i + 1,
                     count_cell(json_object_get(json_object_get(own, "reasons"), reason)));
        }
    }
    json_decref(all);
}

static json_t *share_cell(const json_t *ending, const json_t *games)
{
    if (json_integer_value(games) == 0)
        return json_string("-");
    Estimate share = stats_share((size_t)json_integer_value(json_object_get(ending, "games")),
                                 (size_t)json_integer_value(games));
    return text_json("%.0f%% (%.0f-%.0f)", 100 * share.mean, floor(100 * share.low),
                     ceil(100 * share.high));
}

static void add_endings(json_t *tables, const json_t *variants)
{
    json_t *rows = add_table(tables, "How games ended", variants, 0);
    for (Ending ending = ENDING_LOST; ending < ENDING_COUNT; ending++) {
        const char *name = ending_names[ending];
        if (ending != ENDING_LOST && !any_ended(variants, ending))
            continue;
        add_cell(rows, 0, json_string(name));
        for (size_t i = 0; i < json_array_size(variants); i++)
            add_cell(rows, i + 1,
                     share_cell(json_object_get(member(variants, i, "endings"), name),
                                member(variants, i, "games")));
        if (ending != ENDING_ABANDONED) /* a note has those reasons, which are long */
            add_reasons(rows, variants, name);
    }
    add_counts(rows, variants, "median pieces", "median_pieces");
}

/* A column for each name that any variant has in the group. */
static void add_group(json_t *rows, const json_t *variants, Group group)
{
    Tallies names = {0};
    for (size_t i = 0; i < json_array_size(variants); i++) {
        json_t *own = (json_t *)member(variants, i, group_names[group]);
        for (void *at = json_object_iter(own); at; at = json_object_iter_next(own, at))
            tallies_add(&names, json_object_iter_key(at));
    }
    tallies_sort(&names);
    for (int column = 0; column < names.count; column++) {
        const char *name = names.list[column].name;
        add_cell(rows, 0, json_string(name));
        for (size_t i = 0; i < json_array_size(variants); i++) {
            const json_t *own = member(variants, i, group_names[group]);
            add_cell(rows, i + 1, estimate_cell(json_object_get(own, name), false));
        }
    }
    free(names.list);
}

static json_t *heading(const json_t *summary)
{
    char hands[256] = "placing each piece at once";
    const char *reaction = text_member(summary, "reaction");
    if (json_is_number(json_object_get(summary, "hands")))
        snprintf(hands, sizeof hands, "at %g presses a second%s%.64s",
                 json_number_value(json_object_get(summary, "hands")),
                 *reaction ? " with a reaction of " : "", reaction);
    char cap[FIGURE_SIZE];
    return text_json("%s, %s%s; seeds from %s; at most %s pieces a game",
                     text_member(summary, "bot"), hands,
                     strcmp(text_member(summary, "moves"), "drop") == 0 ? ", drops only" : "",
                     text_member(summary, "seed"),
                     report_figure(cap, json_number_value(json_object_get(summary, "cap")), 0));
}

json_t *report_tables(const json_t *summary)
{
    const json_t *variants = json_object_get(summary, "variants");
    json_t *tables = json_array();
    add_main(tables, variants);
    add_endings(tables, variants);

    bool clears = false;
    for (size_t i = 0; i < json_array_size(variants); i++)
        clears |= json_object_size(member(variants, i, group_names[GROUP_CLEARS])) > 0;
    if (clears)
        add_group(add_table(tables, "Clears a game, by their lines and spin", variants, 0),
                  variants, GROUP_CLEARS);

    json_t *rows = add_table(tables, "Longest drought of a piece in a game", variants, 0);
    add_means(rows, variants, "any", measure_names[MEASURE_DROUGHT]);
    add_group(rows, variants, GROUP_DROUGHTS);
    return json_pack("{so so}", "heading", heading(summary), "tables", tables);
}
