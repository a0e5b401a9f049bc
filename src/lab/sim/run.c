/* Shares the games out among a crew. A job is one seed of one variant, and jobs are taken in the
 * order of Results.list, so the first game to fail is the same however many threads there are. */
#include "lab/crew.h"
#include "lab/sim/job.h"
#include "platform/file.h"
#include "platform/thread.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t job;
    Bot **playing; /* that job's, or NULL */
    atomic_bool stop;
} Worker;

typedef struct {
    const Sim *sim;
    SimRun *run;
    Results *results;
    _Atomic int64_t pieces;

    Lock lock; /* for all below, and the workers' `job` and `playing` */
    Worker workers[CREW_MAX];
    int worker_count;
    int64_t end;  /* no job from here on is wanted any more */
    Fault *fault; /* of job `end`, if run->failed */
} Schedule;

static void stop_from(Schedule *schedule, int64_t job)
{
    schedule->end = job;
    for (int i = 0; i < schedule->worker_count; i++) {
        Worker *worker = &schedule->workers[i];
        if (worker->job < job)
            continue;
        worker->stop = true;
        for (int seat = 0; worker->playing && seat < schedule->sim->seats; seat++)
            bot_interrupt(worker->playing[seat]);
    }
}

/* Says what a worker is at, so that it can be stopped. False if that job is no longer wanted. */
static bool announce(Schedule *schedule, Worker *worker, int64_t job, Bot **playing)
{
    lock_take(&schedule->lock);
    worker->job = job;
    worker->playing = playing;
    bool wanted = job < schedule->end;
    lock_give(&schedule->lock);
    return wanted;
}

static void fail(Schedule *schedule, int64_t job, const Job *failed, const Fault *fault)
{
    lock_take(&schedule->lock);
    if (job < schedule->end) {
        *schedule->fault = *fault;
        schedule->run->failed = failed->variant;
        schedule->run->failed_seed = failed->seed;
        stop_from(schedule, job);
    }
    lock_give(&schedule->lock);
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

/* `bots` has a place for each seat of each variant. True if the game got a result. */
static bool do_job(Schedule *schedule, Worker *worker, int64_t number, Bot **bots)
{
    const Sim *sim = schedule->sim;
    const SimRun *run = schedule->run;
    size_t game = run->shard + (size_t)number / sim->variant_count * run->shards;
    size_t index = (size_t)number % sim->variant_count;
    Result *result = results_at(schedule->results, game, index);
    bots += index * (size_t)sim->seats;
    Job job = {sim,
               &sim->variants[index],
               bots,
               sim->setup.seed + game,
               .stop = &worker->stop,
               .pieces = &schedule->pieces};

    Fault fault;
    char *record = NULL;
    bool fine = make_bots(sim, job.variant, bots, &fault);
    if (fine && run->record && !(job.record = record = replay_path(run->record, index, job.seed)))
        fine = fault_set(&fault, "out of memory");
    if (fine && announce(schedule, worker, number, bots))
        fine = job_play(&job, result, &fault);
    if (!fine)
        fail(schedule, number, &job, &fault);
    free(record);
    return result->ending != ENDING_NONE;
}

static bool work(Task *task, Fault *fault)
{
    Schedule *schedule = task->context;
    size_t count = schedule->results->variants * schedule->results->seats;
    Bot **bots = (Bot **)calloc(count, sizeof(Bot *));
    if (!bots)
        return fault_set(fault, "out of memory");
    lock_take(&schedule->lock);
    Worker *worker = &schedule->workers[schedule->worker_count++];
    lock_give(&schedule->lock);

    for (int64_t job; (job = task_take(task)) >= 0 && announce(schedule, worker, job, NULL);)
        task->done += do_job(schedule, worker, job, bots);

    announce(schedule, worker, 0, NULL);
    for (size_t i = 0; i < count; i++)
        bot_free(bots[i]);
    free((void *)bots);
    return true;
}

static bool report(void *context, int64_t done, int64_t total)
{
    Schedule *schedule = context;
    const SimRun *run = schedule->run;
    Progress progress = {(size_t)done, (size_t)total, schedule->pieces};
    if (!run->report || run->report(run->context, &progress))
        return true;
    lock_take(&schedule->lock);
    if (!run->failed)
        stop_from(schedule, 0);
    lock_give(&schedule->lock);
    return false;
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
    int64_t jobs = (int64_t)(seeds * results->variants);
    Schedule schedule = {sim, run, results, .end = jobs, .fault = fault};
    Task task = {work, &schedule, .items = jobs, .total = jobs};
    run->failed = NULL;
    lock_init(&schedule.lock);
    Fault own;
    bool staffed = crew_run(&(Crew){run->threads, report, &schedule}, &task, &own);
    report(&schedule, task.done, jobs);
    lock_clear(&schedule.lock);
    if (run->failed)
        return false;
    drop_after_gaps(results, run);
    return staffed || fault_set(fault, "%s", own.message);
}
