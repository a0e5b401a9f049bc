/* What the solver has worked out, by key, in a table that threads share without a lock. A new entry
 * may push out an old one: nothing can count on finding what it put there. Keys are well mixed. */
#ifndef MINO_SEARCH_SOLVE_CACHE_H
#define MINO_SEARCH_SOLVE_CACHE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { CACHE_WAYS = 4 }; /* the slots that a key may be in */

/* The key is `check` ^ `value`, so a slot that is read while it is written has no known key. */
typedef struct {
    _Atomic uint64_t check, value;
} CacheSlot;

/* Its owner frees `slots`. */
typedef struct {
    CacheSlot *slots;
    size_t size;
} Cache;

/* The size is a power of two, from CACHE_WAYS. False if out of memory. */
static inline bool cache_init(Cache *cache, size_t size)
{
    *cache = (Cache){calloc(size, sizeof(CacheSlot)), size};
    return cache->slots;
}

static inline CacheSlot *cache_ways(const Cache *cache, uint64_t key)
{
    return &cache->slots[key & (cache->size - CACHE_WAYS)];
}

/* Whoever finds an entry also sees all that was written before it was put. */
static inline bool cache_get(const Cache *cache, uint64_t key, uint64_t *value)
{
    CacheSlot *slot = cache_ways(cache, key);
    for (int i = 0; i < CACHE_WAYS; i++, slot++) {
        *value = atomic_load_explicit(&slot->value, memory_order_acquire);
        if ((atomic_load_explicit(&slot->check, memory_order_acquire) ^ *value) == key)
            return true;
    }
    return false;
}

static inline void cache_put(const Cache *cache, uint64_t key, uint64_t value)
{
    CacheSlot *ways = cache_ways(cache, key);
    CacheSlot *slot = &ways[key % CACHE_WAYS];
    for (int i = CACHE_WAYS - 1; i >= 0; i--) {
        uint64_t there = ways[i].check ^ ways[i].value;
        slot = there == 0 || there == key ? &ways[i] : slot;
    }
    atomic_store_explicit(&slot->value, value, memory_order_release);
    atomic_store_explicit(&slot->check, key ^ value, memory_order_release);
}

#endif
