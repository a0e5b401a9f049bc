/* A heap that can be saved and restored whole. Its memory never moves and all its bookkeeping lies
 * inside it, so copying the bytes back restores every pointer and free list. */
#ifndef MINO_CORE_ARENA_H
#define MINO_CORE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

enum { ARENA_BLOCK_MAX = 127 << 20 };

typedef struct Arena Arena;

/* NULL if out of memory. Freeing an arena frees all its blocks. */
Arena *arena_new(void);
void arena_free(Arena *arena);

/* As realloc, with blocks aligned to 8 bytes. A size of 0 frees the block, and shrinking never
 * fails. */
void *arena_resize(Arena *arena, void *block, size_t size);

/* A block of zeros, or NULL. */
void *arena_zeros(Arena *arena, size_t size);

/* How many bytes of a block may be used: a multiple of 8, and no fewer than were asked for. */
size_t arena_room(const void *block);

/* Merges the small blocks that were freed. Worth doing before an image that is often restored. */
void arena_tidy(Arena *arena);

/* How many bytes a whole image would have. */
size_t arena_extent(const Arena *arena);

/* An arena's contents at one moment. It is good for that arena alone, and cannot be stored or sent.
 * All zero is an image of nothing. */
typedef struct Image {
    Arena *arena;
    const struct Image *base;
    char *bytes;
    size_t size, capacity;
} Image;

/* Replaces the image, unless memory runs out. With a `base`, which is a whole image of this arena
 * and outlives this one, only what differs from that is kept: slower, and much smaller. */
bool image_save(Image *image, Arena *arena, const Image *base);
void image_restore(const Image *image);
void image_clear(Image *image);

#endif
