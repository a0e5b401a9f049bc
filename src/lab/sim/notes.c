/* What would mislead a reader who saw only the figures. */
#include "lab/sim/report.h"

#include <inttypes.h>
#include <string.h>

enum { EXAMPLES_MAX = 8 }; /* notes of one kind */

static const char *label_of(const Results *results, size_t variant)
{
    return text_member(results_variant(results, variant), "label");
}

/* Whether two variants share some seeds, and played each of them just alike. */
static bool alike(const Results *results, size_t one, size_t other)
{
    bool shared = false;
    for (size_t game = 0; game < results->games; game++) {
        const Result *a = results_at(results, game, one);
        const Result *b = results_at(results, game, other);
        if (!result_counts(a) || !result_counts(b))
            continue;
        if (a->digest != b->digest || a->ending != b->ending ||
            memcmp(a->measures, b->measures, sizeof a->measures) != 0)
            return false;
        shared = true;
    }
    return shared;
}

static const char *hint(const Results *results)
{
    bool hands = json_is_number(json_object_get(results->plan, "hands"));
    return hands ? "" : " (timing needs --hands)";
}

/* Whether a sweep changed nothing, whatever the others' values. Says so, unless the plan has. */
static bool note_idle_sweep(json_t *notes, const Results *results, size_t index)
{
    const json_t *sweep = json_array_get(json_object_get(results->plan, "sweeps"), index);
    size_t stride = results_stride(results, index);
    size_t values = json_array_size(json_object_get(sweep, "values"));
    bool idle = values > 1;
    for (size_t variant = 0; idle && variant < results->variants; variant++)
        idle = variant / stride % values == 0 || alike(results, variant - stride, variant);

    const char *key = text_member(sweep, "key");
    if (idle && !*text_member(sweep, "note"))
        json_array_append_new(
            notes, text_json("the sweep of %s made no difference to any game: the rules never read "
                             "it, or it does not matter to this bot%s",
                             *key == '+' ? "layers" : key, *key == '+' ? hint(results) : ""));
    return idle;
}

static void note_twins(json_t *notes, const Results *results)
{
    int told = 0;
    for (size_t variant = 1; variant < results->variants && told < EXAMPLES_MAX; variant++) {
        size_t twin = 0;
        while (twin < variant && !alike(results, twin, variant))
            twin++;
        if (twin == variant)
            continue;
        json_array_append_new(notes, text_json("\"%s\" played every game just as \"%s\" did%s",
                                               label_of(results, variant), label_of(results, twin),
                                               hint(results)));
        told++;
    }
}

static void note_cut_short(json_t *notes, const Results *results)
{
    size_t total = results->games * results->variants;
    size_t played = total - results_ended(results, ENDING_NONE);
    size_t capped = results_ended(results, ENDING_CAPPED);
    size_t abandoned = results_ended(results, ENDING_ABANDONED);
    if (results->interrupted)
        json_array_append_new(notes,
                              text_json("interrupted after %zu of %zu games", played, total));
    if (capped)
        json_array_append_new(
            notes,
            text_json("%zu of %zu games were capped at %lld pieces, so their variants' means "
                      "understate whole games; --pieces raises the cap",
                      capped, played, json_integer_value(json_object_get(results->plan, "cap"))));
    if (abandoned)
        json_array_append_new(
            notes, text_json("%zu of %zu games were abandoned, and are left out of the means",
                             abandoned, played));
}

/* The first game that was abandoned for each reason. */
static void note_abandoned(json_t *notes, const Results *results)
{
    json_t *told = json_object();
    for (size_t i = 0; i < results->games * results->variants; i++) {
        const Result *result = results_at(results, i / results->variants, i % results->variants);
        if (result->ending != ENDING_ABANDONED || json_object_get(told, result->reason) ||
            json_object_size(told) == EXAMPLES_MAX)
            continue;
        json_object_set_new(told, result->reason, json_true());
        uint64_t seed = results->seed + i / results->variants;
        json_array_append_new(
            notes, text_json("seed %" PRIu64 " of \"%s\" was abandoned at piece %" PRId64 ": %s",
                             seed, label_of(results, i % results->variants),
                             result->measures[MEASURE_PIECES] + 1, result->reason));
    }
    json_decref(told);
}

json_t *report_warnings(const json_t *plan)
{
    json_t *notes = json_array();
    const json_t *about_rules = json_object_get(plan, "notes");
    for (size_t i = 0; i < json_array_size(about_rules); i++)
        if (json_is_string(json_array_get(about_rules, i)))
            json_array_append_new(
                notes, text_json("%s", json_string_value(json_array_get(about_rules, i))));
    const json_t *sweeps = json_object_get(plan, "sweeps");
    for (size_t i = 0; i < json_array_size(sweeps); i++)
        if (*text_member(json_array_get(sweeps, i), "note"))
            json_array_append_new(notes,
                                  text_json("%s", text_member(json_array_get(sweeps, i), "note")));
    return notes;
}

json_t *report_notes(const Results *results)
{
    json_t *notes = report_warnings(results->plan);
    bool idle = false;
    for (size_t i = 0; i < json_array_size(json_object_get(results->plan, "sweeps")); i++)
        idle |= note_idle_sweep(notes, results, i);
    if (!idle)
        note_twins(notes, results);
    note_cut_short(notes, results);
    note_abandoned(notes, results);
    return notes;
}
