/* What `on.draw` has asked for, in its order. Any front end can show it. */
#ifndef MINO_CORE_DRAWING_H
#define MINO_CORE_DRAWING_H

#include "core/piece.h"

enum { ITEMS_MAX = 2000 };

/* As in scripts/engine/pen.lua. */
typedef enum {
    ITEM_CELL,    /* x, y: a tile at that cell of the board */
    ITEM_OUTLINE, /* x, y; amount: the Edges of that cell that are drawn */
    ITEM_TEXT,    /* x, y, text: centred on that cell; amount: its height in cells */
    ITEM_FIGURE,  /* label, or else piece; text. These two flow into the side panels */
    ITEM_METER,   /* label, text; amount: how full it is, from 0 to 1 */
    ITEM_HIDE,    /* text: "preview", "hold", or the name of a figure or named value */
    ITEM_RESTYLE, /* text: "hold", or "preview" with x its place from 1, or 0 for all */
} ItemKind;

typedef enum { EDGE_LEFT = 1, EDGE_RIGHT = 2, EDGE_BOTTOM = 4, EDGE_TOP = 8 } Edges;

typedef struct {
    ItemKind kind;
    Color color; /* or NO_COLOR for the usual one */
    int piece;   /* a kind, or -1 */
    float x, y, amount;
    float opacity; /* from 0 to 1 */
    char label[NAME_SIZE], text[2 * NAME_SIZE];
} Item;

typedef struct {
    int count;
    Item items[ITEMS_MAX];
} Drawing;

#endif
