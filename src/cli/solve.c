#include "cli/cli.h"

#include "cli/meter.h"
#include "lab/moves/show.h"
#include "lab/sim/report.h"
#include "lab/solve/listing.h"
#include "platform/terminal.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_LIMIT = 20 };

typedef struct {
    int64_t rows, threads, limit; /* each 0 for no bound */
    bool json, fumen, solutions, failures;
} Request;

/* ---- Posing the problem. */

static Status read_pattern(const Args *args, const Rules *rules, const char *text, Pattern *pattern)
{
    Fault fault;
    if (!text)
        return cli_usage(args, "solve needs a queue or a pattern, as in --queue 'T,*p4'");
    if (!pattern_parse(pattern, rules, text, &fault))
        return cli_usage(args, "%s", fault.message);
    double count = pattern_count(pattern, pattern->length);
    char figure[FIGURE_SIZE];
    char limit[FIGURE_SIZE];
    snprintf(figure, sizeof figure, "about %.2g", count);
    if (count > CENSUS_MAX)
        return cli_usage(args, "the pattern has %s queues, which is too many: the limit is %s",
                         count < 1e15 ? report_figure(figure, count, 0) : figure,
                         report_figure(limit, CENSUS_MAX, 0));
    return STATUS_OK;
}

/* Takes the most rows, up to the request's, that the pattern's pieces could fill. */
static Status pose(const Args *args, const Request *request, const Game *game, Census *census)
{
    const Board *board = &game->board;
    int most = board->height < SOLVE_MAX_ROWS ? board->height : SOLVE_MAX_ROWS;
    int least = board->top > 0 ? board->top : 1;
    if (!game->rules->clears && !ruleset_has(census->ruleset, HOOK_CLEAR))
        return cli_fail(&(Fault){.message = "these rules clear no rows"});
    if (least > most)
        return cli_usage(args, "the stack has %d rows, and at most %d can be solved", least, most);
    if (request->rows && (request->rows < least || request->rows > most))
        return cli_usage(args, "--rows must be from %d to %d on this board, not %" PRId64, least,
                         most, request->rows);

    int asked = request->rows ? (int)request->rows : most;
    Problem *problem = &census->problem;
    *problem = census_problem(game, census->pattern, asked);
    while (problem->rows >= least && problem_depth(problem, census->pattern->length) == 0)
        problem->rows--;
    if (problem->rows < least) {
        problem->rows = request->rows ? asked : least;
        fprintf(stderr, "Note: the pattern's pieces have too few cells to fill these rows, or a "
                        "number that cannot come out even.\n");
    } else if (request->rows && problem->rows < asked) {
        fprintf(stderr, "Note: the pattern's pieces cannot fill %d rows, so this is for %d.\n",
                asked, problem->rows);
    }
    if (ruleset_has(census->ruleset, HOOK_CLEAR) || ruleset_has(census->ruleset, HOOK_SETTLE))
        fputs("Note: here full rows clear and the gap closes, whatever `clear` and `settle` say.\n",
              stderr);
    return STATUS_OK;
}

/* ---- The answer. */

static void print_count(const Census *census)
{
    char solved[FIGURE_SIZE];
    char tried[FIGURE_SIZE];
    char queues[FIGURE_SIZE];
    int rows = census->problem.rows;
    double share = census->tried ? 100.0 * (double)census->solved / (double)census->tried : 0;
    printf("%s of %s queue%s (%.2f%%) clear %d row%s.\n",
           report_figure(solved, (double)census->solved, 0),
           report_figure(tried, (double)census->tried, 0), cli_plural(census->tried), share, rows,
           cli_plural(rows));
    if (census->tried < census->queues)
        printf("Interrupted: the pattern has %s, and those tried are its first, not a sample.\n",
               report_figure(queues, (double)census->queues, 0));
}

static void note_unlisted(int64_t listed, int64_t count, const char *what)
{
    cli_flush();
    if (listed < count)
        fprintf(stderr, "Note: %" PRId64 " more %s not listed; --limit 0 lists all.\n",
                count - listed, what);
}

static bool wants_more(const Request *request, int64_t listed)
{
    return (!request->limit || listed < request->limit) && !cli_output_error();
}

/* Each of these adds to a JSON list, or else prints. */
static void list_failures(const Request *request, const Census *census, json_t *list)
{
    int64_t listed = 0;
    for (int64_t queue = 0; queue < census->queues && wants_more(request, listed); queue++) {
        if (census_result(census, queue) != QUEUE_FAILED)
            continue;
        char name[QUEUE_NAME_SIZE];
        listing_queue(name, census, queue);
        if (list)
            json_array_append_new(list, json_string(name));
        else
            printf("%s  %s\n", listed ? "" : "\nThese fail:\n", name);
        listed++;
    }
    note_unlisted(listed, census->tried - census->solved, "queues that fail are");
}

static bool list_solutions(const Request *request, const Census *census, const Game *game,
                           json_t *list, Fault *fault)
{
    Desk desk;
    bool fine = desk_open(&desk, census, fault);
    int64_t listed = 0;
    for (int64_t queue = 0; fine && queue < census->queues && wants_more(request, listed);
         queue++) {
        if (census_result(census, queue) != QUEUE_SOLVED)
            continue;
        json_t *solution = listing_solution(&desk, census, game, queue, request->fumen, fault);
        fine = solution;
        if (list)
            json_array_append(list, solution);
        else if (fine && request->fumen)
            printf("%s %s\n", text_member(solution, "queue"), text_member(solution, "fumen"));
        else if (fine && putchar('\n'))
            listing_print(solution, stdout);
        json_decref(solution);
        listed++;
    }
    desk_close(&desk);
    if (fine)
        note_unlisted(listed, census->solved, "solutions are");
    return fine;
}

static json_t *add_list(json_t *answer, const char *key)
{
    json_object_set_new(answer, key, json_array());
    return json_object_get(answer, key);
}

static bool answer(const Request *request, const Census *census, const Game *game, Fault *fault)
{
    json_t *json = NULL;
    if (!request->json)
        print_count(census);
    else if (!(json = json_pack("{sI sI}", "solved", (json_int_t)census->solved, "queues",
                                (json_int_t)census->queues)))
        return fault_set(fault, "out of memory");
    if (request->rows != census->problem.rows)
        json_object_set_new(json, "rows", json_integer(census->problem.rows));
    if (census->tried < census->queues)
        json_object_set_new(json, "tried", json_integer(census->tried));
    if (request->failures)
        list_failures(request, census, add_list(json, "failures"));
    bool solutions = request->solutions || request->fumen || (census->queues == 1 && !json);
    bool fine =
        !solutions || list_solutions(request, census, game, add_list(json, "solutions"), fault);
    if (fine && json)
        cli_print_json(json_incref(json));
    json_decref(json);
    return fine;
}

static bool show_progress(void *meter, int64_t done, int64_t total)
{
    return meter_show(meter, done, total, "queues");
}

static Status solve(const Request *request, Census *census, const Game *game)
{
    Fault fault;
    char *page = request->fumen ? show_fumen(game, NULL, 0, true, &fault) : NULL;
    if (request->fumen && !page) /* better now than after the work */
        return cli_fail(&fault);
    free(page);

    Meter meter;
    meter_start(&meter);
    bool fine = census_take(census, &(Crew){(int)request->threads, show_progress, &meter}, &fault);
    meter_stop(&meter);
    terminal_catch_signals(false);
    fine = fine && answer(request, census, game, &fault);
    census_clear(census);
    if (!fine)
        return cli_fail(&fault);
    cli_flush();
    terminal_obey_signal();
    return STATUS_OK;
}

static Status start(const Args *args, const Ruleset *ruleset, Setup setup, const void *request)
{
    static Pattern pattern;
    Status status = read_pattern(args, ruleset_rules(ruleset), setup.queue, &pattern);
    if (status != STATUS_OK)
        return status;
    Fault fault;
    setup.queue = NULL;
    Game *game = ruleset_start(ruleset, &setup, &fault);
    Census census = {ruleset, &setup, .pattern = &pattern};
    status = game ? pose(args, request, game, &census) : cli_fail(&fault);
    if (status == STATUS_OK)
        status = solve(request, &census, game);
    ruleset_end(game);
    return status;
}

static Status run(const Args *args)
{
    Request request = {.limit = DEFAULT_LIMIT,
                       .json = args_value(args, "json"),
                       .fumen = args_value(args, "fumen"),
                       .solutions = args_value(args, "solutions"),
                       .failures = args_value(args, "failures")};
    if (!args_integer(args, "rows", 1, SOLVE_MAX_ROWS, &request.rows) ||
        !args_integer(args, "threads", 1, CREW_MAX, &request.threads) ||
        !args_integer(args, "limit", 0, CENSUS_MAX, &request.limit))
        return STATUS_USAGE;
    return cli_work(args, start, &request);
}

const Command solve_command = {
    .name = "solve",
    .operands = "[RULES]",
    .summary = "Count the queues that give a perfect clear, and show how",
    .details =
        "A pattern is parts with commas between. T is that piece, * any, [SZ] one of these and\n"
        "[^I] any other. After a set, p4 draws four different ones in every order, and ! all.\n"
        "Hold is used if the rules have it: --set actions.hold=false turns it off.\n\n"
        "  mino solve guideline --board opener.txt --rows 4 --queue 'I,*p4' --failures",
    .max_operands = 1,
    .flags = (const Flag[]){{"queue", "PATTERN", "the queues to try"},
                            {"rows", "N", "the rows to clear (as many as the pieces could fill)"},
                            FLAG_BOARD,
                            FLAG_SET,
                            {"seed", "N", "seed the scripts, if they build the board"},
                            {"solutions", NULL, "show a solution for each queue that has one"},
                            {"failures", NULL, "list the queues that have none"},
                            {"limit", "N", "list at most this many of each (20); 0 for all"},
                            {"fumen", NULL, "give the solutions as fumen strings"},
                            {"threads", "N", "work on this many threads (one a core)"},
                            FLAG_JSON,
                            {0}},
    .run = run,
};
