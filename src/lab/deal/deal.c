#include "lab/deal/deal.h"

#include "core/digest.h"

enum { TRIAL_PIECES = 500, BATCH = 4096, LEAST_TICKS = 30, MORE_TICKS = 61 };

/* A game that stands still but for its dealer, its clock and its count of pieces. */
typedef struct {
    Game *game;
    Random pace;
    bool begun;
} Table;

static bool open_table(Table *table, const Deal *deal, bool aloud, Fault *fault)
{
    Setup setup = deal->setup;
    if (!aloud)
        setup.watcher = (Watcher){0};
    *table = (Table){ruleset_start(deal->ruleset, &setup, fault),
                     .pace = random_stream(setup.seed, STREAM_BOT)};
    return table->game;
}

/* Sets `kind` to the next piece in play, or to NO_KIND if the dealer has no more. The preview is
 * kept full as in a game, so a dealer that ignores the game gives the same pieces as there. */
static bool next_piece(Table *table, int *kind, Fault *fault)
{
    Game *game = table->game;
    bool first = !table->begun && game->spawns > 0;
    table->begun = true;
    *kind = first ? game->piece.kind : NO_KIND;
    if (first)
        return true;

    const Policy *policy = game->policy;
    game->tick += LEAST_TICKS + (int64_t)random_below(&table->pace, MORE_TICKS);
    game->locked = game->spawns++;
    game->phase = PHASE_ENTRY;
    for (unsigned had = QUEUE_SIZE;
         game->queue.count != had && game->queue.count <= (unsigned)game->rules->preview;) {
        had = game->queue.count;
        if (!policy->hooks[HOOK_DEAL](policy->context, HOOK_DEAL, game, &(Event){0})) {
            *fault = *policy->fault;
            return false;
        }
    }
    if (game->queue.count > 0) {
        *kind = game->queue.ring[game->queue.head];
        game->queue.head = (game->queue.head + 1) % QUEUE_SIZE;
        game->queue.count--;
        game->piece = rules_spawn(game->rules, *kind);
    }
    return true;
}

/* ---- What it looks at. */

static void disguise(Table *table, Sight sight, int piece)
{
    Game *game = table->game;
    Board *board = &game->board;
    Cell garbage = rules_cell(game->rules, GARBAGE);
    int x = piece * 7 % board->width;
    int y = piece / 2 % (game->rules->height - 1 > 0 ? game->rules->height - 1 : 1);
    if (sight == SIGHT_CLOCK)
        game->tick += 1000 + piece;
    else if (sight == SIGHT_LEVEL)
        game->level += 2;
    else if (sight == SIGHT_FIGURES)
        game->score += 1000 * ++game->lines;
    else if (sight == SIGHT_BOARD)
        board_set(board, x, y, board_cell(board, x, y) ? NULL : &garbage);
}

/* A digest of the first pieces, while one thing changes; or nothing, for SIGHT_COUNT. A dealer that
 * fails on such a game has looked at it. */
static uint64_t trial(const Deal *deal, Sight sight)
{
    Table table;
    Fault ignored;
    uint64_t digest = 0;
    bool going = open_table(&table, deal, false, &ignored);
    for (int piece = 0, kind = 0; going && piece < TRIAL_PIECES; piece++) {
        disguise(&table, sight, piece);
        going = next_piece(&table, &kind, &ignored) && kind != NO_KIND;
        digest = digest_number(digest, (uint64_t)kind);
    }
    ruleset_end(table.game);
    return digest;
}

/* ---- Counting. */

static void tally(Deal *deal, int kind)
{
    KindTally *own = &deal->kinds[kind];
    int64_t gap = deal->pieces - own->last;
    bool again = own->count++ > 0;
    own->last = ++deal->pieces;
    deal->run = again && gap == 0 ? deal->run + 1 : 1;
    deal->longest_run = deal->run > deal->longest_run ? deal->run : deal->longest_run;
    if (!again)
        return;
    deal->gaps[gap < GAPS_COUNTED ? gap : GAPS_COUNTED]++;
    deal->gap_count++;
    deal->gap_sum += gap;
    own->longest_gap = gap > own->longest_gap ? gap : own->longest_gap;
}

static bool count_pieces(Task *task, Deal *deal, Fault *fault)
{
    int64_t pieces = task->total / task->items;
    Table table;
    bool fine = open_table(&table, deal, true, fault);
    for (int kind = 0; fine && deal->pieces < pieces && !deal->ran_out && !task->stopped;) {
        fine = next_piece(&table, &kind, fault);
        deal->ran_out = kind == NO_KIND;
        if (!deal->ran_out)
            tally(deal, kind);
        if (deal->pieces % BATCH == 0)
            task->done += BATCH;
    }
    ruleset_end(table.game);
    return fine;
}

static bool work(Task *task, Fault *fault)
{
    for (int64_t item; (item = task_take(task)) >= 0;) {
        Deal *deal = (Deal *)task->context + item;
        if (!ruleset_has(deal->ruleset, HOOK_DEAL))
            return fault_set(fault, "%s has no dealer", ruleset_recipe(deal->ruleset)->stack);
        uint64_t plain = trial(deal, SIGHT_COUNT);
        for (Sight sight = 0; sight < SIGHT_COUNT; sight++)
            deal->sees[sight] = trial(deal, sight) != plain;
        if (!count_pieces(task, deal, fault))
            return false;
    }
    return true;
}

bool deal_run(Deal *deals, int count, int64_t pieces, const Crew *crew, Fault *fault)
{
    return crew_run(crew, &(Task){work, deals, count, .total = count * pieces}, fault);
}
