/* The description of a loaded simulation, from which and its results every report is made. */
#include "lab/sim/sim.h"

#include "core/digest.h"
#include "lab/sim/cause.h"
#include "lab/sim/timing.h"
#include "script/tool.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { RULES_NOTES_MAX = 8 };

/* What reports call a sweep: its key, or "+2" for a second sweep of layers. */
static json_t *sweep_name(const Sim *sim, size_t index)
{
    int earlier = 0;
    for (size_t i = 0; i < index; i++)
        earlier += strcmp(sim->sweeps[i].key, sim->sweeps[index].key) == 0;
    const char *key = sim->sweeps[index].key;
    return earlier ? text_json("%s%d", key, earlier + 1) : text_json("%s", key);
}

static json_t *texts_json(const char *const *texts)
{
    json_t *list = json_array();
    for (; *texts; texts++)
        json_array_append_new(list, text_json("%s", *texts));
    return list;
}

static json_t *text_or_null(const char *text)
{
    return text ? text_json("%s", text) : json_null();
}

static json_t *number_or_null(double number)
{
    return number > 0 ? number_json(number) : json_null();
}

static json_t *seat_json(const Sim *sim, const Variant *variant, int seat)
{
    const BotOptions *bot = &variant->bots[seat];
    const Ruleset *ruleset = sim_rules(sim, variant, seat);
    const Rules *rules = ruleset_rules(ruleset);
    /* clang-format off */
    return json_pack("{so so so so so so so so so ss}",
        "rules", text_json("%s", ruleset_recipe(ruleset)->stack),
        "bot", text_json("%s", bot->name ? bot->name : BOT_DEFAULT),
        "think", number_or_null((double)bot->think),
        "hands", number_or_null(bot->hands),
        "reaction", number_or_null(bot->reaction),
        "jitter", number_or_null(bot->jitter),
        "pace", number_or_null(bot->pace),
        "rate", number_json(rules->rate),
        "goal", text_json("%s", rules->goal),
        "record", rules->race ? "time" : "score");
    /* clang-format on */
}

static json_t *variant_json(const Sim *sim, size_t index)
{
    const Variant *variant = &sim->variants[index];
    const Recipe *recipe = ruleset_recipe(variant->ruleset);
    const char *values[SWEEPS_MAX];
    sim_values(sim, index, values);
    json_t *label = text_json("%s", recipe->stack);
    json_t *sweep = json_object();
    for (size_t i = 0; i < sim->sweep_count; i++) {
        json_t *name = sweep_name(sim, i);
        json_object_set_new(sweep, json_string_value(name), text_json("%s", values[i]));
        json_decref(name);
        if (!sweep_of_layers(&sim->sweeps[i]))
            text_append(&label, " %s=%s", sim->sweeps[i].key, values[i]);
    }
    if (sim->own_bots.count > 0)
        text_append(&label, " bot=%s", variant->swept[KNOB_BOT]);
    json_t *seats = json_array();
    for (int seat = 0; seat < sim->seats; seat++)
        json_array_append_new(seats, seat_json(sim, variant, seat));
    return json_pack("{so so so so so}", "rules", text_json("%s", recipe->stack), "label", label,
                     "set", texts_json(recipe->sets), "sweep", sweep, "seats", seats);
}

/* The most of each option that any variant's bots have in the first so many seats. */
static BotOptions pooled(const Sim *sim, int seats)
{
    BotOptions most = {0};
    for (const Variant *variant = sim->variants; variant < sim->variants + sim->variant_count;
         variant++)
        for (const BotOptions *bot = variant->bots; bot < variant->bots + seats; bot++) {
            most.hands = fmax(most.hands, bot->hands);
            most.pace = fmax(most.pace, bot->pace);
            most.think = bot->think > most.think ? bot->think : most.think;
        }
    return most;
}

static const char *knob_futility(const Sim *sim, Knob knob)
{
    BotOptions first = pooled(sim, 1);
    if (knob == KNOB_THINK && first.think == 0)
        return ": this bot does not look ahead; try --bot lookahead";
    if (knob == KNOB_PACE && first.pace == 0)
        return ": this bot has hands, which set its pace";
    if ((knob == KNOB_REACTION || knob == KNOB_JITTER) && first.hands == 0)
        return " to a bot without --hands";
    return NULL;
}

static const char *key_futility(const Sim *sim, const char *key)
{
    Fault fault;
    json_t *argument = text_json("%s", key);
    json_t *answer = tool_run(&(Tool){.module = "bearing", .argument = argument}, &fault);
    const char *bearing = json_is_string(answer) ? json_string_value(answer) : "";
    BotOptions bots = pooled(sim, sim->rival_rules ? 1 : sim->seats);
    bool timing = strcmp(bearing, "timing") == 0;
    bool pause = strncmp(key, "delays", strlen("delays")) == 0;
    const char *why = NULL;
    if (strcmp(bearing, "look") == 0)
        why = ": only the window reads it";
    else if (timing && bots.hands == 0 && !(pause && bots.pace > 0))
        why = " to a bot without --hands, which places each piece at once; add --hands 6 to play "
              "against the clock";
    json_decref(answer);
    json_decref(argument);
    return why;
}

/* A new reference to why a sweep cannot matter, or NULL. */
static json_t *futility(const Sim *sim, const Sweep *sweep)
{
    Knob knob = knob_find(sweep->key);
    const char *why = sweep_of_layers(sweep) ? NULL
                      : knob < KNOB_COUNT    ? knob_futility(sim, knob)
                                             : key_futility(sim, sweep->key);
    return why ? text_json("the sweep of %s cannot matter%s", sweep->key, why) : NULL;
}

static json_t *sweep_json(const Sim *sim, size_t index)
{
    const Sweep *sweep = &sim->sweeps[index];
    return json_pack("{so so so*}", "key", sweep_name(sim, index), "values",
                     texts_json(sweep->values), "note", futility(sim, sweep));
}

static bool same_aims(const Ruleset *one, const Ruleset *other)
{
    const Rules *a = ruleset_rules(one), *b = ruleset_rules(other);
    return a->race == b->race && strcmp(a->goal, b->goal) == 0;
}

/* A new reference to why a variant's rules do not suit its bots or seats, or NULL. */
static json_t *misfit(const Sim *sim, const Variant *variant)
{
    const char *stack = ruleset_recipe(variant->ruleset)->stack;
    for (int seat = 0; seat < sim->seats && sim->seats > 1; seat++)
        if (!ruleset_has(sim_rules(sim, variant, seat), ON_RECEIVE))
            return text_json("\"%s\" hears nothing of other seats, and so plays by itself; add a "
                             "mode such as +versus or +race",
                             ruleset_recipe(sim_rules(sim, variant, seat))->stack);
    if (sim->rival_rules && !same_aims(variant->ruleset, sim->rival_rules))
        return text_json(
            "\"%s\" and \"%s\" differ in `goal` or `record`; each seat says by its own "
            "rules whether it has won, and where they disagree it is a draw",
            stack, ruleset_recipe(sim->rival_rules)->stack);
    if (bot_untimed(variant->bots) && variant->bots->pace == 0 &&
        timing_matters(variant->ruleset, &sim->setup))
        return text_json("\"%s\" depends on time, which means nothing to a bot that places "
                         "each piece at once; add --hands 6 to play against the clock",
                         stack);
    return NULL;
}

/* One at most for each stack. */
static json_t *rules_notes(const Sim *sim)
{
    json_t *notes = json_array();
    json_t *told = json_object();
    for (size_t i = 0; i < sim->variant_count && json_object_size(told) < RULES_NOTES_MAX; i++) {
        const char *stack = ruleset_recipe(sim->variants[i].ruleset)->stack;
        if (!json_object_get(told, stack) &&
            json_array_append_new(notes, misfit(sim, &sim->variants[i])) == 0)
            json_object_set_new_nocheck(told, stack, json_true());
    }
    json_decref(told);
    return notes;
}

/* Also a first try of the bot, so that a fault in it comes before any game. */
static bool digest_bot(const Sim *sim, const Variant *variant, int seat, uint64_t *digest,
                       Fault *fault)
{
    Bot *bot = sim_bot(sim, variant, seat, (Watcher){0}, fault);
    if (!bot) { /* once more, for what the file printed before it failed */
        bot_free(sim_bot(sim, variant, seat, sim->setup.watcher, fault));
        return false;
    }
    *digest = digest_number(*digest, bot_digest(bot));
    bot_free(bot);
    return true;
}

static bool digest_files(const Sim *sim, uint64_t *digest, Fault *fault)
{
    *digest =
        digest_text(digest_text(digest_text(0, MINO_VERSION), sim->setup.board), sim->setup.queue);
    for (size_t i = 0; i < sim->variant_count; i++) {
        const Variant *variant = &sim->variants[i];
        int news = i == 0 ? sim->seats : variant->bots->name != variant[-1].bots->name;
        for (int seat = 0; seat < news; seat++)
            if (!digest_bot(sim, variant, seat, digest, fault))
                return false;
        *digest = sources_digest(*digest, ruleset_recipe(variant->ruleset)->sources);
    }
    if (sim->rival_rules)
        *digest = sources_digest(*digest, ruleset_recipe(sim->rival_rules)->sources);
    return true;
}

json_t *sim_plan(const Sim *sim, Fault *fault)
{
    uint64_t digest = 0;
    json_t *keys = digest_files(sim, &digest, fault) ? cause_keys(sim, fault) : NULL;
    if (!keys)
        return NULL;
    json_t *sweeps = json_array();
    for (size_t i = 0; i < sim->sweep_count; i++)
        json_array_append_new(sweeps, sweep_json(sim, i));
    json_t *variants = json_array();
    for (size_t i = 0; i < sim->variant_count; i++)
        json_array_append_new(variants, variant_json(sim, i));

    const BotOptions *bot = &sim->bot;
    /* clang-format off */
    json_t *plan = json_pack("{so ss so so so so so sI sI so so so so so}",
        "bot", text_json("%s", bot->name ? bot->name : BOT_DEFAULT),
        "moves", bot->moves == MOVES_DROP ? "drop" : "all",
        "hands", bot_untimed(bot) ? json_null() : json_real(bot->hands),
        "reaction", text_or_null(sim->reaction),
        "jitter", text_or_null(sim->jitter),
        "lag", text_or_null(sim->lag),
        "seed", text_json("%" PRIu64, sim->setup.seed),
        "games", (json_int_t)sim->games,
        "cap", (json_int_t)sim->cap,
        "digest", text_json("%016" PRIx64, digest),
        "sweeps", sweeps,
        "variants", variants,
        "keys", keys,
        "notes", rules_notes(sim));
    /* clang-format on */
    if (!plan)
        fault_set(fault, "out of memory");
    return plan;
}
