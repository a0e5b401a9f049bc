/* What a page tells the worker in which a bot thinks. Both run the same program, so it travels as
 * the structs themselves, each followed by what it points at. */
#ifndef MINO_WEB_BRIEFING_H
#define MINO_WEB_BRIEFING_H

#include "bot/bot.h"
#include "core/tape.h"

typedef struct {
    int64_t tick; /* after which they are in force */
    const Recipe *recipe;
} Ruling;

typedef struct {
    /* Only in a pilot's first. Watchers, weights and the `asks` of sources stay behind. */
    const BotOptions *options;
    const Setup *setup;

    bool withdrawn;

    /* What is new in the seat's history, which now has the tape's length. */
    Tape tape;
    const Ruling *rulings;
    size_t ruling_count;
} Briefing;

/* The caller frees the bytes. NULL if out of memory. */
void *briefing_pack(const Briefing *briefing, size_t *size);

/* Within the bytes themselves, which are aligned as by malloc. */
const Briefing *briefing_unpack(void *bytes);

#endif
