/* The text of a --sweep: KEY=A,B,C. */
#ifndef MINO_LAB_SIM_SWEEP_H
#define MINO_LAB_SIM_SWEEP_H

#include "core/fault.h"

#include <stddef.h>

enum { VARIANTS_MAX = 1000 };

typedef struct {
    char *key; /* "+" for layers, of which an empty value is none */
    size_t count;
    const char **values;
} Sweep;

/* Splits at commas outside brackets and quotes. Clear the sweep either way. */
bool sweep_parse(Sweep *sweep, const char *text, Fault *fault);
void sweep_clear(Sweep *sweep);

static inline bool sweep_of_layers(const Sweep *sweep)
{
    return sweep->key[0] == '+';
}

#endif
