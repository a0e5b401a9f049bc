/* Children are judged some hundreds at a time, and only those that may get into the next beam are
 * looked at singly. */
#include "bot/ahead/private.h"

#include "core/digest.h"

#include <math.h>
#include <string.h>

/* ---- Boards. */

const Board *children_board(Ahead *ahead, int parent)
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

void children_take_board(Ahead *ahead, const Board *board, Beam *beam, int node)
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
    int count = spins_arrivals(&worth->spins, ahead->game, children_board(ahead, child->parent),
                               all, child->at, arrivals);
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

void children_note(Ahead *ahead, const Node *node, double score)
{
    double *value = &ahead->choices->values[node->root];
    *value = fmax(*value, PLY_VALUE * (ahead->ply + 1 - ahead->depth) + score);
}

static void offer(Ahead *ahead, Node *child, float *best)
{
    const Rules *rules = &ahead->blocks.rules;
    if (child->at.y + placement_shape(rules, child->at)->bottom + child->lift >= rules->height) {
        child->path += LOCK_OUT;
        child->score += LOCK_OUT;
    }
    if (ahead->ply == 0)
        children_note(ahead, child, child->score);
    if (best) {
        *best = fmaxf(*best, child->score);
    } else if (child->score > ahead->children->floor && child->top <= ahead->board.height) {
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

    const float *floor = kin->best ? kin->best : &ahead->children->floor;
    Node plain = parent;
    lock(ahead, &plain, brood->placements.list->kind);
    float base = plain.path + held + worth_of_streak(worth, ahead->game, plain.streak);
    for (int i = 0, at = first; i < brood->placements.count; i++, at++) {
        float shape = verdicts->values[at] + slots[verdicts->slots[at]];
        float score = base + shape + worth_of_height(ahead, &plain, at);
        int lines = verdicts->lines[at];
        if (lines == 0 && score <= *floor && ahead->ply > 0)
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
        offer(ahead, &child, kin->best);
    }
}

void children_judge(Ahead *ahead)
{
    judge_broods(&ahead->worth.judge, ahead->broods, ahead->brood_count, &ahead->verdicts);
    for (int i = 0, first = 0; i < ahead->brood_count; first += ahead->broods[i++].placements.count)
        sift_brood(ahead, &ahead->broods[i], &ahead->kin[i], first);
    ahead->brood_count = ahead->waiting = 0;
}

void children_add(Ahead *ahead, Kin kin, Placements all)
{
    for (int done = 0, count; done < all.count; done += count, kin.root += count) {
        count = all.count - done < VERDICTS_MAX ? all.count - done : VERDICTS_MAX;
        if (ahead->brood_count == BROODS_MAX || ahead->waiting + count > VERDICTS_MAX)
            children_judge(ahead);
        Placement *list = ahead->placements + ahead->waiting;
        memcpy(list, all.list + done, (size_t)count * sizeof *list);
        ahead->waiting += count;
        ahead->kin[ahead->brood_count] = kin;
        ahead->broods[ahead->brood_count++] = (Brood){beam_board(ahead->parents, kin.parent),
                                                      ahead->parents->nodes[kin.parent].top,
                                                      {count, list}};
    }
}

void children_grow_up(Ahead *ahead)
{
    Beam *beam = ahead->children;
    children_judge(ahead);
    beam_close(beam);
    for (int i = 0; i < beam->count; i++) {
        Node *node = &beam->nodes[i];
        children_note(ahead, node, node->score);
        if (needs_scripts(ahead, node->streak.run)) {
            pay_by_scripts(ahead, node->root);
            children_take_board(ahead, &ahead->trial->forecast.copy->board, beam, i);
        } else {
            node->top = (int16_t)play_out(ahead, node, beam_board(beam, i));
        }
    }
    ahead->children = ahead->parents;
    ahead->parents = beam;
    ahead->on_board = -1;
}
