#include "cli/cli.h"

#include "lab/moves/show.h"

#include <stdlib.h>
#include <string.h>

/* How many ways from this one on have its placement. */
static int group_size(const Ways *ways, int first)
{
    int end = first;
    while (end < ways->count && ways->list[end].placement == ways->list[first].placement)
        end++;
    return end - first;
}

static int count_placements(const Ways *ways)
{
    int count = 0;
    for (int first = 0; first < ways->count; first += group_size(ways, first))
        count++;
    return count;
}

static void drop_unplayed(Ways *ways)
{
    int placements = count_placements(ways);
    int kept = 0;
    for (int i = 0; i < ways->count; i++)
        if (ways->list[i].inputs)
            ways->list[kept++] = ways->list[i];
    int dropped = ways->count - kept;
    ways->count = kept;
    placements -= count_placements(ways);
    int count = placements > 0 ? placements : dropped;
    if (dropped > 0)
        fprintf(stderr,
                "Note: no keys were found for %d more %s%s, which time or a hook may rule out. "
                "--all lists them.\n",
                count, placements > 0 ? "placement" : "spin", cli_plural(count));
}

static void print_json(const Game *game, const Ways *ways)
{
    for (int first = 0, size; first < ways->count; first += size) {
        size = group_size(ways, first);
        json_t *all = json_array();
        for (int i = first; i < first + size; i++) {
            json_t *way = show_way(game->rules, &ways->list[i]);
            json_object_del(way, "cells");
            json_array_append_new(all, way);
        }
        json_t *placement = show_way(game->rules, &ways->list[first]);
        json_object_set_new(placement, "ways", all);
        cli_print_json(placement);
    }
}

static bool alike(const Way *a, const Way *b)
{
    return a->lines == b->lines && strcmp(a->spin, b->spin) == 0;
}

/* How many placements give each result. */
static void print_summary(const Game *game, const Ways *ways)
{
    int placements = count_placements(ways);
    printf("%s has %d placement%s.\n", game->rules->kinds[game->piece.kind].name, placements,
           cli_plural(placements));
    for (const Way *way = ways->list; way < ways->list + ways->count; way++) {
        int earlier = 0;
        int count = 0;
        for (const Way *other = ways->list; other < ways->list + ways->count; other++) {
            earlier += other < way && alike(way, other);
            count += alike(way, other);
        }
        char title[WAY_TITLE_SIZE];
        if (earlier == 0)
            printf("%5d with %s\n", count, show_title(title, way));
    }
}

static void print_text(const Game *game, const Ways *ways)
{
    print_summary(game, ways);
    for (int first = 0, size; first < ways->count; first += size) {
        size = group_size(ways, first);
        putchar('\n');
        show_placement(game, ways->list + first, size, stdout);
    }
}

static bool print_fumen(const Game *game, const Ways *ways, Fault *fault)
{
    enum { COMMENT_SIZE = 512 };
    size_t room = (size_t)ways->count + 1;
    Page *pages = calloc(room, sizeof *pages);
    char(*comments)[COMMENT_SIZE] = calloc(room, sizeof *comments);
    for (int i = 0; pages && comments && i < ways->count; i++) {
        const Way *way = &ways->list[i];
        char title[WAY_TITLE_SIZE];
        snprintf(comments[i], COMMENT_SIZE, "%s: %s", show_title(title, way),
                 way->inputs ? way->inputs : "no keys");
        pages[i] = (Page){way->piece, comments[i]};
    }
    fault_set(fault, "out of memory");
    char *text = pages && comments ? show_fumen(game, pages, ways->count, false, fault) : NULL;
    bool printed = text && puts(text);
    free(text);
    free(pages);
    free(comments);
    return printed;
}

static bool list(const Args *args, Typist *typist, Search *search, Fault *fault)
{
    const Game *game = typist->game;
    Ways ways = {0};
    bool fine =
        typist_await(typist) ? ways_find(&ways, typist, search, fault) : typist_fine(typist, fault);
    if (fine && game_running(game) && !game_piece(game))
        fine = fault_set(fault, "no piece comes into play under these rules");
    if (fine && !game_running(game))
        fprintf(stderr, "Note: the game is over before a piece can move: %s.\n", game->reason);
    if (fine && !args_value(args, "all"))
        drop_unplayed(&ways);
    if (fine && args_value(args, "fumen"))
        fine = print_fumen(game, &ways, fault);
    else if (fine)
        (args_value(args, "json") ? print_json : print_text)(game, &ways);
    ways_clear(&ways);
    return fine;
}

static Status start(const Args *args, const Ruleset *ruleset, Setup setup, const void *request)
{
    (void)request;
    Typist typist;
    Search *search = NULL;
    Fault fault;
    bool listed = typist_start(&typist, ruleset, &setup, &fault) &&
                  (search = search_new(ruleset, &fault)) && list(args, &typist, search, &fault);
    search_free(search);
    typist_clear(&typist);
    return listed ? STATUS_OK : cli_fail(&fault);
}

static Status run(const Args *args)
{
    if (args_value(args, "json") && args_value(args, "fumen"))
        return cli_usage(args, "give only one of --json and --fumen");
    return cli_work(args, start, NULL);
}

const Command moves_command = {
    .name = "moves",
    .operands = "[RULES]",
    .summary = "List a piece's placements, with their spins, lines and keys",
    .details = "The piece is the first of the queue. The keys play it in `mino run` with the same\n"
               "flags. Placements with more lines, and with a spin, come first.\n\n"
               "  mino moves guideline --board slot.txt --queue T",
    .max_operands = 1,
    .flags = (const Flag[]){FLAG_QUEUE,
                            FLAG_BOARD,
                            FLAG_SEED,
                            FLAG_SET,
                            {"all", NULL, "also those that gravity or a hook keeps out of reach"},
                            {"json", NULL, "print a line of JSON for each"},
                            {"fumen", NULL, "print a fumen string, with a page for each"},
                            {0}},
    .run = run,
};
