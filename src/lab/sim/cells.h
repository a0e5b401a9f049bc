/* Parts of a summary as the cells of a table. Each takes NULL for what is missing, and returns a
 * new JSON string. */
#ifndef MINO_LAB_SIM_CELLS_H
#define MINO_LAB_SIM_CELLS_H

#include "lab/sim/results.h"

/* An estimate or a share of a summary as numbers, with NaN for what it lacks. */
Estimate cell_numbers(const json_t *estimate);
Estimate cell_ending_share(const json_t *seat, Ending ending);

json_t *cell_count(const json_t *count);
json_t *cell_setting(const json_t *number);
json_t *cell_delay(const json_t *seconds);
json_t *cell_estimate(const json_t *estimate);     /* "2,370 ± 47" */
json_t *cell_difference(const json_t *estimate);   /* "+12 ± 4 *" */
json_t *cell_share_change(const json_t *estimate); /* the same in percentage points */
json_t *cell_share(const json_t *share);           /* "52% (42-62)" */
json_t *cell_logrank(const json_t *test);

/* These take a whole seat. */
json_t *cell_median(const json_t *seat);
json_t *cell_ending(const json_t *seat, Ending ending);

#endif
