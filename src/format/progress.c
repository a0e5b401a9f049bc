#include "format/progress.h"

#include "format/storage.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Format format = {"mino progress", 1, 64 << 20};

/* The key may be from a file that a person has edited. */
static char *path_for(const char *key, Fault *fault)
{
    char name[64];
    snprintf(name, sizeof name, "progress/%.*s.json", (int)strspn(key, "0123456789abcdef"), key);
    return storage_path(FOLDER_DATA, name, fault);
}

static json_t *result_json(const Summary *game)
{
    return json_pack("{s:I, s:f, s:I, s:I, s:I, s:b}", "date", (json_int_t)game->date, "seconds",
                     game->seconds, "score", (json_int_t)game->score, "lines",
                     (json_int_t)game->lines, "locked", (json_int_t)game->locked, "won", game->won);
}

static bool parse_result(json_t *json, Result *result)
{
    json_int_t date = 0, score = 0, lines = 0, locked = 0;
    double seconds = 0;
    int won = 0;
    bool fine =
        json_unpack(json, "{s:I, s:F, s:I, s:I, s:I, s:b}", "date", &date, "seconds", &seconds,
                    "score", &score, "lines", &lines, "locked", &locked, "won", &won) == 0;
    *result = (Result){date, score, lines, locked, seconds, won};
    return fine && seconds >= 0 && seconds < 1e9;
}

static bool is_listed(const json_t *games, const Summary *game)
{
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *json = json_array_get(games, i);
        if (json_integer_value(json_object_get(json, "date")) == game->date &&
            json_integer_value(json_object_get(json, "score")) == game->score &&
            json_integer_value(json_object_get(json, "locked")) == game->locked)
            return true;
    }
    return false;
}

/* The file's list, with those of the table's records added that it lacks. `table` may be NULL. */
static json_t *games_of(const char *path, json_t *object, const RecordTable *table, Fault *fault)
{
    if (!json_object_get(object, "games"))
        json_object_set_new(object, "games", json_array());
    json_t *games = json_object_get(object, "games");
    bool fine = json_is_array(games) || fault_at(fault, path, 0, "damaged: \"games\" is no list");
    for (size_t i = 0; fine && i < json_array_size(games); i++)
        fine = parse_result(json_array_get(games, i), &(Result){0}) ||
               fault_at(fault, path, 0, "damaged: game %zu cannot be read", i + 1);
    for (int i = 0; fine && table && i < table->count; i++)
        fine = is_listed(games, &table->best[i].summary) ||
               json_array_append_new(games, result_json(&table->best[i].summary)) == 0 ||
               fault_set(fault, "out of memory");
    return fine ? games : NULL;
}

/* The list is all but sorted, and games of one second must keep their order. */
static void insert(Progress *progress, Result result)
{
    size_t at = progress->count++;
    for (; at > 0 && progress->results[at - 1].date > result.date; at--)
        progress->results[at] = progress->results[at - 1];
    progress->results[at] = result;
}

bool progress_load(Progress *progress, const RecordTable *table, Fault *fault)
{
    *progress = (Progress){0};
    char *path = path_for(table->key, fault);
    json_t *object = path ? storage_read_or_new(path, &format, fault) : NULL;
    const json_t *games = object ? games_of(path, object, table, fault) : NULL;
    if (games && !(progress->results = calloc(json_array_size(games) + 1, sizeof(Result))))
        fault_set(fault, "out of memory");
    for (size_t i = 0; progress->results && i < json_array_size(games); i++) {
        Result result;
        parse_result(json_array_get(games, i), &result);
        insert(progress, result);
    }
    json_decref(object);
    free(path);
    return progress->results;
}

void progress_clear(Progress *progress)
{
    free(progress->results);
    *progress = (Progress){0};
}

typedef struct {
    const char *path;
    const RecordTable *table;
    const Summary *game;
} Addition;

static bool add(void *context, json_t *object, Fault *fault)
{
    const Addition *addition = context;
    json_t *games = games_of(addition->path, object, addition->table, fault);
    return games && (json_array_append_new(games, result_json(addition->game)) == 0 ||
                     fault_set(fault, "out of memory"));
}

bool progress_enter(const Ruleset *ruleset, const Summary *game, Fault *fault)
{
    if (!game->over || *game->practice)
        return true;
    Records records;
    Fault ignored; /* records_enter reports it */
    records_load(&records, &ignored);
    char *path = path_for(records_table_for(ruleset).key, fault);
    Addition addition = {path, records_find(&records, ruleset), game};
    bool fine = path && storage_update(path, &format, add, &addition, fault);
    free(path);
    records_clear(&records);
    return fine;
}
