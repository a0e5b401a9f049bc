/* The chooser that a bot file describes. */
#include "bot/chooser.h"

#include "bot/blocks.h"
#include "bot/features.h"
#include "core/digest.h"
#include "script/bot_file.h"

#include <stdlib.h>

typedef struct {
    Chooser chooser;
    BotFile *file;
    bool has_function;
    Blocks blocks;
    Scales scales;
    Scales single[FEATURE_COUNT]; /* each weighs one feature alone, and so measures it */
    Buffer measures;
} FileChooser;

static void fix_and_clear(Board *after, const Game *game, const Piece *piece, bool clears)
{
    board_copy(after, &game->board);
    shape_fix(piece_shape(game->rules, piece), after, piece->x, piece->y, (Cell){0});
    for (int y = after->top - 1; y >= 0 && clears; y--)
        if (after->rows[y] == after->full)
            board_remove_row(after, y);
}

/* `board` and `placements` are the choices as the scales see them. */
static bool ask_function(FileChooser *own, const Game *game, Choices *choices, const Board *board,
                         Placements placements, Fault *fault)
{
    int count = choices->count;
    double *measures =
        buffer_reserve(&own->measures, FEATURE_COUNT * count + VALUES_SPARE, sizeof *measures);
    if (!measures)
        return fault_set(fault, "out of memory");
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        scales_weigh(&own->single[feature], board, placements, measures + feature * count);

    Board after;
    board_init(&after, game->board.width, game->board.height, false, NULL);
    for (int i = 0; i < count; i++) {
        double features[FEATURE_COUNT];
        for (int feature = 0; feature < FEATURE_COUNT; feature++)
            features[feature] = measures[feature * count + i];
        BotMove move = {
            .game = game,
            .piece = placement_piece(&game->piece, choices->list[i]),
            .hold = i >= choices->direct,
            .after = &after,
            .features = features,
            .value = choices->values[i],
        };
        fix_and_clear(&after, game, &move.piece, own->scales.clears);
        if (!bot_file_evaluate(own->file, &move, fault))
            return false;
        choices->values[i] = move.value;
    }
    return true;
}

static BotStatus rate(Chooser *chooser, Game *game, Choices *choices, Fault *fault)
{
    FileChooser *own = (FileChooser *)chooser;
    const Board *board = &game->board;
    Placements placements = {choices->count, choices->list};
    blocks_follow(&own->blocks, game->rules);
    if (own->blocks.scale > 1) {
        placements = blocks_view(&own->blocks, board, placements);
        board = &own->blocks.board;
    }
    if (!placements.list) {
        fault_set(fault, "out of memory");
        return BOT_FAULT;
    }
    scales_weigh(&own->scales, board, placements, choices->values);
    bool rated = !own->has_function || ask_function(own, game, choices, board, placements, fault);
    return rated ? BOT_READY : BOT_FAULT;
}

static void restart(Chooser *chooser)
{
    bot_file_restart(((FileChooser *)chooser)->file);
}

static void free_chooser(Chooser *chooser)
{
    FileChooser *own = (FileChooser *)chooser;
    bot_file_close(own->file);
    blocks_clear(&own->blocks);
    free(own->measures.data);
    free(own);
}

Chooser *chooser_from_file(const Ruleset *ruleset, const char *name, Watcher watcher, Fault *fault)
{
    double weights[FEATURE_COUNT];
    FileChooser *own = calloc(1, sizeof *own);
    if (own && blocks_init(&own->blocks, ruleset_rules(ruleset)))
        own->file = bot_file_open(name, feature_names, weights, watcher, fault);
    else
        fault_set(fault, "out of memory");
    if (!own || !own->file) {
        if (own)
            free_chooser(&own->chooser);
        return NULL;
    }
    own->chooser = (Chooser){.rate = rate, .restart = restart, .free = free_chooser};
    own->chooser.digest = sources_digest(0, bot_file_sources(own->file));
    own->has_function = bot_file_has_function(own->file);

    const Rules *rules = &own->blocks.rules;
    bool clears = rules->clears || ruleset_has(ruleset, HOOK_CLEAR); /* the best guess there is */
    scales_init(&own->scales, rules, clears, weights);
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        double alone[FEATURE_COUNT] = {0};
        alone[feature] = 1;
        scales_init(&own->single[feature], rules, clears, alone);
    }
    return &own->chooser;
}
