#include "ui/draw/font.h"

#include "core/text.h"
#include "platform/fonts.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_SIZE = 1021 };

/* In pixels. Below this, thickened strokes run together. */
enum { LEAST_THICKENED = 28 };

static const char *const patterns[FACE_COUNT] = {
    [FACE_PLAIN] = "Inter,sans-serif:scalable=true",
    [FACE_BOLD] = "Inter,sans-serif:scalable=true:bold",
    [FACE_MONO] = "monospace:scalable=true",
};

typedef struct {
    TTF_Font *font; /* opened on first use */
    int size;       /* that it is set to */
    bool broken;
    bool too_light; /* for its face: many Japanese fonts come in one weight */
} Font;

/* The fonts for one face, best first. */
typedef struct {
    FontList *list;
    bool bold;
    int count;
    Font *fonts;
} Family;

typedef struct {
    const Font *font;
    int size;
    char text[RUN_SIZE];
    Run run;
} Cached;

struct Fonts {
    FontFinder *finder;
    Family families[FACE_COUNT];
    Cached cache[CACHE_SIZE];
};

static bool font_open(Family *family, int number)
{
    Font *font = &family->fonts[number];
    if (font->font || font->broken)
        return !font->broken;
    int place = 0;
    const char *file = font_list_file(family->list, number, &place);
    font->size = 16;
    if (file)
        font->font = TTF_OpenFontIndex(file, font->size, place);
    if (font->font)
        TTF_SetFontHinting(font->font, TTF_HINTING_LIGHT_SUBPIXEL);
    font->broken = !font->font;
    font->too_light = family->bold && !font_list_is_bold(family->list, number);
    return !font->broken;
}

static Font *font_with(Family *family, uint32_t character)
{
    for (int i = 0; i < family->count; i++)
        if (font_list_has(family->list, i, character) && font_open(family, i))
            return &family->fonts[i];
    return NULL;
}

/* The best font that has the character; failing that the best that opens; failing that NULL. */
static Font *font_for(Family *family, uint32_t character)
{
    Font *font = font_with(family, character);
    for (int i = 0; !font && i < family->count; i++)
        if (font_open(family, i))
            font = &family->fonts[i];
    return font;
}

bool fonts_have(Fonts *fonts, uint32_t character)
{
    return font_with(&fonts->families[FACE_PLAIN], character);
}

static bool family_open(Family *family, FontFinder *finder, const char *pattern)
{
    if (!(family->list = font_list_new(finder, pattern)))
        return false;
    family->count = font_list_count(family->list);
    family->fonts = calloc((size_t)family->count, sizeof(Font));
    return family->fonts && font_for(family, ' ');
}

Fonts *fonts_new(Fault *fault)
{
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts || TTF_Init() != 0) {
        fault_set(fault, "cannot start SDL_ttf: %s", fonts ? TTF_GetError() : "out of memory");
        free(fonts);
        return NULL;
    }
    fonts->finder = font_finder_new();
    fonts->families[FACE_BOLD].bold = true;
    for (int face = 0; face < FACE_COUNT; face++) {
        if (!fonts->finder || !family_open(&fonts->families[face], fonts->finder, patterns[face])) {
            fonts_free(fonts);
            fault_set(fault, "this system has no font: install one, such as Inter or DejaVu Sans");
            return NULL;
        }
    }
    return fonts;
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
    for (Family *family = fonts->families; family < fonts->families + FACE_COUNT; family++) {
        for (int i = 0; family->fonts && i < family->count; i++)
            if (family->fonts[i].font)
                TTF_CloseFont(family->fonts[i].font);
        free(family->fonts);
        font_list_free(family->list);
    }
    font_finder_free(fonts->finder);
    free(fonts);
    TTF_Quit();
}

/* Copies the run to `out`, with control characters and broken UTF-8 as spaces. */
static Font *take_run(Family *family, const char *text, size_t length, char out[RUN_SIZE])
{
    Font *font = NULL;
    size_t used = 0;
    while (used < length && used + 4 < RUN_SIZE) {
        uint32_t character = 0;
        size_t size = (size_t)text_read(text + used, &character);
        bool blank = size == 0 || character < ' ';
        Font *next = font_for(family, blank ? ' ' : character);
        if (font && next != font)
            break;
        font = next;
        size = blank ? 1 : size;
        memcpy(out + used, blank ? " " : text + used, size);
        used += size;
    }
    out[used] = '\0';
    return font;
}

static TTF_Font *at_size(Font *font, int size)
{
    if (font->size != size && TTF_SetFontSize(font->font, size) == 0)
        font->size = size;
    int style = font->too_light && size >= LEAST_THICKENED ? TTF_STYLE_BOLD : TTF_STYLE_NORMAL;
    if (font->too_light && TTF_GetFontStyle(font->font) != style)
        TTF_SetFontStyle(font->font, style);
    return font->font;
}

Run fonts_run(Fonts *fonts, SDL_Renderer *renderer, Face face, int size, const char *text,
              size_t length)
{
    char words[RUN_SIZE];
    Font *font = take_run(&fonts->families[face], text, length, words);
    uint32_t hash = (uint32_t)size * FACE_COUNT + face;
    for (const char *at = words; *at; at++)
        hash = hash * 16777619U ^ (unsigned char)*at;

    Cached *cached = &fonts->cache[hash % CACHE_SIZE];
    if (cached->font != font || cached->size != size || strcmp(cached->text, words) != 0) {
        forget(cached);
        *cached = (Cached){.font = font, .size = size, .run.length = strlen(words)};
        memcpy(cached->text, words, cached->run.length);
        TTF_SizeUTF8(at_size(font, size), words, &cached->run.width, NULL);
        cached->run.ascent = TTF_FontAscent(font->font);
    }
    if (renderer && !cached->run.texture) {
        SDL_Color white = {255, 255, 255, 255};
        SDL_Surface *surface = TTF_RenderUTF8_Blended(at_size(font, size), words, white);
        if (surface)
            cached->run.texture = SDL_CreateTextureFromSurface(renderer, surface);
        SDL_FreeSurface(surface);
    }
    return cached->run;
}
