/* Quiz comments: "#Q=[H](C)NNN" gives the held piece, the current one and the queue. Text after a
 * ";" takes over when they are used up. */
#ifndef MINO_FORMAT_FUMEN_QUIZ_H
#define MINO_FORMAT_FUMEN_QUIZ_H

#include "format/fumen.h"

typedef struct {
    char hold;                        /* or 0 */
    char rest[FUMEN_COMMENT_MAX + 1]; /* the current piece, the queue, and any ";" with its text */
} Quiz;

/* False if the comment is not a quiz. */
bool quiz_parse(Quiz *quiz, const char *comment);

/* Rewrites a quiz as it stands once this piece, or none (0), is locked. Leaves other text alone. */
void quiz_advance(char comment[static FUMEN_COMMENT_MAX + 1], char letter);

#endif
