/* From games to statistics. Sums run in the order of the seeds, so they come out the same to the
 * last bit whoever played what. */
#include "lab/sim/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The games of one seat of one variant, and room for a number about each. */
typedef struct {
    const Results *results;
    size_t variant, seat;
    bool paired; /* each figure is less the baseline's on the same seed */
    double *values;
    Life *lives, *other_lives;
} Sample;

/* One number about a game. */
typedef struct {
    enum { OF_MEASURES, OF_EXTRAS, OF_GROUP } kind;
    int index;
    const char *name; /* in that group */
} Quantity;

bool report_timed(const json_t *seat)
{
    return strcmp(text_member(seat, "record"), "time") == 0;
}

bool report_own_goal(const json_t *seat)
{
    return json_object_get(json_object_get(seat, "stats"), text_member(seat, "goal"));
}

static const Result *result_of(const Sample *sample, size_t game)
{
    return results_at(sample->results, game, sample->variant) + sample->seat;
}

static Sample baseline_of(const Sample *sample)
{
    return (Sample){sample->results, results_baseline(sample->results, sample->variant),
                    sample->seat, .lives = sample->other_lives};
}

static const json_t *seat_of(const Sample *sample)
{
    return results_seat(sample->results, sample->variant, sample->seat);
}

/* Drops both, and gives NULL if anything is missing for want of memory. */
static json_t *join(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *interval_json(Estimate estimate)
{
    return json_pack("[oo]", number_json(estimate.low), number_json(estimate.high));
}

/* NaN if the game has none. */
static double value_of(const Result *result, Quantity quantity)
{
    if (!result_counts(result))
        return NAN;
    return quantity.kind == OF_MEASURES ? (double)result->measures[quantity.index]
           : quantity.kind == OF_EXTRAS
               ? result->extras[quantity.index]
               : result_tally(result, (Group)quantity.index, quantity.name);
}

static json_t *estimate_json(const Sample *sample, Quantity quantity)
{
    Sample baseline = baseline_of(sample);
    size_t count = 0;
    for (size_t game = 0; game < sample->results->games; game++) {
        sample->values[count] = value_of(result_of(sample, game), quantity);
        if (sample->paired)
            sample->values[count] -= value_of(result_of(&baseline, game), quantity);
        count += isnan(sample->values[count]) ? 0 : 1;
    }
    Estimate estimate = stats_mean(sample->values, count);
    return json_pack("{so so so so so sI}", "mean", number_json(estimate.mean), "ci95",
                     interval_json(estimate), "sd", number_json(estimate.deviation), "min",
                     number_json(estimate.min), "max", number_json(estimate.max), "games",
                     (json_int_t)count);
}

static json_t *group_json(const Sample *sample, Group group)
{
    Tallies names = {0};
    bool named = results_names(sample->results, sample->variant, sample->seat, group, &names);
    json_t *object = named ? json_object() : NULL;
    for (int i = 0; i < names.count; i++) {
        Quantity quantity = {OF_GROUP, (int)group, names.list[i].name};
        json_object_set_new(object, quantity.name, estimate_json(sample, quantity));
    }
    free(names.list);
    return object;
}

static bool has_extra(const Sample *sample, Extra extra)
{
    Sample other = sample->paired ? baseline_of(sample) : *sample;
    if (extra == EXTRA_SECONDS)
        return report_timed(seat_of(sample)) && report_timed(seat_of(&other));
    if (extra == EXTRA_GOAL)
        return json_equal(json_object_get(seat_of(sample), "goal"),
                          json_object_get(seat_of(&other), "goal"));
    return sample->paired && sample->results->seats > 1; /* else wins are a share */
}

static json_t *estimates_json(const Sample *sample)
{
    json_t *object = json_object();
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        json_object_set_new(object, measure_names[measure],
                            estimate_json(sample, (Quantity){OF_MEASURES, measure, NULL}));
    for (Extra extra = 0; extra < EXTRA_COUNT; extra++)
        if (has_extra(sample, extra))
            json_object_set_new(object, extra_names[extra],
                                estimate_json(sample, (Quantity){OF_EXTRAS, (int)extra, NULL}));
    return join(object,
                json_pack("{so}", group_names[GROUP_STATS], group_json(sample, GROUP_STATS)));
}

static json_t *share_json(size_t hits, size_t count)
{
    Estimate share = stats_share(hits, count);
    return json_pack("{sI so so}", "games", (json_int_t)hits, "share", number_json(share.mean),
                     "ci95", interval_json(share));
}

/* Of the matches that were not abandoned, those won by a seat from `first` up to `end`. */
static size_t count_wins(const Sample *sample, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t game = 0; game < sample->results->games; game++) {
        const Result *seats = results_at(sample->results, game, sample->variant);
        bool won = false;
        for (size_t seat = first; seat < end; seat++)
            won |= seats[seat].extras[EXTRA_WINS] > 0;
        count += won && result_counts(result_of(sample, game));
    }
    return count;
}

static size_t count_ending(const Sample *sample, Ending ending, json_t *reasons)
{
    size_t count = 0;
    for (size_t game = 0; game < sample->results->games; game++) {
        const Result *result = result_of(sample, game);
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

/* Fills the sample's lives, in order, and returns how many there are. */
static size_t survive(const Sample *sample, Estimate *median)
{
    size_t count = results_lives(sample->results, sample->variant, sample->seat, sample->lives);
    *median = stats_survival(sample->lives, count);
    return count;
}

static json_t *logrank_json(const Sample *sample, size_t count)
{
    Estimate median;
    Sample baseline = baseline_of(sample);
    size_t others = survive(&baseline, &median);
    Logrank test = stats_logrank(sample->lives, count, baseline.lives, others);
    return json_pack("{so so so so}", "lost", number_json(test.lost), "expected",
                     number_json(test.expected), "chi2", number_json(test.chi2), "p",
                     number_json(test.p));
}

static json_t *counts_json(const Sample *sample, size_t counted)
{
    const Results *results = sample->results;
    size_t abandoned = count_ending(sample, ENDING_ABANDONED, NULL);
    json_int_t capped = 0;
    for (size_t game = 0; game < results->games; game++)
        capped += results_ending(results, game, sample->variant) == ENDING_CAPPED;
    json_t *counts = json_pack(
        "{sI sI sI so}", "games", (json_int_t)counted + (json_int_t)abandoned, "capped", capped,
        "abandoned", (json_int_t)abandoned, "endings", endings_json(sample, counted + abandoned));
    if (results->seats == 1)
        return counts;
    size_t wins = count_wins(sample, sample->seat, sample->seat + 1);
    size_t draws = counted - count_wins(sample, 0, results->seats);
    return join(counts, json_pack("{so so}", "wins", share_json(wins, counted), "draws",
                                  share_json(draws, counted)));
}

static json_t *seat_json(const Sample *sample)
{
    Estimate median;
    size_t counted = survive(sample, &median);
    Sample paired = *sample;
    paired.paired = baseline_of(sample).variant != sample->variant;
    json_t *seat = join(json_deep_copy(seat_of(sample)), counts_json(sample, counted));
    /* clang-format off */
    return join(join(seat, estimates_json(sample)), json_pack("{so so so so so? so?}",
        "median_pieces", number_json(median.mean),
        "median_pieces_ci95", interval_json(median),
        group_names[GROUP_CLEARS], group_json(sample, GROUP_CLEARS),
        group_names[GROUP_DROUGHTS], group_json(sample, GROUP_DROUGHTS),
        "difference", paired.paired ? estimates_json(&paired) : NULL,
        "logrank", paired.paired ? logrank_json(sample, counted) : NULL));
    /* clang-format on */
}

/* The first seat's figures are the variant's. */
static json_t *variant_json(Sample sample)
{
    json_t *seats = json_array();
    for (; sample.seat < sample.results->seats; sample.seat++)
        json_array_append_new(seats, seat_json(&sample));
    size_t baseline = results_baseline(sample.results, sample.variant);
    json_t *variant = json_copy(results_variant(sample.results, sample.variant));
    json_object_del(variant, "seats");
    variant = join(variant, json_incref(json_array_get(seats, 0)));
    json_object_set_new(variant, "baseline",
                        baseline == sample.variant ? json_null()
                                                   : number_json((double)baseline + 1));
    if (sample.results->seats > 1)
        json_object_set(variant, "seats", seats);
    json_decref(seats);
    return variant;
}

/* One bot that plays all games alone is named once, for the whole summary. */
static void name_sole_bot(json_t *summary)
{
    const json_t *variants = json_object_get(summary, "variants");
    const json_t *first = json_array_get(variants, 0);
    if (json_object_get(first, "seats") || !report_uniform(variants, "bot"))
        return;
    json_object_set(summary, "bot", json_object_get(first, "bot"));
    for (size_t i = 0; i < json_array_size(variants); i++)
        json_object_del(json_array_get(variants, i), "bot");
}

json_t *report_summary(const Results *results)
{
    Sample sample = {results, .values = malloc(results->games * sizeof(double)),
                     .lives = malloc(results->games * sizeof(Life)),
                     .other_lives = malloc(results->games * sizeof(Life))};
    json_t *variants = sample.values && sample.lives && sample.other_lives ? json_array() : NULL;
    for (; variants && sample.variant < results->variants; sample.variant++)
        if (json_array_append_new(variants, variant_json(sample)) != 0) {
            json_decref(variants);
            variants = NULL;
        }
    free(sample.values);
    free(sample.lives);
    free(sample.other_lives);

    static const char *const settings[] = {"bot",    "moves", "hands", "reaction",
                                           "jitter", "lag",   "seed",  "cap"};
    json_t *summary = json_pack("{so}", "variants", variants);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        json_object_set(summary, settings[i], json_object_get(results->plan, settings[i]));
    name_sole_bot(summary);
    json_object_set_new(summary, "along",
                        results->along ? text_json("%s", results->along) : json_null());
    json_object_set_new(summary, "interrupted", json_boolean(results->interrupted));
    json_object_set_new(summary, "notes", report_notes(results, summary));
    return summary;
}
