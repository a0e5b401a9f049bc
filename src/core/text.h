/* Text as people save it, and text that is safe to show. */
#ifndef MINO_CORE_TEXT_H
#define MINO_CORE_TEXT_H

#include "core/fault.h"

#include <stddef.h>
#include <stdint.h>

/* Reads one character. Returns its length in bytes, or 0 at the end or at invalid UTF-8. */
int text_read(const char *text, uint32_t *character);

/* How far it is to the next character. A stray byte counts as one. */
size_t text_step(const char *text);

/* Writes one character, with no terminator, and returns its length in bytes. */
int text_write(char out[static 4], uint32_t character);

/* Turns a file's bytes into UTF-8 with "\n" line ends and no byte order mark. UTF-16 is converted,
 * a stray byte is read as Latin-1, and binary data is refused. The caller frees the result. */
char *text_decode(const char *name, const void *bytes, size_t size, Fault *fault);

/* Replaces control characters (but "\n") and invalid UTF-8 with "?", in place. */
void text_clean(char *text);

/* Copies as many whole characters as fit, cleaned, on one line. */
void text_copy(char *out, size_t size, const char *text);

/* The length in bytes of the first character if it is white space, ASCII or not; else 0. */
size_t text_space(const char *text);

/* How many letters must be added, dropped, changed or swapped, their case aside. */
size_t text_distance(const char *a, const char *b);

#endif
