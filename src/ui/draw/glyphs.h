/* The system's fonts, as font.c needs them. glyphs.c has them from SDL_ttf, and src/web/glyphs.c
 * from the browser. The texts are clean UTF-8. */
#ifndef MINO_UI_DRAW_GLYPHS_H
#define MINO_UI_DRAW_GLYPHS_H

#include "ui/draw/font.h"

typedef struct Glyphs Glyphs;

Glyphs *glyphs_new(Fault *fault);
void glyphs_free(Glyphs *glyphs);

bool glyphs_have(Glyphs *glyphs, uint32_t character);

/* The number of the best font for a character. The two below take characters of one font. */
int glyphs_font(Glyphs *glyphs, Face face, uint32_t character);

typedef struct {
    Face face;
    int font, size;
} Type;

void glyphs_measure(Glyphs *glyphs, Type type, const char *text, int *width, int *ascent);

/* In white, on a surface that the caller frees; or NULL. */
SDL_Surface *glyphs_render(Glyphs *glyphs, Type type, const char *text);

#endif
