/* A pattern stands for a set of queues, all of one length: "T,[SZ],*p4". docs/search.md has the
 * grammar. The queues are numbered, so that threads can share them out and none need be stored. */
#ifndef MINO_SEARCH_PATTERN_H
#define MINO_SEARCH_PATTERN_H

#include "core/fault.h"
#include "core/rules.h"

enum { PATTERN_MAX = 64 }; /* pieces in a queue */

/* One place in the queue: any of a set, but for those that the places just before took from it. */
typedef struct {
    int size, taken;
    uint8_t kinds[KINDS_MAX];
} Draw;

typedef struct {
    int length;
    Draw draws[PATTERN_MAX];
} Pattern;

/* A fault says at which character the text is wrong. */
bool pattern_parse(Pattern *pattern, const Rules *rules, const char *text, Fault *fault);

/* How many different beginnings of this length the queues have. It may not fit any integer. */
double pattern_count(const Pattern *pattern, int length);

/* Writes the beginning with this number, from 0. They are in the order of a dictionary. */
void pattern_queue(const Pattern *pattern, int length, uint32_t number, uint8_t *queue);

#endif
