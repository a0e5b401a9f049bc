#include "ui/draw/font.h"

#include "core/text.h"
#include "ui/draw/glyphs.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_SIZE = 1021 };

typedef struct {
    Type type;
    char text[RUN_SIZE];
    Run run;
} Cached;

struct Fonts {
    Glyphs *glyphs;
    Cached cache[CACHE_SIZE];
};

Fonts *fonts_new(Fault *fault)
{
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts)
        fault_set(fault, "out of memory");
    else if ((fonts->glyphs = glyphs_new(fault)))
        return fonts;
    free(fonts);
    return NULL;
}

bool fonts_have(Fonts *fonts, uint32_t character)
{
    return glyphs_have(fonts->glyphs, character);
}

static void forget(Cached *cached)
{
    if (cached->run.texture)
        SDL_DestroyTexture(cached->run.texture);
    cached->run.texture = NULL;
}

void fonts_forget(Fonts *fonts)
{
    for (int i = 0; i < CACHE_SIZE; i++)
        forget(&fonts->cache[i]);
}

void fonts_free(Fonts *fonts)
{
    if (!fonts)
        return;
    fonts_forget(fonts);
    glyphs_free(fonts->glyphs);
    free(fonts);
}

/* Copies the run to `out`, with control characters and broken UTF-8 as spaces. Returns its font. */
static int take_run(Glyphs *glyphs, Face face, const char *text, size_t length, char out[RUN_SIZE])
{
    int font = -1;
    size_t used = 0;
    while (used < length && used + 4 < RUN_SIZE) {
        uint32_t character = 0;
        size_t size = (size_t)text_read(text + used, &character);
        bool blank = size == 0 || character < ' ';
        int next = glyphs_font(glyphs, face, blank ? ' ' : character);
        if (used > 0 && next != font)
            break;
        font = next;
        size = blank ? 1 : size;
        memcpy(out + used, blank ? " " : text + used, size);
        used += size;
    }
    out[used] = '\0';
    return font;
}

Run fonts_run(Fonts *fonts, SDL_Renderer *renderer, Face face, int size, const char *text,
              size_t length)
{
    char words[RUN_SIZE];
    Type type = {face, take_run(fonts->glyphs, face, text, length, words), size};
    uint32_t hash = (uint32_t)size * FACE_COUNT + face;
    for (const char *at = words; *at; at++)
        hash = hash * 16777619U ^ (unsigned char)*at;

    Cached *cached = &fonts->cache[hash % CACHE_SIZE];
    if (cached->type.face != face || cached->type.size != size ||
        strcmp(cached->text, words) != 0) {
        forget(cached);
        *cached = (Cached){.type = type, .run.length = strlen(words)};
        memcpy(cached->text, words, cached->run.length);
        glyphs_measure(fonts->glyphs, type, words, &cached->run.width, &cached->run.ascent);
    }
    if (renderer && !cached->run.texture) {
        SDL_Surface *surface = glyphs_render(fonts->glyphs, type, words);
        if (surface)
            cached->run.texture = SDL_CreateTextureFromSurface(renderer, surface);
        SDL_FreeSurface(surface);
    }
    return cached->run;
}
