/* The arena is a few regions, each twice the size of the last and taken from the system when first
 * needed. A region is a row of blocks that know their neighbours, so free ones merge, and it is
 * saved only as far as its last block in use.
 *
 * Lua makes and drops small blocks by the million. Those are parked, unmerged, on a list for their
 * exact size, until the heap would otherwise grow. */
#include "core/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define POISONS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POISONS
#endif
#endif

/* Under AddressSanitizer, only this file may touch a header or a free block. */
#ifdef POISONS
#include <sanitizer/asan_interface.h>
#define TRUSTED __attribute__((no_sanitize("address")))
#else
#define TRUSTED
#endif

enum { REGIONS = 9, FIRST_REGION = 512 << 10, BINS = 32, PARKED_MAX = 512, GRAIN = 8, LINE = 32 };

typedef enum { BLOCK_USED, BLOCK_PARKED, BLOCK_FREE } BlockState;

typedef struct Block {
    uint32_t size : 30; /* with this header */
    uint32_t state : 2;
    uint32_t before : 28; /* the size of the block before; 0 for a region's first */
    uint32_t region : 4;
    struct Block *next, *previous; /* on its list. In a block in use, the contents start here */
} Block;

enum { HEADER = offsetof(Block, next) };

/* At the start of the first region. */
typedef struct {
    Block *last[REGIONS]; /* NULL for a region that is not in use */
    Block *bins[BINS];    /* free blocks, by the highest bit of their size */
    uint32_t filled_bins;
    size_t parked_bytes;
    Block *parked[PARKED_MAX / GRAIN + 1];
} Heap;

/* Outside the image. A region is kept for good, since some image may lie in it. */
struct Arena {
    Heap *heap;
    char *regions[REGIONS];
};

static size_t region_size(int region)
{
    return (size_t)FIRST_REGION << region;
}

static Block *block_of(const void *contents)
{
    return (Block *)((const char *)contents - HEADER);
}

static TRUSTED Block *block_after(const Heap *heap, Block *block)
{
    return block == heap->last[block->region] ? NULL : (Block *)((char *)block + block->size);
}

static TRUSTED size_t region_extent(const Arena *arena, int region)
{
    const Block *last = arena->heap->last[region];
    if (!last)
        return 0;
    size_t own = last->state == BLOCK_FREE ? sizeof(Block) : last->size;
    return (size_t)((const char *)last - arena->regions[region]) + own;
}

/* ---- Poison. Lua is not instrumented, so what is freed is also scribbled on. */

#ifdef POISONS
static void poison(void *start, size_t size, bool scribble)
{
    if (scribble)
        memset(start, 0xDD, size);
    ASAN_POISON_MEMORY_REGION(start, size);
}

static void unpoison(void *start, size_t size)
{
    ASAN_UNPOISON_MEMORY_REGION(start, size);
}

static TRUSTED void poison_all_but_used(const Arena *arena, bool poisoned)
{
    for (int region = 0; region < REGIONS; region++) {
        size_t own = region == 0 ? sizeof(Heap) : 0;
        if (!arena->regions[region])
            continue;
        Block *block = (Block *)(arena->regions[region] + own);
        if (!poisoned) {
            unpoison(block, region_size(region) - own);
            continue;
        }
        poison(block, region_size(region) - own, false);
        for (; block && arena->heap->last[region]; block = block_after(arena->heap, block))
            if (block->state == BLOCK_USED)
                unpoison(&block->next, (size_t)block->size - HEADER);
    }
}
#else
#define poison(start, size, scribble) ((void)(start), (void)(size))
#define unpoison(start, size) ((void)(start), (void)(size))
#define poison_all_but_used(arena, poisoned) ((void)(arena))
#endif

/* ---- Free blocks */

static int bin_of(size_t size)
{
    return 31 - __builtin_clz((uint32_t)size);
}

static TRUSTED void add_to_bin(Heap *heap, Block *block)
{
    int bin = bin_of(block->size);
    block->state = BLOCK_FREE;
    block->previous = NULL;
    block->next = heap->bins[bin];
    if (block->next)
        block->next->previous = block;
    heap->bins[bin] = block;
    heap->filled_bins |= 1U << bin;
}

static TRUSTED void take_from_bin(Heap *heap, Block *block)
{
    int bin = bin_of(block->size);
    if (block->next)
        block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else if (!(heap->bins[bin] = block->next))
        heap->filled_bins &= ~(1U << bin);
    block->state = BLOCK_USED;
}

static TRUSTED void set_size(Heap *heap, Block *block, size_t size, bool last)
{
    block->size = size & 0x3FFFFFFF;
    if (last)
        heap->last[block->region] = block;
    else
        ((Block *)((char *)block + size))->before = size & 0xFFFFFFF;
}

/* Makes one block of two neighbours, neither of which is on a list. */
static TRUSTED void merge(Heap *heap, Block *first, Block *second)
{
    set_size(heap, first, (size_t)first->size + second->size, !block_after(heap, second));
}

static TRUSTED void release(Heap *heap, Block *block)
{
    Block *after = block_after(heap, block);
    if (after && after->state == BLOCK_FREE) {
        take_from_bin(heap, after);
        merge(heap, block, after);
    }
    Block *before = (Block *)((char *)block - block->before);
    if (before != block && before->state == BLOCK_FREE) {
        take_from_bin(heap, before);
        merge(heap, before, block);
        block = before;
    }
    add_to_bin(heap, block);
}

/* Cuts a block in use down to this size, if what is left over makes a block. */
static TRUSTED void trim(Heap *heap, Block *block, size_t size)
{
    size_t spare = block->size - size;
    if (spare < sizeof(Block))
        return;
    Block *rest = (Block *)((char *)block + size);
    rest->region = block->region;
    set_size(heap, rest, spare, !block_after(heap, block));
    set_size(heap, block, size, false);
    release(heap, rest);
}

static TRUSTED void release_parked(Heap *heap)
{
    for (Block **list = heap->parked; list <= &heap->parked[PARKED_MAX / GRAIN]; list++)
        for (Block *block; (block = *list);) {
            *list = block->next;
            release(heap, block);
        }
    heap->parked_bytes = 0;
}

/* The first few of its own bin may be large enough; all in the bins above are. */
static TRUSTED Block *find_free(const Heap *heap, size_t size)
{
    int bin = bin_of(size);
    int tries = 8;
    for (Block *block = heap->bins[bin]; block && tries--; block = block->next)
        if (block->size >= size)
            return block;
    uint32_t above = heap->filled_bins >> bin >> 1;
    return above ? heap->bins[bin + 1 + __builtin_ctz(above)] : NULL;
}

static TRUSTED Block *open_region(Arena *arena, int region, size_t start)
{
    if (!arena->regions[region] && !(arena->regions[region] = malloc(region_size(region))))
        return NULL;
    Block *block = (Block *)(arena->regions[region] + start);
    poison(block, region_size(region) - start, false);
    block->before = 0;
    block->region = (unsigned)region & 15;
    set_size(arena->heap, block, region_size(region) - start, true);
    add_to_bin(arena->heap, block);
    return block;
}

static __attribute__((noinline)) TRUSTED Block *carve(Arena *arena, size_t size)
{
    Heap *heap = arena->heap;
    Block *block = find_free(heap, size);
    if ((!block || !block_after(heap, block)) && heap->parked_bytes > arena_extent(arena) / 8) {
        release_parked(heap);
        block = find_free(heap, size);
    }
    for (int region = 1; !block && region < REGIONS; region++)
        if (!heap->last[region] && region_size(region) >= size)
            block = open_region(arena, region, 0);
    if (block) {
        take_from_bin(heap, block);
        trim(heap, block, size);
    }
    return block;
}

/* ---- Blocks in use */

static TRUSTED void *take(Arena *arena, size_t size)
{
    Heap *heap = arena->heap;
    Block *block = size <= PARKED_MAX ? heap->parked[size / GRAIN] : NULL;
    if (block) {
        heap->parked[size / GRAIN] = block->next;
        heap->parked_bytes -= size;
        block->state = BLOCK_USED;
    } else if (!(block = carve(arena, size))) {
        return NULL;
    }
    unpoison(&block->next, (size_t)block->size - HEADER);
    return &block->next;
}

static TRUSTED void give_back(Heap *heap, Block *block)
{
    size_t size = block->size;
    poison(&block->next, size - HEADER, true);
    if (size > PARKED_MAX) {
        release(heap, block);
        return;
    }
    block->state = BLOCK_PARKED;
    block->next = heap->parked[size / GRAIN];
    heap->parked[size / GRAIN] = block;
    heap->parked_bytes += size;
}

static TRUSTED bool resize_in_place(Heap *heap, Block *block, size_t size)
{
    size_t old_size = block->size;
    Block *after = block_after(heap, block);
    if (size > old_size) {
        if (!after || after->state != BLOCK_FREE || old_size + after->size < size)
            return false;
        take_from_bin(heap, after);
        merge(heap, block, after);
    }
    trim(heap, block, size);
    poison(&block->next, old_size - HEADER, false);
    unpoison(&block->next, (size_t)block->size - HEADER);
    return true;
}

/* Kept apart, so that taking and giving back a parked block cost only a few instructions. */
static __attribute__((noinline)) void *resize(Arena *arena, void *block, size_t size)
{
    if (resize_in_place(arena->heap, block_of(block), size))
        return block;
    void *moved = take(arena, size);
    if (moved) {
        memcpy(moved, block, arena_room(block));
        give_back(arena->heap, block_of(block));
    }
    return moved;
}

void *arena_resize(Arena *arena, void *block, size_t size)
{
    if (size == 0 && block)
        give_back(arena->heap, block_of(block));
    if (size == 0 || size > ARENA_BLOCK_MAX)
        return NULL;
    size_t whole = (size + HEADER + GRAIN - 1) / GRAIN * GRAIN;
    whole = whole < sizeof(Block) ? sizeof(Block) : whole;
    return block ? resize(arena, block, whole) : take(arena, whole);
}

void *arena_zeros(Arena *arena, size_t size)
{
    void *block = arena_resize(arena, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

TRUSTED size_t arena_room(const void *block)
{
    return (size_t)block_of(block)->size - HEADER;
}

/* ---- The whole */

Arena *arena_new(void)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena || !(arena->regions[0] = malloc(FIRST_REGION))) {
        free(arena);
        return NULL;
    }
    arena->heap = memset(arena->regions[0], 0, sizeof(Heap));
    open_region(arena, 0, sizeof(Heap));
    return arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    poison_all_but_used(arena, false);
    for (int region = 0; region < REGIONS; region++)
        free(arena->regions[region]);
    free(arena);
}

void arena_tidy(Arena *arena)
{
    release_parked(arena->heap);
}

size_t arena_extent(const Arena *arena)
{
    size_t extent = 0;
    for (int region = 0; region < REGIONS; region++)
        extent += region_extent(arena, region);
    return extent;
}

/* ---- Images: a list of spans, each followed by its bytes. A whole one has a span for each region.
 */

typedef struct {
    uint32_t region : 4, start : 28;
    uint32_t size;
} Span;

static char *add_span(char *out, const Arena *arena, int region, size_t start, size_t end)
{
    Span span = {(unsigned)region & 15, start & 0xFFFFFFF, (uint32_t)(end - start)};
    memcpy(out, &span, sizeof span);
    if (span.size > 0)
        memcpy(out + sizeof span, arena->regions[region] + start, span.size);
    return out + sizeof span + span.size;
}

/* What a free block holds does not matter, so it is made the same as the base. */
static TRUSTED void blend_free_blocks(const Arena *arena, int region, const char *base, size_t size)
{
    char *start = arena->regions[region];
    Block *block = size ? (Block *)(start + (region == 0 ? sizeof(Heap) : 0)) : NULL;
    for (; block; block = block_after(arena->heap, block)) {
        size_t from = (size_t)((char *)(block + 1) - start);
        size_t to = (size_t)((char *)block - start) + block->size;
        if (block->state == BLOCK_FREE && from < size)
            memcpy(start + from, base + from, (to < size ? to : size) - from);
    }
}

/* Adds the lines that differ from those of the base's span at `*old`, and steps over that. */
static char *add_changes(char *out, const Arena *arena, int region, const char **old)
{
    Span span;
    memcpy(&span, *old, sizeof span);
    const char *then = *old + sizeof span;
    const char *now = arena->regions[region];
    size_t extent = region_extent(arena, region);
    size_t shared = extent < span.size ? extent : span.size;
    size_t start = 0;
    blend_free_blocks(arena, region, then, shared);
    for (size_t at = 0; at + LINE <= shared; at += LINE) {
        if (memcmp(now + at, then + at, LINE) != 0)
            continue;
        out = at > start ? add_span(out, arena, region, start, at) : out;
        start = at + LINE;
    }
    *old = then + span.size;
    return extent > start ? add_span(out, arena, region, start, extent) : out;
}

bool image_save(Image *image, Arena *arena, const Image *base)
{
    if (base)
        release_parked(arena->heap);
    /* A span that is not a region's first follows a line that was left out, which is larger. */
    size_t most = arena_extent(arena) + REGIONS * sizeof(Span);
    if (image->capacity < most) {
        char *bytes = malloc(most);
        if (!bytes)
            return false;
        free(image->bytes);
        image->bytes = bytes;
        image->capacity = most;
    }
    char *out = image->bytes;
    const char *old = base ? base->bytes : NULL;
    poison_all_but_used(arena, false);
    for (int region = 0; region < REGIONS; region++)
        out = base ? add_changes(out, arena, region, &old)
                   : add_span(out, arena, region, 0, region_extent(arena, region));
    poison_all_but_used(arena, true);
    image->arena = arena;
    image->base = base;
    image->size = (size_t)(out - image->bytes);

    /* Shrinking the block in place would leave holes all over the system's heap. */
    char *fitted = base ? malloc(image->size + 1) : NULL;
    if (fitted) {
        memcpy(fitted, image->bytes, image->size);
        free(image->bytes);
        image->bytes = fitted;
        image->capacity = image->size;
    }
    return true;
}

static void copy_back(const Image *image)
{
    Span span;
    for (size_t at = 0; at < image->size; at += sizeof span + span.size) {
        memcpy(&span, image->bytes + at, sizeof span);
        if (span.size > 0)
            memcpy(image->arena->regions[span.region] + span.start, image->bytes + at + sizeof span,
                   span.size);
    }
}

void image_restore(const Image *image)
{
    poison_all_but_used(image->arena, false);
    if (image->base)
        copy_back(image->base);
    copy_back(image);
    poison_all_but_used(image->arena, true);
}

void image_clear(Image *image)
{
    free(image->bytes);
    *image = (Image){0};
}
