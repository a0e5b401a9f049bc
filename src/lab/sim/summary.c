/* From games to statistics. Sums run in the order of the seeds, so they come out the same to the
 * last bit whoever played what. */
#include "lab/sim/report.h"

#include <math.h>
#include <stdlib.h>

/* One variant's games, and room for a number about each. */
typedef struct {
    const Results *results;
    size_t variant;
    double *values;
    Life *lives;
} Sample;

/* One number about a game: a measure or, if there is a name, a tally in a group. */
typedef struct {
    int index;
    const char *name;
} Quantity;

static json_t *number_json(double number)
{
    if (isnan(number))
        return json_null();
    bool whole = number == floor(number) && fabs(number) < 0x1p62;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *interval_json(Estimate estimate)
{
    return json_pack("[oo]", number_json(estimate.low), number_json(estimate.high));
}

static double value_of(const Result *result, Quantity quantity)
{
    return (double)(quantity.name ? tallies_get(&result->groups[quantity.index], quantity.name)
                                  : result->measures[quantity.index]);
}

/* With `paired`, of each game less the first variant's on the same seed. */
static json_t *estimate_json(const Sample *sample, Quantity quantity, bool paired)
{
    size_t count = 0;
    for (size_t game = 0; game < sample->results->games; game++) {
        const Result *result = results_at(sample->results, game, sample->variant);
        const Result *first = results_at(sample->results, game, 0);
        if (result_counts(result) && (!paired || result_counts(first)))
            sample->values[count++] =
                value_of(result, quantity) - (paired ? value_of(first, quantity) : 0);
    }
    Estimate estimate = stats_mean(sample->values, count);
    return json_pack("{so so so so so}", "mean", number_json(estimate.mean), "ci95",
                     interval_json(estimate), "sd", number_json(estimate.deviation), "min",
                     number_json(estimate.min), "max", number_json(estimate.max));
}

static json_t *measures_json(const Sample *sample, bool paired)
{
    json_t *object = json_object();
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        json_object_set_new(object, measure_names[measure],
                            estimate_json(sample, (Quantity){measure, NULL}, paired));
    return object;
}

static json_t *group_json(const Sample *sample, Group group)
{
    Tallies names;
    bool named =
        results_names(sample->results, group, sample->variant, sample->variant + 1, &names);
    json_t *object = named ? json_object() : NULL;
    for (int i = 0; i < names.count; i++) {
        Quantity quantity = {(int)group, names.list[i].name};
        json_object_set_new(object, quantity.name, estimate_json(sample, quantity, false));
    }
    free(names.list);
    return object;
}

static json_t *share_json(size_t hits, size_t count)
{
    Estimate share = stats_share(hits, count);
    return json_pack("{sI so so}", "games", (json_int_t)hits, "share", number_json(share.mean),
                     "ci95", interval_json(share));
}

static size_t count_ending(const Sample *sample, Ending ending, json_t *reasons)
{
    size_t count = 0;
    for (size_t game = 0; game < sample->results->games; game++) {
        const Result *result = results_at(sample->results, game, sample->variant);
        if (result->ending != ending)
            continue;
        count++;
        json_int_t before = json_integer_value(json_object_get(reasons, result->reason));
        if (reasons && *result->reason)
            json_object_set_new(reasons, result->reason, json_integer(before + 1));
    }
    return count;
}

static json_t *endings_json(const Sample *sample, size_t games)
{
    json_t *endings = json_object();
    for (Ending ending = ENDING_LOST; ending < ENDING_COUNT; ending++) {
        json_t *reasons = json_object();
        size_t count = count_ending(sample, ending, reasons);
        json_t *share = count ? share_json(count, games) : NULL;
        json_object_set_new(share, "reasons", reasons);
        if (share)
            json_object_set_new(endings, ending_names[ending], share);
    }
    return endings;
}

static json_t *variant_json(const Sample *sample)
{
    const json_t *variants = json_object_get(sample->results->plan, "variants");
    json_t *variant = json_deep_copy(json_array_get(variants, sample->variant));
    size_t counted = results_lives(sample->results, sample->variant, sample->lives);
    int64_t median = stats_survival(sample->lives, counted);
    size_t abandoned = count_ending(sample, ENDING_ABANDONED, NULL);
    size_t games = counted + abandoned;
    json_int_t capped = (json_int_t)count_ending(sample, ENDING_CAPPED, NULL);

    json_t *counts = json_pack("{sI sI sI}", "games", (json_int_t)games, "capped", capped,
                               "abandoned", (json_int_t)abandoned);
    json_t *details = json_pack(
        "{so? so so so so?}", "median_pieces", median < 0 ? NULL : json_integer(median),
        group_names[GROUP_CLEARS], group_json(sample, GROUP_CLEARS), group_names[GROUP_DROUGHTS],
        group_json(sample, GROUP_DROUGHTS), "endings", endings_json(sample, games), "difference",
        sample->variant > 0 ? measures_json(sample, true) : NULL);
    int failures = json_object_update_new(variant, counts);
    failures |= json_object_update_new(variant, measures_json(sample, false));
    failures |= json_object_update_new(variant, details);
    if (!failures)
        return variant;
    json_decref(variant);
    return NULL;
}

json_t *report_summary(const Results *results)
{
    Sample sample = {results, 0, malloc(results->games * sizeof(double)),
                     malloc(results->games * sizeof(Life))};
    json_t *variants = sample.values && sample.lives ? json_array() : NULL;
    for (; variants && sample.variant < results->variants; sample.variant++)
        if (json_array_append_new(variants, variant_json(&sample)) != 0) {
            json_decref(variants);
            variants = NULL;
        }
    free(sample.values);
    free(sample.lives);

    static const char *const settings[] = {"bot", "moves", "hands", "reaction", "seed", "cap"};
    json_t *summary = json_pack("{so}", "variants", variants);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        json_object_set(summary, settings[i], json_object_get(results->plan, settings[i]));
    json_object_set_new(summary, "interrupted", json_boolean(results->interrupted));
    json_object_set_new(summary, "notes", report_notes(results));
    return summary;
}
