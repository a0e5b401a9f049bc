/* Boards and queues as text. */
#ifndef MINO_CORE_BOARD_TEXT_H
#define MINO_CORE_BOARD_TEXT_H

#include "core/fault.h"
#include "core/rules.h"

enum { ROW_TEXT_SIZE = BOARD_MAX_WIDTH * 4 + 1, QUEUE_TEXT_MAX = 1 << 20 };

/* Replaces the board's cells with a picture: rows, top first, resting on the floor. Blank lines and
 * white space around rows are ignored. `name` is what a fault calls the text. */
bool board_parse(Board *board, const Rules *rules, const char *name, const char *text,
                 Fault *fault);

/* What stands for a cell, or for an empty one if it is NULL. */
const char *cell_letter(const Rules *rules, const Cell *cell);

/* Row y in the form that board_parse reads. */
void board_row_text(const Board *board, const Rules *rules, int y, char text[ROW_TEXT_SIZE]);

/* Reads letters ("TIOZ") or names with commas ("I5,T") into kinds, which the caller frees. */
uint8_t *queue_parse(const Rules *rules, const char *text, size_t *count, Fault *fault);

#endif
