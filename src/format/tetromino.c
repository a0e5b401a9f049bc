#include "format/tetromino.h"

#include <stdlib.h>
#include <string.h>

/* Orientation 0 from the centre, in the order of TETROMINO_LETTERS. */
static const Point offsets[][TETROMINO_CELLS] = {
    {{-1, 0}, {0, 0}, {1, 0}, {2, 0}}, {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
    {{0, 0}, {1, 0}, {0, 1}, {1, 1}},  {{0, 0}, {1, 0}, {-1, 1}, {0, 1}},
    {{-1, 0}, {0, 0}, {1, 0}, {0, 1}}, {{-1, 0}, {0, 0}, {1, 0}, {-1, 1}},
    {{-1, 0}, {0, 0}, {0, 1}, {1, 1}},
};

bool tetromino_is_letter(char letter)
{
    return letter && strchr(TETROMINO_LETTERS, letter);
}

bool tetromino_coordinate(double number, int *coordinate)
{
    *coordinate = number > -BOARD_MAX_ROWS && number < BOARD_MAX_ROWS ? (int)number : 0;
    return *coordinate == number;
}

static int compare_cells(const void *first, const void *second)
{
    const Point *a = first;
    const Point *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

void tetromino_cells(Tetromino tetromino, Point cells[TETROMINO_CELLS])
{
    const Point *shape = offsets[strcspn(TETROMINO_LETTERS, (char[]){tetromino.letter, 0})];
    for (int i = 0; i < TETROMINO_CELLS; i++) {
        Point at = shape[i];
        for (int turn = 0; turn < tetromino.orientation; turn++)
            at = (Point){at.y, (int16_t)-at.x};
        cells[i] = (Point){(int16_t)(tetromino.x + at.x), (int16_t)(tetromino.y + at.y)};
    }
    qsort(cells, TETROMINO_CELLS, sizeof *cells, compare_cells);
}

/* Whether one move takes the piece's cells to the tetromino's, and which. */
static bool coincide(const Rules *rules, const Piece *piece, Tetromino tetromino, Point *move)
{
    const Shape *shape = piece_shape(rules, piece);
    if (shape->count != TETROMINO_CELLS)
        return false;
    Point from[TETROMINO_CELLS];
    Point to[TETROMINO_CELLS];
    shape_cells(shape, piece->x, piece->y, from);
    qsort(from, TETROMINO_CELLS, sizeof *from, compare_cells);
    tetromino_cells(tetromino, to);
    *move = (Point){(int16_t)(to[0].x - from[0].x), (int16_t)(to[0].y - from[0].y)};
    for (int i = 1; i < TETROMINO_CELLS; i++)
        if (from[i].x + move->x != to[i].x || from[i].y + move->y != to[i].y)
            return false;
    return true;
}

Tetromino tetromino_of(const Rules *rules, const Piece *piece)
{
    for (int turns = 0; turns < ORIENTATIONS; turns++) {
        for (const char *letter = TETROMINO_LETTERS; *letter; letter++) {
            int orientation = (piece->orientation + turns) % ORIENTATIONS;
            Point move;
            if (coincide(rules, piece, (Tetromino){*letter, orientation, 0, 0}, &move))
                return (Tetromino){*letter, orientation, -move.x, -move.y};
        }
    }
    return (Tetromino){0};
}

char tetromino_letter(const Rules *rules, int kind)
{
    return tetromino_of(rules, &(Piece){.kind = (uint8_t)kind}).letter;
}

int tetromino_kind(const Rules *rules, char letter)
{
    int named = rules_find(rules, &letter, 1);
    if (named >= 0 && tetromino_letter(rules, named) == letter)
        return named;
    for (int kind = 0; kind < rules->kind_count; kind++)
        if (tetromino_letter(rules, kind) == letter)
            return kind;
    return -1;
}

bool tetromino_check(const Rules *rules, int width, int height, Fault *fault)
{
    if (rules->width != width)
        return fault_set(fault, "it has %d columns, and they have %d", width, rules->width);
    if (rules->height > height)
        return fault_set(fault, "it has %d rows, and they have %d", height, rules->height);
    for (Piece piece = {0}; piece.kind < rules->kind_count; piece.kind++) {
        for (piece.orientation = 0; piece.orientation < ORIENTATIONS; piece.orientation++) {
            const char *name = rules->kinds[piece.kind].name;
            int count = piece_shape(rules, &piece)->count;
            if (count != TETROMINO_CELLS)
                return fault_set(fault, "it knows only tetrominoes, and piece %s has %d cell%s",
                                 name, count, count == 1 ? "" : "s");
            if (!tetromino_of(rules, &piece).letter)
                return fault_set(
                    fault, "it knows only tetrominoes, and the cells of piece %s are not joined",
                    name);
        }
    }
    return true;
}
