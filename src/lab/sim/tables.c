/* A summary as tables of text, for the terminal and the page alike. */
#include "lab/sim/cells.h"
#include "lab/sim/report.h"

#include <stdlib.h>
#include <string.h>

/* A row for each of a list of seats or variants, after one that names the columns. */
typedef struct {
    json_t *rows;
    const json_t *list;
} Table;

typedef json_t *Cell(const json_t *value);

/* Adds a table whose rows have only their names so far. Takes the title. */
static Table add_table(json_t *tables, json_t *title, const json_t *list)
{
    json_t *rows = json_pack("[[s]]", "");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *label = text_member(json_array_get(list, i), "label");
        json_array_append_new(rows, json_pack("[o]", text_json("%s", label)));
    }
    json_t *table = json_pack("{so so}", "title", title, "rows", rows);
    return (Table){json_array_append_new(tables, table) == 0 ? rows : NULL, list};
}

static void add_cell(Table table, size_t row, json_t *cell)
{
    json_array_append_new(json_array_get(table.rows, row), cell);
}

/* The keys that lead to a value in each of the list. */
#define PATH(...) ((const char *const[]){__VA_ARGS__, NULL})

static json_t *follow(const json_t *list, size_t index, const char *const *path)
{
    json_t *value = json_array_get(list, index);
    for (; *path; path++)
        value = json_object_get(value, *path);
    return value;
}

static bool any_has(const json_t *list, const char *const *path)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (follow(list, i, path) && !json_is_null(follow(list, i, path)))
            return true;
    return false;
}

/* A column with stars keeps room for them in its name too. */
static void add_column(Table table, const char *name, Cell *cell, const char *const *path)
{
    bool starred = cell == cell_difference || cell == cell_share_change || cell == cell_logrank;
    add_cell(table, 0, text_json("%s%s", name, starred ? "  " : ""));
    for (size_t i = 0; i < json_array_size(table.list); i++)
        add_cell(table, i + 1, cell(follow(table.list, i, path)));
}

static void add_if_any(Table table, const char *name, Cell *cell, const char *const *path)
{
    if (any_has(table.list, path))
        add_column(table, name, cell, path);
}

static void add_ending(Table table, Ending ending)
{
    add_cell(table, 0, json_string(ending_names[ending]));
    for (size_t i = 0; i < json_array_size(table.list); i++)
        add_cell(table, i + 1, cell_ending(json_array_get(table.list, i), ending));
}

/* A column for each name that any of the list has in the group. */
static void add_group(Table table, Group group)
{
    Tallies names = {0};
    for (size_t i = 0; i < json_array_size(table.list); i++) {
        json_t *own = follow(table.list, i, PATH(group_names[group]));
        for (void *at = json_object_iter(own); at; at = json_object_iter_next(own, at))
            tallies_add(&names, json_object_iter_key(at));
    }
    tallies_sort(&names);
    for (const Tally *name = names.list; names.list && name < names.list + names.count; name++)
        add_column(table, name->name, cell_estimate, PATH(group_names[group], name->name));
    free(names.list);
}

static bool any_in_group(const json_t *list, Group group)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_object_size(follow(list, i, PATH(group_names[group]))) > 0)
            return true;
    return false;
}

/* "attack a piece", if some goal is a stat. Those of other goals are plain from the means. */
static void add_goal(Table table, Cell *cell, const char *const *path)
{
    const json_t *seat = NULL;
    for (size_t i = 0; i < json_array_size(table.list); i++)
        seat =
            report_own_goal(json_array_get(table.list, i)) ? json_array_get(table.list, i) : seat;
    char name[2 * TALLY_NAME_SIZE];
    snprintf(name, sizeof name, "%.64s a piece",
             report_uniform(table.list, "goal") ? text_member(seat, "goal") : "its goal");
    if (seat)
        add_if_any(table, name, cell, path);
}

/* Only where the heading cannot say it for all. */
static void add_players(json_t *tables, const json_t *entrants)
{
    static const struct {
        const char *key, *name;
        Cell *cell;
    } columns[] = {{"think", "positions a piece", cell_setting},
                   {"pace", "pieces a second", cell_setting},
                   {"hands", "presses a second", cell_setting},
                   {"reaction", "reaction", cell_delay},
                   {"jitter", "jitter", cell_delay}};
    Table table = {0};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        if (report_uniform(entrants, columns[i].key) ||
            any_has(entrants, PATH("sweep", columns[i].key)))
            continue;
        if (!table.list)
            table = add_table(tables, json_string("How the bots played"), entrants);
        add_column(table, columns[i].name, columns[i].cell, PATH(columns[i].key));
    }
}

static void add_outcomes(json_t *tables, const json_t *entrants)
{
    if (any_has(entrants, PATH("wins"))) {
        Table table = add_table(tables, json_string("Matches, with 95% intervals"), entrants);
        add_column(table, "wins", cell_count, PATH("wins", "games"));
        add_column(table, "share", cell_share, PATH("wins"));
        add_column(table, "draws", cell_share, PATH("draws"));
    }
    if (any_has(entrants, PATH("seconds"))) {
        Table table = add_table(tables, json_string("Time to win, over won games only"), entrants);
        add_ending(table, ENDING_WON);
        add_column(table, "seconds", cell_estimate, PATH("seconds"));
    }
}

static void add_means(json_t *tables, const json_t *entrants)
{
    Table table = add_table(tables, json_string("Means, ± their 95% intervals"), entrants);
    add_column(table, "games", cell_count, PATH("games"));
    add_column(table, "capped", cell_count, PATH("capped"));
    if (any_has(entrants, PATH("endings", "abandoned")))
        add_column(table, "abandoned", cell_count, PATH("abandoned"));
    for (Measure measure = 0; measure <= MEASURE_SCORE; measure++)
        add_column(table, measure_names[measure], cell_estimate, PATH(measure_names[measure]));
    if (!any_in_group(entrants, GROUP_STATS))
        return;
    table = add_table(tables, json_string("The rules' own stats, at a game's end"), entrants);
    add_goal(table, cell_estimate, PATH("goal_per_piece"));
    add_group(table, GROUP_STATS);
}

static json_t *difference_title(const json_t *summary, const json_t *compared)
{
    size_t number = (size_t)json_integer_value(follow(compared, 0, PATH("baseline")));
    const json_t *baseline = json_array_get(json_object_get(summary, "variants"), number - 1);
    const char *along = text_member(summary, "along");
    const json_t *value = json_object_get(json_object_get(baseline, "sweep"), along);
    const char *whose = json_object_get(baseline, "seats") ? "Seat 1's difference" : "Difference";
    const char *how = "seed by seed (* the interval leaves out 0)";
    if (json_is_string(value))
        return text_json("%s from %s=%s, all else equal, %s", whose, along,
                         json_string_value(value), how);
    if (*along)
        return text_json("%s from %s, all else equal, %s", whose, text_member(baseline, "rules"),
                         how);
    return text_json("%s from %s, %s", whose,
                     number == 1 ? "the first" : text_member(baseline, "label"), how);
}

static void add_differences(json_t *tables, const json_t *summary)
{
    const json_t *variants = json_object_get(summary, "variants");
    json_t *compared = json_array();
    for (size_t i = 0; i < json_array_size(variants); i++)
        if (json_is_integer(follow(variants, i, PATH("baseline"))))
            json_array_append(compared, json_array_get(variants, i));
    if (json_array_size(compared) > 0) {
        Table table = add_table(tables, difference_title(summary, compared), compared);
        add_if_any(table, "wins, %", cell_share_change, PATH("difference", "wins"));
        add_if_any(table, "seconds, both won", cell_difference, PATH("difference", "seconds"));
        add_goal(table, cell_difference, PATH("difference", "goal_per_piece"));
        for (Measure measure = 0; measure <= MEASURE_SCORE; measure++)
            add_column(table, measure_names[measure], cell_difference,
                       PATH("difference", measure_names[measure]));
        if (any_has(compared, PATH("logrank", "p")) && !any_has(compared, PATH("wins")))
            add_column(table, "survival (log-rank)", cell_logrank, PATH("logrank"));
    }
    json_decref(compared);
}

static void add_reasons(Table table, const char *ending)
{
    json_t *all = json_object();
    for (size_t i = 0; i < json_array_size(table.list); i++)
        json_object_update(all, follow(table.list, i, PATH("endings", ending, "reasons")));
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *reason = json_object_iter_key(at);
        add_column(table, reason, cell_count, PATH("endings", ending, "reasons", reason));
    }
    json_decref(all);
}

static void add_endings(json_t *tables, const json_t *entrants)
{
    Table table = add_table(tables, json_string("How games ended"), entrants);
    for (Ending ending = ENDING_LOST; ending < ENDING_COUNT; ending++) {
        if (ending != ENDING_LOST && !any_has(entrants, PATH("endings", ending_names[ending])))
            continue;
        add_ending(table, ending);
        if (ending != ENDING_ABANDONED) /* a note has those reasons, which are long */
            add_reasons(table, ending_names[ending]);
    }
    add_column(table, "median pieces", cell_median, PATH(NULL));
}

static void add_pieces(json_t *tables, const json_t *entrants)
{
    if (any_in_group(entrants, GROUP_CLEARS))
        add_group(
            add_table(tables, json_string("Clears a game, by their lines and spin"), entrants),
            GROUP_CLEARS);
    if (any_has(entrants, PATH("wins")))
        return;
    Table table = add_table(tables,
                            json_string("Longest drought of a piece in a game. It grows with the "
                                        "game: compare dealers with `mino deal`"),
                            entrants);
    add_column(table, "any", cell_estimate, PATH(measure_names[MEASURE_DROUGHT]));
    add_group(table, GROUP_DROUGHTS);
}

json_t *report_tables(const json_t *summary)
{
    json_t *entrants = report_entrants(summary);
    json_t *tables = json_array();
    add_players(tables, entrants);
    add_outcomes(tables, entrants);
    add_means(tables, entrants);
    add_differences(tables, summary);
    json_int_t leading = (json_int_t)json_array_size(tables);
    add_endings(tables, entrants);
    add_pieces(tables, entrants);
    json_t *heading = report_heading(summary, entrants);
    json_decref(entrants);
    return json_pack("{so sI so}", "heading", heading, "leading", leading, "tables", tables);
}
