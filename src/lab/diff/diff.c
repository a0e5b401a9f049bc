#include "lab/diff/diff.h"

#include "format/scenario_text.h"
#include "format/state.h"
#include "lab/diff/players.h"
#include "lab/diff/shrink.h"
#include "platform/file.h"
#include "script/tool.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MASHES = 30, /* in a round, as are the next two */
    DIGS = 15,
    BOARDS = 3000,
    LEVELS_PLAYED = 30, /* above these, only a level whose timing is seen to differ */
    LEVELS_ASKED = 1000,
};

json_t *diff_values(const Ruleset *a, const Ruleset *b, Fault *fault)
{
    json_t *values = tool_run(&(Tool){.module = "compare", .recipe = ruleset_recipe(a)}, fault);
    Tool tool = {.module = "compare", .recipe = ruleset_recipe(b), .argument = values};
    json_t *changes = values ? tool_run(&tool, fault) : NULL;
    json_decref(values);
    return changes;
}

void diff_clear(Diff *diff)
{
    free(diff->scenario);
    for (int side = 0; side < 2; side++) {
        json_decref(diff->states[side]);
        free(diff->pictures[side]);
    }
    *diff = (Diff){0};
}

static char *picture_of(const Game *game)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        state_print(game, false, out);
        fclose(out);
    }
    return text;
}

static bool describe(Diff *diff, const Duel *duel)
{
    const Recipe *recipe = ruleset_recipe(duel->rulesets[0]);
    Setup setup = duel_setup(duel);
    char *name = file_path("%s, not %s", recipe->stack, ruleset_recipe(duel->rulesets[1])->stack);
    size_t size = 0;
    FILE *out = name ? open_memstream(&diff->scenario, &size) : NULL;
    bool whole =
        out && scenario_write(&(Scenario){name, recipe, &setup, &duel->tape, duel->games[0]}, out);
    if (out)
        fclose(out);
    free(name);
    for (int side = 0; side < 2; side++) {
        diff->states[side] = state_json(duel->games[side]);
        diff->widths[side] = duel->games[side]->board.width;
        diff->pictures[side] = picture_of(duel->games[side]);
        whole &= diff->states[side] && diff->pictures[side];
    }
    return whole || fault_set(duel->fault, "out of memory");
}

static void repeat(Player *player, void (*play)(Player *), int count)
{
    for (; count > 0 && player->duel->verdict == DUEL_SAME; count--)
        play(player);
}

/* Opens a duel, and has its scout look at a game's start. */
static void begin(Player *player, const Ruleset *a, const Ruleset *b, Fault *fault)
{
    Duel *duel = player->duel;
    duel_open(duel, a, b, fault);
    Start start = duel_blank(duel, 0);
    duel_start(duel, &start);
    if (duel->verdict == DUEL_SAME && !(player->scout = scout_new(duel)))
        duel->verdict = DUEL_FAULT;
}

static Verdict end(Player *player, Diff *diff)
{
    Duel *duel = player->duel;
    diff->games += duel->game_count;
    diff->ticks += duel->tick_count;
    diff->boards += player->boards;
    if (duel->verdict == DUEL_FAULT)
        fault_set(duel->fault, "%s (in a game with seed %" PRIu64 ")", duel->fault->message,
                  duel->start.seed);
    if (duel->verdict == DUEL_DIFFERENT)
        shrink(duel);
    if (duel->verdict == DUEL_DIFFERENT && !describe(diff, duel))
        duel->verdict = DUEL_FAULT;
    scout_free(player->scout);
    duel_close(duel);
    return duel->verdict;
}

/* The same rules, starting at another level; or NULL if they cannot. */
static Ruleset *load_at_level(const Ruleset *ruleset, int level)
{
    Recipe recipe = *ruleset_recipe(ruleset);
    size_t count = 0;
    while (recipe.sets[count])
        count++;
    const char **sets = (const char **)calloc(count + 2, sizeof *sets);
    if (!sets)
        return NULL;
    char set[32];
    snprintf(set, sizeof set, "level=%d", level);
    for (size_t i = 0; i <= count; i++)
        sets[i] = i < count ? recipe.sets[i] : set;
    recipe.sets = sets;
    Fault fault;
    Ruleset *loaded = ruleset_load(&recipe, &fault);
    free((void *)sets);
    return loaded;
}

static Verdict play_level(Diff *diff, Player *outer, int level)
{
    Ruleset *a = load_at_level(outer->duel->rulesets[0], level);
    Ruleset *b = load_at_level(outer->duel->rulesets[1], level);
    Verdict verdict = DUEL_SAME;
    if (a && b) {
        Duel duel;
        Player player = {.duel = &duel, .random = {random_next(&outer->random)}};
        begin(&player, a, b, outer->duel->fault);
        repeat(&player, player_wait, 1);
        repeat(&player, player_mash, 2);
        repeat(&player, player_dig, 2);
        verdict = end(&player, diff);
    }
    ruleset_free(a);
    ruleset_free(b);
    return verdict;
}

/* A late level is reached sooner, and shown better, by starting there. */
static Verdict play_levels(Diff *diff, Player *player)
{
    int first = player->duel->rules->level + 1;
    int spare = LEVELS_PLAYED;
    Verdict verdict = DUEL_SAME;
    for (int level = first; level < first + LEVELS_ASKED && verdict == DUEL_SAME; level++)
        if (level < first + LEVELS_PLAYED ||
            (scout_level_differs(player->scout, level) && spare-- > 0))
            verdict = play_level(diff, player, level);
    return verdict;
}

bool diff_search(Diff *diff, const Ruleset *a, const Ruleset *b, uint64_t seed, int rounds,
                 DiffScope scope, Fault *fault)
{
    *diff = (Diff){0};
    Duel duel;
    Player player = {.duel = &duel, .random = random_stream(seed, STREAM_BOT)};
    bool slow = ruleset_has(a, HOOK_TURN) || ruleset_has(b, HOOK_TURN);
    begin(&player, a, b, fault);
    repeat(&player, player_wait, 1);
    for (int round = 0; round < rounds && duel.verdict == DUEL_SAME; round++) {
        repeat(&player, player_scout, slow ? BOARDS / 20 : BOARDS);
        repeat(&player, player_mash, scope == DIFF_TURNS ? 0 : MASHES);
        repeat(&player, player_dig, scope == DIFF_TURNS ? 0 : DIGS);
    }
    bool goes_on = scope == DIFF_ALL && duel.verdict == DUEL_SAME;
    Verdict late = goes_on ? play_levels(diff, &player) : DUEL_SAME;
    if (goes_on && late == DUEL_SAME)
        repeat(&player, player_endure, 1 + (rounds / DIFF_ROUNDS));
    return end(&player, diff) != DUEL_FAULT && late != DUEL_FAULT;
}
