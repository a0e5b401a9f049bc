/* The one generator: SplitMix64. Stored replays depend on every bit of it. */
#ifndef MINO_CORE_RANDOM_H
#define MINO_CORE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* One seed gives several unrelated streams, so that garbage never shifts the pieces. */
typedef enum { STREAM_DEALER, STREAM_SCRIPT, STREAM_BOT, STREAM_LOAD } Stream;

static inline uint64_t random_next(Random *random)
{
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

static inline Random random_stream(uint64_t seed, Stream stream)
{
    Random mixer = {seed};
    mixer.state = random_next(&mixer) + (uint64_t)stream;
    return (Random){random_next(&mixer)};
}

/* Uniform in [0, bound); a bound of 0 stands for 2^64. */
static inline uint64_t random_below(Random *random, uint64_t bound)
{
    uint64_t draw = random_next(random);
    if (bound == 0)
        return draw;
    while (draw < bound && draw < -bound % bound)
        draw = random_next(random);
    return draw % bound;
}

#endif
