#include "lab/sim/cause.h"

#include "script/tool.h"

#include <math.h>
#include <string.h>

enum { KEYS_SHOWN = 4 };

/* Before the games */

static const char *bearing_of(const Sim *sim, const char *key, const json_t *entry)
{
    const char *prefix = "options.";
    bool unread = strncmp(key, prefix, strlen(prefix)) == 0;
    for (size_t i = 0; unread && i < sim->variant_count; i++)
        unread = !sources_mention(ruleset_recipe(sim->variants[i].ruleset)->sources,
                                  key + strlen(prefix));
    return unread ? "unread" : text_member(entry, "bearing");
}

/* NULL if all have one value. */
static json_t *number_values(const json_t *essences, const char *key)
{
    json_t *numbers = json_array();
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(essences); i++) {
        const char *text = text_member(json_object_get(json_array_get(essences, i), key), "text");
        if (!json_object_get(seen, text))
            json_object_set_new(seen, text, json_integer((json_int_t)json_object_size(seen)));
        json_array_append(numbers, json_object_get(seen, text));
    }
    bool differ = json_object_size(seen) > 1;
    json_decref(seen);
    if (differ)
        return numbers;
    json_decref(numbers);
    return NULL;
}

/* A list of what essence.lua says of each variant's rules, or NULL. */
static json_t *read_essences(const Sim *sim, Fault *fault)
{
    json_t *essences = json_array();
    for (size_t i = 0; i < sim->variant_count && sim->variant_count > 1; i++) {
        Tool tool = {.module = "essence", .recipe = ruleset_recipe(sim->variants[i].ruleset)};
        fault_set(fault, "out of memory");
        if (json_array_append_new(essences, tool_run(&tool, fault)) != 0) {
            json_decref(essences);
            return NULL;
        }
    }
    return essences;
}

json_t *cause_keys(const Sim *sim, Fault *fault)
{
    json_t *essences = read_essences(sim, fault);
    json_t *keys = essences ? json_object() : NULL;
    json_t *all = json_object();
    for (size_t i = 0; i < json_array_size(essences); i++)
        json_object_update_missing(all, json_array_get(essences, i));
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *key = json_object_iter_key(at);
        json_t *values = number_values(essences, key);
        if (values)
            json_object_set_new(keys, key,
                                json_pack("{ss so}", "bearing",
                                          bearing_of(sim, key, json_object_iter_value(at)),
                                          "values", values));
    }
    json_decref(all);
    json_decref(essences);
    return keys;
}

/* After them */

typedef enum {
    BY_LOOK,
    BY_NO_SCRIPT,
    BY_NO_HANDS,
    BY_NO_THOUGHT,
    BY_DROPS,
    BY_TICKS,
    BY_CHOICE,
    BY_CHANCE,
    REASON_COUNT,
} Reason;

/* What stands before the keys, and after. */
static const char *const wordings[REASON_COUNT][2] = {
    [BY_LOOK] = {"only the window reads ", ""},
    [BY_NO_SCRIPT] = {"no script mentions ", ""},
    [BY_NO_HANDS] = {"a bot without --hands never meets ", ""},
    [BY_NO_THOUGHT] = {"this bot does not look ahead, and so ignores ", ""},
    [BY_DROPS] = {"--moves drop has no use for ", ""},
    [BY_TICKS] = {"", " make one press a tick at most"},
    [BY_CHOICE] = {"the change in ", " changed no move"},
    [BY_CHANCE] = {"the change in ", " never came into play"},
};

/* The most that any seat of any of them has of a setting, or NaN. */
static double most(const Results *results, Twins twins, const char *key)
{
    double found = NAN;
    for (size_t i = 0; i < twins.count; i++)
        for (size_t seat = 0; seat < results->seats; seat++)
            found = fmax(
                found,
                number_member(results_seat(results, twins.first + i * twins.stride, seat), key));
    return found;
}

static Reason reason_for_key(const Results *results, Twins twins, const char *key,
                             const char *bearing)
{
    bool drops = strcmp(text_member(results->plan, "moves"), "drop") == 0;
    bool hands = most(results, twins, "hands") > 0, thinks = most(results, twins, "think") > 0;
    if (strcmp(bearing, "look") == 0)
        return BY_LOOK;
    if (strcmp(bearing, "unread") == 0)
        return BY_NO_SCRIPT;
    if (strcmp(bearing, "timing") == 0 && !hands)
        return BY_NO_HANDS;
    if ((strcmp(key, "preview") == 0 || strcmp(key, "goal") == 0) && !thinks)
        return BY_NO_THOUGHT;
    if ((strcmp(key, "kicks") == 0 || strcmp(key, "turn") == 0) && drops && !hands)
        return BY_DROPS;
    return BY_CHANCE;
}

static void blame_keys(const Results *results, Twins twins, json_t *blamed[REASON_COUNT])
{
    json_t *keys = json_object_get(results->plan, "keys");
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *values = json_object_get(json_object_iter_value(at), "values");
        bool differ = false;
        for (size_t i = 1; i < twins.count; i++)
            differ |= !json_equal(json_array_get(values, twins.first),
                                  json_array_get(values, twins.first + i * twins.stride));
        const char *bearing = text_member(json_object_iter_value(at), "bearing");
        if (differ)
            json_array_append_new(blamed[reason_for_key(results, twins, key, bearing)],
                                  json_string(key));
    }
}

static void blame_knobs(const Results *results, Twins twins, json_t *blamed[REASON_COUNT])
{
    const json_t *first = results_seat(results, twins.first, 0);
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        const char *key = knob_names[knob];
        bool differ = false, flat_out = knob == KNOB_HANDS;
        for (size_t i = 0; i < twins.count; i++) {
            const json_t *own = results_seat(results, twins.first + i * twins.stride, 0);
            differ |= !json_equal(json_object_get(first, key), json_object_get(own, key));
            flat_out &= number_member(own, key) >= number_member(own, "rate");
        }
        Reason reason = flat_out ? BY_TICKS : knob <= KNOB_THINK ? BY_CHOICE : BY_CHANCE;
        if (differ)
            json_array_append_new(blamed[reason], json_string(key));
    }
}

static bool all_capped(const Results *results, Twins twins)
{
    for (size_t game = 0; game < results->games; game++)
        if (result_counts(results_at(results, game, twins.first)) &&
            results_ending(results, game, twins.first) != ENDING_CAPPED)
            return false;
    return true;
}

static void add_clause(json_t **text, Reason reason, const json_t *keys)
{
    size_t count = json_array_size(keys);
    size_t shown = count > KEYS_SHOWN ? KEYS_SHOWN - 1 : count;
    text_append(text, "%s%s", json_string_length(*text) ? "; " : "", wordings[reason][0]);
    for (size_t i = 0; i < shown; i++)
        text_append(text, "%s%s",
                    i == 0          ? ""
                    : i + 1 < count ? ", "
                                    : " and ",
                    json_string_value(json_array_get(keys, i)));
    if (shown < count)
        text_append(text, " and %zu more keys", count - shown);
    text_append(text, "%s", wordings[reason][1]);
}

json_t *cause_of(const Results *results, Twins twins)
{
    if (!json_object_get(results->plan, "keys"))
        return json_string("the shards are too old to say why");
    json_t *blamed[REASON_COUNT];
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        blamed[reason] = json_array();
    blame_keys(results, twins, blamed);
    blame_knobs(results, twins, blamed);

    json_t *text = json_string("");
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        if (json_array_size(blamed[reason]) > 0)
            add_clause(&text, reason, blamed[reason]);
    if (json_array_size(blamed[BY_CHANCE]) > 0 && all_capped(results, twins))
        text_append(&text, " in games capped at %.0f pieces", number_member(results->plan, "cap"));
    if (json_string_length(text) == 0)
        text_append(&text, "once they are read, the values are the same");
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        json_decref(blamed[reason]);
    return text;
}
