/* What the two halves of the search share: ahead.c goes through the plies, and children.c finds out
 * what each placement is worth. */
#ifndef MINO_BOT_AHEAD_PRIVATE_H
#define MINO_BOT_AHEAD_PRIVATE_H

#include "bot/ahead/ahead.h"
#include "bot/ahead/beam.h"
#include "bot/ahead/worth.h"
#include "bot/blocks.h"

#include <stdatomic.h>

enum { BROODS_MAX = 32 };

#define LOCK_OUT (-1e4F)

/* A node, and what it does with its hold. */
typedef struct {
    int parent;
    int16_t hold;
    uint8_t next;
    int root;    /* in the first ply, the first child's choice */
    float *best; /* if not NULL, the children only raise this to their highest score */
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
    int ply;   /* from 0 */
    int plies; /* with a piece in sight */
    int depth; /* those, and the one that tries every kind, if there is to be one */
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

/* A parent's board, which lasts until another is asked for. */
const Board *children_board(Ahead *ahead, int parent);

/* Gives a node a board of the game's, in blocks. */
void children_take_board(Ahead *ahead, const Board *board, Beam *beam, int node);

/* Copies the placements, to be judged by the time that children_judge returns. */
void children_add(Ahead *ahead, Kin kin, Placements all);
void children_judge(Ahead *ahead);

/* The best of the ply get their boards, and become the parents. */
void children_grow_up(Ahead *ahead);

/* A line from a node's choice has come through the present ply with this score. */
void children_note(Ahead *ahead, const Node *node, double score);

#endif
