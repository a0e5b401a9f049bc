/* Shares the games out among threads. A job is one seed of one variant, and jobs are taken in the
 * order of Results.list, so the first game to fail is the same however many threads there are. */
#include "lab/sim/job.h"
#include "platform/file.h"
#include "platform/thread.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Crew Crew;

typedef struct {
    Crew *crew;
    Thread thread;
    Bot **bots; /* one for each seat of each variant, made when first needed */
    size_t job;
    Bot **playing; /* that job's, or NULL */
    atomic_bool stop;
} Worker;

struct Crew {
    const Sim *sim;
    const SimRun *run;
    Results *results;
    _Atomic int64_t pieces;

    Lock lock; /* for all below, and the workers' `job` and `playing` */
    Worker *workers;
    int started, working;
    size_t next, end; /* no job from `end` on is wanted any more */
    Progress progress;
    Fault *fault; /* of job `end`, if `failed` */
    bool failed;
};

static void stop_from(Crew *crew, size_t job)
{
    crew->end = job;
    for (Worker *worker = crew->workers; worker < crew->workers + crew->started; worker++) {
        if (worker->job < job)
            continue;
        worker->stop = true;
        for (int seat = 0; worker->playing && seat < crew->sim->seats; seat++)
            bot_interrupt(worker->playing[seat]);
    }
}

static void set_playing(Worker *worker, Bot **bots)
{
    lock_take(&worker->crew->lock);
    worker->playing = bots;
    lock_give(&worker->crew->lock);
}

static char *replay_path(const char *record, size_t variant, uint64_t seed)
{
    if (record[strlen(record) - 1] != '/')
        return strdup(record);
    return file_path("%svariant-%zu-seed-%" PRIu64 ".json", record, variant + 1, seed);
}

static bool make_bots(const Sim *sim, const Variant *variant, Bot **bots, Fault *fault)
{
    for (int seat = 0; seat < sim->seats; seat++)
        if (!bots[seat] && !(bots[seat] = sim_bot(sim, variant, seat, sim->setup.watcher, fault)))
            return false;
    return true;
}

static bool do_job(Worker *worker, size_t job, Fault *fault)
{
    Crew *crew = worker->crew;
    const Sim *sim = crew->sim;
    size_t game = job / sim->variant_count, index = job % sim->variant_count;
    Bot **bots = &worker->bots[index * crew->results->seats];
    Job task = {sim,
                &sim->variants[index],
                bots,
                sim->setup.seed + game,
                .stop = &worker->stop,
                .pieces = &crew->pieces};
    if (!make_bots(sim, task.variant, bots, fault))
        return false;

    char *record = NULL;
    if (crew->run->record && !(record = replay_path(crew->run->record, index, task.seed)))
        return fault_set(fault, "out of memory");
    task.record = record;
    set_playing(worker, bots);
    bool played = job_play(&task, results_at(crew->results, game, index), fault);
    free(record);
    return played;
}

static void *work(void *context)
{
    Worker *worker = context;
    Crew *crew = worker->crew;
    size_t variants = crew->sim->variant_count;
    lock_take(&crew->lock);
    while (crew->next < crew->end) {
        size_t job = worker->job = crew->next++;
        if (crew->next % variants == 0)
            crew->next += (crew->run->shards - 1) * variants;
        lock_give(&crew->lock);
        Fault fault;
        bool played = do_job(worker, job, &fault);
        lock_take(&crew->lock);

        worker->playing = NULL;
        crew->progress.games +=
            results_at(crew->results, job / variants, job % variants)->ending != ENDING_NONE;
        if (!played && job < crew->end) {
            *crew->fault = fault;
            crew->failed = true;
            stop_from(crew, job);
        }
    }
    crew->working--;
    lock_wake(&crew->lock);
    lock_give(&crew->lock);
    for (size_t i = 0; i < variants * crew->results->seats; i++)
        bot_free(worker->bots[i]);
    return NULL;
}

/* Makes do with fewer threads if the system refuses more. */
static void start_workers(Crew *crew, int count)
{
    while (crew->started < count) {
        Worker *worker = &crew->workers[crew->started];
        worker->crew = crew;
        worker->bots = calloc(crew->results->variants * crew->results->seats, sizeof(Bot *));
        if (!worker->bots || !thread_start(&worker->thread, work, worker)) {
            free((void *)worker->bots);
            return;
        }
        crew->working = ++crew->started;
    }
}

static void oversee(Crew *crew)
{
    const SimRun *run = crew->run;
    for (bool last = false; !last;) {
        if (crew->working > 0)
            lock_wait(&crew->lock, 0.1);
        last = crew->working == 0;
        Progress progress = crew->progress;
        progress.pieces = crew->pieces;
        lock_give(&crew->lock);
        bool wanted = !run->report || run->report(run->context, &progress);
        lock_take(&crew->lock);
        if (!wanted && !crew->failed)
            stop_from(crew, 0);
    }
}

/* Where there are no threads, as in a browser. False if out of memory. */
static bool work_alone(Crew *crew)
{
    Worker *worker = crew->workers;
    *worker = (Worker){.crew = crew};
    if (!(worker->bots = calloc(crew->results->variants * crew->results->seats, sizeof(Bot *))))
        return false;
    crew->working = 1;
    work(worker);
    free((void *)worker->bots);
    return true;
}

static void drop_after_gaps(Results *results, const SimRun *run)
{
    for (size_t variant = 0; variant < results->variants; variant++) {
        bool gap = false;
        for (size_t game = run->shard; game < results->games; game += run->shards) {
            Result *result = results_at(results, game, variant);
            for (size_t seat = 0; gap && seat < results->seats; seat++)
                result_clear(&result[seat]);
            gap |= !result->ending;
        }
        results->interrupted |= gap;
    }
}

bool sim_run(const Sim *sim, SimRun *run, Results *results, Fault *fault)
{
    size_t seeds = (results->games + run->shards - 1 - run->shard) / run->shards;
    size_t total = seeds * results->variants;
    int threads = total < (size_t)run->threads ? (int)total : run->threads;
    Crew crew = {
        .sim = sim,
        .run = run,
        .results = results,
        .workers = calloc((size_t)threads + 1, sizeof(Worker)),
        .next = run->shard * results->variants,
        .end = results->games * results->variants,
        .progress.total = total,
        .fault = fault,
    };
    run->failed = NULL;
    if (!crew.workers)
        return fault_set(fault, "out of memory");
    lock_init(&crew.lock);
    lock_take(&crew.lock);
    start_workers(&crew, threads);
    oversee(&crew);
    lock_give(&crew.lock);
    bool done = crew.started > 0 || work_alone(&crew);
    for (int i = 0; i < crew.started; i++) {
        thread_join(crew.workers[i].thread);
        free((void *)crew.workers[i].bots);
    }
    lock_clear(&crew.lock);
    free(crew.workers);

    if (crew.failed) {
        run->failed = &sim->variants[crew.end % results->variants];
        run->failed_seed = sim->setup.seed + crew.end / results->variants;
        return false;
    }
    drop_after_gaps(results, run);
    return done || fault_set(fault, "out of memory");
}
