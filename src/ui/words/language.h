/* Which language the window speaks, and where its .po files are. No locale need be installed. */
#ifndef MINO_UI_WORDS_LANGUAGE_H
#define MINO_UI_WORDS_LANGUAGE_H

#include "script/sources.h"

typedef struct Fonts Fonts;

enum { LANGUAGE_SIZE = 24, LANGUAGES_MAX = 64 };

/* Such as "ja" and "pt_BR". */
typedef struct {
    int count;
    char list[LANGUAGES_MAX][LANGUAGE_SIZE];
} Codes;

/* Set the first three fields, and the rest to zero. */
typedef struct {
    Fonts *fonts;
    void (*warn)(void *context, const char *message);
    void *context;

    int uses;    /* calls of language_use, after each of which translated text is out of date */
    Codes codes; /* that a script's translation may be in, best first */
    char *played[SOURCES_MAX]; /* the paths of the scripts in play */
} Language;

/* Speaks the language with this code or, for "", the one that the environment asks for. One that
 * has no file or no font is passed over, and English is the last resort. */
void language_use(Language *language, const char *code);

/* Reads the translations of the scripts in the user's folder again. */
void language_scan(Language *language);

/* Reads those that lie beside these scripts, and prefers them from now on. */
void language_follow(Language *language, const Sources *sources);

/* Back to English. No translated text may be used afterwards. */
void language_close(Language *language);

/* Whether it is "" or could be a code. */
bool language_is_code(const char *text);

/* Moves a code on (1) or back (-1) in the round of "", "en" and those that have a file. */
void language_step(char code[static LANGUAGE_SIZE], int way);

/* What the language in use calls itself, or else its code. */
const char *language_name(const char *code);

#endif
