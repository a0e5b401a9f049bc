/* What `mino diff` has found, as text and as JSON. docs/testing.md describes both. */
#ifndef MINO_LAB_DIFF_PRINT_H
#define MINO_LAB_DIFF_PRINT_H

#include "lab/diff/reach.h"
#include "lab/diff/witness.h"

#include <stdio.h>

void diff_print_values(const json_t *values, FILE *out);
void diff_print_reach(const Reach *reach, FILE *out);
void diff_print_witnesses(const Witnesses *witnesses, FILE *out);

/* It ends with the scenario, so that the end of the text can be saved as a test. */
void diff_print_game(const Diff *diff, FILE *out);

/* A new reference. `reach` may be NULL. */
json_t *diff_json(bool different, const Diff *diff, const Witnesses *witnesses, const Reach *reach);

#endif
