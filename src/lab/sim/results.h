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

/* Figures that not every game has. */
typedef enum {
    EXTRA_SECONDS, /* to win, where a record is the quickest win */
    EXTRA_GOAL,    /* how much of the rules' goal each piece brought */
    EXTRA_WINS,    /* in a match: 1 for its only winner, else 0 */
    EXTRA_COUNT,
} Extra;

/* Numbers by name: of each kind of clear, the longest drought of each piece, the scripts' own. */
typedef enum { GROUP_CLEARS, GROUP_DROUGHTS, GROUP_STATS, GROUP_COUNT } Group;

extern const char *const ending_names[ENDING_COUNT];
extern const char *const measure_names[MEASURE_COUNT];
extern const char *const extra_names[EXTRA_COUNT];
extern const char *const group_names[GROUP_COUNT];

typedef struct {
    char name[TALLY_NAME_SIZE];
    double value;
} Tally;

typedef struct {
    int count;
    Tally *list;
} Tallies;

/* Of one seat. */
typedef struct {
    Ending ending;
    char *reason;
    uint64_t digest; /* of when and where each piece was fixed */
    int64_t measures[MEASURE_COUNT];
    double extras[EXTRA_COUNT]; /* or NaN */
    Tallies groups[GROUP_COUNT];
} Result;

typedef struct {
    json_t *plan; /* what was asked for: see sim_plan */
    uint64_t seed;
    size_t games, variants, seats;
    Result *list; /* seed by seed, for each its variants, and for each of those its seats */
    bool interrupted;

    size_t baseline;         /* the variant that the others are compared with */
    const char *along;       /* or NULL; else they are compared only where they differ in this */
    size_t stride, stations; /* of that axis */
} Results;

/* Makes room for the games of a plan, and takes the reference. Clear the results either way. */
bool results_init(Results *results, json_t *plan, Fault *fault);
void results_clear(Results *results);
void result_clear(Result *result);

/* The first seat's, which the others' follow. */
static inline Result *results_at(const Results *results, size_t game, size_t variant)
{
    return &results->list[(game * results->variants + variant) * results->seats];
}

/* Whether a game's figures count. Those of an abandoned one tell only when the bot broke down. */
static inline bool result_counts(const Result *result)
{
    return result->ending != ENDING_NONE && result->ending != ENDING_ABANDONED;
}

/* A stat that the game lacks is NaN, and any other tally 0. */
double result_tally(const Result *result, Group group, const char *name);

/* The first seat's ending; but a match is capped if any seat was. */
Ending results_ending(const Results *results, size_t game, size_t variant);

/* How many games, of all variants, had this ending. */
size_t results_ended(const Results *results, Ending ending);

/* What the plan says of a variant, and of one of its seats. */
json_t *results_variant(const Results *results, size_t variant);
json_t *results_seat(const Results *results, size_t variant, size_t seat);

/* The tally of this name, added if need be. NULL if there is no room for it. */
Tally *tallies_add(Tallies *tallies, const char *name);
Tally *tallies_find(const Tallies *tallies, const char *name); /* NULL if there is none */
void tallies_sort(Tallies *tallies);

/* Adds every name in a group in one seat's games, and sorts them. The caller frees the list. False
 * if out of memory. */
bool results_names(const Results *results, size_t variant, size_t seat, Group group,
                   Tallies *names);

/* Fills `lives`, which has room for every game, from those that count. Returns how many. */
size_t results_lives(const Results *results, size_t variant, size_t seat, Life *lives);

/* How far apart in the list of variants two neighbouring values of a sweep are. */
size_t results_stride(const Results *results, size_t sweep);

/* Sets what is compared with what. `baseline` is a variant's number from 1, its label or a swept
 * KEY=VALUE; `along` is a swept key or "rules". Either may be NULL. */
bool results_compare(Results *results, const char *baseline, const char *along, Fault *fault);

/* The variant that this one is compared with, which may be itself. */
size_t results_baseline(const Results *results, size_t variant);

/* A string member of an object, or "". */
const char *text_member(const json_t *object, const char *key);

/* A number member of an object, or NaN. */
double number_member(const json_t *object, const char *key);

/* A JSON integer if the number is whole, and null for NaN. */
json_t *number_json(double number);

/* A JSON string of any text, made harmless as by text_clean and put on one line. */
json_t *text_json(const char *format, ...) PRINTF_LIKE(1, 2);

/* Replaces such a string with a longer one. NULL stays NULL. */
void text_append(json_t **text, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
