/* What would mislead a reader who saw only the figures. */
#include "lab/sim/cause.h"
#include "lab/sim/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { EXAMPLES_MAX = 8 }; /* notes of one kind */

static const char *label_of(const Results *results, size_t variant)
{
    return text_member(results_variant(results, variant), "label");
}

static bool same_game(const Result *a, const Result *b)
{
    const Tallies *stats = &a->groups[GROUP_STATS];
    for (int i = 0; i < stats->count; i++)
        if (result_tally(b, GROUP_STATS, stats->list[i].name) != stats->list[i].value)
            return false;
    return a->digest == b->digest && a->ending == b->ending &&
           stats->count == b->groups[GROUP_STATS].count &&
           memcmp(a->measures, b->measures, sizeof a->measures) == 0;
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
        for (size_t seat = 0; seat < results->seats; seat++)
            if (!same_game(a + seat, b + seat))
                return false;
        shared = true;
    }
    return shared;
}

/* Takes the start of the note. */
static void note_cause(json_t *notes, json_t *note, const Results *results, Twins twins)
{
    json_t *cause = cause_of(results, twins);
    if (cause)
        text_append(&note, ": %s", json_string_value(cause));
    json_array_append_new(notes, note);
    json_decref(cause);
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
        note_cause(notes,
                   text_json("the sweep of %s made no difference to any game",
                             *key == '+' ? "layers" : key),
                   results, (Twins){0, stride, values});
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
        note_cause(notes,
                   text_json("\"%s\" played every game just as \"%s\" did",
                             label_of(results, variant), label_of(results, twin)),
                   results, (Twins){twin, variant - twin, 2});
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
            text_json("%zu of %zu games were capped at %lld pieces, %s; --pieces raises the cap",
                      capped, played, json_integer_value(json_object_get(results->plan, "cap")),
                      results->seats > 1 ? "and count as draws"
                                         : "so their variants' means understate whole games"));
    if (abandoned)
        json_array_append_new(
            notes, text_json("%zu of %zu games were abandoned, and are left out of the means",
                             abandoned, played));
}

/* Whether a figure of a seat is from only some of its games. */
static bool is_partial(const json_t *seat, const json_t *estimate)
{
    double games = number_member(estimate, "games");
    return games > 0 && games < number_member(json_object_get(seat, "pieces"), "games");
}

static void note_partial(json_t *notes, const json_t *entrants)
{
    bool seconds = false;
    const char *stat = NULL;
    for (size_t i = 0; i < json_array_size(entrants); i++) {
        const json_t *seat = json_array_get(entrants, i);
        json_t *stats = json_object_get(seat, group_names[GROUP_STATS]);
        seconds |= is_partial(seat, json_object_get(seat, extra_names[EXTRA_SECONDS]));
        for (void *at = json_object_iter(stats); at && !stat; at = json_object_iter_next(stats, at))
            stat = is_partial(seat, json_object_iter_value(at)) ? json_object_iter_key(at) : NULL;
    }
    if (seconds)
        json_array_append_new(notes, json_string("a time over won games flatters a variant that "
                                                 "seldom wins; read it with the share won"));
    if (stat)
        json_array_append_new(notes,
                              text_json("some games ended with no number in the stat \"%s\"; "
                                        "a stat's mean is of the games that have one",
                                        stat));
}

static void note_aimless(json_t *notes, const json_t *entrants)
{
    for (size_t i = 0; i < json_array_size(entrants); i++) {
        const json_t *seat = json_array_get(entrants, i);
        if (number_member(json_object_get(seat, "pieces"), "mean") > 0 &&
            isnan(number_member(json_object_get(seat, extra_names[EXTRA_GOAL]), "mean"))) {
            json_array_append_new(notes,
                                  text_json("the goal of \"%s\" is \"%s\", but no game had "
                                            "a number in that stat, so there was nothing "
                                            "to play for",
                                            text_member(seat, "rules"), text_member(seat, "goal")));
            return;
        }
    }
}

static bool any_errs(const json_t *plan)
{
    const json_t *variants = json_object_get(plan, "variants");
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const json_t *seats = json_object_get(json_array_get(variants, i), "seats");
        for (size_t seat = 0; seat < json_array_size(seats); seat++)
            if (number_member(json_array_get(seats, seat), "jitter") > 0)
                return true;
    }
    return false;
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
    if (any_errs(plan))
        json_array_append_new(notes, json_string("hands that err are a model that is not fitted to "
                                                 "people: compare variants with them, but do not "
                                                 "take their figures for a person's"));
    return notes;
}

json_t *report_notes(const Results *results, const json_t *summary)
{
    json_t *notes = report_warnings(results->plan);
    bool idle = false;
    for (size_t i = 0; i < json_array_size(json_object_get(results->plan, "sweeps")); i++)
        idle |= note_idle_sweep(notes, results, i);
    if (!idle)
        note_twins(notes, results);
    note_cut_short(notes, results);
    note_abandoned(notes, results);
    json_t *entrants = report_entrants(summary);
    note_partial(notes, entrants);
    note_aimless(notes, entrants);
    json_decref(entrants);
    return notes;
}
