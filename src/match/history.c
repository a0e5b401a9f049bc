#include "match/history.h"

#include <stdlib.h>

bool notes_add(Notes *notes, Note note)
{
    if (notes->count == notes->capacity) {
        size_t capacity = notes->capacity ? 2 * notes->capacity : 16;
        Note *grown = realloc(notes->notes, capacity * sizeof *grown);
        if (!grown)
            return false;
        notes->notes = grown;
        notes->capacity = capacity;
    }
    notes->notes[notes->count++] = note;
    return true;
}

static size_t count_until(const Notes *notes, int64_t tick)
{
    size_t low = 0;
    for (size_t high = notes->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (notes->notes[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Note *notes_at(const Notes *notes, int64_t tick)
{
    size_t count = count_until(notes, tick);
    return count ? &notes->notes[count - 1] : NULL;
}

void notes_cut(Notes *notes, int64_t tick)
{
    while (notes->count > 0 && notes->notes[notes->count - 1].tick > tick)
        notes->count--;
}

void history_cut(History *history, int64_t tick)
{
    Tape *tape = &history->tape;
    while (tape->count > 0 && tape->ticks[tape->count - 1] > tick)
        tape->count--;
    tape->length = tick;
    notes_cut(&history->rulesets, tick);
    notes_cut(&history->checksums, tick);
    notes_cut(&history->pieces, tick);
}

static bool notes_copy(Notes *to, const Notes *from)
{
    for (size_t i = 0; i < from->count; i++)
        if (!notes_add(to, from->notes[i]))
            return false;
    return true;
}

bool history_copy(History *to, const History *from)
{
    bool fine = notes_copy(&to->rulesets, &from->rulesets) &&
                notes_copy(&to->checksums, &from->checksums) &&
                notes_copy(&to->pieces, &from->pieces);
    for (size_t i = 0; fine && i < from->tape.count; i++)
        fine = tape_add(&to->tape, from->tape.ticks[i], from->tape.inputs[i]);
    to->tape.length = from->tape.length;
    if (!fine)
        history_clear(to);
    return fine;
}

void history_clear(History *history)
{
    tape_clear(&history->tape);
    free(history->rulesets.notes);
    free(history->checksums.notes);
    free(history->pieces.notes);
    *history = (History){0};
}

/* The checksum is 32-bit FNV-1a. */
static uint32_t sum_byte(uint32_t sum, uint8_t byte)
{
    return (sum ^ byte) * 16777619U;
}

static uint32_t sum_number(uint32_t sum, int64_t number)
{
    for (int shift = 0; shift < 64; shift += 8)
        sum = sum_byte(sum, (uint8_t)((uint64_t)number >> shift));
    return sum;
}

static uint32_t sum_text(uint32_t sum, const char *text)
{
    while (*text)
        sum = sum_byte(sum, (uint8_t)*text++);
    return sum;
}

static const char *letter(const Rules *rules, int kind)
{
    return kind == NO_KIND ? "." : kind == GARBAGE ? "#" : rules->kinds[kind].letter;
}

static uint32_t sum_pieces(uint32_t sum, const Game *game)
{
    const Piece *piece = game_piece(game);
    sum = sum_text(sum, letter(game->rules, piece ? piece->kind : NO_KIND));
    if (piece) {
        const Shape *shape = piece_shape(game->rules, piece);
        Point cells[SHAPE_MAX_CELLS];
        shape_cells(shape, piece->x, piece->y, cells);
        for (int i = 0; i < shape->count; i++)
            sum = sum_number(sum_number(sum, cells[i].x), cells[i].y);
    }
    sum = sum_text(sum, letter(game->rules, game->hold));
    for (int i = 0; game_next(game, i) != NO_KIND; i++)
        sum = sum_text(sum, letter(game->rules, game_next(game, i)));
    return sum;
}

uint32_t history_checksum(const Game *game)
{
    if (game->phase == PHASE_FAULT) /* how far a failed tick got is not promised */
        return 0;
    const int64_t figures[] = {game->locked, game->lines, game->score, game->level,
                               game->phase == PHASE_OVER};
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        sum = sum_number(sum, figures[i]);
    sum = sum_pieces(sum, game);
    for (int y = game->board.top - 1; y >= 0; y--) {
        sum = sum_byte(sum, '\n');
        for (int x = 0; x < game->board.width; x++) {
            const Cell *cell = board_cell(&game->board, x, y);
            sum = sum_text(sum, letter(game->rules, cell ? (int)cell->kind : NO_KIND));
        }
    }
    return sum;
}
