#include "match/piece_test.h"

#include "core/board_text.h"
#include "format/scenario_text.h"
#include "format/storage.h"
#include "format/summary.h"
#include "platform/file.h"
#include "platform/save.h"

#include <stdlib.h>
#include <string.h>

/* One piece's time in play: the ticks after `start`, up to `end`. */
typedef struct {
    int64_t start, end;
    char name[NAME_SIZE];
    char *board;
    char queue[(PREVIEW_MAX + 2) * 4 + 1];
    int level;
    Actions held; /* at the start */

    Board result;
    bool live; /* at the end, as `piece` */
    Piece piece;
} Span;

/* A test that has been run. */
typedef struct {
    bool holds_scripts; /* since `mino test` would not find them */
    Ruleset *ruleset;
    Setup setup;
    Tape tape;
    Game *game;
} Trial;

/* ---- Finding the piece. */

/* The last of these ticks with an input of this type, or 0. */
static int64_t last_input(const Tape *tape, int64_t after, int64_t until, InputType type)
{
    for (size_t i = tape->count; i-- > 0 && tape->ticks[i] > after;)
        if (tape->ticks[i] <= until && tape->inputs[i].type == type)
            return tape->ticks[i];
    return 0;
}

static bool is_pressed(const Tape *tape, const Span *span, Action action)
{
    for (size_t i = tape->count; i-- > 0 && tape->ticks[i] > span->start;)
        if (tape->ticks[i] <= span->end && tape->inputs[i].type == INPUT_PRESS &&
            tape->inputs[i].action == action)
            return true;
    return false;
}

/* The live piece, once a key has been pressed for it; until then, the one before. */
static void find_ticks(const Match *match, Span *span)
{
    const History *history = match_history(match, 0);
    span->end = match_tick(match) - (match_game(match, 0)->phase == PHASE_FAULT);
    const Note *start = notes_at(&history->pieces, span->end);
    if (start && game_piece(match_game(match, 0)) &&
        !last_input(&history->tape, start->tick, span->end, INPUT_PRESS)) {
        span->end = start->tick;
        start = notes_at(&history->pieces, span->end - 1);
    }
    span->start = start ? start->tick : 0;
}

static void add_letter(Span *span, const Rules *rules, int kind)
{
    size_t used = strlen(span->queue);
    if (kind != NO_KIND)
        snprintf(span->queue + used, sizeof span->queue - used, "%s", rules->kinds[kind].letter);
}

/* A test starts with nothing held, so a piece that comes out of the hold comes from the queue. */
static void note_start(Span *span, const Game *game, const Tape *tape)
{
    memcpy(span->name, game->rules->kinds[game->piece.kind].name, NAME_SIZE);
    span->level = game->level;
    span->held = game->keys.held;
    add_letter(span, game->rules, game->piece.kind);
    if (is_pressed(tape, span, ACTION_HOLD))
        add_letter(span, game->rules, game->hold);
    for (int i = 0; i < game->rules->preview; i++)
        add_letter(span, game->rules, game_next(game, i));
}

static char *board_text(const Game *game)
{
    char *text = calloc((size_t)game->board.top + 1, ROW_TEXT_SIZE);
    char *end = text;
    for (int y = game->board.top - 1; text && y >= 0; y--) {
        board_row_text(&game->board, game->rules, y, end);
        end += strlen(end);
        *end++ = '\n';
    }
    return text;
}

/* The board is the one after the last stroke of paint or reload that the piece saw. */
static bool visit(Match *match, Span *span, Fault *fault)
{
    const History *history = match_history(match, 0);
    int64_t painted = last_input(&history->tape, span->start, span->end, INPUT_PAINT);
    int64_t reloaded = notes_at(&history->rulesets, span->end)->tick;
    int64_t changed = painted > reloaded ? painted : reloaded;
    if (!match_seek(match, span->start, fault))
        return false;
    note_start(span, match_game(match, 0), &history->tape);
    int64_t locked = match_game(match, 0)->locked;
    if (changed > span->start && !match_seek(match, changed, fault))
        return false;
    if (match_game(match, 0)->locked != locked && !match_seek(match, span->start, fault))
        return false;
    span->board = board_text(match_game(match, 0));
    if (!span->board)
        return fault_set(fault, "out of memory");
    if (!match_seek(match, span->end, fault))
        return false;
    const Game *game = match_game(match, 0);
    span->result = game->board;
    span->live = game_piece(game) && game->locked == locked;
    span->piece = game->piece;
    return true;
}

/* ---- Trying tests out, on the scripts as `mino test` will find them. */

static void trial_clear(Trial *trial)
{
    if (trial->game)
        ruleset_end(trial->game);
    if (trial->ruleset)
        ruleset_free(trial->ruleset);
    tape_clear(&trial->tape);
    *trial = (Trial){.holds_scripts = trial->holds_scripts};
}

static bool are_files(const Sources *sources)
{
    for (const Source *file = sources->files; file < sources->files + sources->file_count; file++)
        if (!file->path || file_status(file->path).kind == FILE_STREAM)
            return false;
    return true;
}

/* Scripts that came from a replay or a pipe count only if their names lead to the same texts. */
static bool is_on_disk(const Ruleset *ruleset)
{
    Recipe recipe = *ruleset_recipe(ruleset);
    const Sources *played = recipe.sources;
    if (are_files(played))
        return true;
    Fault missing;
    recipe.sources = NULL;
    Ruleset *named = strchr(recipe.stack, '/') ? NULL : ruleset_load(&recipe, &missing);
    const Sources *found = named ? ruleset_recipe(named)->sources : NULL;
    bool same = found && are_files(found) && sources_digest(0, found) == sources_digest(0, played);
    ruleset_free(named);
    return same;
}

/* `set` is one more --set value, or NULL. */
static Ruleset *load(const Trial *trial, const Match *match, const char *set, Fault *fault)
{
    Recipe recipe = *ruleset_recipe(match_ruleset(match, 0));
    size_t count = 0;
    while (recipe.sets && recipe.sets[count])
        count++;
    const char **sets = (const char **)calloc(count + 2, sizeof *sets);
    if (!sets) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        sets[i] = recipe.sets[i];
    sets[count] = set;
    recipe.sets = sets;
    recipe.sources = trial->holds_scripts ? recipe.sources : NULL;
    Ruleset *ruleset = ruleset_load(&recipe, fault);
    free((void *)sets);
    return ruleset;
}

/* Copies the keys of the ticks after `start`. Those in `held` are pressed first. */
static bool copy_keys(Tape *to, const Tape *from, int64_t start, int64_t end, Actions held)
{
    bool fine = true;
    for (Action action = 0; action < ACTIONS_MAX; action++)
        if (actions_have(held, action))
            fine &= tape_add(to, 1, (Input){.type = INPUT_PRESS, .action = action});
    for (size_t i = 0; i < from->count && from->ticks[i] <= end; i++) {
        Input input = from->inputs[i];
        bool press = input.type == INPUT_PRESS;
        if (from->ticks[i] <= start ||
            !(press || (input.type == INPUT_RELEASE && actions_have(held, input.action))))
            continue;
        held = press ? held | 1U << input.action : held & ~(1U << input.action);
        fine &= tape_add(to, from->ticks[i] - start, input);
    }
    to->length = end - start;
    return fine;
}

static bool run(Trial *trial, Fault *fault)
{
    trial->game = trial->ruleset ? ruleset_start(trial->ruleset, &trial->setup, fault) : NULL;
    Game *game = trial->game;
    for (size_t cursor = 0; game && game->tick < trial->tape.length && game_running(game);)
        if (!tape_step(&trial->tape, &cursor, game))
            return fault_set(fault, "%s", game->policy->fault->message);
    return game;
}

static bool try_piece(Trial *trial, const Match *match, const Span *span, Actions held,
                      Fault *fault)
{
    char level[32];
    snprintf(level, sizeof level, "level=%d", span->level);
    trial_clear(trial);
    trial->ruleset =
        load(trial, match, span->level == match_game(match, 0)->rules->level ? NULL : level, fault);
    trial->setup = (Setup){.board = span->board, .queue = span->queue};
    return (copy_keys(&trial->tape, match_tape(match, 0), span->start, span->end, held) ||
            fault_set(fault, "out of memory")) &&
           run(trial, fault);
}

static bool try_game(Trial *trial, const Match *match, const Span *span, Fault *fault)
{
    const Setup *setup = match_setup(match, 0);
    trial_clear(trial);
    trial->ruleset = load(trial, match, NULL, fault);
    trial->setup = (Setup){.seed = setup->seed, .board = setup->board, .queue = setup->queue};
    return copy_keys(&trial->tape, match_tape(match, 0), 0, span->end, 0) && run(trial, fault);
}

static bool ends_the_same(const Trial *trial, const Span *span)
{
    const Piece *piece = game_piece(trial->game);
    return memcmp(trial->game->board.rows, span->result.rows, sizeof span->result.rows) == 0 &&
           (!span->live || (piece && memcmp(piece, &span->piece, sizeof *piece) == 0));
}

/* From the shortest test to the longest; and if none is faithful, the shortest. */
static bool choose(Trial *trial, const Match *match, const Span *span, bool *faithful, Fault *fault)
{
    Actions repeating = span->held & (1U << ACTION_LEFT | 1U << ACTION_RIGHT | 1U << ACTION_DOWN);
    *faithful = (try_piece(trial, match, span, 0, fault) && ends_the_same(trial, span)) ||
                (repeating && try_piece(trial, match, span, repeating, fault) &&
                 ends_the_same(trial, span)) ||
                (try_game(trial, match, span, fault) && ends_the_same(trial, span));
    return *faithful || try_piece(trial, match, span, 0, fault);
}

/* ---- Writing. */

/* Writes the stack as seen from beside its first own file, and returns that file's path or NULL. */
static const char *write_stack(const Ruleset *ruleset, FILE *out)
{
    const Sources *sources = ruleset_recipe(ruleset)->sources;
    const char *first = NULL;
    const char *plus = "";
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++) {
        const Source *file = &sources->files[link->file];
        if (!link_is_stack(link) || !file->path || *file->path != '/')
            continue;
        const char *name = file->path + file_folder_length(file->path);
        bool shipped = source_is_shipped(file);
        first = first || shipped ? first : file->path;
        if (shipped)
            fprintf(out, "%s%.*s", plus, (int)strcspn(name, "."), name);
        else if (file_folder_length(first) == file_folder_length(file->path) &&
                 strncmp(first, file->path, (size_t)file_folder_length(first)) == 0)
            fprintf(out, "%s./%s", plus, name);
        else
            fprintf(out, "%s%s", plus, file->path);
        plus = "+";
    }
    return first;
}

static char *write_file(const Trial *trial, const Span *span, Fault *fault)
{
    char *stack = NULL;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&stack, &size);
    const char *beside = out && !trial->holds_scripts ? write_stack(trial->ruleset, out) : NULL;
    out = out && fclose(out) == 0 ? open_memstream(&text, &size) : NULL;

    char name[NAME_SIZE + 32];
    snprintf(name, sizeof name, "%s %s", span->name, span->live ? "moves as played" : "as played");
    Recipe recipe = *ruleset_recipe(trial->ruleset);
    recipe.stack = trial->holds_scripts ? NULL : stack;
    Scenario scenario = {name, &recipe, &trial->setup, &trial->tape, trial->game};
    bool written = out && scenario_write(&scenario, out);
    written = out && fclose(out) == 0 && written;

    fault_set(fault, "out of memory");
    char *stem = beside ? file_path("%.*spiece", file_folder_length(beside), beside)
                        : storage_path(FOLDER_DATA, "tests/piece", fault);
    if (written && size > SOURCE_MAX_SIZE)
        written =
            fault_set(fault, "it would be over a script's limit of %d bytes", SOURCE_MAX_SIZE);
    char *path = written && stem ? save_numbered(stem, "_test.lua", text, fault) : NULL;
    free(stem);
    free(text);
    free(stack);
    return path;
}

char *piece_test_save(Match *match, bool *faithful, Fault *fault)
{
    int64_t now = match_tick(match);
    Span span = {0};
    Trial trial = {.holds_scripts = !is_on_disk(match_ruleset(match, 0))};
    char *path = NULL;
    find_ticks(match, &span);
    if (span.end == span.start)
        fault_set(fault, "no piece has moved yet");
    else if (match_setup(match, 0)->untimed ||
             last_input(match_tape(match, 0), span.start, span.end, INPUT_PLACE))
        fault_set(fault, "a bot placed this piece without pressing keys");
    else if (visit(match, &span, fault) && choose(&trial, match, &span, faithful, fault))
        path = write_file(&trial, &span, fault);
    trial_clear(&trial);
    free(span.board);
    Fault again; /* if the game had failed there, it does once more */
    match_seek(match, now, &again);
    return path;
}
