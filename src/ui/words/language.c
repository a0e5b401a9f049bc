#include "ui/words/language.h"

#include "platform/file.h"
#include "platform/folders.h"
#include "ui/draw/font.h"
#include "ui/words/shelf.h"
#include "ui/words/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CODE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

/* The user's comes last, so that it is asked first. */
static char *(*const folders[])(void) = {folder_shipped, folder_own};

/* ---- Codes */

static int codes_find(const Codes *codes, const char *code)
{
    int place = codes->count - 1;
    while (place >= 0 && strcmp(codes->list[place], code) != 0)
        place--;
    return place;
}

static void codes_add(Codes *codes, const char *text, size_t length)
{
    char code[LANGUAGE_SIZE] = "";
    if (length >= LANGUAGE_SIZE || codes->count == LANGUAGES_MAX)
        return;
    memcpy(code, text, length);
    if (codes_find(codes, code) < 0)
        memcpy(codes->list[codes->count++], code, sizeof code);
}

/* "ja_JP.UTF-8:fr" gives ja_JP, ja and fr. */
static void codes_parse(Codes *codes, const char *list)
{
    for (; *list; list += strcspn(list, ":"), list += *list == ':') {
        size_t length = strspn(list, CODE_CHARACTERS);
        size_t plain = strcspn(list, "_-");
        if (length > 0)
            codes_add(codes, list, length);
        if (plain > 0 && plain < length)
            codes_add(codes, list, plain);
    }
}

static const char *asked_by_environment(void)
{
    static const char *const names[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        const char *value = getenv(names[i]);
        if (value && *value)
            return value;
    }
    return "";
}

/* ---- Files */

/* Takes the path, which may be NULL. Returns whether there is such a file. */
static bool read_file(const Language *language, char *path, Tier tier)
{
    Fault fault;
    bool there = path && file_status(path).kind == FILE_PLAIN;
    if (there && !shelf_add(path, tier, &fault))
        language->warn(language->context, fault.message);
    free(path);
    return there;
}

static void read_beside(const Language *language, const char *script, Tier tier)
{
    int stem = (int)(strlen(script) - (file_ends_with(script, ".lua") ? strlen(".lua") : 0));
    for (int i = 0; i < language->codes.count; i++)
        if (read_file(language, file_path("%.*s.%s.po", stem, script, language->codes.list[i]),
                      tier))
            return;
}

static void read_played(const Language *language)
{
    for (int i = 0; i < SOURCES_MAX; i++)
        if (language->played[i])
            read_beside(language, language->played[i], TIER_PLAYED_SCRIPT);
}

static void each_in(char *(*find)(void), const char *part,
                    bool (*visit)(void *context, const char *path, Fault *fault), void *context)
{
    Fault ignored; /* a folder that cannot be listed has nothing to offer */
    char *root = find();
    char *folder = root ? file_path("%s%s", root, part) : NULL;
    if (folder)
        file_each(folder, visit, context, &ignored);
    free(folder);
    free(root);
}

static bool visit_script(void *context, const char *path, Fault *fault)
{
    (void)fault;
    if (file_ends_with(path, ".lua"))
        read_beside(context, path, TIER_OTHER_SCRIPT);
    return true;
}

void language_scan(Language *language)
{
    each_in(folder_own, "/mods", visit_script, language);
    each_in(folder_own, "/rules", visit_script, language);
    each_in(folder_own, "", visit_script, language);
    read_played(language);
}

void language_follow(Language *language, const Sources *sources)
{
    for (int i = 0; i < SOURCES_MAX; i++) {
        const char *path = i < sources->file_count ? sources->files[i].path : NULL;
        free(language->played[i]);
        language->played[i] = path ? strdup(path) : NULL;
    }
    shelf_demote();
    read_played(language);
}

/* ---- Choosing */

static bool can_draw(void *fonts, uint32_t character)
{
    return fonts_have(fonts, character);
}

/* In English, since that is what can be read. */
static void ask_for_font(const Language *language, const char *code)
{
    char message[WORDS_SIZE];
    bool japanese = strcmp(code, "ja") == 0;
    snprintf(message, sizeof message, "No font can show %s%s. Install %s, and start Mino again.",
             japanese ? "Japanese" : "the language ", japanese ? "" : code,
             japanese ? "fonts-noto-cjk (Debian, Ubuntu), google-noto-sans-cjk-fonts (Fedora) or "
                        "noto-fonts-cjk (Arch)"
                      : "one that can, such as Noto Sans");
    language->warn(language->context, message);
}

static bool read_language(const Language *language, const char *code)
{
    bool found = false;
    for (size_t i = 0; i < SDL_arraysize(folders); i++) {
        char *root = folders[i]();
        found |= root && read_file(language, file_path("%s/po/%s.po", root, code), TIER_LANGUAGE);
        free(root);
    }
    return found;
}

void language_use(Language *language, const char *code)
{
    Codes wanted = {0};
    codes_parse(&wanted, *code ? code : asked_by_environment());
    codes_parse(&wanted, "en");
    language->uses++;
    language->codes.count = 0;
    shelf_clear();
    for (int i = 0; i < wanted.count; i++) {
        const char *each = wanted.list[i];
        bool found = read_language(language, each);
        if (!shelf_is_legible(can_draw, language->fonts)) {
            shelf_clear();
            ask_for_font(language, each);
            continue;
        }
        codes_add(&language->codes, each, strlen(each));
        if (found || strcmp(each, "en") == 0)
            break;
    }
    language_scan(language);
}

void language_close(Language *language)
{
    for (int i = 0; i < SOURCES_MAX; i++)
        free(language->played[i]);
    *language = (Language){0};
    shelf_free();
}

/* ---- The setting */

static bool visit_language(void *codes, const char *path, Fault *fault)
{
    (void)fault;
    const char *name = path + file_folder_length(path);
    size_t length = strspn(name, CODE_CHARACTERS);
    if (strcmp(name + length, ".po") == 0)
        codes_add(codes, name, length);
    return true;
}

bool language_is_code(const char *text)
{
    size_t length = strspn(text, CODE_CHARACTERS);
    return !text[length] && length < LANGUAGE_SIZE;
}

void language_step(char code[static LANGUAGE_SIZE], int way)
{
    Codes codes = {2, {"", "en"}};
    for (size_t i = 0; i < SDL_arraysize(folders); i++)
        each_in(folders[i], "/po", visit_language, &codes);
    int place = SDL_max(0, codes_find(&codes, code));
    memcpy(code, codes.list[(place + way + codes.count) % codes.count], LANGUAGE_SIZE);
}

const char *language_name(const char *code)
{
    /* TRANSLATORS: Not the word for English, but the name of your own language, in that language.
     */
    const char *name = C_("this language", "English");
    return strcmp(name, "English") != 0 || strcmp(code, "en") == 0 ? name : code;
}
