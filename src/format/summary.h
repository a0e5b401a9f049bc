/* How a game went, as the lists of replays and records show it. */
#ifndef MINO_FORMAT_SUMMARY_H
#define MINO_FORMAT_SUMMARY_H

#include "script/script.h"

#include <jansson.h>

enum { LABEL_SIZE = 256 };

/* Its texts are clean, whatever file they came from. */
typedef struct {
    char rules[LABEL_SIZE]; /* the stack, with no folders: "tgm+big" */
    int64_t date;           /* in seconds since 1970 */
    int64_t ticks, score, lines, locked, level;
    int seats; /* the figures are the first one's */
    double seconds;
    bool over, won;
    char practice[NAME_SIZE]; /* why it sets no record; "" if it may */
    char figure[NAME_SIZE];   /* the rules' `figure`, if that is a text such as a grade; or "" */
} Summary;

/* A new reference, or NULL if out of memory. */
json_t *summary_json(const Summary *summary);
bool summary_parse(json_t *json, Summary *summary);

/* The names of a rule set's stack, with no folders and no ".lua". */
void summary_label(const Ruleset *ruleset, char label[LABEL_SIZE]);

/* Whether a stack is all names, and so leads only into the script folders: no path and no pipe. */
bool stack_is_named(const char *stack);

/* Whether the link leads to one of the files that the stack names. */
bool link_is_stack(const Link *link);

/* Whether the source was read from among the scripts that came with the program. */
bool source_is_shipped(const Source *source);

#endif
