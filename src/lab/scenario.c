/* The host of scripts/engine/scenarios.lua: it starts matches, plays inputs, passes results on. */
#include "lab/scenario.h"

#include "format/drawing_json.h"
#include "format/input_text.h"
#include "format/scenario_text.h"
#include "format/state.h"
#include "lab/sim/knob.h"
#include "match/match.h"
#include "platform/file.h"
#include "script/painter.h"
#include "script/tool.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A rule set is kept with what it was loaded from: the next test may well ask for the same. */
typedef struct {
    Ruleset *ruleset;
    json_t *recipe;
} Loaded;

typedef struct {
    const ScenarioRunner *runner;
    const char *path;
    Loaded loaded[SEATS_MAX];
    Match *match;
    Tape tapes[SEATS_MAX];
} Host;

static const char *text_of(const json_t *request, const char *key)
{
    return json_string_value(json_object_get(request, key));
}

/* Whether `mino list` has this name, or the shared link that the test came in. It then comes before
 * a file beside the test. */
static bool is_listed(const char *test, const char *name)
{
    Sources sources = {0};
    Fault fault;
    char *ask = file_path("extends %s", name);
    bool listed = ask && !strchr(name, '/') && sources_enter(&sources, test, &fault) &&
                  sources_add(&sources, "", "", &fault) == 0 &&
                  sources_find(&sources, 0, ask, &fault) >= 0;
    sources_clear(&sources);
    free(ask);
    return listed;
}

/* A test that came in a link reaches only that link's files. */
static bool is_in_reach(const char *share, const char *path)
{
    char real[PATH_MAX];
    return !share || (file_real(path, real) && strncmp(real, share, strlen(share)) == 0 &&
                      real[strlen(share)] == '/');
}

/* Writes one part of a stack as the working folder sees it. False if there is no such thing. */
static bool locate_part(const char *test, const char *share, const char *part, FILE *out)
{
    if (is_listed(test, part))
        return fputs(part, out) >= 0;
    bool piped = strncmp(test, "/dev/", 5) == 0 && file_status(test).link; /* it has no folder */
    const char *slash = piped ? NULL : strrchr(test, '/');
    int folder = slash && *part != '/' ? (int)(slash - test) + 1 : 0;
    bool found = false;
    for (int ending = 0; ending < 2 && !found; ending++) {
        char *path = file_path("%.*s%s%s", folder, test, part, ending ? ".lua" : "");
        found = path && file_status(path).kind == FILE_PLAIN && is_in_reach(share, path);
        if (found)
            fputs(path, out);
        free(path);
    }
    return found;
}

/* As on the command line, a part is the longest run up to a "+" that names something. */
static bool locate_parts(const char *test, const char *share, const char *stack, FILE *out,
                         Fault *fault)
{
    if (share)
        fprintf(out, "%s+", share);
    for (;; fputc(*stack++, out)) {
        char part[PATH_MAX];
        snprintf(part, sizeof part, "%s", stack);
        while (!locate_part(test, share, part, out)) {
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
    Sources own = {0};
    bool found =
        out && sources_enter(&own, test, fault) && locate_parts(test, own.share, stack, out, fault);
    sources_clear(&own);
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

static void end_match(Host *host)
{
    match_free(host->match);
    host->match = NULL;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        tape_clear(&host->tapes[seat]);
}

static void unload(Loaded *loaded)
{
    ruleset_free(loaded->ruleset);
    json_decref(loaded->recipe);
}

/* No match is under way. What the seats before this one have loaded stays. */
static const Ruleset *rules_for(Host *host, int seat, const json_t *request, Fault *fault)
{
    json_t *recipe = json_pack("[O?O?O?O?]", json_object_get(request, "rules"),
                               json_object_get(request, "scripts"), json_object_get(request, "set"),
                               json_object_get(request, "test"));
    for (const Loaded *loaded = host->loaded; loaded <= host->loaded + seat; loaded++) {
        if (loaded->ruleset && json_equal(recipe, loaded->recipe)) {
            json_decref(recipe);
            return loaded->ruleset;
        }
    }
    unload(&host->loaded[seat]);
    host->loaded[seat] = (Loaded){load(host, request, fault), recipe};
    return host->loaded[seat].ruleset;
}

static bool start(Host *host, const json_t *request, Fault *fault)
{
    end_match(host);
    const char *digits = text_of(request, "seed");
    errno = 0;
    uint64_t seed = strtoull(digits, NULL, 10);
    if (errno || !*digits || digits[strspn(digits, "0123456789")])
        return fault_set(fault, "seed: expected a whole number from 0 to 2^64 - 1; got %s", digits);

    const json_t *seats = json_object_get(request, "seats");
    int count = (int)json_array_size(seats);
    Seating seatings[SEATS_MAX];
    for (int seat = 0; seat < count; seat++) {
        const json_t *own = json_array_get(seats, (size_t)seat);
        Setup setup = {.seed = seed,
                       .board = text_of(own, "board"),
                       .board_name = "board",
                       .queue = text_of(own, "queue"),
                       .watcher = host->runner->watcher};
        seatings[seat] = (Seating){rules_for(host, seat, own, fault), setup, NULL};
        if (!seatings[seat].ruleset)
            return fault_name_seat(fault, seat + 1, count);
    }
    int lag = 0;
    if (!lag_read(json_string_value(json_object_get(request, "lag")),
                  ruleset_rules(seatings->ruleset)->rate, &lag, fault))
        return false;
    host->match = match_new_fleeting(seatings, count, fault);
    if (host->match)
        match_set_lag(host->match, lag);
    return host->match != NULL;
}

/* Each seat's text begins at the present tick, however short its last one was. */
static bool play(Host *host, const json_t *inputs, Fault *fault)
{
    Match *match = host->match;
    for (int seat = 0; seat < match_seats(match); seat++) {
        Tape *tape = &host->tapes[seat];
        const char *text = json_string_value(json_array_get(inputs, (size_t)seat));
        tape->length = tape->length > match_tick(match) ? tape->length : match_tick(match);
        if (!tape_parse(tape, match_game(match, seat)->rules, "inputs", text, fault))
            return fault_name_seat(fault, seat + 1, match_seats(match));
    }
    return match_play(match, host->tapes, fault);
}

/* The first action among the inputs so far that these rules do not offer, or NULL. */
static const char *ignored_action(const Game *game, const Tape *tape)
{
    size_t played = tape_count_until(tape, game->tick);
    for (size_t i = 0; i < played; i++)
        if (!actions_have(game->rules->actions, tape->inputs[i].action))
            return action_names[tape->inputs[i].action];
    return NULL;
}

static json_t *state_for_runner(const Host *host, int seat)
{
    const Game *game = match_game(host->match, seat);
    const Rules *rules = game->rules;
    json_t *letters = json_object();
    for (const Kind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        json_object_set_new(letters, kind->letter, json_string(kind->name));
    int winner = match_running(host->match) ? -1 : match_winner(host->match);
    json_t *state = state_json(game);
    json_object_set_new(state, "letters", letters);
    json_object_set_new(state, "width", json_integer(rules->width));
    json_object_set_new(state, "ignored",
                        json_pack("s?", ignored_action(game, &host->tapes[seat])));
    json_object_set_new(state, "winner", winner < 0 ? json_null() : json_integer(winner + 1));
    return state;
}

static json_t *states_for_runner(const Host *host, Fault *fault)
{
    json_t *states = json_array();
    for (int seat = 0; seat < match_seats(host->match); seat++) {
        if (json_array_append_new(states, state_for_runner(host, seat)) != 0) {
            json_decref(states);
            fault_set(fault, "out of memory");
            return NULL;
        }
    }
    return states;
}

static json_t *drawing_for_runner(const Host *host, const json_t *seat, Fault *fault)
{
    Game *game = match_game(host->match, (int)json_integer_value(seat) - 1);
    Drawing *drawing = malloc(sizeof *drawing);
    fault_set(fault, "out of memory");
    bool drawn = drawing && painter_draw(game, drawing, fault);
    json_t *items = drawn ? drawing_json(drawing, game->rules) : NULL;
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
        return drawing_for_runner(host, json_object_get(request, "seat"), fault);
    bool done = strcmp(ask, "start") == 0 ? start(host, request, fault)
                                          : play(host, json_object_get(request, "inputs"), fault);
    return done ? states_for_runner(host, fault) : NULL;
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
    end_match(&host);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        unload(&host.loaded[seat]);
    return ran;
}
