#include "ui/draw/font.h"

#include "core/text.h"
#include "ui/draw/glyphs.h"

#include <stdlib.h>
#include <string.h>

/* A text has a few places to choose from, or two that are in every frame could oust each other. */
enum { HOMES = 1021, PLACES = 8, CACHE_SIZE = HOMES + PLACES };

typedef struct {
    Type type;
    char text[RUN_SIZE];
    Run run;
    uint64_t used; /* by the count of `uses` */
} Cached;

struct Fonts {
    Glyphs *glyphs;
    uint64_t uses;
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

/* Its entry, which takes the place of the one that was used longest ago. */
static Cached *find(Fonts *fonts, Type type, const char *words)
{
    uint32_t hash = (uint32_t)type.size * FACE_COUNT + type.face;
    for (const char *at = words; *at; at++)
        hash = hash * 16777619U ^ (unsigned char)*at;
    Cached *first = &fonts->cache[hash * 2654435761U % HOMES];
    Cached *oldest = first;
    for (Cached *cached = first; cached < first + PLACES; cached++) {
        if (cached->type.size == type.size && cached->type.face == type.face &&
            strcmp(cached->text, words) == 0)
            return cached;
        oldest = cached->used < oldest->used ? cached : oldest;
    }
    forget(oldest);
    *oldest = (Cached){.type = type, .run.length = strlen(words)};
    memcpy(oldest->text, words, oldest->run.length);
    glyphs_measure(fonts->glyphs, type, words, &oldest->run.width, &oldest->run.ascent);
    return oldest;
}

Run fonts_run(Fonts *fonts, SDL_Renderer *renderer, Face face, int size, const char *text,
              size_t length)
{
    char words[RUN_SIZE];
    Type type = {face, take_run(fonts->glyphs, face, text, length, words), size};
    Cached *cached = find(fonts, type, words);
    cached->used = ++fonts->uses;
    if (renderer && !cached->run.texture) {
        SDL_Surface *surface = glyphs_render(fonts->glyphs, type, words);
        if (surface)
            cached->run.texture = SDL_CreateTextureFromSurface(renderer, surface);
        SDL_FreeSurface(surface);
    }
    return cached->run;
}
