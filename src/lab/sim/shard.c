#include "lab/sim/shard.h"

#include "core/game.h"
#include "core/text.h"
#include "format/storage.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Format shard_format = {"mino shard", 1, (size_t)1 << 30};

static json_t *result_json(const Result *result)
{
    json_t *object = json_pack("{ss ss so}", "ending", ending_names[result->ending], "reason",
                               result->reason, "digest", text_json("%016" PRIx64, result->digest));
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        json_object_set_new(object, measure_names[measure],
                            json_integer(result->measures[measure]));
    for (int extra = 0; extra < EXTRA_COUNT; extra++)
        if (!isnan(result->extras[extra]))
            json_object_set_new(object, extra_names[extra], number_json(result->extras[extra]));
    for (int group = 0; group < GROUP_COUNT; group++) {
        const Tallies *tallies = &result->groups[group];
        json_t *values = json_object();
        for (int i = 0; i < tallies->count; i++)
            json_object_set_new(values, tallies->list[i].name, number_json(tallies->list[i].value));
        json_object_set_new(object, group_names[group], values);
    }
    return object;
}

/* The games go in the order of Results.list, with null for one that was not finished. */
json_t *shard_json(const Results *results, size_t shard, size_t shards)
{
    json_t *list = json_array();
    for (size_t game = shard; game < results->games; game += shards)
        for (size_t i = 0; i < results->variants * results->seats; i++) {
            const Result *result = results_at(results, game, 0) + i;
            json_array_append_new(list, result->ending ? result_json(result) : json_null());
        }
    json_t *object = storage_object(&shard_format);
    json_t *body = json_pack("{sI sI sO so}", "shard", (json_int_t)shard + 1, "shards",
                             (json_int_t)shards, "plan", results->plan, "results", list);
    if (json_object_update_new(object, body) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static bool read_count(const json_t *json, int64_t *count)
{
    *count = json_integer_value(json);
    return json_is_integer(json) && *count >= -COUNT_MAX && *count <= COUNT_MAX;
}

static bool read_number(const json_t *json, double *number)
{
    *number = json ? json_number_value(json) : NAN;
    return !json || (json_is_number(json) && fabs(*number) <= (double)COUNT_MAX);
}

static bool read_tallies(json_t *object, Tallies *tallies)
{
    if ((object && !json_is_object(object)) || json_object_size(object) > TALLIES_MAX + 1)
        return false;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        Tally *tally = tallies_add(tallies, json_object_iter_key(at));
        if (!tally || !read_number(json_object_iter_value(at), &tally->value))
            return false;
    }
    return true;
}

static bool read_result(const json_t *object, Result *result)
{
    for (Ending ending = ENDING_LOST; ending < ENDING_COUNT; ending++)
        if (strcmp(text_member(object, "ending"), ending_names[ending]) == 0)
            result->ending = ending;
    if (!result->ending || !(result->reason = strdup(text_member(object, "reason"))))
        return false;
    text_clean(result->reason);
    result->digest = strtoull(text_member(object, "digest"), NULL, 16);
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        if (!read_count(json_object_get(object, measure_names[measure]),
                        &result->measures[measure]))
            return false;
    for (int extra = 0; extra < EXTRA_COUNT; extra++)
        if (!read_number(json_object_get(object, extra_names[extra]), &result->extras[extra]))
            return false;
    for (int group = 0; group < GROUP_COUNT; group++)
        if (!read_tallies(json_object_get(object, group_names[group]), &result->groups[group]))
            return false;
    return true;
}

typedef struct {
    Results *results;
    const char *first; /* the file that the others are held to */
    size_t shards;
    json_t *seen; /* the numbers of the shards so far */
} Merge;

static bool read_games(const Merge *merge, const char *path, size_t shard, const json_t *list,
                       Fault *fault)
{
    Results *results = merge->results;
    size_t count = 0;
    for (size_t game = shard; game < results->games; game += merge->shards)
        for (size_t i = 0; i < results->variants * results->seats; i++) {
            const json_t *object = json_array_get(list, count++);
            if (json_is_null(object))
                return fault_at(fault, path, 0, "this shard was interrupted; run it again");
            if (!read_result(object, results_at(results, game, 0) + i))
                return fault_at(fault, path, 0, "result %zu is missing or damaged", count);
        }
    return count == json_array_size(list) || fault_at(fault, path, 0, "it has too many results");
}

/* The first member in which two plans differ, in words; or NULL. */
static const char *difference(json_t *plan, const json_t *other)
{
    const char *found = NULL;
    for (void *at = json_object_iter(plan); at; at = json_object_iter_next(plan, at)) {
        const char *key = json_object_iter_key(at);
        if (json_equal(json_object_iter_value(at), json_object_get(other, key)))
            continue;
        if (strcmp(key, "digest") != 0)
            return key;
        found = "scripts, board, queue or release of Mino";
    }
    return found;
}

/* The plans of the first release have one bot, and say nothing of seats. */
static void seat_sole_bot(const json_t *plan)
{
    const json_t *variants = json_object_get(plan, "variants");
    for (size_t i = 0; i < json_array_size(variants); i++)
        if (!json_object_get(json_array_get(variants, i), "seats"))
            json_object_set_new(json_array_get(variants, i), "seats",
                                json_pack("[{sO sO}]", "bot", json_object_get(plan, "bot"), "hands",
                                          json_object_get(plan, "hands")));
}

static bool add_shard(Merge *merge, const char *path, json_t *file, Fault *fault)
{
    json_int_t shard = 0;
    json_int_t shards = 0;
    json_t *plan = NULL;
    json_t *list = NULL;
    if (json_unpack(file, "{sI sI so so}", "shard", &shard, "shards", &shards, "plan", &plan,
                    "results", &list) != 0 ||
        shard < 1 || shard > shards || shards > RESULTS_MAX)
        return fault_at(fault, path, 0, "this shard is damaged");
    seat_sole_bot(plan);
    if (!merge->first) {
        merge->first = path;
        merge->shards = (size_t)shards;
        if (!results_init(merge->results, json_incref(plan), fault))
            return fault_at(fault, path, 0, "%s", fault->message);
    }
    const char *what = (size_t)shards != merge->shards ? "number of shards"
                                                       : difference(merge->results->plan, plan);
    if (what)
        return fault_at(fault, path, 0,
                        "this is from another simulation than %s: they differ in %s", merge->first,
                        what);

    char number[32];
    snprintf(number, sizeof number, "%lld", shard);
    if (json_object_get(merge->seen, number))
        return fault_at(fault, path, 0, "shard %s/%lld is there twice", number, shards);
    json_object_set_new(merge->seen, number, json_true());
    return read_games(merge, path, (size_t)shard - 1, list, fault);
}

static bool check_whole(const Merge *merge, Fault *fault)
{
    size_t missing = merge->shards - json_object_size(merge->seen);
    for (size_t shard = 1; missing > 0; shard++) {
        char number[32];
        snprintf(number, sizeof number, "%zu", shard);
        if (json_object_get(merge->seen, number))
            continue;
        if (missing == 1)
            return fault_set(fault, "shard %zu/%zu is missing", shard, merge->shards);
        return fault_set(fault, "shard %zu/%zu and %zu more are missing", shard, merge->shards,
                         missing - 1);
    }
    return true;
}

bool shard_merge(const char *const *paths, Results *results, Fault *fault)
{
    *results = (Results){0};
    Merge merge = {.results = results, .seen = json_object()};
    bool read = merge.seen || fault_set(fault, "out of memory");
    for (; read && *paths; paths++) {
        json_t *file = storage_read(*paths, &shard_format, fault);
        read = file && add_shard(&merge, *paths, file, fault);
        json_decref(file);
    }
    read = read && check_whole(&merge, fault);
    json_decref(merge.seen);
    return read;
}
