/* From what was asked for to loaded variants, and to the plan that describes them. */
#include "lab/sim/sim.h"

#include "core/digest.h"
#include "lab/sim/timing.h"
#include "platform/file.h"
#include "script/tool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TIMING_NOTES_MAX = 8 };

static size_t length_of(const char *const *list)
{
    size_t length = 0;
    while (list && list[length])
        length++;
    return length;
}

/* Which value each sweep has in a variant. Returns its stack. */
static const char *values_of(const Sim *sim, size_t variant, const char *values[SWEEPS_MAX])
{
    for (size_t i = sim->sweep_count; i-- > 0;) {
        values[i] = sim->sweeps[i].values[variant % sim->sweeps[i].count];
        variant /= sim->sweeps[i].count;
    }
    return sim->stacks[variant];
}

static Ruleset *load_variant(const Sim *sim, size_t variant, Fault *fault)
{
    const char *values[SWEEPS_MAX];
    char *stack = strdup(values_of(sim, variant, values));
    size_t given = length_of(sim->sets);
    size_t count = 0;
    const char **sets = calloc(given + SWEEPS_MAX + 1, sizeof *sets);
    bool whole = stack && sets;
    for (; whole && count < given; count++)
        sets[count] = sim->sets[count];
    for (size_t i = 0; whole && i < sim->sweep_count; i++) {
        if (!sweep_of_layers(&sim->sweeps[i])) {
            sets[count] = file_path("%s=%s", sim->sweeps[i].key, values[i]);
            whole = sets[count++] != NULL;
        } else if (*values[i]) {
            char *lower = stack;
            stack = file_path("%s+%s", lower, values[i]);
            whole = stack != NULL;
            free(lower);
        }
    }
    fault_set(fault, "out of memory");
    Ruleset *ruleset = whole ? ruleset_load(&(Recipe){.stack = stack, .sets = sets}, fault) : NULL;
    while (count > given)
        free((void *)sets[--count]);
    free((void *)sets);
    free(stack);
    return ruleset;
}

/* Drops the argument. */
static json_t *ask(const char *module, json_t *argument, Fault *fault)
{
    json_t *answer = tool_run(&(Tool){.module = module, .argument = argument}, fault);
    json_decref(argument);
    return answer;
}

int64_t sim_ticks(const char *text, double rate)
{
    Fault fault;
    json_t *answer =
        ask("ticks", json_pack("{so sf}", "text", text_json("%s", text), "rate", rate), &fault);
    int64_t ticks = json_is_integer(answer) ? json_integer_value(answer) : -1;
    json_decref(answer);
    return ticks;
}

bool sim_load(Sim *sim, Fault *fault)
{
    size_t count = length_of(sim->stacks);
    for (size_t i = 0; i < sim->sweep_count && count <= VARIANTS_MAX; i++)
        count *= sim->sweeps[i].count;
    if (count == 0 || count > VARIANTS_MAX)
        return fault_set(fault, "a simulation takes from 1 to %d variants", VARIANTS_MAX);
    sim->variants = calloc(count, sizeof *sim->variants);
    if (!sim->variants)
        return fault_set(fault, "out of memory");

    for (; sim->variant_count < count; sim->variant_count++) {
        Variant *variant = &sim->variants[sim->variant_count];
        *variant = (Variant){load_variant(sim, sim->variant_count, fault), sim->bot};
        if (!variant->ruleset)
            return false;
        double rate = ruleset_rules(variant->ruleset)->rate;
        if (sim->reaction)
            variant->bot.reaction = (double)sim_ticks(sim->reaction, rate) / rate;
    }
    return true;
}

void sim_clear(Sim *sim)
{
    for (size_t i = 0; i < sim->variant_count; i++)
        ruleset_free(sim->variants[i].ruleset);
    free(sim->variants);
    for (size_t i = 0; i < sim->sweep_count; i++)
        sweep_clear(&sim->sweeps[i]);
    *sim = (Sim){0};
}

/* The plan */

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

static json_t *variant_json(const Sim *sim, size_t variant)
{
    const Recipe *recipe = ruleset_recipe(sim->variants[variant].ruleset);
    json_t *label = text_json("%s", recipe->stack);
    for (const char *const *set = recipe->sets + length_of(sim->sets); label && *set; set++) {
        json_t *shorter = label;
        label = text_json("%s %s", json_string_value(shorter), *set);
        json_decref(shorter);
    }
    const char *values[SWEEPS_MAX];
    values_of(sim, variant, values);
    json_t *sweep = json_object();
    for (size_t i = 0; i < sim->sweep_count; i++) {
        json_t *name = sweep_name(sim, i);
        json_object_set_new(sweep, json_string_value(name), text_json("%s", values[i]));
        json_decref(name);
    }
    return json_pack("{so so so so}", "rules", text_json("%s", recipe->stack), "label", label,
                     "set", texts_json(recipe->sets), "sweep", sweep);
}

/* A new reference to why a sweep cannot matter, or NULL. */
static json_t *futility(const Sim *sim, const Sweep *sweep)
{
    Fault fault;
    json_t *answer =
        sweep_of_layers(sweep) ? NULL : ask("bearing", text_json("%s", sweep->key), &fault);
    const char *bearing = json_is_string(answer) ? json_string_value(answer) : "";
    json_t *note = NULL;
    if (strcmp(bearing, "look") == 0)
        note = text_json("the sweep of %s cannot matter: only the window reads it", sweep->key);
    else if (strcmp(bearing, "timing") == 0 && bot_untimed(&sim->bot))
        note = text_json("the sweep of %s cannot matter to a bot without --hands, which places "
                         "each piece at once; add --hands 6 to play against the clock",
                         sweep->key);
    json_decref(answer);
    return note;
}

static json_t *sweep_json(const Sim *sim, size_t index)
{
    const Sweep *sweep = &sim->sweeps[index];
    return json_pack("{so so so*}", "key", sweep_name(sim, index), "values",
                     texts_json(sweep->values), "note", futility(sim, sweep));
}

/* A note for each stack that a bot without hands cannot play fairly. */
static json_t *timing_notes(const Sim *sim)
{
    json_t *notes = json_array();
    json_t *told = json_object();
    for (size_t i = 0; i < sim->variant_count && bot_untimed(&sim->bot); i++) {
        const Ruleset *ruleset = sim->variants[i].ruleset;
        const char *stack = ruleset_recipe(ruleset)->stack;
        if (json_object_size(told) == TIMING_NOTES_MAX || json_object_get(told, stack) ||
            !timing_matters(ruleset, &sim->setup))
            continue;
        json_object_set_new_nocheck(told, stack, json_true());
        json_array_append_new(
            notes, text_json("\"%s\" depends on time, which means nothing to a bot that places "
                             "each piece at once; add --hands 6 to play against the clock",
                             stack));
    }
    json_decref(told);
    return notes;
}

/* Also the first look at the bot's file, so that a fault in it comes before any game. */
static bool digest_files(const Sim *sim, uint64_t *digest, Fault *fault)
{
    Bot *bot = bot_new(sim->variants[0].ruleset, &sim->bot, fault);
    if (!bot) {
        BotOptions aloud = sim->bot; /* once more, for what the file printed before it failed */
        aloud.watcher = sim->setup.watcher;
        bot_free(bot_new(sim->variants[0].ruleset, &aloud, fault));
        return false;
    }
    *digest = digest_text(bot_digest(bot), MINO_VERSION);
    bot_free(bot);
    *digest = digest_text(digest_text(*digest, sim->setup.board), sim->setup.queue);
    for (size_t i = 0; i < sim->variant_count; i++)
        *digest = sources_digest(*digest, ruleset_recipe(sim->variants[i].ruleset)->sources);
    return true;
}

json_t *sim_plan(const Sim *sim, Fault *fault)
{
    uint64_t digest = 0;
    if (!digest_files(sim, &digest, fault))
        return NULL;
    json_t *sweeps = json_array();
    for (size_t i = 0; i < sim->sweep_count; i++)
        json_array_append_new(sweeps, sweep_json(sim, i));
    json_t *variants = json_array();
    for (size_t i = 0; i < sim->variant_count; i++)
        json_array_append_new(variants, variant_json(sim, i));

    const BotOptions *bot = &sim->bot;
    json_t *plan =
        json_pack("{so ss so? so? so sI sI so so so so}", "bot",
                  text_json("%s", bot->name ? bot->name : BOT_DEFAULT), "moves",
                  bot->moves == MOVES_DROP ? "drop" : "all", "hands",
                  bot_untimed(bot) ? NULL : json_real(bot->hands), "reaction",
                  sim->reaction ? text_json("%s", sim->reaction) : NULL, "seed",
                  text_json("%" PRIu64, sim->setup.seed), "games", (json_int_t)sim->games, "cap",
                  (json_int_t)sim->cap, "digest", text_json("%016" PRIx64, digest), "sweeps",
                  sweeps, "variants", variants, "notes", timing_notes(sim));
    if (!plan)
        fault_set(fault, "out of memory");
    return plan;
}
