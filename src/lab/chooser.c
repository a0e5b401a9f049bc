/* The chooser that a bot file describes. */
#include "lab/chooser.h"

#include "lab/bot/features.h"
#include "lab/digest.h"
#include "script/bot_file.h"

#include <stdlib.h>

enum { AT_ONCE = 64 };

typedef struct {
    Chooser chooser;
    BotFile *file;
    Scales scales;
    Scales single[FEATURE_COUNT]; /* each weighs one feature alone, and so measures it */
} FileChooser;

static BotStatus rate_by_weights(Chooser *chooser, const Game *game, Choices *choices, Fault *fault)
{
    (void)fault;
    scales_weigh(&((FileChooser *)chooser)->scales, &game->board,
                 (Placements){choices->count, choices->list}, choices->values);
    return BOT_READY;
}

static void fix_and_clear(Board *after, const Scales *scales, const Game *game, const Piece *piece)
{
    board_copy(after, &game->board);
    shape_fix(piece_shape(game->rules, piece), after, piece->x, piece->y, (Cell){0});
    for (int y = after->top - 1; y >= 0 && scales->clears; y--)
        if (after->rows[y] == after->full)
            board_remove_row(after, y);
}

static bool ask_about(FileChooser *own, const Game *game, Choices *choices, int first, Fault *fault)
{
    Placements some = {choices->count - first, choices->list + first};
    some.count = some.count < AT_ONCE ? some.count : AT_ONCE;
    double measures[FEATURE_COUNT][AT_ONCE];
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        scales_weigh(&own->single[feature], &game->board, some, measures[feature]);

    Board after;
    board_init(&after, game->board.width, game->board.height, false, NULL);
    for (int i = 0; i < some.count; i++) {
        double features[FEATURE_COUNT];
        for (int feature = 0; feature < FEATURE_COUNT; feature++)
            features[feature] = measures[feature][i];
        BotMove move = {
            .game = game,
            .piece = placement_piece(&game->piece, some.list[i]),
            .hold = first + i >= choices->direct,
            .after = &after,
            .features = features,
            .value = choices->values[first + i],
        };
        fix_and_clear(&after, &own->scales, game, &move.piece);
        if (!bot_file_evaluate(own->file, &move, fault))
            return false;
        choices->values[first + i] = move.value;
    }
    return true;
}

static BotStatus rate_by_function(Chooser *chooser, const Game *game, Choices *choices,
                                  Fault *fault)
{
    rate_by_weights(chooser, game, choices, fault);
    for (int first = 0; first < choices->count; first += AT_ONCE)
        if (!ask_about((FileChooser *)chooser, game, choices, first, fault))
            return BOT_FAULT;
    return BOT_READY;
}

static void restart(Chooser *chooser)
{
    bot_file_restart(((FileChooser *)chooser)->file);
}

static void free_chooser(Chooser *chooser)
{
    bot_file_close(((FileChooser *)chooser)->file);
    free(chooser);
}

Chooser *chooser_from_file(const Ruleset *ruleset, const char *name, Fault *fault)
{
    double weights[FEATURE_COUNT];
    BotFile *file = bot_file_open(name, feature_names, weights, fault);
    if (!file)
        return NULL;
    FileChooser *own = malloc(sizeof *own);
    if (!own) {
        bot_file_close(file);
        fault_set(fault, "out of memory");
        return NULL;
    }
    own->file = file;
    own->chooser = (Chooser){
        .rate = bot_file_has_function(file) ? rate_by_function : rate_by_weights,
        .restart = restart,
        .free = free_chooser,
        .digest = digest_sources(0, bot_file_sources(file)),
    };
    const Rules *rules = ruleset_rules(ruleset);
    bool clears = rules->clears || ruleset_has(ruleset, HOOK_CLEAR); /* the best guess there is */
    scales_init(&own->scales, rules, clears, weights);
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        double alone[FEATURE_COUNT] = {0};
        alone[feature] = 1;
        scales_init(&own->single[feature], rules, clears, alone);
    }
    return &own->chooser;
}
