/* Each ply places one more piece in the best positions of the ply before.
 *
 * The first ply has the survey's true choices. Later ones go by the kick table, and take it that
 * full rows clear; they know no piece past the preview, and no hole of a row that has yet to rise.
 */
#include "bot/ahead/private.h"

#include "core/text.h"

#include <math.h>
#include <string.h>

enum { LAST_WIDTH = 8 };
enum { SHORT_SIGHT = 2 }; /* with no more pieces in sight, a last ply tries every kind */

Ahead *ahead_new(const Ruleset *ruleset, Trial *trial, const Outlook *outlook)
{
    Ahead *ahead = calloc(1, sizeof *ahead);
    if (!ahead || !blocks_init(&ahead->blocks, ruleset_rules(ruleset))) {
        ahead_free(ahead);
        return NULL;
    }
    ahead->think = outlook->think;
    ahead->trial = trial;
    ahead->reshapes = ruleset_has(ruleset, HOOK_CLEAR) || ruleset_has(ruleset, HOOK_SETTLE);
    text_copy(ahead->threat, sizeof ahead->threat, outlook->threat);
    memcpy(ahead->worth.weights, outlook->weights, sizeof ahead->worth.weights);
    return ahead;
}

void ahead_free(Ahead *ahead)
{
    if (!ahead)
        return;
    search_free(ahead->search);
    blocks_clear(&ahead->blocks);
    beam_clear(&ahead->beams[0]);
    beam_clear(&ahead->beams[1]);
    free(ahead->firsts.data);
    free(ahead);
}

void ahead_restart(Ahead *ahead)
{
    search_free(ahead->search);
    ahead->search = NULL;
}

void ahead_interrupt(Ahead *ahead)
{
    ahead->interrupted = true;
}

/* ---- Plies. */

/* What a hold does in a node: returns the kind that it brings into play, or NO_KIND. */
static int swap(const Ahead *ahead, Kin *kin)
{
    int live = kin->next < ahead->plies ? ahead->queue[kin->next] : NO_KIND;
    int other = kin->hold;
    if (other == NO_KIND && ++kin->next < ahead->plies)
        other = ahead->queue[kin->next];
    kin->hold = (int16_t)live;
    kin->next++;
    return other == live ? NO_KIND : other;
}

/* Returns how many placements there are, or -1 if out of memory. */
static int place_kind(Ahead *ahead, Kin kin, int kind)
{
    if (kind == NO_KIND)
        return 0;
    const Board *board = children_board(ahead, kin.parent);
    Piece piece = rules_spawn(&ahead->blocks.rules, kind);
    Placements all = ahead->choices->search ? search_all(ahead->search, board, &piece)
                                            : search_drops(ahead->search, board, kind);
    children_add(ahead, kin, all);
    return all.count;
}

/* Goes through the parents from the best down. Returns the positions judged, or -1. */
static int64_t expand(Ahead *ahead, int64_t budget)
{
    bool holds = actions_have(ahead->game->rules->actions, ACTION_HOLD);
    int64_t spent = 0;
    for (int i = 0; i < ahead->parents->count && (i == 0 || spent < budget) && !ahead->interrupted;
         i++) {
        const Node *node = &ahead->parents->nodes[i];
        Kin direct = {i, node->hold, .next = (uint8_t)(node->next + 1)};
        Kin held = {i, node->hold, .next = node->next};
        int count = place_kind(ahead, direct,
                               node->next < ahead->plies ? ahead->queue[node->next] : NO_KIND);
        int other = holds ? swap(ahead, &held) : NO_KIND;
        int more = count < 0 ? -1 : place_kind(ahead, held, other);
        if (more < 0)
            return -1;
        spent += count + more;
    }
    return spent;
}

static int64_t expand_root(Ahead *ahead)
{
    const Choices *choices = ahead->choices;
    Placements all = {choices->count, choices->list};
    if (ahead->blocks.scale > 1 &&
        !(all = blocks_view(&ahead->blocks, &ahead->game->board, all)).list)
        return -1;
    Kin held = {.hold = ahead->parents->nodes->hold, .root = choices->direct};
    children_add(ahead, (Kin){.hold = held.hold, .next = 1},
                 (Placements){choices->direct, all.list});
    swap(ahead, &held);
    children_add(ahead, held,
                 (Placements){all.count - choices->direct, all.list + choices->direct});
    return all.count;
}

/* Past the preview each kind is taken to be as likely as another. A parent is worth the mean of the
 * best that it can do with each, or with its held piece in that one's place. */
static bool guess(Ahead *ahead, int64_t budget)
{
    const Rules *rules = &ahead->blocks.rules;
    for (int i = 0; i < ahead->parents->count && budget > 0 && !ahead->interrupted; i++) {
        const Node *node = &ahead->parents->nodes[i];
        float bests[1 + KINDS_MAX] = {0}, *held = &bests[rules->kind_count];
        for (int kind = 0; kind <= rules->kind_count; kind++) {
            bool holds = bests + kind == held;
            Kin kin = {i, (int16_t)(holds ? NO_KIND : node->hold), node->next,
                       .best = bests + kind};
            bests[kind] = node->score + LOCK_OUT;
            int count = place_kind(ahead, kin,
                                   holds                      ? node->hold
                                   : rules->kinds[kind].spare ? NO_KIND
                                                              : kind);
            if (count < 0)
                return false;
            budget -= count;
        }
        children_judge(ahead);
        double sum = 0, kinds = 0;
        for (int kind = 0; kind < rules->kind_count; kind++) {
            kinds += !rules->kinds[kind].spare;
            sum += rules->kinds[kind].spare ? 0 : fmaxf(bests[kind], *held);
        }
        children_note(ahead, node, sum / kinds);
    }
    return true;
}

static bool plant_root(Ahead *ahead, int stride)
{
    const Game *game = ahead->game;
    ahead->parents = &ahead->beams[0];
    ahead->children = &ahead->beams[1];
    ahead->on_board = -1;
    ahead->brood_count = ahead->waiting = 0;
    if (!beam_open(ahead->parents, 1, stride))
        return false;
    double threat = fmin(fmax(trial_stat(game, ahead->threat), 0), game->rules->height);
    beam_add(
        ahead->parents,
        &(Node){.threat = (float)threat, .hold = (int16_t)game->hold, .streak = ahead->streak});
    children_take_board(ahead, &game->board, ahead->parents, 0);
    return true;
}

/* Each ply gets an equal share of the positions that are left, and a beam that is wide enough for
 * the next to use its own. */
static bool search_plies(Ahead *ahead)
{
    const Rules *rules = &ahead->blocks.rules;
    int stride = ahead->board.height + ahead->worth.judge.tallest + 1;
    int brood = 2 * rules->width; /* of one kind, at the least */
    int broods = actions_have(rules->actions, ACTION_HOLD) ? 2 : 1;
    int64_t left = ahead->think;
    if (!plant_root(ahead, stride))
        return false;
    for (ahead->ply = 0; ahead->ply < ahead->plies && left > 0; ahead->ply++) {
        int to_go = ahead->depth - ahead->ply;
        int64_t share = left / (ahead->ply == 0 && to_go > 1 ? to_go - 1 : to_go);
        int64_t width = ahead->ply + 1 < ahead->plies ? share / (brood * broods) + 1
                        : to_go > 1                   ? left / (brood * rules->kind_count) + 1
                                                      : LAST_WIDTH;
        if (!beam_open(ahead->children, (int)width, stride))
            return false;
        int64_t spent = ahead->ply == 0 ? expand_root(ahead) : expand(ahead, share);
        if (spent < 0)
            return false;
        left -= spent;
        children_grow_up(ahead);
    }
    return ahead->depth == ahead->plies || guess(ahead, left);
}

/* ---- The game. */

static bool learn(Ahead *ahead, Game *game)
{
    Fault fault;
    Blocks *blocks = &ahead->blocks;
    const Rules *rules = &blocks->rules;
    int width = rules->width, height = rules->height;
    blocks_follow(blocks, game->rules);
    if (ahead->search && width == rules->width && height == rules->height)
        return true;
    search_free(ahead->search);
    if (!(ahead->search = search_from(rules, NULL, &fault)))
        return false;
    board_init(&ahead->board, rules->width, rules->height + rules->hidden, rules->solid_top, NULL);
    worth_learn(&ahead->worth, ahead->trial, game, rules, blocks->scale);
    ahead->locked = game->locked;
    ahead->streak = (Streak){0};
    return true;
}

static void follow(Ahead *ahead, const Game *game)
{
    const Spins *spins = &ahead->worth.spins;
    if (game->locked != ahead->locked) {
        Clear clear = {(uint8_t)ahead->last_kind,
                       .lines = (uint8_t)(game->outcome.row_count / ahead->blocks.scale)};
        for (Spin spin = 0; spin < spins->count; spin++)
            clear.spin =
                strcmp(spins->names[spin], game->outcome.spin) ? clear.spin : (uint8_t)spin;
        ahead->streak = streak_after(ahead->streak, clear);
        ahead->locked = game->locked;
    }
    ahead->plies = 0;
    ahead->last_spinner = -1;
    for (int kind = game->piece.kind; kind != NO_KIND; kind = game_next(game, ahead->plies++)) {
        ahead->queue[ahead->plies] = kind;
        ahead->last_spinner = ahead->worth.spinner[kind] ? ahead->plies : ahead->last_spinner;
    }
    ahead->depth = ahead->plies + (ahead->plies <= SHORT_SIGHT);
    if (!ahead->worth.tariff.clears && ahead->reshapes)
        ahead->depth = ahead->plies = 1;
}

static void conclude(Ahead *ahead, Game *game, Choices *choices)
{
    int best = choices_best(choices);
    Clear clear = ((Clear *)ahead->firsts.data)[best];
    ahead->last_kind = choices->list[best].kind;
    if (clear.spin != NO_SPIN) {
        choices->spun = best;
        memcpy(choices->spin, ahead->worth.spins.names[clear.spin], NAME_SIZE);
    }
    if (clear.lines > 0)
        worth_check(&ahead->worth, game, ahead->streak, clear);
}

bool ahead_rate(Ahead *ahead, Game *game, Choices *choices)
{
    ahead->game = game;
    ahead->choices = choices;
    bool fine = buffer_reserve(&ahead->firsts, choices->count, sizeof(Clear)) && learn(ahead, game);
    if (fine) {
        memset(ahead->firsts.data, 0, (size_t)choices->count * sizeof(Clear));
        for (int i = 0; i < choices->count; i++)
            choices->values[i] = -INFINITY;
        follow(ahead, game);
        fine = search_plies(ahead);
    }
    if (fine)
        conclude(ahead, game, choices);
    question_close(game);
    return fine;
}
