#include "match/keyframes.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAP_WORK = 200000,  /* a few milliseconds */
    BYTES_PER_STEP = 8, /* a large game takes long to save, so it is saved less often */
    SPARED = 4,         /* on either side of the newest, for undo and stepping back */
};

static size_t count_until(const Keyframes *keyframes, int64_t tick)
{
    size_t low = 0;
    for (size_t high = keyframes->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (keyframes->list[middle].cursor.tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Keyframe *keyframes_at(const Keyframes *keyframes, int64_t tick)
{
    size_t count = count_until(keyframes, tick);
    return count ? &keyframes->list[count - 1] : NULL;
}

static Keyframe *holder_of(const Keyframes *keyframes, const Game *game)
{
    for (size_t i = keyframes->count; i-- > 0;)
        if (keyframes->list[i].cursor.game == game)
            return &keyframes->list[i];
    return NULL;
}

void keyframes_release(const Keyframes *keyframes, Game *game)
{
    if (!holder_of(keyframes, game))
        ruleset_end(game);
}

static void drop(Keyframes *keyframes, size_t index, const Game *in_play)
{
    Keyframe dropped = keyframes->list[index];
    memmove(&keyframes->list[index], &keyframes->list[index + 1],
            (--keyframes->count - index) * sizeof dropped);
    Keyframe *heir = holder_of(keyframes, dropped.cursor.game);
    if (heir)
        heir->bytes += dropped.bytes - dropped.image.size;
    keyframes->bytes -= heir ? dropped.image.size : dropped.bytes;
    image_clear(&dropped.image);
    if (!heir && dropped.cursor.game != in_play)
        ruleset_end(dropped.cursor.game);
}

void keyframes_cut(Keyframes *keyframes, int64_t tick, const Game *in_play)
{
    while (keyframes->count > 0 && keyframes->list[keyframes->count - 1].cursor.tick > tick)
        drop(keyframes, keyframes->count - 1, in_play);
    if (keyframes->count == 0) {
        free(keyframes->list);
        *keyframes = (Keyframes){0};
    }
}

static int64_t work_before(const Keyframes *keyframes, size_t index)
{
    return index > 0 ? keyframes->list[index - 1].cursor.work : 0;
}

/* The one whose loss leaves the smallest gap; one near the newest only if there is no other. */
static size_t least_needed(const Keyframes *keyframes, size_t newest)
{
    size_t best = newest == 0 ? keyframes->count - 1 : 0;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i + 1 < keyframes->count; i++) {
        int64_t gap = keyframes->list[i + 1].cursor.work - work_before(keyframes, i);
        if (gap < least && (i + SPARED < newest || i > newest + SPARED)) {
            best = i;
            least = gap;
        }
    }
    return best;
}

static bool is_due(const Keyframes *keyframes, size_t index, const Cursor *here)
{
    int64_t gap = here->work - work_before(keyframes, index);
    if (index < keyframes->count && keyframes->list[index].cursor.work - here->work < gap)
        gap = keyframes->list[index].cursor.work - here->work;
    return gap >= GAP_WORK && (size_t)gap >= game_footprint(here->game) / BYTES_PER_STEP;
}

void keyframes_offer(Keyframes *keyframes, const Cursor *here)
{
    size_t index = count_until(keyframes, here->tick);
    if (!is_due(keyframes, index, here))
        return;
    if (keyframes->count == keyframes->capacity) {
        Keyframe *grown = realloc(keyframes->list, (keyframes->count + 64) * sizeof *grown);
        if (!grown)
            return;
        keyframes->list = grown;
        keyframes->capacity += 64;
    }
    Keyframe fresh = {.cursor = *here};
    if (!game_save(here->game, &fresh.image))
        return;
    fresh.bytes =
        fresh.image.size + (holder_of(keyframes, here->game) ? 0 : game_footprint(here->game));
    memmove(&keyframes->list[index + 1], &keyframes->list[index],
            (keyframes->count++ - index) * sizeof fresh);
    keyframes->list[index] = fresh;
    keyframes->bytes += fresh.bytes;

    while (keyframes->bytes > KEYFRAMES_MAX_BYTES && keyframes->count > 1) {
        size_t spare = least_needed(keyframes, index);
        drop(keyframes, spare, here->game);
        index -= spare < index;
    }
}
