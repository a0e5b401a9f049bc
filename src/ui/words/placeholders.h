/* The two kinds of placeholder. The window's text has printf's. Scripts' text has none, but is
 * matched against patterns, in which {1} stands for a number and {name} for any text. */
#ifndef MINO_UI_WORDS_PLACEHOLDERS_H
#define MINO_UI_WORDS_PLACEHOLDERS_H

#include <stdbool.h>
#include <stddef.h>

enum { PLACEHOLDERS_MAX = 8 };

/* Whether printf, given the arguments of `original`, writes them in just the same way for
 * `translation`. That may reorder them, and with `fewer` it may leave out the last ones. */
bool formats_agree(const char *original, const char *translation, bool fewer);

/* Whether some % in the text is followed by a letter or a figure, as if for printf. */
bool looks_like_format(const char *text);

/* Of the {placeholder} that the text starts with, or 0. */
size_t placeholder_length(const char *text);

/* Whether it has a placeholder, and something else too. */
bool is_pattern(const char *text);

/* Whether each has every placeholder of the other. */
bool patterns_agree(const char *original, const char *translation);

/* What each placeholder stood for. It points into the pattern and the text. */
typedef struct {
    int count;
    struct {
        const char *placeholder, *text;
        size_t length;
    } list[PLACEHOLDERS_MAX];
    size_t fixed; /* how many bytes the pattern itself spells out */
} Captures;

bool pattern_fits(const char *pattern, const char *text, Captures *captures);

/* Which of them the text starts by naming, or -1. */
int captures_find(const Captures *captures, const char *text);

#endif
