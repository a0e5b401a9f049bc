#include "format/session.h"

#include "core/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct Session {
    Setup setup; /* owns its texts; its watcher is `relay` */
    Watcher watcher;
    bool silent;

    History history;
    Notes owned;           /* the rule sets to free */
    const Ruleset *latest; /* from the last session_reload, or NULL */

    Game *game;
    int64_t tick;
    size_t inputs_used, rulesets_used; /* of the history's */

    History undone;        /* the history before the first of a run of undos */
    int64_t undone_locked; /* the pieces fixed in it; 0 if there is nothing to redo */

    bool jumped;    /* the keys that the game holds may not be those that the player does */
    int64_t edited; /* the tick that further edits may join, or 0 */
    int64_t differs;
    char practice[NAME_SIZE];
};

static bool out_of_memory(Fault *fault)
{
    return fault_set(fault, "out of memory");
}

static void relay(void *context, Hook hook, const Game *game, const Event *event)
{
    const Session *session = context;
    if (!session->silent && session->watcher.hear)
        session->watcher.hear(session->watcher.context, hook, game, event);
}

/* ---- Running the history. */

/* Replaces the game with a new one, which goes on from `resume` unless that is NULL. */
static bool start_game(Session *session, const Ruleset *ruleset, const Game *resume, Fault *fault)
{
    Setup setup = session->setup;
    if (resume) {
        setup.resume = resume;
        setup.board = setup.queue = NULL;
    }
    Game *game = ruleset_start(ruleset, &setup, fault);
    if (!game)
        return false;
    if (session->game)
        ruleset_end(session->game);
    session->game = game;
    return true;
}

static bool run_reloads(Session *session, Fault *fault)
{
    const Notes *rulesets = &session->history.rulesets;
    for (; session->rulesets_used < rulesets->count; session->rulesets_used++) {
        const Note *next = &rulesets->notes[session->rulesets_used];
        if (next->tick > session->tick)
            break;
        if (!start_game(session, next->ruleset, session->game, fault))
            return false;
    }
    return true;
}

static bool run_start(Session *session, Fault *fault)
{
    if (!start_game(session, session->history.rulesets.notes[0].ruleset, NULL, fault))
        return false;
    session->tick = 0;
    session->inputs_used = 0;
    session->rulesets_used = 1;
    return run_reloads(session, fault);
}

/* A replay's file does not hold these notes, so they are made when a tick first runs. */
static bool note_piece(Session *session)
{
    Notes *pieces = &session->history.pieces;
    const Game *game = session->game;
    Note last = pieces->count ? pieces->notes[pieces->count - 1] : (Note){0};
    return game->locked <= last.value || session->tick <= last.tick || !game_piece(game) ||
           notes_add(pieces, (Note){.tick = session->tick, .value = game->locked});
}

static bool run_tick(Session *session, Fault *fault)
{
    const Tape *tape = &session->history.tape;
    size_t first = session->inputs_used;
    session->tick++;
    while (session->inputs_used < tape->count && tape->ticks[session->inputs_used] == session->tick)
        session->inputs_used++;
    size_t count = session->inputs_used - first;
    if (!game_step(session->game, count ? tape->inputs + first : NULL, count)) {
        *fault = *session->game->policy->fault;
        return false;
    }
    return run_reloads(session, fault) && (note_piece(session) || out_of_memory(fault));
}

/* Runs silently up to a tick, from the present one or from the start. */
static bool run_until(Session *session, int64_t tick, bool from_start, Fault *fault)
{
    session->silent = true;
    bool fine = !from_start || run_start(session, fault);
    while (fine && session->tick < tick)
        fine = run_tick(session, fault);
    session->silent = false;
    return fine;
}

/* ---- Beginning and ending. */

static bool note_checksum(Session *session, Fault *fault)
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
        run_start(session, fault) && note_checksum(session, fault))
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
    if (session && session->owned.count > 0 && run_start(session, fault))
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

static void forget_undone(Session *session)
{
    history_clear(&session->undone);
    session->undone_locked = 0;
}

static bool start_over(Session *session, const Ruleset *ruleset, Fault *fault)
{
    if (!start_game(session, ruleset, NULL, fault))
        return false;
    history_cut(&session->history, 0);
    session->history.rulesets.notes[0].ruleset = ruleset;
    session->history.rulesets.count = session->rulesets_used = 1;
    session->inputs_used = 0;
    session->tick = session->edited = 0;
    session->differs = -1;
    forget_undone(session);
    return note_checksum(session, fault);
}

bool session_restart(Session *session, uint64_t seed, Fault *fault)
{
    const Ruleset *ruleset = session->latest ? session->latest : session_ruleset(session);
    uint64_t old_seed = session->setup.seed;
    session->setup.seed = seed;
    if (!start_over(session, ruleset, fault)) {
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

/* ---- Playing. */

static void cut_here(Session *session)
{
    if (session->tick < session->history.tape.length)
        session_set_practice(session, "the game was rewound");
    history_cut(&session->history, session->tick);
    session->history.rulesets.count = session->rulesets_used;
}

static bool change_rules(Session *session, const Ruleset *ruleset, Fault *fault)
{
    Notes *rulesets = &session->history.rulesets;
    if (rulesets->count > RELOADS_MAX)
        return fault_set(fault, "one game takes %d reloads at most: restart it", RELOADS_MAX);
    if (!notes_add(rulesets, (Note){.tick = session->tick, .ruleset = ruleset}))
        return out_of_memory(fault);
    if (!run_reloads(session, fault)) {
        rulesets->count--;
        return false;
    }
    session->jumped = true;
    session->edited = 0;
    return note_checksum(session, fault);
}

/* Makes the present tick the last, under the latest rules. */
static bool play_from_here(Session *session, Fault *fault)
{
    cut_here(session);
    return !session->latest || session->latest == session_ruleset(session) ||
           !game_running(session->game) || change_rules(session, session->latest, fault);
}

static bool record_input(Session *session, int64_t tick, Input input)
{
    if (input.type == INPUT_PLACE)
        session_set_practice(session, "a bot played");
    if (input.type == INPUT_PAINT || input.type == INPUT_NEXT) {
        session_set_practice(session, "the game was edited");
        forget_undone(session);
    }
    return tape_add(&session->history.tape, tick, input);
}

static bool record_tick(Session *session, const Input *inputs, size_t count)
{
    int64_t tick = session->tick + 1;
    Actions stale = session->jumped ? session->game->keys.held : 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions_have(stale, action) &&
            !record_input(session, tick, (Input){.type = INPUT_RELEASE, .action = action}))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!record_input(session, tick, inputs[i]))
            return false;
    session->history.tape.length = tick;
    session->jumped = false;
    return true;
}

bool session_step(Session *session, const Input *inputs, size_t count, Fault *fault)
{
    if (session->game->phase == PHASE_FAULT) {
        *fault = *session->game->policy->fault;
        return false;
    }
    if (!play_from_here(session, fault))
        return false;
    if (!game_running(session->game))
        return true;
    if (!record_tick(session, inputs, count))
        return out_of_memory(fault);
    int64_t locked = session->game->locked;
    bool ran = run_tick(session, fault);
    if (session->game->locked != locked)
        forget_undone(session);
    return note_checksum(session, fault) && ran;
}

bool session_play(Session *session, const Tape *tape, Fault *fault)
{
    size_t used = 0;
    for (int64_t tick = 1; tick <= tape->length && game_running(session->game); tick++) {
        size_t first = used;
        while (used < tape->count && tape->ticks[used] == tick)
            used++;
        if (!session_step(session, used > first ? tape->inputs + first : NULL, used - first, fault))
            return false;
    }
    return true;
}

bool session_edit(Session *session, Input input, Fault *fault)
{
    int64_t tick = session->tick;
    int64_t locked = session->game->locked;
    bool fine = false;
    if (tick > 0 && tick == session->edited && game_running(session->game))
        fine = (record_input(session, tick, input) || out_of_memory(fault)) &&
               run_until(session, tick, true, fault) && note_checksum(session, fault);
    else
        fine = session_step(session, &input, 1, fault);
    /* An edit that joined a tick in which a piece was fixed would come before that. */
    session->edited = session->game->locked == locked ? session->tick : 0;
    return fine;
}

/* A game that has yet to begin, or has ended, has no position worth carrying over. */
static bool reload(Session *session, const Ruleset *ruleset, Fault *fault)
{
    if (session->game->phase == PHASE_FAULT && !run_until(session, session->tick - 1, true, fault))
        return false;
    if (session->tick == 0)
        return start_over(session, ruleset, fault);
    if (session->game->phase == PHASE_OVER)
        return true;
    session->practice[0] = '\0';
    session_set_practice(session, "the rules were reloaded");
    cut_here(session);
    return change_rules(session, ruleset, fault);
}

bool session_reload(Session *session, Ruleset *ruleset, Fault *fault)
{
    if (!notes_add(&session->owned, (Note){.ruleset = ruleset})) {
        ruleset_free(ruleset);
        return out_of_memory(fault);
    }
    bool fine = reload(session, ruleset, fault);
    if (fine || session_ruleset(session) == ruleset) {
        session->latest = ruleset;
    } else {
        session->owned.count--;
        ruleset_free(ruleset);
    }
    return fine;
}

void session_take_over(Session *session)
{
    session->practice[0] = '\0';
    session_set_practice(session, "it began as a replay");
    cut_here(session);
    session->jumped = true;
    session->differs = -1;
}

/* ---- Undo and redo. */

bool session_can_undo(const Session *session)
{
    return session->game->locked > 0;
}

bool session_can_redo(const Session *session)
{
    return session->undone_locked > session->game->locked;
}

bool session_undo(Session *session, Fault *fault)
{
    if (!session_can_undo(session))
        return true;
    int64_t locked = session->game->locked;
    if (session->undone_locked == 0) {
        if (!history_copy(&session->undone, &session->history))
            return out_of_memory(fault);
        history_cut(&session->undone, session->tick);
        session->undone_locked = locked;
    }
    const Note *start = notes_at(&session->history.pieces, session->tick);
    if (start && start->value >= locked)
        start = notes_at(&session->history.pieces, start->tick - 1);
    session_set_practice(session, "a piece was undone");
    return session_seek(session, start ? start->tick : 0, fault) && play_from_here(session, fault);
}

bool session_redo(Session *session, Fault *fault)
{
    if (!session_can_redo(session))
        return true;
    History history = {0};
    if (!history_copy(&history, &session->undone))
        return out_of_memory(fault);
    int64_t tick = history.tape.length;
    for (size_t i = history.pieces.count; i-- > 0;)
        if (history.pieces.notes[i].value > session->game->locked)
            tick = history.pieces.notes[i].tick;

    History old = session->history;
    session->history = history;
    session->silent = true;
    if (!run_start(session, fault)) {
        session->history = old;
        old = history;
        tick = -1;
    }
    session->silent = false;
    history_clear(&old);
    return tick >= 0 && session_seek(session, tick, fault) && play_from_here(session, fault);
}

/* ---- Watching. */

static void compare_checksum(Session *session)
{
    const Note *recorded = notes_at(&session->history.checksums, session->tick);
    if ((session->differs < 0 || session->tick < session->differs) && recorded &&
        recorded->value != history_checksum(session->game))
        session->differs = session->tick;
}

bool session_advance(Session *session, Fault *fault)
{
    if (session->tick >= session->history.tape.length)
        return true;
    bool fine = run_tick(session, fault);
    compare_checksum(session);
    return fine;
}

bool session_seek(Session *session, int64_t tick, Fault *fault)
{
    int64_t length = session->history.tape.length;
    tick = tick < 0 ? 0 : tick > length ? length : tick;
    session->jumped = true;
    session->edited = 0;
    return run_until(session, tick, tick < session->tick, fault);
}

int64_t session_piece_start(const Session *session)
{
    const Note *start = notes_at(&session->history.pieces, session->tick - 1);
    return start ? start->tick : 0;
}

bool session_verify(Session *session, Fault *fault)
{
    session->differs = -1;
    bool fine = session_seek(session, 0, fault);
    if (fine)
        compare_checksum(session);
    while (fine && session->differs < 0 && session->tick < session->history.tape.length)
        fine = session_advance(session, fault);
    if (session->differs < 0)
        return fine;
    return fault_set(fault, "the game differs from the recording at tick %" PRId64 "%s%s",
                     session->differs, fine ? "" : "\n", fine ? "" : fault->message);
}

int64_t session_differs(const Session *session)
{
    return session->differs;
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
