#include "cli/cli.h"

#include "core/board_text.h"
#include "search/perft.h"

#include <inttypes.h>
#include <stdlib.h>

static bool count(const Ruleset *ruleset, const Perft *perft, int threads, uint64_t *nodes,
                  Fault *fault)
{
    Search *searches[PERFT_MAX_THREADS];
    int opened = 0;
    for (; opened < threads; opened++) {
        searches[opened] = search_new(ruleset, fault);
        if (!searches[opened])
            break;
    }
    bool counted = opened == threads && perft_count(perft, searches, threads, nodes, fault);
    while (opened > 0)
        search_free(searches[--opened]);
    return counted;
}

static Status report(const Args *args, const Ruleset *ruleset, const Perft *perft, int threads)
{
    uint64_t nodes = 0;
    Fault fault;
    if (!count(ruleset, perft, threads, &nodes, &fault))
        return cli_fail(&fault);
    if (args_value(args, "json"))
        cli_print_json(json_pack("{sI}", "nodes", (json_int_t)nodes));
    else
        printf("%" PRIu64 "\n", nodes);
    return STATUS_OK;
}

static Status start(const Args *args, const Ruleset *ruleset, Setup setup, const void *request)
{
    int threads = (int)*(const int64_t *)request;
    const Rules *rules = ruleset_rules(ruleset);
    Board board;
    Fault fault;
    board_init(&board, rules->width, rules->height + rules->hidden, rules->solid_top, NULL);
    if (setup.board && !board_parse(&board, rules, setup.board_name, setup.board, &fault))
        return cli_fail(&fault);

    size_t depth = 0;
    uint8_t *queue = queue_parse(rules, setup.queue, &depth, &fault);
    if (!queue)
        return cli_fail(&fault);
    bool clears = rules->clears || ruleset_has(ruleset, HOOK_CLEAR);
    Status status =
        depth >= 1 && depth <= PERFT_MAX_DEPTH
            ? report(args, ruleset, &(Perft){rules, &board, queue, (int)depth, clears}, threads)
            : cli_usage(args, "--queue takes 1 to %d pieces, not %zu", PERFT_MAX_DEPTH, depth);
    free(queue);
    return status;
}

static Status run(const Args *args)
{
    int64_t threads = 1;
    if (!args_value(args, "queue"))
        return cli_usage(args, "perft needs the pieces to place, as in --queue TIO");
    if (!args_integer(args, "threads", 1, PERFT_MAX_THREADS, &threads))
        return STATUS_USAGE;
    return cli_work(args, start, &threads);
}

const Command perft_command = {
    .name = "perft",
    .operands = "[RULES]",
    .summary = "Count the ways to place a queue of pieces",
    .details =
        "A placement is a distinct set of cells on which a piece can rest, reached from its\n"
        "spawn place by shifts, turns and single steps down. Time and hold play no part.\n\n"
        "  mino perft guideline --set board.height=19 --queue IOLJS",
    .max_operands = 1,
    .flags = (const Flag[]){{"queue", "Q", "the pieces: letters (TIOZ), or names with commas"},
                            FLAG_BOARD,
                            FLAG_SET,
                            {"threads", "N", "count on this many threads (default 1)"},
                            FLAG_JSON,
                            {0}},
    .run = run,
};
