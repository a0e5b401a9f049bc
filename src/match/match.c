/* A match's beginning and end, and what it tells of itself. */
#include "match/private.h"

#include "core/text.h"
#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

static void relay(void *context, Hook hook, const Game *game, const Event *event)
{
    const Match *match = context;
    if (!match->silent && match->watcher.hear)
        match->watcher.hear(match->watcher.context, hook, game, event);
}

bool match_note_checksum(Match *match, Fault *fault)
{
    Notes *checksums = &match->history.checksums;
    Note note = {.tick = match->tick, .value = history_checksum(match->game)};
    notes_cut(checksums, note.tick - 1);
    bool same = checksums->count && checksums->notes[checksums->count - 1].value == note.value;
    return same || notes_add(checksums, note) || out_of_memory(fault);
}

static void forget_practice(Match *match)
{
    match->practice[0] = '\0';
    if (match->setup.board)
        match_set_practice(match, "the board was given");
    if (match->setup.queue)
        match_set_practice(match, "the pieces were given");
    if (match->setup.untimed)
        match_set_practice(match, "a bot played");
}

static bool copy_text(const char **text)
{
    return !*text || (*text = strdup(*text));
}

static Match *allocate(const Setup *setup, Fault *fault)
{
    Match *match = malloc(sizeof *match);
    if (!match) {
        out_of_memory(fault);
        return NULL;
    }
    *match = (Match){.setup = *setup, .watcher = setup->watcher, .differs = -1};
    match->setup.watcher = (Watcher){relay, match};
    forget_practice(match);
    int copied = copy_text(&match->setup.board);
    copied += copy_text(&match->setup.board_name);
    copied += copy_text(&match->setup.queue);
    if (copied == 3)
        return match;
    out_of_memory(fault);
    match_free(match);
    return NULL;
}

Match *match_new(const Ruleset *ruleset, const Setup *setup, Fault *fault)
{
    Match *match = allocate(setup, fault);
    if (match &&
        (notes_add(&match->history.rulesets, (Note){.ruleset = ruleset}) || out_of_memory(fault)) &&
        match_run_start(match, fault) && match_note_checksum(match, fault))
        return match;
    match_free(match);
    return NULL;
}

/* Frees the rule sets that a list owns, but for `keep`. */
static void free_rulesets(Notes *owned, const Ruleset *keep)
{
    size_t count = owned->count;
    owned->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (owned->notes[i].ruleset == keep)
            owned->notes[owned->count++] = owned->notes[i];
        else
            ruleset_free((Ruleset *)owned->notes[i].ruleset);
    }
}

Match *match_open(History *history, const Setup *setup, Fault *fault)
{
    Match *match = allocate(setup, fault);
    if (match && (history_copy(&match->history, history) || out_of_memory(fault))) {
        match->owned = history->rulesets;
        history->rulesets = (Notes){0};
    }
    free_rulesets(&history->rulesets, NULL);
    history_clear(history);
    if (match && match->owned.count > 0 && match_run_start(match, fault))
        return match;
    match_free(match);
    return NULL;
}

void match_free(Match *match)
{
    if (!match)
        return;
    if (match->game)
        ruleset_end(match->game);
    free_rulesets(&match->owned, NULL);
    free(match->owned.notes);
    history_clear(&match->history);
    history_clear(&match->undone);
    free((char *)match->setup.board);
    free((char *)match->setup.board_name);
    free((char *)match->setup.queue);
    free(match);
}

void match_forget_undone(Match *match)
{
    history_clear(&match->undone);
    match->undone_locked = 0;
}

bool match_start_over(Match *match, const Ruleset *ruleset, Fault *fault)
{
    if (!match_start_game(match, ruleset, NULL, fault))
        return false;
    history_cut(&match->history, 0);
    match->history.rulesets.notes[0].ruleset = ruleset;
    match->history.rulesets.count = match->rulesets_used = 1;
    match->inputs_used = 0;
    match->tick = match->edited = 0;
    match->differs = -1;
    match_forget_undone(match);
    return match_note_checksum(match, fault);
}

bool match_restart(Match *match, uint64_t seed, Fault *fault)
{
    const Ruleset *ruleset = match->latest ? match->latest : match_ruleset(match, 0);
    uint64_t old_seed = match->setup.seed;
    match->setup.seed = seed;
    if (!match_start_over(match, ruleset, fault)) {
        match->setup.seed = old_seed;
        return false;
    }
    free_rulesets(&match->owned, ruleset);
    forget_practice(match);
    return true;
}

void match_watch(Match *match, Watcher watcher)
{
    match->watcher = watcher;
}

Game *match_game(const Match *match, int seat)
{
    return match->game;
}

const Ruleset *match_ruleset(const Match *match, int seat)
{
    return match->history.rulesets.notes[match->rulesets_used - 1].ruleset;
}

const Setup *match_setup(const Match *match, int seat)
{
    return &match->setup;
}

const History *match_history(const Match *match, int seat)
{
    return &match->history;
}

const Tape *match_tape(const Match *match, int seat)
{
    return &match->history.tape;
}

int64_t match_tick(const Match *match)
{
    return match->tick;
}

const char *match_practice(const Match *match)
{
    return match->practice[0] ? match->practice : NULL;
}

void match_set_practice(Match *match, const char *reason)
{
    if (!match->practice[0])
        text_copy(match->practice, sizeof match->practice, reason);
}

Summary match_summary(const Match *match)
{
    const Game *game = match_game(match, 0);
    const char *practice = match_practice(match);
    Summary summary = {
        .date = clock_date(),
        .ticks = match_tick(match),
        .score = game->score,
        .lines = game->lines,
        .locked = game->locked,
        .level = game->level,
        .seconds = (double)match_tick(match) / game->rules->rate,
        .over = game->phase == PHASE_OVER,
        .won = game->phase == PHASE_OVER && game->won,
    };
    summary_label(match_ruleset(match, 0), summary.rules);
    text_copy(summary.practice, sizeof summary.practice, practice ? practice : "");
    return summary;
}
