#include "lab/diff/witness.h"

#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const json_t *layer_of(const Witness *witness)
{
    return json_object_get(witness->value, "layer");
}

/* ---- One side with one value of the other's. */

static int find_twin(const Sources *sources, const Source *file)
{
    for (int i = 0; i < sources->file_count; i++)
        if (!strcmp(sources->files[i].name, file->name) &&
            !strcmp(sources->files[i].text, file->text))
            return i;
    return -1;
}

/* Adds one of the other side's files and all that it loads, but for those that both have: their
 * variables are to be shared. Returns its index, or -1. */
static int borrow(Sources *to, const Sources *from, int file, Fault *fault)
{
    int index = find_twin(to, &from->files[file]);
    if (index >= 0)
        return index;
    index = sources_add(to, from->files[file].name, from->files[file].text, fault);
    for (const Link *link = from->links; index >= 0 && link < from->links + from->link_count;
         link++) {
        if (link->from != file)
            continue;
        int target = borrow(to, from, link->file, fault);
        if (target < 0 || !sources_link(to, index, link->ask, target, fault))
            return -1;
    }
    return index;
}

static bool add_layer(Sources *sources, const Sources *other, const json_t *layer, Fault *fault)
{
    int stacked = 0;
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++)
        stacked += link->from == FROM_RECIPE && strncmp(link->ask, "stack ", strlen("stack ")) == 0;
    char ask[32];
    snprintf(ask, sizeof ask, "stack %d", stacked + 1);
    const char *text = json_string_value(json_object_get(layer, "text"));
    int file = sources_add(sources, "the change", text ? text : "", fault);
    if (file < 0 || !sources_link(sources, FROM_RECIPE, ask, file, fault))
        return false;
    const json_t *donor = json_object_get(layer, "donor");
    if (!donor)
        return true;
    int lender = borrow(sources, other, (int)json_integer_value(donor), fault);
    return lender >= 0 && sources_link(sources, file, "require donor", lender, fault);
}

static const char *key_of(const json_t *value)
{
    return json_string_value(json_object_get(value, "key"));
}

static Ruleset *load_hybrid(const Witnesses *witnesses, int base, const json_t *value, Fault *fault)
{
    Recipe recipe = *ruleset_recipe(witnesses->sides[base]);
    const Recipe *other = ruleset_recipe(witnesses->sides[!base]);
    const json_t *layer = json_object_get(value, "layer");
    Sources *sources = calloc(1, sizeof *sources);
    char *name = layer ? file_path("with %c's %s", "BA"[base], key_of(value)) : NULL;
    Ruleset *hybrid = NULL;
    if (!sources || !name) {
        fault_set(fault, layer ? "out of memory" : "no file gives it");
    } else if (sources_copy(sources, recipe.sources, fault) &&
               add_layer(sources, other->sources, layer, fault)) {
        recipe.stack = name;
        recipe.sources = sources;
        hybrid = ruleset_load(&recipe, fault);
    }
    if (sources)
        sources_clear(sources);
    free(sources);
    free(name);
    return hybrid;
}

/* ---- The search. */

static const json_t *value_from(const Witnesses *witnesses, const Witness *witness, int base)
{
    for (size_t i = 0; base == 1 && i < json_array_size(witnesses->reversed); i++)
        if (!strcmp(key_of(json_array_get(witnesses->reversed, i)), key_of(witness->value)))
            return json_array_get(witnesses->reversed, i);
    return base == 0 ? witness->value : NULL;
}

/* False if the hybrid does not load, or fails in play. */
static bool attempt(const Witnesses *witnesses, Witness *witness, int base, int rounds,
                    DiffScope scope, Fault *fault)
{
    Ruleset *hybrid = load_hybrid(witnesses, base, value_from(witnesses, witness, base), fault);
    diff_clear(&witness->own);
    bool works = hybrid && diff_search(&witness->own, witnesses->sides[base], hybrid,
                                       witnesses->seed, rounds, scope, fault);
    witness->game = works && witness->own.scenario ? &witness->own : NULL;
    witness->base = base;
    ruleset_free(hybrid);
    return works;
}

/* Most values show at once or never, so both sides get one round first. Only a kick can take many
 * boards to find, and only a script can wait for a later level. */
static void search(const Witnesses *witnesses, Witness *witness)
{
    Fault fault;
    bool kicks = json_object_get(witness->value, "kicks");
    bool scripted = json_object_get(layer_of(witness), "donor") ||
                    strncmp(key_of(witness->value), "options.", strlen("options.")) == 0;
    bool works[2] = {false, false};
    for (int base = 0; base < 2 && !witness->game; base++)
        works[base] = attempt(witnesses, witness, base, 1, kicks ? DIFF_TURNS : DIFF_EARLY, &fault);
    for (int base = 0; base < 2 && !witness->game && kicks; base++)
        if (works[base] && !ruleset_has(witnesses->sides[base], HOOK_TURN))
            attempt(witnesses, witness, base, witnesses->rounds, DIFF_TURNS, &fault);
    if (!witness->game && scripted && (works[0] || works[1]))
        attempt(witnesses, witness, !works[0], 1 + witnesses->rounds / DIFF_ROUNDS, DIFF_ALL,
                &fault);

    if (!works[0] && !works[1])
        witness->fault = file_path("it does not work without other changes: %.*s",
                                   (int)strcspn(fault.message, "\n"), fault.message);
    witness->why = witness->fault ? witness->fault : "no game was found that it changes by itself";
}

/* The first with the same layer. */
static Witness *leader(const Witnesses *witnesses, Witness *witness)
{
    Witness *first = witnesses->list;
    while (first < witness && !json_equal(layer_of(first), layer_of(witness)))
        first++;
    return first;
}

static bool work(Task *task, Fault *fault)
{
    (void)fault;
    const Witnesses *witnesses = task->context;
    for (int64_t item; (item = task_take(task)) >= 0; task->done++)
        if (leader(witnesses, &witnesses->list[item]) == &witnesses->list[item])
            search(witnesses, &witnesses->list[item]);
    return true;
}

bool witnesses_find(Witnesses *witnesses, const Diff *whole, const Crew *crew, Fault *fault)
{
    size_t values = json_array_size(witnesses->values);
    Witness *list = witnesses->list = calloc(values + 1, sizeof *list);
    if (!list)
        return fault_set(fault, "out of memory");
    size_t leaders = 0;
    for (size_t i = 0; i < values; i++) {
        Witness *witness = &list[witnesses->count];
        *witness = (Witness){json_array_get(witnesses->values, i), .why = "interrupted"};
        if (json_is_true(json_object_get(witness->value, "look")))
            continue;
        leaders += leader(witnesses, witness) == witness;
        witnesses->count++;
    }

    Task task = {work, witnesses, (int64_t)witnesses->count, .total = (int64_t)witnesses->count};
    if (leaders == 1)
        list->game = whole;
    else if (!(witnesses->reversed =
                   diff_values(witnesses->sides[1], witnesses->sides[0], fault)) ||
             !crew_run(crew, &task, fault))
        return false;
    for (Witness *witness = list; witness < list + witnesses->count; witness++) {
        witness->game = leader(witnesses, witness)->game;
        witness->base = leader(witnesses, witness)->base;
        witness->why = leader(witnesses, witness)->why;
    }
    return true;
}

void witnesses_clear(Witnesses *witnesses)
{
    for (size_t i = 0; i < witnesses->count; i++) {
        diff_clear(&witnesses->list[i].own);
        free(witnesses->list[i].fault);
    }
    free(witnesses->list);
    json_decref(witnesses->reversed);
    witnesses->list = NULL;
    witnesses->reversed = NULL;
    witnesses->count = 0;
}
