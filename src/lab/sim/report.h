/* The forms in which a simulation's results are shown. docs/lab.md describes each. */
#ifndef MINO_LAB_SIM_REPORT_H
#define MINO_LAB_SIM_REPORT_H

#include "lab/sim/results.h"

#include <stdio.h>

/* Those that return JSON return a new reference. All give NULL or false if out of memory. */

/* The statistics, as --json prints them. */
json_t *report_summary(const Results *results);

/* What a reader should be told: sweeps that changed nothing, games cut short. A list of strings. */
json_t *report_notes(const Results *results, const json_t *summary);

/* The first of those notes: the ones that are known before any game is played. */
json_t *report_warnings(const json_t *plan);

/* A summary in words and tables: {"heading": TEXT, "leading": N, "tables": [{"title": TEXT,
 * "rows": [...]}]}. The first N tables matter most. A row is a list of strings, of which the first
 * names a variant or a seat. The first row names columns. */
json_t *report_tables(const json_t *summary);

bool report_text(const json_t *summary, FILE *out);
bool report_csv(const Results *results, FILE *out);
bool report_html(const Results *results, const json_t *summary, FILE *out);

/* For the reports themselves. */

/* A list of tables as above, for a terminal. One that is too wide goes on underneath. */
void text_tables(const json_t *tables, FILE *out);

/* The parts of a page, whose style sheet also serves plot.h. */
void html_begin(const char *title, FILE *out);
void html_notes(const json_t *notes, FILE *out);
void html_table(const json_t *table, FILE *out);
void html_end(FILE *out);

/* Whether the record of a seat, in a plan or a summary, is the quickest win. */
bool report_timed(const json_t *seat);

/* Whether its goal is one of the scripts' own stats. */
bool report_own_goal(const json_t *seat);

/* A list with an object for each seat of each variant of a summary, and in each a `label`. */
json_t *report_entrants(const json_t *summary);

/* Whether all of such a list have the same value for a key. */
bool report_uniform(const json_t *entrants, const char *key);

/* A sentence with the settings that they all share. */
json_t *report_heading(const json_t *summary, const json_t *entrants);

/* A number with so many decimals and its thousands apart. */
enum { FIGURE_SIZE = 64 };
const char *report_figure(char text[FIGURE_SIZE], double number, int decimals);

#endif
