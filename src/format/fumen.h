/* Fumen, the strings in which players share positions: the format itself. fumen_game.h joins it to
 * rules and games. */
#ifndef MINO_FORMAT_FUMEN_H
#define MINO_FORMAT_FUMEN_H

#include "format/tetromino.h"

#include <jansson.h>

enum {
    FUMEN_WIDTH = 10,
    FUMEN_HEIGHT = 23,
    FUMEN_MAX_PAGES = 10000,
    FUMEN_TEXT_MAX = 1 << 20,
    FUMEN_JSON_MAX = 16 << 20,
    FUMEN_COMMENT_MAX = 4095, /* characters once escaped, which is never fewer than its bytes */
};

/* Each cell is '.', a tetromino's letter, or 'X' for grey. */
typedef struct {
    char rows[FUMEN_HEIGHT][FUMEN_WIDTH]; /* from the floor up */
    char garbage[FUMEN_WIDTH];            /* under the floor */
} Field;

typedef struct {
    Field field; /* without the piece */
    Tetromino piece;
    char *comment; /* UTF-8, which may hold control characters */
    bool lock, rise, mirror, colorize;
    bool quiz; /* the comment is a quiz, or what is left of one */
} FumenPage;

/* All zero is one with no pages. Whatever a function here returns, fumen_clear frees the rest. */
typedef struct {
    FumenPage *pages;
    int count, capacity;
} Fumen;

void fumen_clear(Fumen *fumen);

/* What the page after the last starts from: the field and comment that it inherits, no piece, and
 * the usual flags. The comment is written to `comment`. */
FumenPage fumen_next_page(const Fumen *fumen, char comment[static FUMEN_COMMENT_MAX + 1]);

/* Appends a copy of a page, if the format can hold it. */
bool fumen_add(Fumen *fumen, const FumenPage *page, Fault *fault);

/* How many rows the field has, up to its highest cell. */
int field_height(const Field *field);

/* Whether there is a fumen's marker in the text, of any version. */
bool fumen_marked(const char *text);

/* Reads a string of version 115 or 110, alone, in a link or amid other text. */
bool fumen_decode(Fumen *fumen, const char *text, Fault *fault);

/* A string of version 115, which the caller frees, or NULL. */
char *fumen_encode(const Fumen *fumen, Fault *fault);

/* {"pages": [...]}, as docs/exchange.md has it. `name` is what a fault calls the text. */
json_t *fumen_to_json(const Fumen *fumen);
bool fumen_from_json(Fumen *fumen, const char *name, const char *text, Fault *fault);

#endif
