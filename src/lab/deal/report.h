/* What dealers have dealt, as JSON, as tables and as a page. docs/lab.md describes each. */
#ifndef MINO_LAB_DEAL_REPORT_H
#define MINO_LAB_DEAL_REPORT_H

#include "lab/deal/deal.h"

#include <jansson.h>
#include <stdio.h>

/* A new reference, or NULL. Each was to deal so many pieces. The others are made from this. */
json_t *deal_summary(const Deal *deals, int count, int64_t pieces);

/* {"title", "rows"} for each table, as in report_tables. A new reference, or NULL. */
json_t *deal_tables(const json_t *summary);

/* False if out of memory. */
bool deal_text(const json_t *summary, FILE *out);
bool deal_html(const json_t *summary, FILE *out);

#endif
