/* The translations in use, which ui/words/words.h looks through. Like gettext's, they belong to the
 * process; only the window's thread may touch them. */
#ifndef MINO_UI_WORDS_SHELF_H
#define MINO_UI_WORDS_SHELF_H

#include "ui/words/po.h"

/* Who is asked first. A script's file has no say in the window's own text. */
typedef enum { TIER_PLAYED_SCRIPT, TIER_LANGUAGE, TIER_OTHER_SCRIPT } Tier;

/* Reads a .po file, in place of an earlier reading, and puts it before others of its tier. After a
 * fault, all of it that is sound is used. */
bool shelf_add(const char *path, Tier tier, Fault *fault);

/* The scripts that were played are now like any other. */
void shelf_demote(void);

/* Whether nearly all characters of the window's text pass a test. */
bool shelf_is_legible(bool (*can_draw)(void *context, uint32_t character), void *context);

/* Back to English. Text that was handed out stays valid until shelf_free. */
void shelf_clear(void);
void shelf_free(void);

#endif
