/* The best positions of one ply, each with its board. Of two ways to one position the better stays.
 */
#ifndef MINO_BOT_AHEAD_BEAM_H
#define MINO_BOT_AHEAD_BEAM_H

#include "bot/ahead/tariff.h"
#include "search/buffer.h"

typedef struct {
    float score;  /* `path`, and what the position itself is worth */
    float path;   /* what has been earned and spent on the way */
    float threat; /* rows that wait to rise */
    int root;     /* the choice that it stems from */
    int parent;   /* in the ply before */
    Placement at; /* that led from there */
    int16_t top;
    int16_t lift; /* rows that have risen under the board */
    int16_t hold; /* a kind, or NO_KIND */
    uint8_t next; /* the piece in play, as a place in the queue */
    Streak streak;
    uint64_t key; /* the same for equal positions */
} Node;

/* All zero is an empty beam. */
typedef struct {
    int count, width;
    Node *nodes; /* a heap with the worst first, until beam_close sorts them best first */
    float floor; /* a node must score more to get in */

    int stride; /* rows a board */
    Row *rows;  /* for the caller to fill in, after beam_close */

    size_t seen_mask;
    Buffer node_room, row_room, seen;
} Beam;

/* Empties it, for so many nodes with boards of so many rows. False if out of memory. */
bool beam_open(Beam *beam, int width, int stride);

/* The node scores more than the floor. */
void beam_add(Beam *beam, const Node *node);

void beam_close(Beam *beam);
void beam_clear(Beam *beam);

static inline Row *beam_board(const Beam *beam, int node)
{
    return beam->rows + (size_t)node * (size_t)beam->stride;
}

#endif
