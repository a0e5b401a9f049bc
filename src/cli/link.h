/* Links on the command line. */
#ifndef MINO_CLI_LINK_H
#define MINO_CLI_LINK_H

#include "cli/cli.h"
#include "match/share.h"

/* Whether a word is meant as a link, or as @FILE with one in it. It may be NULL. */
bool link_given(const char *word);

/* Opens the first operand, or reports why not. `allowed` lists the flags that go with a link, and
 * ends with NULL. */
Status link_unpack(const Args *args, const char *const *allowed, Share **share);

#endif
