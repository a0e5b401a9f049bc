/* Input text: "left,cw drop +down wait 30 -down". */
#ifndef MINO_FORMAT_INPUT_TEXT_H
#define MINO_FORMAT_INPUT_TEXT_H

#include "core/tape.h"

#include <stdio.h>

enum { INPUT_TEXT_MAX = 16 << 20, TAPE_MAX_TICKS = 2000000000 };

/* Appends what the text says, after the ticks already there. `name` is what a fault calls it.
 * Here and below, the rules give the names of buttons, and may be NULL if there are none. */
bool tape_parse(Tape *tape, const Rules *rules, const char *name, const char *text, Fault *fault);

/* Writes the presses and releases of ticks `first` to `last` as text on one line. */
void tape_write(const Tape *tape, const Rules *rules, int64_t first, int64_t last, FILE *out);

#endif
