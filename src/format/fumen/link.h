/* Private to the codec: finding a fumen's digits in whatever it was pasted with. */
#ifndef MINO_FORMAT_FUMEN_LINK_H
#define MINO_FORMAT_FUMEN_LINK_H

#include <stdbool.h>
#include <stddef.h>

/* The number that `count` hexadecimal digits spell, at most 4; or -1. */
int link_hex(const char *text, size_t count);

/* Finds "v115@" or its like, and returns what follows it or NULL. */
const char *link_find(const char *text, int *version);

/* Passes over the breaks that may lie between two digits. */
const char *link_skip(const char *at);

/* The value of the digit here, which it passes; or -1. */
int link_digit(const char **at);

/* Whether the text ends here, or the part of a link that has the data does. */
bool link_over(const char *at);

/* Whether what comes straight after a digit looks like punctuation or prose, and not like more of
 * a string that was wrapped or damaged. */
bool link_may_end(const char *at);

/* Whether it is an ellipsis, as after a link that was shortened for show. */
bool link_elided(const char *at);

#endif
