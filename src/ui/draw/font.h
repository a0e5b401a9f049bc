/* The system's fonts, and runs of text rendered in them. Screens use ui/draw/label.h. */
#ifndef MINO_UI_DRAW_FONT_H
#define MINO_UI_DRAW_FONT_H

#include "core/fault.h"
#include "ui/draw/canvas.h"

enum { RUN_SIZE = 256 };

typedef enum { FACE_PLAIN, FACE_BOLD, FACE_MONO, FACE_COUNT } Face;

/* Some characters that one font draws. */
typedef struct {
    size_t length; /* in bytes */
    int width;
    int ascent;           /* how far the texture's top is above the baseline */
    SDL_Texture *texture; /* white, the fonts' until the next call; NULL if there is none */
} Run;

Fonts *fonts_new(Fault *fault);
void fonts_free(Fonts *fonts);

/* Drops every texture, as is needed when the graphics device has been reset. */
void fonts_forget(Fonts *fonts);

/* Whether some font can draw the character. */
bool fonts_have(Fonts *fonts, uint32_t character);

/* Takes the longest run, at least a byte, from the start of `length` bytes of text. A character
 * that the face lacks is drawn in the best font that has it. With no renderer it only measures. */
Run fonts_run(Fonts *fonts, SDL_Renderer *renderer, Face face, int size, const char *text,
              size_t length);

#endif
