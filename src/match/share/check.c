/* What a link may hold. Links are checked as they are made, too, so that each one opens. */
#include "match/share/private.h"

#include "core/text.h"
#include "platform/file.h"
#include "platform/folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TEXT_MAX = 1 << 16, ASK_MAX = 1024, HANDS_MAX = 1000 };

/* ---- Names */

static bool has_ending(const char *name, size_t length, const char *ending)
{
    return length >= strlen(ending) &&
           strncasecmp(name + length - strlen(ending), ending, strlen(ending)) == 0;
}

/* No folder has a file's ending, so the two never want the same name. */
static bool is_fine_folder(const char *name, size_t length)
{
    return !has_ending(name, length, ".lua") && !has_ending(name, length, ".po") &&
           !has_ending(name, length, ".json") && !has_ending(name, length, ".txt");
}

static bool is_plain(const char *name)
{
    char clean[FILE_NAME_SIZE];
    text_copy(clean, sizeof clean, name);
    return strcmp(clean, name) == 0 && !strpbrk(name, "\\:*?\"<>|");
}

bool share_name_is_fine(const char *name)
{
    if (!is_plain(name))
        return false;
    for (int depth = 0; depth < FILE_DEPTH_MAX; depth++) {
        size_t length = strcspn(name, "/");
        if (length == 0 || *name == '.')
            return false;
        if (!name[length])
            return file_ends_with(name, ".lua") || file_ends_with(name, ".po");
        if (!is_fine_folder(name, length))
            return false;
        name += length + 1;
    }
    return false;
}

static bool is_word(const char *name)
{
    return *name && is_plain(name) && !strpbrk(name, "/.+");
}

char *share_shipped_path(const char *folder, const char *name, const char *ending)
{
    char *root = folder_shipped();
    char *path = root ? file_path("%s/%s%s%s", root, folder, name, ending) : NULL;
    free(root);
    if (path && file_status(path).kind == FILE_PLAIN)
        return path;
    free(path);
    return NULL;
}

static bool is_shipped(const char *folder, const char *name, const char *ending)
{
    char *path = share_shipped_path(folder, name, ending);
    bool shipped = path;
    free(path);
    return shipped;
}

/* ---- The parts */

static bool damaged(Fault *fault, const char *key)
{
    return fault_set(fault, "the link is damaged: \"%s\" cannot be read", key);
}

static bool lacking(Fault *fault, const char *name)
{
    return fault_set(fault,
                     "the link needs \"%.100s\", which this Mino lacks; a newer one may "
                     "have it",
                     name);
}

static bool is_list(const json_t *list, size_t most)
{
    return !list || (json_is_array(list) && json_array_size(list) <= most);
}

static bool is_text(const json_t *text, size_t most)
{
    return !text || (json_is_string(text) && json_string_length(text) <= most);
}

static bool check_files(json_t *files, Fault *fault)
{
    if (files && !json_is_object(files))
        return damaged(fault, "files");
    if (json_object_size(files) > FILES_MAX)
        return fault_set(fault, "the link is too large: it has more than %d files", FILES_MAX);
    const char *names[FILES_MAX];
    int count = 0;
    const char *name = NULL;
    json_t *text = NULL;
    json_object_foreach(files, name, text)
    {
        if (!share_name_is_fine(name))
            return fault_set(fault, "a link may not have a file named \"%.300s\"", name);
        if (!json_is_string(text))
            return damaged(fault, "files");
        if (!is_text(text, SOURCE_MAX_SIZE))
            return fault_set(fault, "the link is too large: %s has more than %d bytes", name,
                             SOURCE_MAX_SIZE);
        for (int i = 0; i < count; i++)
            if (strcasecmp(names[i], name) == 0)
                return fault_set(fault, "a link may not have both %s and %s", names[i], name);
        names[count++] = name;
    }
    return true;
}

static bool is_script(const json_t *files, const char *name)
{
    return file_ends_with(name, ".lua") && json_object_get(files, name);
}

static bool check_stack(const json_t *contents, const char *key, Fault *fault)
{
    const json_t *stack = json_object_get(contents, key);
    if (!is_list(stack, LAYERS_MAX) || (stack && json_array_size(stack) == 0))
        return damaged(fault, key);
    for (size_t i = 0; i < json_array_size(stack); i++) {
        const char *part = json_string_value(json_array_get(stack, i));
        if (!part)
            return damaged(fault, key);
        if (is_script(json_object_get(contents, "files"), part))
            continue;
        if (!is_word(part))
            return fault_set(fault,
                             "a link's stack may name only its own files and shipped "
                             "scripts, not \"%.300s\"",
                             part);
        if (!is_shipped("rules/", part, ".lua") && !is_shipped("mods/", part, ".lua"))
            return lacking(fault, part);
    }
    return true;
}

static bool check_sets(const json_t *contents, const char *key, Fault *fault)
{
    const json_t *sets = json_object_get(contents, key);
    bool fine = is_list(sets, SHARE_SETS_MAX);
    for (size_t i = 0; fine && i < json_array_size(sets); i++)
        fine = is_text(json_array_get(sets, i), TEXT_MAX);
    return fine || damaged(fault, key);
}

static bool check_script(const json_t *files, const char *name, Fault *fault)
{
    if (strncmp(name, SHIPPED_MARK, strlen(SHIPPED_MARK)) != 0)
        return is_script(files, name) || damaged(fault, "asks");
    name += strlen(SHIPPED_MARK);
    if (!share_name_is_fine(name) || !file_ends_with(name, ".lua"))
        return damaged(fault, "asks");
    return is_shipped("", name, "") || lacking(fault, name);
}

static bool check_asks(const json_t *asks, const json_t *files, Fault *fault)
{
    if (!is_list(asks, LINKS_MAX))
        return damaged(fault, "asks");
    for (size_t i = 0; i < json_array_size(asks); i++) {
        const char *from = NULL, *ask = NULL, *to = NULL;
        if (json_unpack(json_array_get(asks, i), "[sss!]", &from, &ask, &to) != 0 ||
            strlen(ask) > ASK_MAX)
            return damaged(fault, "asks");
        if ((*from && !check_script(files, from, fault)) || !check_script(files, to, fault))
            return false;
    }
    return true;
}

static bool check_rivals(const json_t *rivals, Fault *fault)
{
    int people = 0;
    if (!is_list(rivals, SEATS_MAX - 1))
        return damaged(fault, "rivals");
    for (size_t i = 0; i < json_array_size(rivals); i++) {
        const char *bot = NULL;
        double hands = 0;
        if (json_unpack(json_array_get(rivals, i), "{s?s s?F}", "bot", &bot, "hands", &hands) ||
            (hands != 0 && (hands < 0.1 || hands > HANDS_MAX)))
            return damaged(fault, "rivals");
        if (!bot && ++people > 1)
            return fault_set(fault, "a link can seat only two people");
        if (bot && !is_word(bot))
            return fault_set(fault, "a link can seat only shipped bots, not \"%.100s\"", bot);
        if (bot && !is_shipped("bots/", bot, ".lua"))
            return lacking(fault, bot);
    }
    return true;
}

static bool check_count(const json_t *contents, const char *key, json_int_t most, Fault *fault)
{
    const json_t *count = json_object_get(contents, key);
    json_int_t value = json_integer_value(count);
    return !count || (json_is_integer(count) && value >= 0 && value <= most) || damaged(fault, key);
}

static bool check_text(const json_t *contents, const char *key, size_t most, Fault *fault)
{
    const json_t *text = json_object_get(contents, key);
    if (text && !json_is_string(text))
        return damaged(fault, key);
    return is_text(text, most) ||
           fault_set(fault, "the link is too large: its %s has more than %zu bytes", key, most);
}

static bool check_seed(const json_t *json, Fault *fault)
{
    const char *seed = json_string_value(json);
    bool digits = seed && *seed && !seed[strspn(seed, "0123456789")];
    errno = 0;
    return !json || (digits && (strtoull(seed, NULL, 10) < UINT64_MAX || errno == 0)) ||
           damaged(fault, "seed");
}

bool share_check(json_t *contents, Fault *fault)
{
    json_t *files = json_object_get(contents, "files");
    if (!json_is_object(contents))
        return fault_set(fault, "the link is damaged: it holds no JSON object");
    return check_files(files, fault) && check_stack(contents, "stack", fault) &&
           check_stack(contents, "rival_stack", fault) && check_sets(contents, "sets", fault) &&
           check_sets(contents, "rival_sets", fault) &&
           check_asks(json_object_get(contents, "asks"), files, fault) &&
           check_rivals(json_object_get(contents, "rivals"), fault) &&
           check_count(contents, "lag", LAG_MAX, fault) &&
           check_count(contents, "first_to", SHARE_ROUNDS_MAX, fault) &&
           check_seed(json_object_get(contents, "seed"), fault) &&
           check_text(contents, "board", TEXT_MAX, fault) &&
           check_text(contents, "queue", TEXT_MAX, fault) &&
           check_text(contents, "replay", SIZE_MAX, fault);
}
