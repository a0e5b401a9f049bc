/* A quick hash, to tell whether two games or two sets of files are the same. */
#ifndef MINO_CORE_DIGEST_H
#define MINO_CORE_DIGEST_H

#include "core/random.h"

static inline uint64_t digest_number(uint64_t digest, uint64_t number)
{
    return random_next(&(Random){digest ^ number});
}

uint64_t digest_real(uint64_t digest, double number);

/* `text` may be NULL. */
static inline uint64_t digest_text(uint64_t digest, const char *text)
{
    for (; text && *text; text++)
        digest = digest_number(digest, (unsigned char)*text);
    return digest_number(digest, 0);
}

#endif
