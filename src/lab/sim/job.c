#include "lab/sim/job.h"

#include "lab/sim/scorer.h"
#include "match/replay.h"

#include <math.h>

enum { PATIENCE = 3600, COUNT_EVERY = 256 };

/* Those before STOPPED give results. */
typedef enum { GOING, FINISHED, CAPPED, STUCK, RESIGNED, STOPPED, FAILED } Course;

typedef struct {
    const Job *job;
    Match *match;
    int seats;
    Game *games[SEATS_MAX]; /* which stay where they are, as the match only goes forward */
    Scorer scorers[SEATS_MAX];
    int64_t locked, counted; /* pieces of all seats; and those of them in Job.pieces */
    int64_t patience, idle;  /* ticks */
} Table;

static Course blame(const Table *table, int seat, BotStatus status, Fault *fault)
{
    const Game *game = table->games[seat];
    if (game->phase == PHASE_FAULT)
        *fault = *game->policy->fault;
    fault_name_seat(fault, seat + 1, table->seats);
    return status == BOT_RESIGNED && game->phase != PHASE_FAULT ? RESIGNED : FAILED;
}

static Course take_stock(Table *table)
{
    int64_t locked = 0;
    bool running = false, capped = false;
    for (int seat = 0; seat < table->seats; seat++) {
        const Game *game = table->games[seat];
        locked += game->locked;
        running |= game_running(game);
        capped |= game_running(game) && game->locked >= table->job->sim->cap;
    }
    table->idle = locked == table->locked ? table->idle + 1 : 0;
    table->locked = locked;
    if (locked - table->counted >= COUNT_EVERY) {
        *table->job->pieces += locked - table->counted;
        table->counted = locked;
    }
    if (!running)
        return match_running(table->match) ? GOING : FINISHED;
    return capped ? CAPPED : table->idle > table->patience ? STUCK : GOING;
}

static Course step(Table *table, Fault *fault)
{
    BotInputs moves[SEATS_MAX];
    Inputs inputs[SEATS_MAX];
    for (int seat = 0; seat < table->seats; seat++) {
        inputs[seat] = (Inputs){moves[seat].list, 0};
        if (!game_running(table->games[seat]))
            continue;
        BotStatus status =
            bot_play(table->job->bots[seat], table->games[seat], &moves[seat], fault);
        if (atomic_load_explicit(table->job->stop, memory_order_relaxed))
            return STOPPED;
        if (status != BOT_READY)
            return blame(table, seat, status, fault);
        inputs[seat].count = moves[seat].count;
    }
    return match_step(table->match, inputs, fault) ? GOING : FAILED;
}

/* One bot that gives up spoils the match for all. */
static bool conclude(Table *table, Course course, Fault *fault)
{
    int winner = course == FINISHED ? match_winner(table->match) : -1;
    const char *spoilt = course == RESIGNED ? fault->message
                         : course == STUCK  ? "no piece was fixed in an hour of play"
                                            : NULL;
    for (int seat = 0; seat < table->seats; seat++) {
        const Game *game = table->games[seat];
        Scorer *scorer = &table->scorers[seat];
        Ending ending = spoilt               ? ENDING_ABANDONED
                        : game_running(game) ? ENDING_CAPPED
                        : game->won          ? ENDING_WON
                                             : ENDING_LOST;
        const char *reason = spoilt ? spoilt : game_running(game) ? "" : game->reason;
        if (!scorer_conclude(scorer, game, ending, reason))
            return fault_set(fault, "out of memory");
        scorer->result.extras[EXTRA_WINS] = table->seats > 1 ? (double)(seat == winner) : NAN;
    }
    return true;
}

static Course play(Table *table, Fault *fault)
{
    for (int seat = 0; seat < table->seats; seat++)
        table->games[seat] = match_game(table->match, seat);
    table->patience = (int64_t)(match_game(table->match, 0)->rules->rate * PATIENCE);
    match_set_lag(table->match, table->job->variant->lag);
    match_set_practice(table->match, "a bot played");

    Course course = GOING;
    while (course == GOING && (course = take_stock(table)) == GOING)
        course = step(table, fault);
    *table->job->pieces += table->locked - table->counted;
    return course >= STOPPED || conclude(table, course, fault) ? course : FAILED;
}

static Match *take_seats(Table *table, Fault *fault)
{
    const Job *job = table->job;
    Seating seatings[SEATS_MAX];
    for (int seat = 0; seat < table->seats; seat++) {
        const BotOptions *bot = &job->variant->bots[seat];
        table->scorers[seat] = (Scorer){.next = job->sim->setup.watcher};
        seatings[seat] = (Seating){sim_rules(job->sim, job->variant, seat), job->sim->setup,
                                   table->seats > 1 ? bot_label(bot) : NULL};
        seatings[seat].setup.seed = job->seed;
        seatings[seat].setup.untimed = bot_untimed(bot);
        seatings[seat].setup.watcher = scorer_watcher(&table->scorers[seat]);
    }
    return (job->record ? match_new : match_new_fleeting)(seatings, table->seats, fault);
}

bool job_play(const Job *job, Result *results, Fault *fault)
{
    Table table = {.job = job, .seats = job->sim->seats};
    table.match = take_seats(&table, fault);
    Course course = table.match ? play(&table, fault) : FAILED;

    Fault second; /* a game that failed is worth watching too, but its own fault comes first */
    if (table.match && job->record && course != STOPPED &&
        !replay_write(table.match, job->record, course == FAILED ? &second : fault))
        course = FAILED;
    match_free(table.match);
    for (int seat = 0; seat < table.seats; seat++) {
        bot_restart(job->bots[seat]);
        if (course < STOPPED)
            results[seat] = table.scorers[seat].result;
        else
            result_clear(&table.scorers[seat].result);
    }
    return course != FAILED;
}
