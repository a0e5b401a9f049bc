/* The host of scripts/engine/scenarios.lua: it starts games, plays inputs and passes results on. */
#include "lab/scenario.h"

#include "format/drawing_json.h"
#include "format/input_text.h"
#include "format/scenario_text.h"
#include "format/state.h"
#include "platform/file.h"
#include "script/painter.h"
#include "script/tool.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const ScenarioRunner *runner;
    const char *path;
    Ruleset *ruleset;
    json_t *recipe; /* what the rule set was loaded from: the next test may well ask for the same */
    Game *game;
    Tape tape;
    size_t cursor;
} Host;

static const char *text_of(const json_t *request, const char *key)
{
    return json_string_value(json_object_get(request, key));
}

/* Whether `mino list` has this name, which then comes before a file beside the test. */
static bool is_listed(const char *name)
{
    Sources sources = {0};
    Fault fault;
    char *ask = file_path("extends %s", name);
    bool listed = ask && !strchr(name, '/') && sources_add(&sources, "", "", &fault) == 0 &&
                  sources_find(&sources, 0, ask, &fault) >= 0;
    sources_clear(&sources);
    free(ask);
    return listed;
}

/* Writes one part of a stack as the working folder sees it. False if there is no such thing. */
static bool locate_part(const char *test, const char *part, FILE *out)
{
    if (is_listed(part))
        return fputs(part, out) >= 0;
    bool piped = strncmp(test, "/dev/", 5) == 0 && file_status(test).link; /* it has no folder */
    const char *slash = piped ? NULL : strrchr(test, '/');
    int folder = slash && *part != '/' ? (int)(slash - test) + 1 : 0;
    bool found = false;
    for (int ending = 0; ending < 2 && !found; ending++) {
        char *path = file_path("%.*s%s%s", folder, test, part, ending ? ".lua" : "");
        found = path && file_status(path).kind == FILE_PLAIN;
        if (found)
            fputs(path, out);
        free(path);
    }
    return found;
}

/* As on the command line, a part is the longest run up to a "+" that names something. */
static bool locate_parts(const char *test, const char *stack, FILE *out, Fault *fault)
{
    for (;; fputc(*stack++, out)) {
        char part[PATH_MAX];
        snprintf(part, sizeof part, "%s", stack);
        while (!locate_part(test, part, out)) {
            char *plus = strrchr(part, '+');
            if (!plus)
                return fault_set(fault,
                                 "rules: nothing is named \"%s\", and there is no such file from "
                                 "the test's folder; `mino list` shows the names",
                                 part);
            *plus = '\0';
        }
        stack += strlen(part);
        if (*stack != '+')
            return true;
    }
}

/* A test's paths start from its own folder. The caller frees the result. */
static char *locate_stack(const char *test, const char *stack, Fault *fault)
{
    char *located = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&located, &size);
    fault_set(fault, "out of memory");
    bool found = out && locate_parts(test, stack, out, fault);
    if (out && fclose(out) == 0 && found)
        return located;
    free(located);
    return NULL;
}

static Ruleset *load(const Host *host, const json_t *request, Fault *fault)
{
    const json_t *own = json_object_get(request, "set");
    const char *const *more = host->runner->sets;
    size_t count = json_array_size(own);
    size_t extra = 0;
    while (more && more[extra])
        extra++;
    const char **sets = (const char **)calloc(count + extra + 1, sizeof *sets);
    for (size_t i = 0; sets && i < count + extra; i++)
        sets[i] = i < count ? json_string_value(json_array_get(own, i)) : more[i - count];

    const char *rules = text_of(request, "rules");
    char *stack = locate_stack(host->path, rules ? rules : "default", fault);
    int test = (int)json_integer_value(json_object_get(request, "test"));
    Recipe recipe = {stack, .sets = sets, .scenario = test ? host->path : NULL, .test = test};
    const json_t *scripts = json_object_get(request, "scripts");
    Ruleset *ruleset = !sets || !stack ? NULL
                       : scripts       ? scenario_load_scripts(recipe, scripts, fault)
                                       : ruleset_load(&recipe, fault);
    if (!sets)
        fault_set(fault, "out of memory");
    free((void *)sets);
    free(stack);
    return ruleset;
}

static void end_game(Host *host)
{
    if (host->game)
        ruleset_end(host->game);
    host->game = NULL;
    host->cursor = 0;
    tape_clear(&host->tape);
}

static bool start(Host *host, const json_t *request, Fault *fault)
{
    end_game(host);
    json_t *recipe = json_pack("[O?O?O?O?]", json_object_get(request, "rules"),
                               json_object_get(request, "scripts"), json_object_get(request, "set"),
                               json_object_get(request, "test"));
    if (!host->ruleset || !json_equal(recipe, host->recipe)) {
        ruleset_free(host->ruleset);
        host->ruleset = load(host, request, fault);
    }
    json_decref(host->recipe);
    host->recipe = recipe;
    if (!host->ruleset)
        return false;

    const char *seed = text_of(request, "seed");
    errno = 0;
    Setup setup = {
        .seed = strtoull(seed, NULL, 10),
        .board = text_of(request, "board"),
        .board_name = "board",
        .queue = text_of(request, "queue"),
        .watcher = host->runner->watcher,
    };
    if (errno || !*seed || seed[strspn(seed, "0123456789")])
        return fault_set(fault, "seed: expected a whole number from 0 to 2^64 - 1; got %s", seed);
    host->game = ruleset_start(host->ruleset, &setup, fault);
    return host->game != NULL;
}

static bool play(Host *host, const char *inputs, Fault *fault)
{
    Game *game = host->game;
    if (!tape_parse(&host->tape, game->rules, "inputs", inputs, fault))
        return false;
    while (game->tick < host->tape.length && game_running(game))
        tape_step(&host->tape, &host->cursor, game);
    if (game->phase == PHASE_FAULT)
        *fault = *game->policy->fault;
    return game->phase != PHASE_FAULT;
}

/* The first action among the inputs so far that these rules do not offer, or NULL. */
static const char *ignored_action(const Host *host)
{
    for (size_t i = 0; i < host->cursor; i++)
        if (!actions_have(host->game->rules->actions, host->tape.inputs[i].action))
            return action_names[host->tape.inputs[i].action];
    return NULL;
}

static json_t *state_for_runner(const Host *host, Fault *fault)
{
    const Game *game = host->game;
    const Rules *rules = game->rules;
    json_t *letters = json_object();
    for (const Kind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        json_object_set_new(letters, kind->letter, json_string(kind->name));
    json_t *state = state_json(game);
    json_object_set_new(state, "letters", letters);
    json_object_set_new(state, "width", json_integer(rules->width));
    json_object_set_new(state, "ignored", json_pack("s?", ignored_action(host)));
    if (!state)
        fault_set(fault, "out of memory");
    return state;
}

static json_t *drawing_for_runner(const Host *host, Fault *fault)
{
    Drawing *drawing = malloc(sizeof *drawing);
    fault_set(fault, "out of memory");
    bool drawn = drawing && painter_draw(host->game, drawing, fault);
    json_t *items = drawn ? drawing_json(drawing, host->game->rules) : NULL;
    free(drawing);
    return items;
}

static json_t *answer(void *context, const json_t *request, Fault *fault)
{
    Host *host = context;
    const char *ask = text_of(request, "ask");
    if (strcmp(ask, "report") == 0) {
        const char *file = text_of(request, "file");
        ScenarioResult result = {
            .name = text_of(request, "name"),
            .file = file ? file : host->path,
            .line = (int)json_integer_value(json_object_get(request, "line")),
            .failure = text_of(request, "failure"),
        };
        host->runner->report(host->runner->context, &result);
        return json_true();
    }
    if (strcmp(ask, "draw") == 0)
        return drawing_for_runner(host, fault);
    bool done = strcmp(ask, "start") == 0 ? start(host, request, fault)
                                          : play(host, text_of(request, "inputs"), fault);
    return done ? state_for_runner(host, fault) : NULL;
}

bool scenario_run(const ScenarioRunner *runner, const char *path, Fault *fault)
{
    Host host = {.runner = runner, .path = path};
    json_t *filters = json_array();
    for (const char *const *filter = runner->filters; filter && *filter; filter++)
        json_array_append_new(filters, json_string_nocheck(*filter));
    Tool tool = {"scenarios", &(Recipe){.scenario = path}, filters, answer, &host};
    json_t *result = tool_run(&tool, fault);
    bool ran = result != NULL;
    json_decref(result);
    json_decref(filters);
    json_decref(host.recipe);
    end_game(&host);
    ruleset_free(host.ruleset);
    return ran;
}
