#include "search/solve_cache.h"

#include <stdlib.h>

enum { FIRST_SIZE = 1024, GROWTH = 4 };

void cache_clear(Cache *cache)
{
    free(cache->slots);
    *cache = (Cache){.limit = cache->limit};
}

/* Out of memory, it is left empty. */
static void make_room(Cache *cache)
{
    size_t size = cache->size ? GROWTH * cache->size : FIRST_SIZE;
    if (size > cache->limit) {
        cache_clear(cache);
        size = FIRST_SIZE;
    }
    Cache old = *cache;
    cache->slots = calloc(size, sizeof *cache->slots);
    cache->size = size;
    for (size_t i = 0; cache->slots && i < old.size; i++)
        if (old.slots[i].key)
            *cache_slot(cache, old.slots[i].key) = old.slots[i];
    free(old.slots);
    if (!cache->slots)
        cache_clear(cache);
}

void cache_put(Cache *cache, uint64_t key, uint64_t value)
{
    if (3 * cache->count >= 2 * cache->size)
        make_room(cache);
    if (!cache->slots)
        return;
    CacheSlot *slot = cache_slot(cache, key);
    cache->count += !slot->key;
    *slot = (CacheSlot){key, value};
}
