/* A separable natural evolution strategy (Schaul, Glasmachers and Schmidhuber, 2011). Each round
 * draws candidates around the weights so far, in mirrored pairs, and lets all play the same new
 * seeds. The weights, and the spread of each, then move toward those that did best. */
#include "lab/tune/tune.h"

#include "core/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CANDIDATES = 24, GAMES_MIN = 4, GAMES_MAX = 400, SCOUTS = 16 };

/* The rounds' seeds lie this far beyond those that judge. */
#define ROUND_SEEDS (UINT64_C(1) << 40)

#define FIRST_SPREAD 0.4 /* of a weight's own size, and a part of the usual size besides */
#define STEP 0.8
#define SPREAD_STEP 0.05

typedef double Weights[BOT_WEIGHTS_MAX];

typedef struct {
    const Tune *tune;
    int count; /* of weights */
    Aim aim;
    Weights mean, spread;
    Random random;
    uint64_t seed; /* the next that no game has had */
    TuneProgress progress;
    Results results;
    Fault *fault;
} Tuner;

static double outcome(const Tuner *tuner, size_t game, size_t candidate)
{
    const Result *result = results_at(&tuner->results, game, candidate);
    double wins = 0, goal = result->extras[EXTRA_GOAL] * (double)result->measures[MEASURE_PIECES];
    switch (tuner->aim) {
    case AIM_WINS:
        for (size_t seat = 0; seat < tuner->results.seats; seat++)
            wins += result[seat].extras[EXTRA_WINS] > 0;
        return wins > 0 ? result->extras[EXTRA_WINS] : 0.5;
    case AIM_SPEED:
        return result->extras[EXTRA_SECONDS] > 0 ? 60 / result->extras[EXTRA_SECONDS] : 0;
    case AIM_LINES:
        return (double)result->measures[MEASURE_LINES];
    default:
        return isnan(goal) ? 0 : goal;
    }
}

static bool pass_on(void *context, const Progress *progress)
{
    Tuner *tuner = context;
    TuneProgress *own = &tuner->progress;
    double part = (double)progress->games / (double)progress->total;
    own->done = (own->round - 1 + part) / (tuner->tune->rounds + 1);
    return !tuner->tune->report || tuner->tune->report(tuner->tune->context, own);
}

/* Leaves each candidate's games in tuner->results, which say if they were interrupted. */
static bool play(Tuner *tuner, Weights *candidates, size_t count, uint64_t seed, size_t games)
{
    Variant variants[CANDIDATES];
    Sim sim = *tuner->tune->sim;
    for (size_t i = 0; i < count; i++) {
        variants[i] = sim.variants[0];
        variants[i].bots[0].weights = candidates[i];
    }
    sim.variants = variants;
    sim.variant_count = count;
    sim.setup.seed = seed;
    sim.setup.watcher = (Watcher){0};

    size_t seats = (size_t)sim.seats;
    results_clear(&tuner->results);
    Result *list = calloc(games * count * seats, sizeof *list);
    if (!list)
        return fault_set(tuner->fault, "out of memory");
    tuner->results = (Results){.games = games, .variants = count, .seats = seats, .list = list};
    SimRun run = {
        .threads = tuner->tune->threads, .shards = 1, .report = pass_on, .context = tuner};
    return sim_run(&sim, &run, &tuner->results, tuner->fault);
}

static bool play_afresh(Tuner *tuner, Weights *candidates, size_t count, size_t games)
{
    tuner->seed += games;
    return play(tuner, candidates, count, tuner->seed - games, games);
}

static size_t games_for_a_round(const Tuner *tuner)
{
    const Results *last = &tuner->results;
    double pieces = 1;
    for (size_t game = 0; game < last->games; game++)
        for (size_t i = 0; i < last->variants; i++)
            pieces += (double)results_at(last, game, i)->measures[MEASURE_PIECES];
    double games = (double)tuner->tune->pieces * (double)(last->games * last->variants) / pieces;
    return tuner->tune->games ? (size_t)tuner->tune->games
                              : (size_t)fmin(fmax(games, GAMES_MIN), GAMES_MAX);
}

/* A few games show how long one is, and whether the bot earns anything of the rules' aim. */
static bool scout(Tuner *tuner)
{
    const Sim *sim = tuner->tune->sim;
    tuner->aim = sim->seats > 1                                ? AIM_WINS
                 : ruleset_rules(sim->variants->ruleset)->race ? AIM_SPEED
                                                               : AIM_GOAL;
    if (!play_afresh(tuner, &tuner->mean, 1, SCOUTS))
        return false;
    bool earns = tuner->aim == AIM_WINS;
    for (size_t game = 0; game < SCOUTS; game++)
        earns |= outcome(tuner, game, 0) != 0;
    tuner->aim = earns ? tuner->aim : AIM_LINES;
    return true;
}

/* The sum of twelve uniform draws is normal enough, and the same on every machine. */
static double normal(Random *random)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += (double)(random_next(random) >> 11) * 0x1p-53;
    return sum;
}

/* By the logarithm, so that one long game does not outweigh all the others. */
static void measure_fitness(Tuner *tuner, double fitness[CANDIDATES])
{
    size_t games = tuner->results.games;
    tuner->progress.mean = 0;
    for (size_t i = 0; i < CANDIDATES; i++) {
        fitness[i] = 0;
        for (size_t game = 0; game < games; game++) {
            fitness[i] += asinh(outcome(tuner, game, i));
            tuner->progress.mean += outcome(tuner, game, i) / (double)(games * CANDIDATES);
        }
    }
}

/* How much each candidate pulls, by its rank; together they pull nothing. Equals pull alike. */
static void rank(const double fitness[CANDIDATES], double pulls[CANDIDATES])
{
    double total = 0;
    for (int i = 0; i < CANDIDATES; i++) {
        double place = 0.5;
        for (int j = 0; j < CANDIDATES; j++)
            place += fitness[j] > fitness[i] ? 1 : fitness[j] == fitness[i] ? 0.5 : 0;
        total += pulls[i] = fmax(log((CANDIDATES + 2) / (2 * place)), 0);
    }
    for (int i = 0; i < CANDIDATES; i++)
        pulls[i] = pulls[i] / total - 1.0 / CANDIDATES;
}

static bool play_round(Tuner *tuner)
{
    Weights draws[CANDIDATES], candidates[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++) {
        for (int w = 0; w < tuner->count; w++) {
            draws[i][w] = i % 2 ? -draws[i - 1][w] : normal(&tuner->random);
            candidates[i][w] = tuner->mean[w] + tuner->spread[w] * draws[i][w];
        }
    }
    if (!play_afresh(tuner, candidates, CANDIDATES, games_for_a_round(tuner)))
        return false;
    if (tuner->results.interrupted)
        return true;

    double fitness[CANDIDATES], pulls[CANDIDATES];
    measure_fitness(tuner, fitness);
    rank(fitness, pulls);
    for (int w = 0; w < tuner->count; w++) {
        double shift = 0, widening = 0;
        for (int i = 0; i < CANDIDATES; i++) {
            shift += pulls[i] * draws[i][w];
            widening += pulls[i] * (draws[i][w] * draws[i][w] - 1);
        }
        tuner->mean[w] += STEP * tuner->spread[w] * shift;
        tuner->spread[w] *= exp(SPREAD_STEP * widening);
    }
    return true;
}

static void begin(Tuner *tuner, const BotTraits *bot)
{
    double usual = 0; /* the geometric mean of those that are not 0 */
    int given = 0;
    for (; bot->weight_names[tuner->count]; tuner->count++) {
        double size = fabs(bot->weights[tuner->count]);
        given += size > 0;
        usual += size > 0 ? log(size) : 0;
    }
    usual = given ? exp(usual / given) : 1;
    for (int w = 0; w < tuner->count; w++) {
        tuner->mean[w] = bot->weights[w];
        tuner->spread[w] = FIRST_SPREAD * (fabs(bot->weights[w]) + usual / 4);
    }
}

static double to_three_digits(double number)
{
    double scale = number == 0 ? 1 : pow(10, 2 - floor(log10(fabs(number))));
    return round(number * scale) / scale;
}

/* The last rounds' weights wander around the best, so the answer is their average. */
static bool play_rounds(Tuner *tuner, Tuned *tuned)
{
    int rounds = tuner->tune->rounds, settled = 0;
    double *weights = tuned->bot.weights;
    while (tuned->rounds < rounds && !tuner->results.interrupted) {
        tuner->progress.round = tuned->rounds + 1;
        if (!play_round(tuner))
            return false;
        if (tuner->results.interrupted)
            break;
        settled = ++tuned->rounds > rounds * 3 / 4 ? settled + 1 : 0;
        for (int w = 0; w < tuner->count; w++)
            weights[w] += (tuner->mean[w] - weights[w]) / (settled ? settled : 1);
    }
    for (int w = 0; w < tuner->count && tuned->rounds > 0; w++)
        weights[w] = to_three_digits(weights[w]);
    return true;
}

static bool judge(Tuner *tuner, const BotTraits *before, Tuned *tuned)
{
    Weights pair[2];
    size_t games = (size_t)tuner->tune->trials;
    memcpy(pair[0], before->weights, sizeof(Weights));
    memcpy(pair[1], tuned->bot.weights, sizeof(Weights));
    tuner->progress.round = tuner->tune->rounds + 1;
    if (!play(tuner, pair, 2, tuner->tune->sim->setup.seed, games))
        return false;
    double *old = calloc(3 * games, sizeof *old);
    if (!old)
        return fault_set(tuner->fault, "out of memory");
    double *new = old + games, *gains = new + games;
    const Results *results = &tuner->results;
    size_t count = 0;
    for (; count < games && results_at(results, count, 0)->ending &&
           results_at(results, count, 1)->ending;
         count++) {
        old[count] = outcome(tuner, count, 0);
        new[count] = outcome(tuner, count, 1);
        gains[count] = new[count] - old[count];
    }
    tuned->trials = count;
    tuned->before = stats_mean(old, count);
    tuned->after = stats_mean(new, count);
    tuned->gain = stats_mean(gains, count);
    free(old);
    return true;
}

bool tune_run(const Tune *tune, Tuned *tuned, Fault *fault)
{
    BotTraits before;
    uint64_t seed = tune->sim->setup.seed;
    if (!bot_traits(tune->sim->variants->bots, &before, fault))
        return false;
    if (!before.weight_names)
        return fault_set(fault, "an outside bot has no weights that could be tuned here");

    Tuner tuner = {tune, .random = random_stream(seed, STREAM_BOT), .seed = seed + ROUND_SEEDS,
                   .progress = {.round = 1, .mean = NAN}, .fault = fault};
    begin(&tuner, &before);
    *tuned = (Tuned){.bot = before};
    bool fine = scout(&tuner) && play_rounds(&tuner, tuned) &&
                (tuner.results.interrupted || judge(&tuner, &before, tuned));
    tuned->aim = tuner.aim;
    results_clear(&tuner.results);
    return fine;
}
