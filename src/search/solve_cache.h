/* What the solver has worked out, by key. A cache grows to a limit, and then forgets all: nothing
 * may count on finding what it put there. */
#ifndef MINO_SEARCH_SOLVE_CACHE_H
#define MINO_SEARCH_SOLVE_CACHE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value; /* the key of a free slot is 0, so that key is never found */
} CacheSlot;

/* Set `limit`, and the rest to zero. */
typedef struct {
    size_t limit; /* in slots */
    size_t count, size;
    CacheSlot *slots;
} Cache;

/* The slot that has this key, or the free one where it belongs. Keys are well mixed. */
static inline CacheSlot *cache_slot(const Cache *cache, uint64_t key)
{
    for (size_t at = (size_t)key;; at++) {
        CacheSlot *slot = &cache->slots[at & (cache->size - 1)];
        if (slot->key == key || !slot->key)
            return slot;
    }
}

/* NULL if there is none. It lasts until the next cache_put. */
static inline const uint64_t *cache_get(const Cache *cache, uint64_t key)
{
    const CacheSlot *slot = cache->slots ? cache_slot(cache, key) : NULL;
    return slot && slot->key ? &slot->value : NULL;
}

void cache_put(Cache *cache, uint64_t key, uint64_t value);
void cache_clear(Cache *cache);

#endif
