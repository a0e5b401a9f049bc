/* Whether rules care how long a player takes, apart from gravity and locking. */
#ifndef MINO_LAB_SIM_TIMING_H
#define MINO_LAB_SIM_TIMING_H

#include "script/script.h"

/* True if they are a race, listen to ticks or set an alarm, or if a short game goes otherwise when
 * it is played slowly. A script that fails is left for the real games to report. */
bool timing_matters(const Ruleset *ruleset, const Setup *setup);

#endif
