/* A game and its scripts in one arena: starting, saving, restoring and asking. */
#include "script/binding.h"

#include "core/digest.h"
#include "core/edit.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { IDLE_BYTES_MAX = 4 << 20, NO_TICK = -1 };

/* What stays outside the arena. */
struct Instance {
    Script *script;
    Game *game;
    bool reusable;
    Policy playing, asking;
    Image loaded;   /* before any game: the scripts have run, and no hook has */
    char *prologue; /* the lines that they printed then, each with its terminator */
    size_t prologue_size;

    Allowance allowance;
    bool renew;    /* the budget, at the next call */
    bool asked;    /* a hook has run in the open question */
    int64_t since; /* the tick of its first hook, whether that ran or was skipped; or NO_TICK */
    Image before;
    Fault question_fault;
};

static bool play(void *context, Hook hook, Game *game, Event *event)
{
    Script *script = context;
    if (script->budget_tick != game->tick || hook == ON_LATE) /* the ticks have stopped by then */
        sandbox_refill(script->sandbox, BUDGET_TICK);
    script->budget_tick = game->tick;
    return script_call(script, hook, game, event, &script->fault);
}

Script *instance_script(const Game *game)
{
    return ((const Instance *)game->owner)->script;
}

Script *question_script(Game *game)
{
    Instance *instance = game->owner;
    Script *script = instance->script;
    if (instance->asked)
        return script;
    if (!image_save(&instance->before, script->arena, NULL))
        return NULL;
    instance->asked = true;
    script->budget_tick = NO_TICK;
    return script;
}

void question_skip(Game *game, const Game *copy)
{
    Instance *instance = game->owner;
    instance->since = instance->since == NO_TICK ? copy->tick : instance->since;
}

static bool ask(void *context, Hook hook, Game *game, Event *event)
{
    Instance *instance = context;
    Script *script = question_script(instance->game);
    if (!script)
        return fault_set(&instance->question_fault, "out of memory");
    Random *random = &script->script_random;
    question_skip(instance->game, game);
    if (script->budget_tick == NO_TICK)
        random->state = digest_number(random->state, (uint64_t)instance->since);
    if (instance->renew || script->budget_tick != game->tick)
        sandbox_refill(script->sandbox,
                       instance->allowance == PER_FRAME ? BUDGET_FRAME : BUDGET_TICK);
    instance->renew = instance->allowance == PER_CALL;
    script->budget_tick = game->tick;
    uint64_t luck = random->state;
    bool answered = script_call(script, hook, game, event, &instance->question_fault);
    if (random->state != luck)
        game_touch(game, READ_CHANCE, PART_OTHER);
    return answered;
}

const Policy *question_open(Game *game, Allowance allowance)
{
    Instance *instance = game->owner;
    instance->allowance = allowance;
    instance->renew = true;
    return &instance->asking;
}

void question_close(Game *game)
{
    Instance *instance = game->owner;
    instance->since = NO_TICK;
    if (instance->asked)
        game_restore(game, &instance->before);
}

bool game_save(const Game *game, Image *image)
{
    const Instance *instance = game->owner;
    return image_save(image, instance->script->arena, &instance->loaded);
}

void game_restore(Game *game, const Image *image)
{
    Watcher watcher = game->watcher;
    ((Instance *)game->owner)->asked = false;
    ((Instance *)game->owner)->since = NO_TICK;
    image_restore(image);
    game->watcher = watcher;
}

size_t game_footprint(const Game *game)
{
    const Instance *instance = game->owner;
    return arena_extent(instance->script->arena) + instance->loaded.size + instance->before.size;
}

int64_t game_work(const Game *game)
{
    return sandbox_work(((const Instance *)game->owner)->script->sandbox);
}

static void note_print(void *context, Hook hook, const Game *game, const Event *event)
{
    (void)hook, (void)game;
    Instance *instance = context;
    size_t size = strlen(event->text) + 1;
    char *grown = realloc(instance->prologue, instance->prologue_size + size);
    if (grown) {
        memcpy(grown + instance->prologue_size, event->text, size);
        instance->prologue = grown;
        instance->prologue_size += size;
    }
}

static bool load(Instance *instance, Ruleset *ruleset, uint32_t hash_seed, Fault *fault)
{
    Script *script = instance->script = script_open(ruleset, hash_seed, fault);
    if (!script)
        return false;
    Game *game = arena_zeros(script->arena, game_size(&ruleset->rules));
    if (!game)
        return fault_set(fault, "out of memory");
    game_init(game, &ruleset->rules, &instance->playing);
    game->owner = instance;
    game->watcher = (Watcher){note_print, instance};
    instance->game = script->game = game;
    if (!script_run(script, script_bind, NULL, fault))
        return false;

    instance->reusable = hash_seed == 0;
    instance->playing = (Policy){.context = script, .fault = &script->fault};
    instance->asking = (Policy){.context = instance, .fault = &instance->question_fault};
    for (Hook hook = 0; hook < HOOK_COUNT; hook++) {
        instance->playing.hooks[hook] = script->hook_refs[hook] ? play : NULL;
        instance->asking.hooks[hook] = script->hook_refs[hook] ? ask : NULL;
    }
    instance->since = script->budget_tick = NO_TICK;
    arena_tidy(script->arena);
    return image_save(&instance->loaded, script->arena, NULL) || fault_set(fault, "out of memory");
}

void instance_free(Instance *instance)
{
    if (!instance)
        return;
    script_free(instance->script);
    image_clear(&instance->loaded);
    image_clear(&instance->before);
    free(instance->prologue);
    free(instance);
}

Game *ruleset_prepare(const Ruleset *shared, const Setup *setup, uint32_t hash_seed, Fault *fault)
{
    Ruleset *ruleset = (Ruleset *)shared;
    Instance *instance = NULL;
    for (int i = 0; i < IDLE_MAX && !instance && hash_seed == 0; i++)
        instance = atomic_exchange(&ruleset->idle[i], NULL);
    if (instance) {
        game_restore(instance->game, &instance->loaded);
    } else if ((instance = calloc(1, sizeof *instance)) ? !load(instance, ruleset, hash_seed, fault)
                                                        : !fault_set(fault, "out of memory")) {
        instance_free(instance);
        return NULL;
    }
    instance->script->dealer_random = random_stream(setup->seed, STREAM_DEALER);
    instance->script->script_random = random_stream(setup->seed, STREAM_SCRIPT);
    instance->game->watcher = setup->watcher;
    for (size_t at = 0; at < instance->prologue_size; at += strlen(instance->prologue + at) + 1)
        game_say(instance->game, ON_PRINT, instance->prologue + at);
    return instance->game;
}

/* The text lies in the old game's heap, and lasts until the question is closed. */
static bool resume(Game *game, Setup setup)
{
    Game *old = (Game *)setup.resume;
    const Policy *policy = question_open(old, PER_CALL);
    Event event = {0};
    if (policy->hooks[HOOK_KEEP] &&
        policy->hooks[HOOK_KEEP](policy->context, HOOK_KEEP, old, &event))
        setup.kept = event.text;
    bool started = game_start(game, &setup);
    question_close(old);
    return started;
}

Game *ruleset_start(const Ruleset *ruleset, const Setup *setup, Fault *fault)
{
    Game *game = ruleset_prepare(ruleset, setup, 0, fault);
    if (!game || (setup->resume ? resume(game, *setup) : game_start(game, setup)))
        return game;
    *fault = *game->policy->fault;
    ruleset_end(game);
    return NULL;
}

void ruleset_end(Game *game)
{
    if (!game)
        return;
    Instance *instance = game->owner;
    Ruleset *ruleset = instance->script->ruleset;
    bool keep = instance->reusable && game_footprint(game) < IDLE_BYTES_MAX;
    game_clear(game);
    for (int i = 0; keep && instance && i < IDLE_MAX; i++)
        instance = atomic_exchange(&ruleset->idle[i], instance);
    instance_free(instance);
}
