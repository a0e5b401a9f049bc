/* From what was asked for to loaded variants. */
#include "lab/sim/sim.h"

#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

static size_t length_of(const char *const *list)
{
    size_t length = 0;
    while (list && list[length])
        length++;
    return length;
}

const char *sim_values(const Sim *sim, size_t variant, const char *values[SWEEPS_MAX])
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
    char *stack = strdup(sim_values(sim, variant, values));
    size_t given = length_of(sim->sets);
    size_t count = 0;
    const char **sets = calloc(given + SWEEPS_MAX + 1, sizeof *sets);
    bool whole = stack && sets;
    for (; whole && count < given; count++)
        sets[count] = sim->sets[count];
    for (size_t i = 0; whole && i < sim->sweep_count; i++) {
        if (knob_find(sim->sweeps[i].key) < KNOB_COUNT)
            continue;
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

Bot *sim_bot(const Sim *sim, const Variant *variant, int seat, Watcher watcher, Fault *fault)
{
    BotOptions options = variant->bots[seat];
    options.watcher = watcher;
    Bot *bot = bot_new(sim_rules(sim, variant, seat), &options, fault);
    if (!bot)
        fault_name_seat(fault, seat + 1, sim->seats);
    return bot;
}

/* The flags are for all seats, and a sweep goes over them for the first. */
static bool seat_bot(const Sim *sim, Variant *variant, int seat, Fault *fault)
{
    Knobs texts = {[KNOB_BOT] = seat > 0 ? sim->rivals[seat - 1] : NULL,
                   [KNOB_REACTION] = sim->reaction,
                   [KNOB_JITTER] = sim->jitter};
    for (Knob knob = 0; seat == 0 && knob < KNOB_COUNT; knob++)
        texts[knob] = variant->swept[knob] ? variant->swept[knob] : texts[knob];
    BotOptions given = sim->bot;
    if (!knobs_set(&given, texts, ruleset_rules(variant->ruleset)->rate, fault))
        return false;
    variant->bots[seat] = given;
    if (knobs_complete(&variant->bots[seat], texts, sim->seats > 1, fault))
        return true;
    given.watcher = sim->setup.watcher; /* once more, for what the file printed first */
    knobs_complete(&given, texts, false, fault);
    return fault_name_seat(fault, seat + 1, sim->seats);
}

static bool fill_seats(const Sim *sim, size_t index, Fault *fault)
{
    Variant *variant = &sim->variants[index];
    const char *values[SWEEPS_MAX];
    sim_values(sim, index, values);
    for (size_t i = 0; i < sim->sweep_count; i++)
        if (knob_find(sim->sweeps[i].key) < KNOB_COUNT)
            variant->swept[knob_find(sim->sweeps[i].key)] = values[i];
    if (sim->own_bots.count > 0)
        variant->swept[KNOB_BOT] = sim->own_bots.values[index];

    const Rules *rules = ruleset_rules(variant->ruleset);
    if (!lag_read(sim->lag, rules->rate, &variant->lag, fault))
        return false;
    if (sim->rival_rules && !match_suits(ruleset_rules(sim->rival_rules), 1, rules, fault))
        return false;
    for (int seat = 0; seat < sim->seats; seat++)
        if (!seat_bot(sim, variant, seat, fault))
            return false;
    return true;
}

size_t sim_count(const Sim *sim)
{
    size_t count = length_of(sim->stacks);
    for (size_t i = 0; i < sim->sweep_count && count <= VARIANTS_MAX; i++)
        count *= sim->sweeps[i].count;
    return count;
}

bool sim_load(Sim *sim, Fault *fault)
{
    size_t count = sim_count(sim);
    if (count == 0 || count > VARIANTS_MAX)
        return fault_set(fault, "a simulation takes from 1 to %d variants", VARIANTS_MAX);
    sim->seats = 1 + (int)length_of(sim->rivals);
    sim->variants = calloc(count, sizeof *sim->variants);
    if (!sim->variants)
        return fault_set(fault, "out of memory");

    for (size_t i = 0; i < count; i++) {
        if (!(sim->variants[i].ruleset = load_variant(sim, i, fault)))
            return false;
        sim->variant_count++;
        if (!fill_seats(sim, i, fault))
            return false;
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
    sweep_clear(&sim->own_bots);
    ruleset_free(sim->rival_rules);
    *sim = (Sim){0};
}
