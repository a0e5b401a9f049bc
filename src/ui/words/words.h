/* The window's text in the player's language. docs/translating.md is the translator's side.
 *
 * Translate where text is shown, and never what is stored, compared or given to a script. Give the
 * translator whole sentences, whose placeholders are plain ones: no `*` and no PRId64. */
#ifndef MINO_UI_WORDS_WORDS_H
#define MINO_UI_WORDS_WORDS_H

#include <stddef.h>

enum { WORDS_SIZE = 512 };

/* The window's own text. The result lasts as long as the window, and is as safe a format for
 * printf as the English is. */
#define _(text) words_own(NULL, text)
#define C_(context, text) words_own(context, text) /* for a word that has two meanings */
#define P_(one, many, count) words_counted(one, many, count)

/* Marks text in a table, for _() to translate when it is shown. */
#define N_(text) text

/* Text that a script made: a name, a label, a call-out. The result lasts to the end of the block,
 * and is no format. */
#define S_(text) words_scripted(text, (char[WORDS_SIZE]){0})

#define FORMAT_LIKE(argument) __attribute__((format_arg(argument)))

const char *words_own(const char *context, const char *text) FORMAT_LIKE(2);
const char *words_counted(const char *one, const char *many, long long count) FORMAT_LIKE(1)
    FORMAT_LIKE(2);

/* Returns `out`, or `text` if nothing translates it. */
const char *words_scripted(const char *text, char out[static WORDS_SIZE]);

#endif
