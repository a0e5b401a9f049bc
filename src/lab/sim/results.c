#include "lab/sim/results.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *const ending_names[ENDING_COUNT] = {"", "lost", "won", "capped", "abandoned"};
const char *const measure_names[MEASURE_COUNT] = {"lines", "pieces", "score",
                                                  "ticks", "level",  "drought"};
const char *const group_names[GROUP_COUNT] = {"clears", "droughts"};

/* Whether the sweeps make a grid that the variants fill a whole number of times. */
static bool is_grid(const json_t *sweeps, size_t variants)
{
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        size_t values = json_array_size(json_object_get(json_array_get(sweeps, i), "values"));
        if (values == 0 || variants % values != 0)
            return false;
        variants /= values;
    }
    return true;
}

/* Whether all that the reports rely on is there. */
static bool is_plan(json_t *plan)
{
    json_t *sweeps = json_object_get(plan, "sweeps");
    json_t *variants = json_object_get(plan, "variants");
    bool whole =
        json_unpack_ex(plan, NULL, JSON_VALIDATE_ONLY, "{ss ss so so ss sI s[] s[]}", "bot",
                       "moves", "hands", "reaction", "seed", "cap", "sweeps", "variants") == 0;
    for (size_t i = 0; whole && i < json_array_size(sweeps); i++)
        whole = json_unpack_ex(json_array_get(sweeps, i), NULL, JSON_VALIDATE_ONLY, "{ss s[]}",
                               "key", "values") == 0;
    for (size_t i = 0; whole && i < json_array_size(variants); i++)
        whole = json_unpack_ex(json_array_get(variants, i), NULL, JSON_VALIDATE_ONLY,
                               "{ss ss s[] s{}}", "rules", "label", "set", "sweep") == 0;
    return whole && is_grid(sweeps, json_array_size(variants));
}

bool results_init(Results *results, json_t *plan, Fault *fault)
{
    json_int_t games = json_integer_value(json_object_get(plan, "games"));
    size_t variants = json_array_size(json_object_get(plan, "variants"));
    *results = (Results){.plan = plan, .seed = strtoull(text_member(plan, "seed"), NULL, 10)};
    if (games < 1 || variants < 1 || !is_plan(plan))
        return fault_set(fault, "the plan of the simulation is damaged");
    if ((size_t)games > RESULTS_MAX / variants)
        return fault_set(fault, "that is more than the limit of %d games in all", RESULTS_MAX);
    results->list = calloc((size_t)games * variants, sizeof *results->list);
    if (!results->list)
        return fault_set(fault, "out of memory");
    results->games = (size_t)games;
    results->variants = variants;
    return true;
}

void result_clear(Result *result)
{
    free(result->reason);
    for (int group = 0; group < GROUP_COUNT; group++)
        free(result->groups[group].list);
    *result = (Result){0};
}

void results_clear(Results *results)
{
    for (size_t i = 0; i < results->games * results->variants; i++)
        if (results->list[i].ending)
            result_clear(&results->list[i]);
    free(results->list);
    json_decref(results->plan);
    *results = (Results){0};
}

size_t results_ended(const Results *results, Ending ending)
{
    size_t count = 0;
    for (size_t i = 0; i < results->games * results->variants; i++)
        count += results->list[i].ending == ending;
    return count;
}

static Tally *find(const Tallies *tallies, const char *name)
{
    for (int i = 0; i < tallies->count; i++)
        if (strcmp(tallies->list[i].name, name) == 0)
            return &tallies->list[i];
    return NULL;
}

Tally *tallies_add(Tallies *tallies, const char *name)
{
    Tally new = {0};
    text_copy(new.name, sizeof new.name, name);
    Tally *found = find(tallies, new.name);
    if (found)
        return found;
    Tally *list = realloc(tallies->list, ((size_t)tallies->count + 1) * sizeof *list);
    if (!list)
        return NULL;
    tallies->list = list;
    list[tallies->count] = new;
    return &list[tallies->count++];
}

int64_t tallies_get(const Tallies *tallies, const char *name)
{
    const Tally *tally = find(tallies, name);
    return tally ? tally->value : 0;
}

/* Names that start with a number go by that number. */
static int by_name(const void *left, const void *right)
{
    const char *a = ((const Tally *)left)->name;
    const char *b = ((const Tally *)right)->name;
    size_t a_digits = strspn(a, "0123456789");
    size_t b_digits = strspn(b, "0123456789");
    return a_digits != b_digits ? (int)a_digits - (int)b_digits : strcmp(a, b);
}

void tallies_sort(Tallies *tallies)
{
    if (tallies->list)
        qsort(tallies->list, (size_t)tallies->count, sizeof *tallies->list, by_name);
}

bool results_names(const Results *results, Group group, size_t first, size_t end, Tallies *names)
{
    *names = (Tallies){0};
    for (size_t game = 0; game < results->games; game++)
        for (size_t variant = first; variant < end; variant++) {
            const Result *result = results_at(results, game, variant);
            const Tallies *own = &result->groups[group];
            for (int i = 0; i < own->count && result_counts(result); i++)
                if (!find(names, own->list[i].name) && !tallies_add(names, own->list[i].name))
                    return false;
        }
    tallies_sort(names);
    return true;
}

size_t results_lives(const Results *results, size_t variant, Life *lives)
{
    size_t count = 0;
    for (size_t game = 0; game < results->games; game++) {
        const Result *result = results_at(results, game, variant);
        if (result_counts(result))
            lives[count++] = (Life){.pieces = result->measures[MEASURE_PIECES],
                                    .lost = result->ending == ENDING_LOST};
    }
    return count;
}

size_t results_stride(const Results *results, size_t sweep)
{
    const json_t *sweeps = json_object_get(results->plan, "sweeps");
    size_t stride = 1;
    while (++sweep < json_array_size(sweeps))
        stride *= json_array_size(json_object_get(json_array_get(sweeps, sweep), "values"));
    return stride;
}

const char *text_member(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *text_json(const char *format, ...)
{
    char raw[4096];
    char clean[sizeof raw];
    va_list values;
    va_start(values, format);
    vsnprintf(raw, sizeof raw, format, values);
    va_end(values);
    text_copy(clean, sizeof clean, raw);
    return json_string(clean);
}
