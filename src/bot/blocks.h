/* Scaled pieces, seen in their own blocks. To a bot that counted cells, a well two cells wide would
 * be no well at all. */
#ifndef MINO_BOT_BLOCKS_H
#define MINO_BOT_BLOCKS_H

#include "search/buffer.h"
#include "search/search.h"

typedef struct {
    const Rules *cells;
    int scale;   /* 1 unless pieces also shift by whole blocks */
    Rules rules; /* its size, shapes, kicks and spawn places are in blocks */
    Board board;
    Buffer list;
} Blocks;

/* The rules outlive the blocks. False if out of memory; clear them either way. */
bool blocks_init(Blocks *blocks, const Rules *rules);
void blocks_clear(Blocks *blocks);

/* Takes the size that a game's rules have now. Call it before each view. */
void blocks_follow(Blocks *blocks, const Rules *rules);

/* Sets blocks->board, on which a block is full if any of its cells is, and gives the placements on
 * it, which last until the next call. Their list is NULL if out of memory. */
Placements blocks_view(Blocks *blocks, const Board *board, Placements placements);

#endif
