#include "core/tape.h"

#include <stdlib.h>
#include <string.h>

void tape_cut(Tape *tape, size_t count)
{
    for (; tape->count > count; tape->count--)
        if (tape->inputs[tape->count - 1].type == INPUT_MESSAGE)
            free((char *)tape->inputs[tape->count - 1].message);
}

void tape_clear(Tape *tape)
{
    tape_cut(tape, 0);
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
    if (input.type == INPUT_MESSAGE && !(input.message = strdup(input.message)))
        return false;
    tape->inputs[tape->count] = input;
    tape->ticks[tape->count++] = tick;
    return true;
}

size_t tape_count_until(const Tape *tape, int64_t tick)
{
    if (tape->count == 0 || tape->ticks[tape->count - 1] <= tick)
        return tape->count;
    size_t low = 0;
    for (size_t high = tape->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tape->ticks[middle] <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Inputs tape_at(const Tape *tape, int64_t tick)
{
    size_t first = tape_count_until(tape, tick - 1);
    size_t count = tape_count_until(tape, tick) - first;
    return (Inputs){count ? tape->inputs + first : NULL, count};
}

bool tape_step(const Tape *tape, size_t *cursor, Game *game)
{
    size_t first = *cursor;
    while (*cursor < tape->count && tape->ticks[*cursor] <= game->tick + 1)
        ++*cursor;
    return game_step(game, *cursor > first ? &tape->inputs[first] : NULL, *cursor - first);
}
