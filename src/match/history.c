#include "match/history.h"

#include "match/checksum.h"

#include <stdlib.h>
#include <string.h>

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

bool marks_set(Marks *marks, int64_t tick, const char *text, size_t count)
{
    marks->first = marks->count ? marks->first : tick;
    size_t kept = (size_t)(tick - marks->first);
    if (kept + count > marks->capacity) {
        char *grown = realloc(marks->text, 2 * (kept + count));
        if (!grown)
            return false;
        marks->text = grown;
        marks->capacity = 2 * (kept + count);
    }
    if (kept > marks->count) /* those of a replay that had none */
        memset(marks->text + marks->count, NO_MARK, kept - marks->count);
    if (count > 0)
        memcpy(marks->text + kept, text, count);
    marks->count = kept + count;
    return true;
}

char marks_at(const Marks *marks, int64_t tick)
{
    bool has = tick >= marks->first && tick - marks->first < (int64_t)marks->count;
    return (char)(has ? marks->text[tick - marks->first] : NO_MARK);
}

void notes_cut(Notes *notes, int64_t tick)
{
    while (notes->count > 0 && notes->notes[notes->count - 1].tick > tick)
        notes->count--;
}

void history_cut(History *history, int64_t tick)
{
    Tape *tape = &history->tape;
    Marks *marks = &history->marks;
    tape_cut(tape, tape_count_until(tape, tick));
    tape_cut(&history->sent, tape_count_until(&history->sent, tick));
    tape->length = tick;
    notes_cut(&history->rulesets, tick);
    notes_cut(&history->checksums, tick);
    notes_cut(&history->pieces, tick);
    if (marks->first + (int64_t)marks->count > tick + 1)
        marks->count = tick < marks->first ? 0 : (size_t)(tick + 1 - marks->first);
}

static bool notes_append(Notes *to, const Notes *from, int64_t first, int64_t last)
{
    for (size_t i = count_until(from, first - 1); i < from->count && from->notes[i].tick <= last;
         i++)
        if (!notes_add(to, from->notes[i]))
            return false;
    return true;
}

static bool marks_append(Marks *to, const Marks *from, int64_t first, int64_t last)
{
    int64_t end = from->first + (int64_t)from->count;
    first = first > from->first ? first : from->first;
    end = end < last + 1 ? end : last + 1;
    return end <= first ||
           marks_set(to, first, from->text + (first - from->first), (size_t)(end - first));
}

static bool tape_append(Tape *to, const Tape *from, int64_t first, int64_t last)
{
    for (size_t i = tape_count_until(from, first - 1); i < from->count && from->ticks[i] <= last;
         i++)
        if (!tape_add(to, from->ticks[i], from->inputs[i]))
            return false;
    to->length = last;
    return true;
}

bool history_append(History *to, const History *from, int64_t first, int64_t last)
{
    return tape_append(&to->tape, &from->tape, first, last) &&
           tape_append(&to->sent, &from->sent, first, last) &&
           notes_append(&to->rulesets, &from->rulesets, first, last) &&
           notes_append(&to->checksums, &from->checksums, first, last) &&
           notes_append(&to->pieces, &from->pieces, first, last) &&
           marks_append(&to->marks, &from->marks, first, last);
}

void history_clear(History *history)
{
    tape_clear(&history->tape);
    tape_clear(&history->sent);
    free(history->rulesets.notes);
    free(history->checksums.notes);
    free(history->pieces.notes);
    free(history->marks.text);
    *history = (History){0};
}
