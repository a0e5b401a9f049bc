#include "ui/draw/glyphs.h"

#include "platform/fonts.h"

#include <SDL_ttf.h>
#include <stdlib.h>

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

struct Glyphs {
    FontFinder *finder;
    Family families[FACE_COUNT];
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

static int font_with(Family *family, uint32_t character)
{
    for (int i = 0; i < family->count; i++)
        if (font_list_has(family->list, i, character) && font_open(family, i))
            return i;
    return -1;
}

/* If no font has the character, it is the best that opens; and if none does, -1. */
int glyphs_font(Glyphs *glyphs, Face face, uint32_t character)
{
    Family *family = &glyphs->families[face];
    int font = font_with(family, character);
    for (int i = 0; font < 0 && i < family->count; i++)
        if (font_open(family, i))
            font = i;
    return font;
}

bool glyphs_have(Glyphs *glyphs, uint32_t character)
{
    return font_with(&glyphs->families[FACE_PLAIN], character) >= 0;
}

static bool family_open(Glyphs *glyphs, Face face)
{
    Family *family = &glyphs->families[face];
    if (!(family->list = font_list_new(glyphs->finder, patterns[face])))
        return false;
    family->bold = face == FACE_BOLD;
    family->count = font_list_count(family->list);
    family->fonts = calloc((size_t)family->count, sizeof(Font));
    return family->fonts && glyphs_font(glyphs, face, ' ') >= 0;
}

Glyphs *glyphs_new(Fault *fault)
{
    Glyphs *glyphs = calloc(1, sizeof *glyphs);
    if (!glyphs || TTF_Init() != 0) {
        fault_set(fault, "cannot start SDL_ttf: %s", glyphs ? TTF_GetError() : "out of memory");
        free(glyphs);
        return NULL;
    }
    glyphs->finder = font_finder_new();
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (!glyphs->finder || !family_open(glyphs, face)) {
            glyphs_free(glyphs);
            fault_set(fault, "this system has no font: install one, such as Inter or DejaVu Sans");
            return NULL;
        }
    }
    return glyphs;
}

void glyphs_free(Glyphs *glyphs)
{
    for (Family *family = glyphs->families; family < glyphs->families + FACE_COUNT; family++) {
        for (int i = 0; family->fonts && i < family->count; i++)
            if (family->fonts[i].font)
                TTF_CloseFont(family->fonts[i].font);
        free(family->fonts);
        font_list_free(family->list);
    }
    font_finder_free(glyphs->finder);
    free(glyphs);
    TTF_Quit();
}

static TTF_Font *font_of(Glyphs *glyphs, Type type)
{
    Font *font = &glyphs->families[type.face].fonts[type.font];
    if (font->size != type.size && TTF_SetFontSize(font->font, type.size) == 0)
        font->size = type.size;
    int style = type.size >= LEAST_THICKENED ? TTF_STYLE_BOLD : TTF_STYLE_NORMAL;
    if (font->too_light && TTF_GetFontStyle(font->font) != style)
        TTF_SetFontStyle(font->font, style);
    return font->font;
}

void glyphs_measure(Glyphs *glyphs, Type type, const char *text, int *width, int *ascent)
{
    TTF_Font *font = font_of(glyphs, type);
    TTF_SizeUTF8(font, text, width, NULL);
    *ascent = TTF_FontAscent(font);
}

SDL_Surface *glyphs_render(Glyphs *glyphs, Type type, const char *text)
{
    return TTF_RenderUTF8_Blended(font_of(glyphs, type), text, (SDL_Color){255, 255, 255, 255});
}
