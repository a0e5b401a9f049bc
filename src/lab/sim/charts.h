/* The plots of the report's page. */
#ifndef MINO_LAB_SIM_CHARTS_H
#define MINO_LAB_SIM_CHARTS_H

#include "lab/sim/results.h"

#include <stdio.h>

/* `lives` is scratch, with room for every game. */
void chart_survival(const Results *results, const json_t *summary, Life *lives, FILE *out);

void chart_sweep(const Results *results, const json_t *summary, size_t index, FILE *out);

#endif
