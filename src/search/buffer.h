/* Memory that is used over and over, and grows when it must. */
#ifndef MINO_SEARCH_BUFFER_H
#define MINO_SEARCH_BUFFER_H

#include <stdlib.h>

/* All zero is an empty buffer. Its owner frees `data`. */
typedef struct {
    void *data;
    size_t size;
} Buffer;

/* Room for `count` items, which keeps those already there; or NULL if out of memory. */
static inline void *buffer_reserve(Buffer *buffer, int count, size_t item_size)
{
    size_t size = (size_t)count * item_size;
    if (size >= buffer->size) {
        void *data = realloc(buffer->data, 2 * size + item_size);
        if (!data)
            return NULL;
        *buffer = (Buffer){data, 2 * size + item_size};
    }
    return buffer->data;
}

#endif
