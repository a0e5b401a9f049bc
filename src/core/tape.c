#include "core/tape.h"

#include <stdlib.h>

void tape_clear(Tape *tape)
{
    free(tape->inputs);
    free(tape->ticks);
    *tape = (Tape){0};
}

bool tape_add(Tape *tape, int64_t tick, Input input)
{
    if (tape->count == tape->capacity) {
        size_t capacity = tape->capacity ? 2 * tape->capacity : 256;
        Input *inputs = realloc(tape->inputs, capacity * sizeof *inputs);
        if (!inputs)
            return false;
        tape->inputs = inputs;
        int64_t *ticks = realloc(tape->ticks, capacity * sizeof *ticks);
        if (!ticks)
            return false;
        tape->ticks = ticks;
        tape->capacity = capacity;
    }
    tape->inputs[tape->count] = input;
    tape->ticks[tape->count++] = tick;
    return true;
}

size_t tape_count_until(const Tape *tape, int64_t tick)
{
    size_t count = tape->count;
    while (count > 0 && tape->ticks[count - 1] > tick)
        count--;
    return count;
}

bool tape_step(const Tape *tape, size_t *cursor, Game *game)
{
    size_t first = *cursor;
    while (*cursor < tape->count && tape->ticks[*cursor] <= game->tick + 1)
        ++*cursor;
    return game_step(game, *cursor > first ? &tape->inputs[first] : NULL, *cursor - first);
}
