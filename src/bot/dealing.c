#include "bot/dealing.h"

#include "script/tool.h"

#include <string.h>

/* Only counted, so their order is not given away. */
static void count_kind(TbpBag *bag, const Rules *rules, int kind)
{
    bag->counts[strcspn(TETROMINO_LETTERS, (char[]){tetromino_letter(rules, kind), 0})]++;
}

static TbpBag one_of_each_kind(const Rules *rules)
{
    TbpBag bag = {0};
    for (int kind = 0; kind < rules->kind_count; kind++)
        count_kind(&bag, rules, kind);
    return bag;
}

static bool has_the_seven(const Rules *rules)
{
    TbpBag bag = one_of_each_kind(rules);
    for (int i = 0; i < TBP_PIECES; i++)
        if (bag.counts[i] != 1)
            return false;
    return true;
}

/* A script that uses `game.next` may change pieces after they are dealt. */
TbpRandomizer dealing_of_rules(const Ruleset *ruleset)
{
    const Recipe *recipe = ruleset_recipe(ruleset);
    if (sources_mention(recipe->sources, "next"))
        return TBP_UNKNOWN;
    Fault fault;
    json_t *answer = tool_run(&(Tool){.module = "dealer", .recipe = recipe}, &fault);
    const char *name = json_is_string(answer) ? json_string_value(answer) : "";
    bool seven = has_the_seven(ruleset_rules(ruleset));
    TbpRandomizer randomizer = TBP_UNKNOWN;
    if (strcmp(name, "bag") == 0)
        randomizer = seven ? TBP_SEVEN_BAG : TBP_GENERAL_BAG;
    else if (strcmp(name, "uniform") == 0 && seven)
        randomizer = TBP_UNIFORM;
    json_decref(answer);
    return randomizer;
}

/* What has been dealt but is not yet shown. */
static TbpBag unseen(const Game *game)
{
    TbpBag bag = {0};
    for (unsigned i = (unsigned)game->rules->preview; i < game->queue.count; i++)
        count_kind(&bag, game->rules, game->queue.ring[(game->queue.head + i) % QUEUE_SIZE]);
    return bag;
}

static bool fits_a_bag(TbpBag pieces, const Rules *rules)
{
    TbpBag whole = one_of_each_kind(rules);
    for (int i = 0; i < TBP_PIECES; i++)
        if (pieces.counts[i] > whole.counts[i])
            return false;
    return true;
}

/* A given queue is not the dealer's, nor is what other rules left in a resumed game. Bots work out
 * the earlier bags from the queue, so even one that is all in sight must pass for the end of a bag.
 */
TbpRandomizer dealing_of_game(TbpRandomizer of_rules, const Game *game)
{
    if (game->queue.given_used < game->queue.given_count)
        return TBP_UNKNOWN;
    TbpBag given = {0};
    for (size_t i = 0; i < game->queue.given_count; i++)
        count_kind(&given, game->rules, game->queue.given[i]);
    bool bags = fits_a_bag(given, game->rules) && fits_a_bag(unseen(game), game->rules);
    return bags || of_rules == TBP_UNIFORM ? of_rules : TBP_UNKNOWN;
}

/* Bags are dealt whole, and none before its first piece is shown. So the unseen pieces are just
 * those that a player who counts would find missing from the last one. */
void dealing_observe(TbpPosition *position, const Game *game)
{
    position->filled = one_of_each_kind(game->rules);
    position->bag =
        game->queue.count > (unsigned)game->rules->preview ? unseen(game) : position->filled;
}
