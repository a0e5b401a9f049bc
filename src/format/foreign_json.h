/* JSON from other programs, which need not keep within the limits of our parser. */
#ifndef MINO_FORMAT_FOREIGN_JSON_H
#define MINO_FORMAT_FOREIGN_JSON_H

#include <jansson.h>

/* A new reference to any valid JSON value, or NULL. What cannot be held is approximated: all
 * numbers are reals, and finite; a NUL or half of a surrogate pair becomes U+FFFD; and arrays and
 * objects that lie hundreds deep are empty. */
json_t *foreign_json(const char *text);

#endif
