#include "ui/settings/bookmarks.h"

#include "format/storage.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Format format = {"mino bookmarks", 1, 1 << 20};
static const char file_name[] = "bookmarks.json";

/* ---- Reading */

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static int count_at(const json_t *object, const char *key)
{
    json_int_t count = json_integer_value(json_object_get(object, key));
    return count > 0 && count <= INT16_MAX ? (int)count : 0;
}

static Bookmark read_game(const json_t *json)
{
    Bookmark game = {.stack = text_at(json, "stack"),
                     .replay = text_at(json, "replay"),
                     .name = text_at(json, "name")};
    for (size_t i = 0; i < BOOKMARK_SETS; i++)
        game.sets[i] = json_string_value(json_array_get(json_object_get(json, "sets"), i));
    if (!game.name || !summary_parse(json_object_get(json, "summary"), &game.summary))
        game.replay = NULL;
    return game;
}

bool bookmarks_load(Bookmarks *bookmarks, Fault *fault)
{
    char *path = storage_path(FOLDER_DATA, file_name, fault);
    json_t *json = path ? storage_read_or_new(path, &format, fault) : NULL;
    free(path);
    const json_t *last = json_object_get(json, "last"), *size = json_object_get(json, "window");
    *bookmarks = (Bookmarks){.last = read_game(last),
                             .unfinished = read_game(json_object_get(json, "unfinished")),
                             .last_was_match = json_is_true(json_object_get(last, "match")),
                             .beaten = count_at(json, "beaten"),
                             .width = count_at(size, "width"),
                             .height = count_at(size, "height"),
                             .json = json};
    if (!bookmarks->unfinished.replay)
        bookmarks->unfinished.stack = NULL;
    return json;
}

void bookmarks_clear(Bookmarks *bookmarks)
{
    json_decref(bookmarks->json);
    *bookmarks = (Bookmarks){0};
}

bool bookmark_stack(const Ruleset *ruleset, char out[BOOKMARK_STACK_SIZE])
{
    const Recipe *recipe = ruleset_recipe(ruleset);
    const char *stack = recipe->stack ? recipe->stack : "default";
    const Sources *sources = recipe->sources;
    if (stack_is_named(stack))
        return snprintf(out, BOOKMARK_STACK_SIZE, "%s", stack) < BOOKMARK_STACK_SIZE;
    size_t used =
        sources->share ? (size_t)snprintf(out, BOOKMARK_STACK_SIZE, "%s", sources->share) : 0;
    if (used >= BOOKMARK_STACK_SIZE)
        return false;
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++) {
        const Source *file = &sources->files[link->file];
        if (!link_is_stack(link))
            continue;
        if (!file->path || file_status(file->path).kind != FILE_PLAIN)
            return false;
        /* A shipped file goes by its name, which outlasts an upgrade. */
        const char *name = file->path + file_folder_length(file->path);
        bool shipped = source_is_shipped(file) && file_ends_with(name, ".lua");
        used += (size_t)snprintf(out + used, BOOKMARK_STACK_SIZE - used, "%s%.*s", used ? "+" : "",
                                 (int)(shipped ? strlen(name) - strlen(".lua") : PATH_MAX),
                                 shipped ? name : file->path);
        if (used >= BOOKMARK_STACK_SIZE)
            return false;
    }
    return used > 0;
}

/* ---- Writing */

typedef struct {
    const char *key;
    json_t *value;                                         /* NULL removes the key */
    bool (*wanted)(const json_t *old, const json_t *clue); /* NULL for whenever it differs */
    json_t *clue;
} Change;

static bool is_wanted(const Change *change, const json_t *object)
{
    const json_t *old = json_object_get(object, change->key);
    return change->wanted ? change->wanted(old, change->clue) : !json_equal(old, change->value);
}

static bool apply(void *context, json_t *object, Fault *fault)
{
    const Change *change = context;
    if (!is_wanted(change, object))
        return true;
    return (change->value ? json_object_set(object, change->key, change->value)
                          : json_object_del(object, change->key)) == 0 ||
           fault_set(fault, "out of memory");
}

/* Takes the change's references. Mostly nothing is new, and then the disk is spared. */
static bool save(Change change, Fault *fault)
{
    char *path = storage_path(FOLDER_DATA, file_name, fault);
    json_t *object = path ? storage_read_or_new(path, &format, fault) : NULL;
    bool fine = object && (!is_wanted(&change, object) ||
                           storage_update(path, &format, apply, &change, fault));
    json_decref(object);
    json_decref(change.value);
    json_decref(change.clue);
    free(path);
    return fine;
}

static bool put(const char *key, json_t *value, Fault *fault)
{
    return value ? save((Change){.key = key, .value = value}, fault)
                 : fault_set(fault, "its names cannot be written as JSON");
}

static json_t *sets_json(const Recipe *recipe)
{
    json_t *sets = json_array();
    for (const char *const *set = recipe->sets; set && *set; set++)
        json_array_append_new(sets, json_string(*set));
    return sets;
}

bool bookmark_last(const Recipe *recipe, Fault *fault)
{
    return put("last",
               recipe->stack
                   ? json_pack("{s:s, s:o}", "stack", recipe->stack, "sets", sets_json(recipe))
                   : json_pack("{s:b}", "match", true),
               fault);
}

bool bookmark_unfinished(const Recipe *recipe, const char *name, const Summary *summary,
                         const char *replay, Fault *fault)
{
    return put("unfinished",
               json_pack("{s:s, s:o, s:s, s:s, s:o}", "stack", recipe->stack, "sets",
                         sets_json(recipe), "name", name, "replay",
                         replay + file_folder_length(replay), "summary", summary_json(summary)),
               fault);
}

static bool has_replay(const json_t *old, const json_t *replay)
{
    return json_equal(json_object_get(old, "replay"), replay);
}

bool bookmark_finished(const char *replay, Fault *fault)
{
    return save((Change){"unfinished", NULL, has_replay, json_string(replay)}, fault);
}

static bool is_lower(const json_t *old, const json_t *level)
{
    return json_integer_value(old) < json_integer_value(level);
}

bool bookmark_beaten(int level, Fault *fault)
{
    return save((Change){"beaten", json_integer(level), is_lower, json_integer(level)}, fault);
}

bool bookmark_size(int width, int height, Fault *fault)
{
    return put("window", json_pack("{s:i, s:i}", "width", width, "height", height), fault);
}
