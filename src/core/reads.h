/* What a hook has looked at, in order, so that its answer can be used again wherever the same is
 * true. It is all that an answer can depend on, but for the hook's arguments and variables. */
#ifndef MINO_CORE_READS_H
#define MINO_CORE_READS_H

#include <stdbool.h>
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
    READ_NONE,   /* only a part is touched */
} ReadType;

/* A second view, for hooks that also change the game: what they read or write, by small parts. */
typedef enum {
    PART_OTHER,
    PART_TIMER, /* its state and delay, and whether the piece is to lock */
    PART_RESETS,
    PART_MARK,
    PART_LIFTS,
    PART_BOTTOM,  /* of the live piece, like the next two */
    PART_FOOTING, /* whether it can fall a row; and making it */
    PART_KICK,
    PART_LEVEL,
    PART_COUNT,
} Part;

typedef struct {
    uint8_t type, kind, orientation;
    uint8_t part; /* 0 in the list */
    int16_t x, y;
} Read;

/* All zero is none. */
typedef struct {
    int count;
    unsigned types; /* bit n for each ReadType n, even if the list had no room for it */
    int part_count;
    uint8_t parts[PART_COUNT]; /* in the order in which they were first touched */
    Read list[READS_MAX];
} Reads;

bool reads_touch(const Reads *reads, Part part);

/* Leaves out what is there already. A full list ends with READ_OTHER. */
void reads_add(Reads *reads, Read read);

#endif
