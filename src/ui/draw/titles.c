#include "ui/draw/titles.h"

#include "bot/bot.h"
#include "core/text.h"
#include "platform/file.h"
#include "platform/folders.h"
#include "ui/draw/figures.h"
#include "ui/words/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BETWEEN " · "

enum { BOTS_KNOWN = 16 };

static void append(char out[LABEL_SIZE], const char *text, size_t length)
{
    char part[LABEL_SIZE];
    size_t used = strlen(out);
    snprintf(part, sizeof part, "%.*s", (int)(length < LABEL_SIZE ? length : LABEL_SIZE - 1), text);
    text_copy(out + used, LABEL_SIZE - used, part);
}

/* "Board width: ", for the key "board.width". */
static void append_key(char out[LABEL_SIZE], const char *key, size_t length)
{
    static const char implied[] = "options.";
    size_t skip = strncmp(key, implied, strlen(implied)) == 0 ? strlen(implied) : 0;
    char *words = out + strlen(out);
    append(out, key + skip, length - skip);
    for (char *joint; (joint = strpbrk(words, "._"));)
        *joint = ' ';
    if (*words >= 'a' && *words <= 'z')
        *words = (char)(*words - 'a' + 'A');
    append(out, ": ", LABEL_SIZE);
}

static void label_sets(char out[LABEL_SIZE], const char *sets)
{
    out[0] = '\0';
    for (const char *word = sets; *word;) {
        size_t length = strcspn(word, " "), key = strcspn(word, " =");
        bool raw = key > 0 && word[key] == '=';
        if (*out)
            append(out, raw && !file_ends_with(out, "·") ? BETWEEN : " ", LABEL_SIZE);
        if (raw)
            append_key(out, word, key);
        append(out, word + (raw ? key + 1 : 0), length - (raw ? key + 1 : 0));
        word += length + (word[length] == ' ');
    }
}

/* Takes what comes before a joint off the text, and appends it translated. False at the end. */
static bool append_part(char out[LABEL_SIZE], const char **text, const char *joint)
{
    const char *end = strstr(*text, joint);
    char part[LABEL_SIZE] = "";
    append(part, *text, end ? (size_t)(end - *text) : strlen(*text));
    append(out, S_(part), LABEL_SIZE);
    *text += end ? (size_t)(end - *text) + strlen(joint) : strlen(*text);
    return end;
}

const char *title_of_rules(char out[LABEL_SIZE], const char *name)
{
    out[0] = '\0';
    while (append_part(out, &name, " + "))
        append(out, BETWEEN, LABEL_SIZE);
    return out;
}

const char *title_of_sets(char out[LABEL_SIZE], const char *sets)
{
    char labelled[LABEL_SIZE];
    const char *rest = labelled;
    label_sets(labelled, sets);
    out[0] = '\0';
    for (const char *joint = ": "; append_part(out, &rest, joint);
         joint = *joint == ':' ? BETWEEN : ": ")
        append(out, joint, LABEL_SIZE);
    return out;
}

const char *break_title(char out[LABEL_SIZE], const char *title)
{
    char *end = out;
    while (*title) {
        bool ends = strncmp(title, BETWEEN, strlen(BETWEEN)) == 0;
        *end++ = (char)(ends ? '\n' : *title);
        title += ends ? strlen(BETWEEN) : 1;
    }
    *end = '\0';
    return out;
}

Titles titles_of(const Ruleset *ruleset)
{
    Titles titles;
    char sets[LABEL_SIZE];
    records_describe(ruleset, sets);
    title_of_rules(titles.rules, ruleset_rules(ruleset)->name);
    title_of_sets(titles.sets, sets);
    return titles;
}

const char *title_of_result(char out[NAME_SIZE], const Summary *summary, bool race)
{
    return race && summary->won ? figure_time(out, summary->seconds)
                                : figure_count(out, summary->score);
}

/* ---- Bots */

static char *shipped_path(const char *name)
{
    char *folder = strpbrk(name, "/\\:.") ? NULL : folder_shipped();
    char *path = folder ? file_path("%s/bots/%s.lua", folder, name) : NULL;
    free(folder);
    if (path && file_exists(path))
        return path;
    free(path);
    return NULL;
}

bool bot_is_shipped(const char *name)
{
    char *path = shipped_path(name);
    bool shipped = path;
    free(path);
    return shipped;
}

static void read_title(char out[NAME_SIZE], const char *name)
{
    Fault ignored;
    BotTraits traits;
    char *path = shipped_path(name);
    bool named = path && bot_traits(&(BotOptions){.name = path}, &traits, &ignored) && *traits.name;
    text_copy(out, NAME_SIZE, named ? traits.name : name);
    free(path);
}

/* Every frame asks, so the last answers are kept. */
const char *title_of_bot(char out[NAME_SIZE], const char *name)
{
    static struct {
        char name[NAME_SIZE], title[NAME_SIZE];
    } known[BOTS_KNOWN];
    static int oldest;
    int at = 0;
    while (at < BOTS_KNOWN && strcmp(known[at].name, name) != 0)
        at++;
    if (at == BOTS_KNOWN) {
        at = oldest;
        oldest = (oldest + 1) % BOTS_KNOWN;
        text_copy(known[at].name, NAME_SIZE, name);
        read_title(known[at].title, name);
    }
    text_copy(out, NAME_SIZE, S_(known[at].title));
    return out;
}
