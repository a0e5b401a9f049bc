/* The text of a --sweep: KEY=A,B,C, where any value may be a range such as 10..40:5. */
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

/* The same for the values alone. A fault does not repeat them. */
bool sweep_list(Sweep *sweep, const char *key, const char *values, Fault *fault);
void sweep_clear(Sweep *sweep);

/* A plain number, and perhaps a unit after it. */
typedef struct {
    double number;
    char unit[8];
} Amount;

/* False if the text is none. */
bool sweep_amount(const char *text, Amount *amount);

/* Gives an amount in another's unit, or returns false if it cannot. */
bool sweep_convert(Amount *amount, const Amount *like);

static inline bool sweep_of_layers(const Sweep *sweep)
{
    return sweep->key[0] == '+';
}

#endif
