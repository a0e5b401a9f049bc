#include "lab/sim/results.h"

#include "core/text.h"
#include "lab/sim/sweep.h"
#include "match/match.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *const ending_names[ENDING_COUNT] = {"", "lost", "won", "capped", "abandoned"};
const char *const measure_names[MEASURE_COUNT] = {"lines", "pieces", "score",
                                                  "ticks", "level",  "drought"};
const char *const extra_names[EXTRA_COUNT] = {"seconds", "goal_per_piece", "wins"};
const char *const group_names[GROUP_COUNT] = {"clears", "droughts", "stats"};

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

static bool are_seats(const json_t *seats, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!json_is_string(json_object_get(json_array_get(seats, i), "bot")))
            return false;
    return count >= 1 && count <= SEATS_MAX && json_array_size(seats) == count;
}

/* Whether all that the reports rely on is there. */
static bool is_plan(json_t *plan, size_t seats)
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
                               "{ss ss s[] s{}}", "rules", "label", "set", "sweep") == 0 &&
                are_seats(json_object_get(json_array_get(variants, i), "seats"), seats);
    return whole && is_grid(sweeps, json_array_size(variants));
}

bool results_init(Results *results, json_t *plan, Fault *fault)
{
    json_int_t games = json_integer_value(json_object_get(plan, "games"));
    size_t variants = json_array_size(json_object_get(plan, "variants"));
    *results = (Results){.plan = plan, .seed = strtoull(text_member(plan, "seed"), NULL, 10)};
    size_t seats = json_array_size(json_object_get(results_variant(results, 0), "seats"));
    if (games < 1 || variants < 1 || variants > VARIANTS_MAX || !is_plan(plan, seats))
        return fault_set(fault, "the plan of the simulation is damaged");
    if ((size_t)games > RESULTS_MAX / variants / seats)
        return fault_set(fault, "that is more than the limit of %d games in all", RESULTS_MAX);
    results->list = calloc((size_t)games * variants * seats, sizeof *results->list);
    if (!results->list)
        return fault_set(fault, "out of memory");
    results->games = (size_t)games;
    results->variants = results->stations = variants;
    results->seats = seats;
    results->stride = 1;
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
    for (size_t i = 0; i < results->games * results->variants * results->seats; i++)
        if (results->list[i].ending)
            result_clear(&results->list[i]);
    free(results->list);
    json_decref(results->plan);
    *results = (Results){0};
}

Ending results_ending(const Results *results, size_t game, size_t variant)
{
    const Result *seats = results_at(results, game, variant);
    for (size_t seat = 1; seat < results->seats; seat++)
        if (seats[seat].ending == ENDING_CAPPED)
            return ENDING_CAPPED;
    return seats->ending;
}

size_t results_ended(const Results *results, Ending ending)
{
    size_t count = 0;
    for (size_t game = 0; game < results->games; game++)
        for (size_t variant = 0; variant < results->variants; variant++)
            count += results_ending(results, game, variant) == ending;
    return count;
}

json_t *results_variant(const Results *results, size_t variant)
{
    return json_array_get(json_object_get(results->plan, "variants"), variant);
}

json_t *results_seat(const Results *results, size_t variant, size_t seat)
{
    return json_array_get(json_object_get(results_variant(results, variant), "seats"), seat);
}

Tally *tallies_find(const Tallies *tallies, const char *name)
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
    Tally *found = tallies_find(tallies, new.name);
    if (found)
        return found;
    Tally *list = realloc(tallies->list, ((size_t)tallies->count + 1) * sizeof *list);
    if (!list)
        return NULL;
    tallies->list = list;
    list[tallies->count] = new;
    return &list[tallies->count++];
}

double result_tally(const Result *result, Group group, const char *name)
{
    const Tally *tally = tallies_find(&result->groups[group], name);
    return tally ? tally->value : group == GROUP_STATS ? NAN : 0;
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

bool results_names(const Results *results, size_t variant, size_t seat, Group group, Tallies *names)
{
    for (size_t game = 0; game < results->games; game++) {
        const Result *result = results_at(results, game, variant) + seat;
        const Tallies *own = &result->groups[group];
        for (int i = 0; i < own->count && result_counts(result); i++)
            if (!tallies_find(names, own->list[i].name) && !tallies_add(names, own->list[i].name))
                return false;
    }
    tallies_sort(names);
    return true;
}

size_t results_lives(const Results *results, size_t variant, size_t seat, Life *lives)
{
    size_t count = 0;
    for (size_t game = 0; game < results->games; game++) {
        const Result *result = results_at(results, game, variant) + seat;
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

static bool is_called(const json_t *variant, size_t index, const char *name)
{
    char number[32];
    snprintf(number, sizeof number, "%zu", index + 1);
    size_t key = strcspn(name, "=");
    const json_t *value = json_object_getn(json_object_get(variant, "sweep"), name, key);
    return strcmp(name, number) == 0 || strcmp(name, text_member(variant, "label")) == 0 ||
           (name[key] && json_is_string(value) &&
            strcmp(name + key + 1, json_string_value(value)) == 0);
}

static bool find_axis(Results *results, const char *along, Fault *fault)
{
    const json_t *sweeps = json_object_get(results->plan, "sweeps");
    results->along = along;
    for (size_t i = json_array_size(sweeps); i-- > 0;) {
        const json_t *sweep = json_array_get(sweeps, i);
        results->stations = json_array_size(json_object_get(sweep, "values"));
        if (strcmp(along, text_member(sweep, "key")) == 0)
            return true;
        results->stride *= results->stations;
    }
    results->stations = results->variants / results->stride;
    return strcmp(along, "rules") == 0 ||
           fault_set(fault, "--along takes the key of a --sweep, or \"rules\", not \"%s\"", along);
}

bool results_compare(Results *results, const char *baseline, const char *along, Fault *fault)
{
    size_t *found = &results->baseline;
    while (baseline && !is_called(results_variant(results, *found), *found, baseline))
        if (++*found == results->variants)
            return fault_set(fault,
                             "--baseline takes a variant's number from 1 to %zu, a label such as "
                             "\"%s\" or a swept KEY=VALUE, not \"%s\"",
                             *found, text_member(results_variant(results, *found - 1), "label"),
                             baseline);
    return !along || find_axis(results, along, fault);
}

size_t results_baseline(const Results *results, size_t variant)
{
    size_t own = variant / results->stride % results->stations;
    size_t wanted = results->baseline / results->stride % results->stations;
    return variant - own * results->stride + wanted * results->stride;
}

const char *text_member(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double number_member(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

json_t *number_json(double number)
{
    if (isnan(number))
        return json_null();
    bool whole = number == floor(number) && fabs(number) < 0x1p62;
    return whole ? json_integer((json_int_t)number) : json_real(number);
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

void text_append(json_t **text, const char *format, ...)
{
    char more[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(more, sizeof more, format, values);
    va_end(values);
    json_t *shorter = *text;
    *text = shorter ? text_json("%s%s", json_string_value(shorter), more) : NULL;
    json_decref(shorter);
}
