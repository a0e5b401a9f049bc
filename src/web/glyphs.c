/* Text in the browser's fonts. It finds one for each character by itself, so here all are font 0.
 */
#include "ui/draw/glyphs.h"

#include "web/page.h"

struct Glyphs {
    char unused;
};

Glyphs *glyphs_new(Fault *fault)
{
    static Glyphs glyphs;
    (void)fault;
    return &glyphs;
}

void glyphs_free(Glyphs *glyphs)
{
    (void)glyphs;
}

bool glyphs_have(Glyphs *glyphs, uint32_t character)
{
    (void)glyphs;
    return page_has_glyph(character);
}

int glyphs_font(Glyphs *glyphs, Face face, uint32_t character)
{
    (void)glyphs, (void)face, (void)character;
    return 0;
}

void glyphs_measure(Glyphs *glyphs, Type type, const char *text, int *width, int *ascent)
{
    (void)glyphs;
    int measures[3];
    page_measure((int)type.face, type.size, text, measures);
    *width = measures[0];
    *ascent = measures[1];
}

SDL_Surface *glyphs_render(Glyphs *glyphs, Type type, const char *text)
{
    (void)glyphs;
    int measures[3];
    page_measure((int)type.face, type.size, text, measures);
    SDL_Surface *surface = measures[0] > 0
                               ? SDL_CreateRGBSurfaceWithFormat(0, measures[0], measures[2], 32,
                                                                SDL_PIXELFORMAT_RGBA32)
                               : NULL;
    if (surface)
        page_draw((int)type.face, type.size, text, surface->pixels);
    return surface;
}
