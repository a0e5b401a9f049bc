/* A FontFinder is an FcConfig, and a FontList an FcFontSet. */
#include "platform/fonts.h"

#include <fontconfig/fontconfig.h>
#include <stddef.h>

FontFinder *font_finder_new(void)
{
    return (FontFinder *)FcInitLoadConfigAndFonts();
}

void font_finder_free(FontFinder *finder)
{
    if (finder)
        FcConfigDestroy((FcConfig *)finder);
}

FontList *font_list_new(FontFinder *finder, const char *pattern)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)pattern);
    if (!wanted)
        return NULL;
    FcResult result;
    FcConfigSubstitute((FcConfig *)finder, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    /* Of the fonts that share Chinese characters, the user's language's still come first. */
    FcPatternAddString(wanted, FC_LANG, (const FcChar8 *)"ja");
    FcFontSet *set = FcFontSort((FcConfig *)finder, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    if (set && set->nfont > 0)
        return (FontList *)set;
    font_list_free((FontList *)set);
    return NULL;
}

void font_list_free(FontList *list)
{
    if (list)
        FcFontSetDestroy((FcFontSet *)list);
}

int font_list_count(const FontList *list)
{
    return ((const FcFontSet *)list)->nfont;
}

bool font_list_is_bold(const FontList *list, int number)
{
    int weight = FC_WEIGHT_BOLD; /* a variable font has a range instead */
    FcPatternGetInteger(((const FcFontSet *)list)->fonts[number], FC_WEIGHT, 0, &weight);
    return weight > FC_WEIGHT_MEDIUM;
}

bool font_list_has(const FontList *list, int number, uint32_t character)
{
    FcCharSet *characters = NULL;
    FcPatternGetCharSet(((const FcFontSet *)list)->fonts[number], FC_CHARSET, 0, &characters);
    return characters && FcCharSetHasChar(characters, character);
}

const char *font_list_file(const FontList *list, int number, int *place)
{
    const FcPattern *font = ((const FcFontSet *)list)->fonts[number];
    FcChar8 *file = NULL;
    FcBool outlined = FcFalse;
    FcBool colored = FcFalse;
    *place = 0;
    FcPatternGetString(font, FC_FILE, 0, &file);
    FcPatternGetBool(font, FC_OUTLINE, 0, &outlined);
    FcPatternGetBool(font, FC_COLOR, 0, &colored);
    FcPatternGetInteger(font, FC_INDEX, 0, place);
    return outlined && !colored ? (const char *)file : NULL;
}
