/* The chooser that a bot file describes. */
#include "bot/chooser.h"

#include "bot/ahead/ahead.h"
#include "bot/blocks.h"
#include "bot/features.h"
#include "core/digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Chooser chooser;
    BotFile *file;
    bool has_function;
    Blocks blocks;
    Scales scales;
    Scales single[FEATURE_COUNT]; /* each weighs one feature alone, and so measures it */
    Buffer measures;

    Trial trial;
    Ahead *ahead; /* or NULL, if the scales give the values */
    Spins *spins; /* or NULL, if the function has no use for spins and rewards */
    bool learnt;  /* the spins, in this game */
} FileChooser;

static void fix_and_clear(Board *after, const Game *game, const Piece *piece, bool clears)
{
    board_copy(after, &game->board);
    shape_fix(piece_shape(game->rules, piece), after, piece->x, piece->y, (Cell){0});
    for (int y = after->top - 1; y >= 0 && clears; y--)
        if (after->rows[y] == after->full)
            board_remove_row(after, y);
}

/* Sets the move's reward, and its spin to the one that earns the most. */
static void try_move(FileChooser *own, Game *game, const Choices *choices, int choice,
                     BotMove *move)
{
    int first = move->hold ? choices->direct : 0;
    Placements all = {move->hold ? choices->count - first : choices->direct, choices->list + first};
    Arrival arrivals[SPINS_MAX];
    int count = choices->search ? spins_arrivals(own->spins, game, &game->board, all,
                                                 choices->list[choice], arrivals)
                                : 0;
    Fate fate;
    move->reward = trial_move(&own->trial, game, move->hold, &move->piece, &fate);
    for (const Arrival *arrival = arrivals; arrival < arrivals + count; arrival++) {
        double reward = trial_move(&own->trial, game, move->hold, &arrival->piece, &fate);
        if (reward > move->reward || (reward == move->reward && !*move->spin)) {
            move->reward = reward;
            move->spin = own->spins->names[arrival->spin];
        }
    }
}

/* `board` and `placements` are the choices as the scales see them. */
static bool ask_function(FileChooser *own, Game *game, Choices *choices, const Board *board,
                         Placements placements, Fault *fault)
{
    int count = choices->count;
    double *measures =
        buffer_reserve(&own->measures, FEATURE_COUNT * count + VALUES_SPARE, sizeof *measures);
    if (!measures)
        return fault_set(fault, "out of memory");
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        scales_weigh(&own->single[feature], board, placements, measures + feature * count);

    if (own->spins && !own->learnt)
        spins_learn(own->spins, &own->trial, game);
    own->learnt = true;

    Board after;
    board_init(&after, game->board.width, game->board.height, false, NULL);
    for (int i = 0, best = 0; i < count; i++) {
        double features[FEATURE_COUNT];
        for (int feature = 0; feature < FEATURE_COUNT; feature++)
            features[feature] = measures[feature * count + i];
        BotMove move = {
            .game = game,
            .piece = placement_piece(&game->piece, choices->list[i]),
            .hold = i >= choices->direct,
            .after = &after,
            .features = features,
            .spin = "",
            .value = choices->values[i],
        };
        fix_and_clear(&after, game, &move.piece, own->scales.clears);
        if (own->spins)
            try_move(own, game, choices, i, &move);
        if (!bot_file_evaluate(own->file, &move, fault))
            return false;
        choices->values[i] = move.value;
        best = move.value > choices->values[best] ? i : best;
        if (own->spins && best == i) {
            choices->spun = *move.spin ? i : -1;
            snprintf(choices->spin, sizeof choices->spin, "%s", move.spin);
        }
    }
    return true;
}

static BotStatus rate(Chooser *chooser, Game *game, Choices *choices, Fault *fault)
{
    FileChooser *own = (FileChooser *)chooser;
    const Board *board = &game->board;
    Placements placements = {choices->count, choices->list};
    if (game->rules->resizable || own->blocks.scale > 1)
        blocks_follow(&own->blocks, game->rules);
    if (own->blocks.scale > 1) {
        placements = blocks_view(&own->blocks, board, placements);
        board = &own->blocks.board;
    }
    if (!placements.list || (own->ahead && !ahead_rate(own->ahead, game, choices))) {
        fault_set(fault, "out of memory");
        return BOT_FAULT;
    }
    if (!own->ahead)
        scales_weigh(&own->scales, board, placements, choices->values);
    bool rated = !own->has_function || ask_function(own, game, choices, board, placements, fault);
    return rated ? BOT_READY : BOT_FAULT;
}

static void restart(Chooser *chooser)
{
    FileChooser *own = (FileChooser *)chooser;
    bot_file_restart(own->file);
    if (own->ahead)
        ahead_restart(own->ahead);
    own->learnt = false;
}

static void interrupt(Chooser *chooser)
{
    FileChooser *own = (FileChooser *)chooser;
    if (own->ahead)
        ahead_interrupt(own->ahead);
}

static void free_chooser(Chooser *chooser)
{
    FileChooser *own = (FileChooser *)chooser;
    bot_file_close(own->file);
    blocks_clear(&own->blocks);
    free(own->measures.data);
    ahead_free(own->ahead);
    free(own->spins);
    forecast_clear(&own->trial.forecast);
    free(own);
}

BotFile *chooser_open_file(const char *name, const BotOptions *options, Fault *fault)
{
    _Static_assert((int)FEATURE_COUNT <= BOT_WEIGHTS_MAX && (int)TRAIT_COUNT <= BOT_WEIGHTS_MAX,
                   "room");
    return bot_file_open(name, options->sources, feature_names, trait_names, options->watcher,
                         fault);
}

/* False if out of memory. */
static bool equip(FileChooser *own, const Ruleset *ruleset, const BotOptions *options)
{
    const BotTraits *traits = bot_file_traits(own->file);
    const Sources *sources = bot_file_sources(own->file);
    const double *weights = options->weights ? options->weights : traits->weights;
    if (!blocks_init(&own->blocks, ruleset_rules(ruleset)) ||
        !forecast_init(&own->trial.forecast, ruleset))
        return false;

    const Rules *rules = &own->blocks.rules;
    bool clears = rules->clears || ruleset_has(ruleset, HOOK_CLEAR); /* the best guess there is */
    scales_init(&own->scales, rules, clears, weights);
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        double alone[FEATURE_COUNT] = {0};
        alone[feature] = 1;
        scales_init(&own->single[feature], rules, clears, alone);
    }

    own->has_function = traits->has_function;
    bool curious = sources_mention(sources, "spin") || sources_mention(sources, "reward");
    if (own->has_function && curious && !(own->spins = malloc(sizeof *own->spins)))
        return false;
    Outlook outlook = {options->think ? options->think : traits->think, traits->threat, weights};
    return !traits->think || (own->ahead = ahead_new(ruleset, &own->trial, &outlook));
}

Chooser *chooser_from_file(const Ruleset *ruleset, const BotOptions *options, Fault *fault)
{
    BotFile *file = chooser_open_file(options->name, options, fault);
    if (!file)
        return NULL;
    FileChooser *own = calloc(1, sizeof *own);
    if (own) {
        own->file = file;
        own->chooser = (Chooser){.rate = rate,
                                 .restart = restart,
                                 .interrupt = interrupt,
                                 .free = free_chooser,
                                 .digest = sources_digest(0, bot_file_sources(file))};
        if (equip(own, ruleset, options))
            return &own->chooser;
        free_chooser(&own->chooser);
    } else {
        bot_file_close(file);
    }
    fault_set(fault, "out of memory");
    return NULL;
}
