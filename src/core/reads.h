/* What a hook has looked at, in order, so that its answer can be used again wherever the same is
 * true. It is all that an answer can depend on, but for the hook's arguments and variables. */
#ifndef MINO_CORE_READS_H
#define MINO_CORE_READS_H

#include <stdint.h>

enum { READS_MAX = 96 };

typedef enum {
    READ_FIT,   /* whether a piece fits: kind, orientation, x, y */
    READ_CELL,  /* whether a cell is filled: x, y */
    READ_PLACE, /* where on the board the piece is */
    READ_KEYS,
    READ_LEVEL,
    READ_OTHER,  /* anything else that the game holds */
    READ_CHANCE, /* math.random, or the piece's last move: these depend on the order of asking */
} ReadType;

typedef struct {
    uint8_t type, kind, orientation, unused;
    int16_t x, y;
} Read;

/* All zero is none. */
typedef struct {
    int count;
    unsigned types; /* bit n for each ReadType n, even if the list had no room for it */
    Read list[READS_MAX];
} Reads;

/* Leaves out what is there already. A full list ends with READ_OTHER. */
void reads_add(Reads *reads, Read read);

#endif
