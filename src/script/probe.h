/* A look inside a script, for `mino check`. */
#ifndef MINO_SCRIPT_PROBE_H
#define MINO_SCRIPT_PROBE_H

#include "script/script.h"

/* The hook's key path in a rule file, such as "lock.policy" or "on.clear". */
const char *probe_hook_name(Hook hook);

/* A hash of every variable and table that the hook's function can reach, which changes when one of
 * them does. 0 if there is no memory for the walk. The rules have the hook. */
uint64_t probe_memory(Script *script, Hook hook);

/* Changes whenever a hook other than `deal` calls math.random. */
uint64_t probe_draws(const Script *script);

#endif
