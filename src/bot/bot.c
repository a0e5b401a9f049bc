#include "bot/bot.h"

#include "bot/player.h"
#include "bot/spin.h"
#include "bot/tbp.h"

#include <math.h>
#include <string.h>

struct Bot {
    Survey survey;
    int after_hold;  /* without hands: the choice that the last tick's hold was for, or -1 */
    int64_t held_at; /* Game.spawns when that hold was pressed */

    double period;  /* ticks a piece, or 0 */
    double due;     /* the tick for the piece in play */
    double late;    /* by how much the last piece missed its own */
    int64_t locked; /* the game's count when the piece in play was first seen */

    Player *player; /* NULL without hands */
};

static const char *name_of(const BotOptions *options)
{
    return options->name ? options->name : BOT_DEFAULT;
}

static bool is_outside(const BotOptions *options)
{
    return strncmp(name_of(options), TBP_PREFIX, strlen(TBP_PREFIX)) == 0;
}

const char *bot_label(const BotOptions *options)
{
    const char *slash = strrchr(name_of(options), '/');
    return is_outside(options) ? "outside bot" : slash ? slash + 1 : name_of(options);
}

bool bot_traits(const BotOptions *options, BotTraits *traits, Fault *fault)
{
    *traits = (BotTraits){0};
    if (is_outside(options))
        return true;
    BotFile *file = chooser_open_file(name_of(options), options, fault);
    if (!file)
        return false;
    *traits = *bot_file_traits(file);
    bot_file_close(file);
    return true;
}

bool bot_sources(const BotOptions *options, Sources *sources, Fault *fault)
{
    if (is_outside(options))
        return true;
    BotFile *file = chooser_open_file(name_of(options), options, fault);
    bool copied = file && sources_copy(sources, bot_file_sources(file), fault);
    bot_file_close(file);
    return copied;
}

bool bot_resolve(BotOptions *options, Fault *fault)
{
    BotTraits traits;
    if (!bot_traits(options, &traits, fault))
        return false;
    if (options->hands == 0 && options->pace == 0)
        options->hands = traits.hands;
    if (options->reaction == 0 && options->hands > 0)
        options->reaction = traits.reaction;
    if (options->think == 0 || traits.think == 0)
        options->think = traits.think;
    return true;
}

static Chooser *open_chooser(const Ruleset *ruleset, BotOptions options, Fault *fault)
{
    options.name = name_of(&options);
    if (is_outside(&options))
        return tbp_new(ruleset, options.name + strlen(TBP_PREFIX), fault);
    return chooser_from_file(ruleset, &options, fault);
}

static void forget(Bot *bot)
{
    bot->after_hold = -1;
    bot->locked = -1;
    bot->late = 0;
}

/* Hands learn what `allow` refuses by trying their presses out. A bot without needs a consent. */
static bool equip(Bot *bot, const Ruleset *ruleset, const BotOptions *options)
{
    const Rules *rules = ruleset_rules(ruleset);
    Survey *survey = &bot->survey;
    if (!bot_untimed(options))
        return (bot->player = player_new(survey, options)) != NULL;
    bot->period = options->pace > 0 ? rules->rate / options->pace : 0;
    if (ruleset_has(ruleset, HOOK_ALLOW))
        return (survey->consent = consent_new(rules, &survey->forecast)) != NULL;
    return true;
}

Bot *bot_new(const Ruleset *ruleset, const BotOptions *options, Fault *fault)
{
    if (!ruleset_has(ruleset, HOOK_DEAL)) {
        fault_set(fault, "these rules deal no pieces, so a bot has nothing to play");
        return NULL;
    }
    Chooser *chooser = open_chooser(ruleset, *options, fault);
    if (!chooser)
        return NULL;
    Bot *bot = calloc(1, sizeof *bot);
    if (!bot) {
        chooser->free(chooser);
    } else if (survey_init(&bot->survey, ruleset, options->moves, chooser)) {
        forget(bot);
        if (equip(bot, ruleset, options))
            return bot;
    }
    bot_free(bot);
    fault_set(fault, "out of memory");
    return NULL;
}

void bot_free(Bot *bot)
{
    if (!bot)
        return;
    player_free(bot->player);
    survey_clear(&bot->survey);
    free(bot);
}

uint64_t bot_digest(const Bot *bot)
{
    return bot->survey.chooser->digest;
}

void bot_restart(Bot *bot)
{
    survey_restart(&bot->survey);
    if (bot->player)
        player_restart(bot->player);
    forget(bot);
}

void bot_withdraw(Bot *bot)
{
    if (bot->player)
        player_withdraw(bot->player);
    bot->after_hold = -1;
}

void bot_interrupt(Bot *bot)
{
    Chooser *chooser = bot->survey.chooser;
    if (chooser->interrupt)
        chooser->interrupt(chooser);
}

/* Placing pieces */

static BotStatus tap_hold(BotInputs *inputs)
{
    inputs->list[inputs->count++] = (Input){INPUT_PRESS, .action = ACTION_HOLD};
    inputs->list[inputs->count++] = (Input){INPUT_RELEASE, .action = ACTION_HOLD};
    return BOT_READY;
}

/* False if no route leads there. */
static bool piece_for(Survey *survey, Game *game, const Piece *from, int choice, Piece *piece)
{
    Placement to = survey->choices.list[choice];
    if (survey->moves == MOVES_DROP) {
        *piece = placement_piece(from, to);
        return to.kind == from->kind;
    }
    if (!search_follow(survey->search, game))
        return false;
    if (choice == survey->choices.spun) {
        Routes routes = search_routes(survey->search, &game->board, from, to);
        for (int i = 0; i < routes.count; i++) {
            char spin[NAME_SIZE];
            *piece = routes.list[i].piece;
            spin_foresee(game, piece, spin);
            if (strcmp(spin, survey->choices.spin) == 0)
                return true;
        }
    }
    return search_piece(survey->search, &game->board, from, to, piece);
}

/* Makes the piece for the choice that the last tick's hold was for, if that is still open. */
static bool piece_after_hold(Bot *bot, Game *game, int choice, Piece *piece)
{
    Survey *survey = &bot->survey;
    if (survey->consent && game->spawns == bot->held_at) {
        survey->unheld = game->spawns;
        return false;
    }
    if (!survey_stands(survey, game))
        return false;
    if (!survey->consent)
        return piece_for(survey, game, &game->piece, choice, piece);
    Choices held = survey->choices; /* all of which are now the live piece's */
    held.direct = held.count;
    held.from = &survey->from[1];
    survey->from[1] = game->piece;
    consent_forget(survey->consent);
    return search_follow(survey->search, game) && consent_reach(game, &held, choice, piece);
}

static BotStatus place(Bot *bot, Game *game, BotInputs *inputs, Fault *fault)
{
    Survey *survey = &bot->survey;
    Piece *piece = &inputs->list[0].piece;
    int choice = bot->after_hold;
    bot->after_hold = -1;
    if (choice < 0 || !piece_after_hold(bot, game, choice, piece)) {
        if (survey_holds_blindly(survey, game))
            return tap_hold(inputs);
        BotStatus status = survey_take(survey, game, fault);
        if (status != BOT_READY)
            return status;
        if (!survey_best(survey, game, NULL, &choice, fault))
            return BOT_FAULT;

        if (choice >= survey->choices.direct) {
            survey_keep(survey, game);
            bot->after_hold = choice;
            bot->held_at = game->spawns;
            return tap_hold(inputs);
        }
        if (choice < 0) {
            *piece = survey->choices.count > 0 ? game_ghost(game) : game->piece;
        } else if (survey->consent) {
            *piece = survey->allowed;
        } else if (!piece_for(survey, game, &survey->from[0], choice, piece)) {
            *fault = *search_fault(survey->search);
            return BOT_FAULT;
        }
    }
    inputs->list[inputs->count++].type = INPUT_PLACE;
    return BOT_READY;
}

static BotStatus place_at_pace(Bot *bot, Game *game, BotInputs *inputs, Fault *fault)
{
    if (bot->locked != game->locked) {
        double share = game->seats > 1 ? 0.5 + hesitation(game) : 1;
        bot->locked = game->locked;
        bot->due = (double)game->spawned + share * bot->period - bot->late;
    }
    if ((double)(game->tick + 1) < bot->due)
        return BOT_READY;
    bot->late = fmin((double)(game->tick + 1) - bot->due, bot->period);
    return place(bot, game, inputs, fault);
}

BotStatus bot_play(Bot *bot, Game *game, BotInputs *inputs, Fault *fault)
{
    inputs->count = 0;
    if (bot->player)
        return player_play(bot->player, game, inputs, fault);
    if (!game_piece(game))
        return BOT_READY;
    return (bot->period > 0 ? place_at_pace : place)(bot, game, inputs, fault);
}
