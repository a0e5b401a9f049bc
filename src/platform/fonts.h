/* Where the system's fonts are. Only the window's build has this. */
#ifndef MINO_PLATFORM_FONTS_H
#define MINO_PLATFORM_FONTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct FontFinder FontFinder;
typedef struct FontList FontList; /* best first */

/* Both return NULL if they find nothing. `pattern` is fontconfig's: "Inter,sans-serif:bold". */
FontFinder *font_finder_new(void);
FontList *font_list_new(FontFinder *finder, const char *pattern);

/* Free the lists first. NULL is ignored. */
void font_finder_free(FontFinder *finder);
void font_list_free(FontList *list);

int font_list_count(const FontList *list);
bool font_list_is_bold(const FontList *list, int number);
bool font_list_has(const FontList *list, int number, uint32_t character);

/* The font's file and its place in it; NULL unless it is made of plain outlines. */
const char *font_list_file(const FontList *list, int number, int *place);

#endif
