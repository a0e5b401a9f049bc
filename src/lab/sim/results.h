/* What came of each game of a simulation. Every report is made from this alone, so one that is
 * merged from shards cannot differ from one that was not. */
#ifndef MINO_LAB_SIM_RESULTS_H
#define MINO_LAB_SIM_RESULTS_H

#include "core/fault.h"
#include "lab/sim/stats.h"

#include <jansson.h>

enum { RESULTS_MAX = 10000000, TALLY_NAME_SIZE = 64, TALLIES_MAX = 100 };

typedef enum {
    ENDING_NONE, /* it has not been played */
    ENDING_LOST,
    ENDING_WON,
    ENDING_CAPPED,
    ENDING_ABANDONED, /* the bot resigned, or could fix no piece */
    ENDING_COUNT,
} Ending;

typedef enum {
    MEASURE_LINES,
    MEASURE_PIECES,
    MEASURE_SCORE,
    MEASURE_TICKS,
    MEASURE_LEVEL,
    MEASURE_DROUGHT,
    MEASURE_COUNT,
} Measure;

/* Counts by name: of each kind of clear, and the longest drought of each piece. */
typedef enum { GROUP_CLEARS, GROUP_DROUGHTS, GROUP_COUNT } Group;

extern const char *const ending_names[ENDING_COUNT];
extern const char *const measure_names[MEASURE_COUNT];
extern const char *const group_names[GROUP_COUNT];

typedef struct {
    char name[TALLY_NAME_SIZE];
    int64_t value;
} Tally;

typedef struct {
    int count;
    Tally *list;
} Tallies;

typedef struct {
    Ending ending;
    char *reason;
    uint64_t digest; /* of when and where each piece was fixed */
    int64_t measures[MEASURE_COUNT];
    Tallies groups[GROUP_COUNT];
} Result;

typedef struct {
    json_t *plan; /* what was asked for: see sim_plan */
    uint64_t seed;
    size_t games, variants;
    Result *list; /* seed by seed, and for each its variants */
    bool interrupted;
} Results;

/* Makes room for the games of a plan, and takes the reference. Clear the results either way. */
bool results_init(Results *results, json_t *plan, Fault *fault);
void results_clear(Results *results);
void result_clear(Result *result);

static inline Result *results_at(const Results *results, size_t game, size_t variant)
{
    return &results->list[game * results->variants + variant];
}

/* Whether a game's figures count. Those of an abandoned one tell only when the bot broke down. */
static inline bool result_counts(const Result *result)
{
    return result->ending != ENDING_NONE && result->ending != ENDING_ABANDONED;
}

/* How many games, of all variants, had this ending. */
size_t results_ended(const Results *results, Ending ending);

/* The tally of this name, added if need be. NULL if there is no room for it. */
Tally *tallies_add(Tallies *tallies, const char *name);
int64_t tallies_get(const Tallies *tallies, const char *name); /* 0 if there is none */
void tallies_sort(Tallies *tallies);

/* Every name in a group in the games of variants `first` up to `end`, sorted. The caller frees the
 * list. False if out of memory. */
bool results_names(const Results *results, Group group, size_t first, size_t end, Tallies *names);

/* Fills `lives`, which has room for every game, from those that count. Returns how many. */
size_t results_lives(const Results *results, size_t variant, Life *lives);

/* How far apart in the list of variants two neighbouring values of a sweep are. */
size_t results_stride(const Results *results, size_t sweep);

/* A string member of an object, or "". */
const char *text_member(const json_t *object, const char *key);

/* A JSON string of any text, made harmless as by text_clean and put on one line. */
json_t *text_json(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
