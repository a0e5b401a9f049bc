/* A session's beginning and end, and what it tells of itself. */
#include "format/session_private.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static void relay(void *context, Hook hook, const Game *game, const Event *event)
{
    const Session *session = context;
    if (!session->silent && session->watcher.hear)
        session->watcher.hear(session->watcher.context, hook, game, event);
}

bool session_note_checksum(Session *session, Fault *fault)
{
    Notes *checksums = &session->history.checksums;
    Note note = {.tick = session->tick, .value = history_checksum(session->game)};
    notes_cut(checksums, note.tick - 1);
    bool same = checksums->count && checksums->notes[checksums->count - 1].value == note.value;
    return same || notes_add(checksums, note) || out_of_memory(fault);
}

static void forget_practice(Session *session)
{
    session->practice[0] = '\0';
    if (session->setup.board)
        session_set_practice(session, "the board was given");
    if (session->setup.queue)
        session_set_practice(session, "the pieces were given");
    if (session->setup.untimed)
        session_set_practice(session, "a bot played");
}

static bool copy_text(const char **text)
{
    return !*text || (*text = strdup(*text));
}

static Session *allocate(const Setup *setup, Fault *fault)
{
    Session *session = malloc(sizeof *session);
    if (!session) {
        out_of_memory(fault);
        return NULL;
    }
    *session = (Session){.setup = *setup, .watcher = setup->watcher, .differs = -1};
    session->setup.watcher = (Watcher){relay, session};
    forget_practice(session);
    int copied = copy_text(&session->setup.board);
    copied += copy_text(&session->setup.board_name);
    copied += copy_text(&session->setup.queue);
    if (copied == 3)
        return session;
    out_of_memory(fault);
    session_free(session);
    return NULL;
}

Session *session_new(const Ruleset *ruleset, const Setup *setup, Fault *fault)
{
    Session *session = allocate(setup, fault);
    if (session &&
        (notes_add(&session->history.rulesets, (Note){.ruleset = ruleset}) ||
         out_of_memory(fault)) &&
        session_run_start(session, fault) && session_note_checksum(session, fault))
        return session;
    session_free(session);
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

Session *session_open(History *history, const Setup *setup, Fault *fault)
{
    Session *session = allocate(setup, fault);
    if (session && (history_copy(&session->history, history) || out_of_memory(fault))) {
        session->owned = history->rulesets;
        history->rulesets = (Notes){0};
    }
    free_rulesets(&history->rulesets, NULL);
    history_clear(history);
    if (session && session->owned.count > 0 && session_run_start(session, fault))
        return session;
    session_free(session);
    return NULL;
}

void session_free(Session *session)
{
    if (!session)
        return;
    if (session->game)
        ruleset_end(session->game);
    free_rulesets(&session->owned, NULL);
    free(session->owned.notes);
    history_clear(&session->history);
    history_clear(&session->undone);
    free((char *)session->setup.board);
    free((char *)session->setup.board_name);
    free((char *)session->setup.queue);
    free(session);
}

void session_forget_undone(Session *session)
{
    history_clear(&session->undone);
    session->undone_locked = 0;
}

bool session_start_over(Session *session, const Ruleset *ruleset, Fault *fault)
{
    if (!session_start_game(session, ruleset, NULL, fault))
        return false;
    history_cut(&session->history, 0);
    session->history.rulesets.notes[0].ruleset = ruleset;
    session->history.rulesets.count = session->rulesets_used = 1;
    session->inputs_used = 0;
    session->tick = session->edited = 0;
    session->differs = -1;
    session_forget_undone(session);
    return session_note_checksum(session, fault);
}

bool session_restart(Session *session, uint64_t seed, Fault *fault)
{
    const Ruleset *ruleset = session->latest ? session->latest : session_ruleset(session);
    uint64_t old_seed = session->setup.seed;
    session->setup.seed = seed;
    if (!session_start_over(session, ruleset, fault)) {
        session->setup.seed = old_seed;
        return false;
    }
    free_rulesets(&session->owned, ruleset);
    forget_practice(session);
    return true;
}

void session_watch(Session *session, Watcher watcher)
{
    session->watcher = watcher;
}

Game *session_game(const Session *session)
{
    return session->game;
}

const Ruleset *session_ruleset(const Session *session)
{
    return session->history.rulesets.notes[session->rulesets_used - 1].ruleset;
}

const Setup *session_setup(const Session *session)
{
    return &session->setup;
}

const History *session_history(const Session *session)
{
    return &session->history;
}

const Tape *session_tape(const Session *session)
{
    return &session->history.tape;
}

int64_t session_tick(const Session *session)
{
    return session->tick;
}

const char *session_practice(const Session *session)
{
    return session->practice[0] ? session->practice : NULL;
}

void session_set_practice(Session *session, const char *reason)
{
    if (!session->practice[0])
        text_copy(session->practice, sizeof session->practice, reason);
}
