/* Each ply places one more piece in the best positions of the ply before. Their children are judged
 * some hundreds at a time, and only those that may get into the next beam are looked at singly.
 *
 * The first ply has the survey's true choices. Later ones go by the kick table, and take it that
 * full rows clear; they know no piece past the preview, and no hole of a row that has yet to rise.
 */
#include "bot/ahead/ahead.h"

#include "bot/ahead/beam.h"
#include "bot/ahead/worth.h"
#include "bot/blocks.h"
#include "core/digest.h"
#include "core/text.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { BROODS_MAX = 32, LAST_WIDTH = 8 };

#define LOCK_OUT (-1e4F)

/* A node, and what it does with its hold. */
typedef struct {
    int parent;
    int8_t hold;
    uint8_t next;
    int root; /* in the first ply, the first child's choice */
} Kin;

struct Ahead {
    int64_t think;
    char threat[NAME_SIZE];
    atomic_bool interrupted;
    Trial *trial;
    bool reshapes; /* a script clears or settles, so only it knows what a clear leaves */
    Blocks blocks;
    Search *search; /* in blocks; NULL until the rules have been learnt */
    Worth worth;

    /* Of the game, as it was last seen. */
    int64_t locked;
    Streak streak;
    int last_kind;

    /* Of the search under way. */
    Game *game;
    Choices *choices;
    int ply, plies;
    int queue[1 + PREVIEW_MAX];
    int last_spinner; /* its place in the queue, or -1 */
    Beam beams[2], *parents, *children;
    Buffer firsts; /* a Clear for each choice */
    Board board;
    int on_board; /* the parent that it shows, or -1 */

    /* Children that wait to be judged. */
    int brood_count, waiting;
    Brood broods[BROODS_MAX];
    Kin kin[BROODS_MAX];
    Placement placements[VERDICTS_MAX];
    Verdicts verdicts;
};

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

/* ---- Boards. */

static const Board *board_of(Ahead *ahead, int parent)
{
    Board *board = &ahead->board;
    if (ahead->on_board != parent) {
        const Row *rows = beam_board(ahead->parents, parent);
        int top = ahead->parents->nodes[parent].top;
        for (int y = 0; y < top || y < board->top; y++)
            board->rows[y] = y < top ? rows[y] : 0;
        board->top = top;
        ahead->on_board = parent;
    }
    return board;
}

/* Writes the rows that a node's placement leaves, and returns how many there are. */
static int play_out(const Ahead *ahead, const Node *node, Row *rows)
{
    const Judge *judge = &ahead->worth.judge;
    const Row *before = beam_board(ahead->parents, node->parent);
    const Shape *shape = placement_shape(judge->rules, node->at);
    int x = node->at.x + shape->left, bottom = node->at.y + shape->bottom;
    int top = ahead->parents->nodes[node->parent].top, count = 0;
    for (int y = 0; y < top || y < bottom + shape->height; y++) {
        rows[count] = y < top ? before[y] : 0;
        if (y >= bottom && y < bottom + shape->height)
            rows[count] |= (Row)shape->rows[y - bottom] << x;
        count += rows[count] != judge->full || !judge->clears;
    }
    return count;
}

static uint64_t key_of(const Ahead *ahead, const Node *node)
{
    Row rows[BOARD_MAX_ROWS + SHAPE_MAX_SIZE];
    uint64_t key = (uint64_t)(uint8_t)node->hold << 8 | node->next;
    for (int y = 0, count = play_out(ahead, node, rows); y < count; y++)
        key = (key << 23 | key >> 41) + rows[y] * 0x9E3779B97F4A7C15U;
    return digest_number(key, 0);
}

/* Takes the game's board, in blocks, as far as there is room. */
static void take_board(Ahead *ahead, const Board *board, Beam *beam, int node)
{
    if (ahead->blocks.scale > 1) {
        blocks_view(&ahead->blocks, board, (Placements){0});
        board = &ahead->blocks.board;
    }
    int top = board->top < beam->stride ? board->top : beam->stride;
    memcpy(beam_board(beam, node), board->rows, (size_t)top * sizeof(Row));
    beam->nodes[node].top = (int16_t)top;
}

/* ---- Children. */

/* Whether to play a child on the scripts themselves. */
static bool needs_scripts(const Ahead *ahead, int lines)
{
    return ahead->ply == 0 && ahead->reshapes && (lines > 0 || !ahead->worth.tariff.clears);
}

static int count_cells(const Board *board)
{
    int cells = 0;
    for (int y = 0; y < board->top; y++)
        cells += __builtin_popcountll(board->rows[y]);
    return cells;
}

/* Where no row pays, the cells that go do. The trial's copy is then the game after the choice. */
static double pay_by_scripts(Ahead *ahead, int choice)
{
    const Choices *choices = ahead->choices;
    bool hold = choice >= choices->direct;
    Piece piece = placement_piece(&choices->from[hold], choices->list[choice]);
    Game *game = ahead->game;
    Fate fate;
    double earned = trial_move(ahead->trial, game, hold, &piece, &fate);
    if (ahead->worth.tariff.unit > 0)
        return earned / ahead->worth.tariff.unit;
    int gone = count_cells(&game->board) + piece_shape(game->rules, &piece)->count -
               count_cells(&ahead->trial->forecast.copy->board);
    return fmax(gone, 0) / ahead->blocks.scale;
}

/* Gives the clear the spin that pays best, of those that its placement can end in. */
static double best_pay(Ahead *ahead, const Node *child, Placements all, Clear *clear)
{
    Worth *worth = &ahead->worth;
    double best = tariff_pay(&worth->tariff, ahead->game, child->streak, *clear);
    if (!worth->spins.able[clear->kind] || !ahead->choices->search)
        return best;
    Arrival arrivals[SPINS_MAX];
    int count = spins_arrivals(&worth->spins, ahead->game, board_of(ahead, child->parent), all,
                               child->at, arrivals);
    for (Arrival *arrival = arrivals; arrival < arrivals + count; arrival++) {
        Clear spun = *clear;
        spun.spin = (uint8_t)arrival->spin;
        double pay = tariff_pay(&worth->tariff, ahead->game, child->streak, spun);
        if (pay >= best) {
            best = pay;
            *clear = spun;
        }
    }
    return best;
}

static float worth_of_height(const Ahead *ahead, const Node *node, int verdict)
{
    int lift = node->lift + (int)node->threat;
    return ahead->worth.heights[ahead->verdicts.tops[verdict] + lift] +
           ahead->worth.peaks[ahead->verdicts.peaks[verdict] + lift];
}

/* Each of these takes a copy of the parent, and does all that a placement would but to its board.
 * What is earned is taken to cancel the threat, whose rows rise at the first lock that clears
 * nothing. */

static void lock(Ahead *ahead, Node *child, int kind)
{
    child->path += worth_of_lock(&ahead->worth, kind);
    child->streak.run = 0;
    child->lift = (int16_t)(child->lift + (int)child->threat);
    child->threat = 0;
}

static void clear(Ahead *ahead, Node *child, Placements all, int lines)
{
    Worth *worth = &ahead->worth;
    Clear made = {child->at.kind, (uint8_t)lines, NO_SPIN, child->top == 0};
    double pay = lines > 0 ? best_pay(ahead, child, all, &made) : 0;
    if (needs_scripts(ahead, lines) && made.spin == NO_SPIN)
        pay = pay_by_scripts(ahead, child->root);
    if (ahead->ply == 0)
        ((Clear *)ahead->firsts.data)[child->root] = made;
    child->path += worth_of_clear(worth, made, pay, ahead->ply);
    child->streak = streak_after(child->streak, made);
    child->threat = (float)fmax(child->threat - fmax(pay, 0) * worth->tariff.unit, 0);
}

static void note_value(Ahead *ahead, const Node *node)
{
    double *value = &ahead->choices->values[node->root];
    *value = fmax(*value, PLY_VALUE * (ahead->ply + 1 - ahead->plies) + node->score);
}

static void offer(Ahead *ahead, Node *child)
{
    const Rules *rules = &ahead->blocks.rules;
    if (child->at.y + placement_shape(rules, child->at)->bottom + child->lift >= rules->height) {
        child->path += LOCK_OUT;
        child->score += LOCK_OUT;
    }
    if (ahead->ply == 0)
        note_value(ahead, child);
    if (child->score > ahead->children->floor && child->top <= ahead->board.height) {
        child->key = key_of(ahead, child);
        beam_add(ahead->children, child);
    }
}

/* Most children clear nothing and score too little, and for them this is a few additions. */
static void sift_brood(Ahead *ahead, const Brood *brood, const Kin *kin, int first)
{
    Worth *worth = &ahead->worth;
    const Verdicts *verdicts = &ahead->verdicts;
    Node parent = ahead->parents->nodes[kin->parent];
    parent.parent = kin->parent;
    parent.hold = kin->hold;
    parent.next = kin->next;
    bool in_sight =
        kin->next <= ahead->last_spinner || (kin->hold >= 0 && worth->spinner[kin->hold]);
    const float *slots = worth->slots[in_sight];
    float held = worth->held[1 + kin->hold];

    Node plain = parent;
    lock(ahead, &plain, brood->placements.list->kind);
    float base = plain.path + held + worth_of_streak(worth, ahead->game, plain.streak);
    for (int i = 0, at = first; i < brood->placements.count; i++, at++) {
        float shape = verdicts->values[at] + slots[verdicts->slots[at]];
        float score = base + shape + worth_of_height(ahead, &plain, at);
        int lines = verdicts->lines[at];
        if (lines == 0 && score <= ahead->children->floor && ahead->ply > 0)
            continue;
        bool clears = lines > 0 || needs_scripts(ahead, lines);
        Node child = clears ? parent : plain;
        child.at = brood->placements.list[i];
        child.top = verdicts->tops[at];
        child.root = ahead->ply == 0 ? kin->root + i : parent.root;
        child.score = score;
        if (clears) {
            clear(ahead, &child, brood->placements, lines);
            child.score = child.path + held + worth_of_streak(worth, ahead->game, child.streak) +
                          shape + worth_of_height(ahead, &child, at);
        }
        offer(ahead, &child);
    }
}

static void judge_waiting(Ahead *ahead)
{
    judge_broods(&ahead->worth.judge, ahead->broods, ahead->brood_count, &ahead->verdicts);
    for (int i = 0, first = 0; i < ahead->brood_count; first += ahead->broods[i++].placements.count)
        sift_brood(ahead, &ahead->broods[i], &ahead->kin[i], first);
    ahead->brood_count = ahead->waiting = 0;
}

static void add_brood(Ahead *ahead, Kin kin, Placements all)
{
    for (int done = 0, count; done < all.count; done += count, kin.root += count) {
        count = all.count - done < VERDICTS_MAX ? all.count - done : VERDICTS_MAX;
        if (ahead->brood_count == BROODS_MAX || ahead->waiting + count > VERDICTS_MAX)
            judge_waiting(ahead);
        Placement *list = ahead->placements + ahead->waiting;
        memcpy(list, all.list + done, (size_t)count * sizeof *list);
        ahead->waiting += count;
        ahead->kin[ahead->brood_count] = kin;
        ahead->broods[ahead->brood_count++] = (Brood){beam_board(ahead->parents, kin.parent),
                                                      ahead->parents->nodes[kin.parent].top,
                                                      {count, list}};
    }
}

/* ---- Plies. */

/* What a hold does in a node: returns the kind that it brings into play, or NO_KIND. */
static int swap(const Ahead *ahead, Kin *kin)
{
    int live = kin->next < ahead->plies ? ahead->queue[kin->next] : NO_KIND;
    int other = kin->hold;
    if (other == NO_KIND && ++kin->next < ahead->plies)
        other = ahead->queue[kin->next];
    kin->hold = (int8_t)live;
    kin->next++;
    return other == live ? NO_KIND : other;
}

/* Returns how many placements there are, or -1 if out of memory. */
static int place_kind(Ahead *ahead, Kin kin, int kind)
{
    if (kind == NO_KIND)
        return 0;
    const Board *board = board_of(ahead, kin.parent);
    Piece piece = rules_spawn(&ahead->blocks.rules, kind);
    Placements all = ahead->choices->search ? search_all(ahead->search, board, &piece)
                                            : search_drops(ahead->search, board, kind);
    add_brood(ahead, kin, all);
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
        Kin direct = {i, node->hold, (uint8_t)(node->next + 1), 0},
            held = {i, node->hold, node->next, 0};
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
    Kin held = {0, ahead->parents->nodes->hold, 0, choices->direct};
    add_brood(ahead, (Kin){0, held.hold, 1, 0}, (Placements){choices->direct, all.list});
    swap(ahead, &held);
    add_brood(ahead, held, (Placements){all.count - choices->direct, all.list + choices->direct});
    return all.count;
}

/* The children get their boards, and become the parents. */
static void end_ply(Ahead *ahead)
{
    Beam *beam = ahead->children;
    judge_waiting(ahead);
    beam_close(beam);
    for (int i = 0; i < beam->count; i++) {
        Node *node = &beam->nodes[i];
        note_value(ahead, node);
        if (needs_scripts(ahead, node->streak.run)) {
            pay_by_scripts(ahead, node->root);
            take_board(ahead, &ahead->trial->forecast.copy->board, beam, i);
        } else {
            node->top = (int16_t)play_out(ahead, node, beam_board(beam, i));
        }
    }
    ahead->children = ahead->parents;
    ahead->parents = beam;
    ahead->on_board = -1;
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
    beam_add(ahead->parents,
             &(Node){.threat = (float)threat, .hold = (int8_t)game->hold, .streak = ahead->streak});
    take_board(ahead, &game->board, ahead->parents, 0);
    return true;
}

/* Each ply gets an equal share of the positions that are left, and a beam wide enough to use them.
 */
static bool search_plies(Ahead *ahead)
{
    int stride = ahead->board.height + ahead->worth.judge.tallest + 1;
    bool holds = actions_have(ahead->game->rules->actions, ACTION_HOLD);
    int brood = ahead->board.width * (holds ? 7 : 4) / 2;
    int64_t left = ahead->think;
    if (!plant_root(ahead, stride))
        return false;
    for (ahead->ply = 0; ahead->ply < ahead->plies && left > 0 && ahead->parents->count;
         ahead->ply++) {
        int to_go = ahead->plies - ahead->ply;
        int64_t share = left / (ahead->ply == 0 && to_go > 1 ? to_go - 1 : to_go);
        int64_t width = to_go == 1 ? LAST_WIDTH : share / brood + 1;
        if (!beam_open(ahead->children, (int)width, stride))
            return false;
        int64_t spent = ahead->ply == 0 ? expand_root(ahead) : expand(ahead, share);
        if (spent < 0)
            return false;
        left -= spent;
        end_ply(ahead);
    }
    return true;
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
    if (!ahead->worth.tariff.clears && ahead->reshapes)
        ahead->plies = 1;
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
