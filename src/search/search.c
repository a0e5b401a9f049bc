/* Sends each question to the part that answers it best: the flood, the seep, the walk or the drops.
 */
#include "search/search.h"

#include "search/buffer.h"
#include "search/drops.h"
#include "search/flood.h"
#include "search/seep.h"
#include "search/walk.h"

struct Search {
    const Rules *rules;
    int width, height; /* that the plans and drops are for */
    Flood *flood;      /* NULL if a hook turns the pieces */
    Basin *basin;
    Walk *walk;
    Game *asked, *own; /* whose `turn` hook is asked, and a game made for that; or NULL */
    Recall *recall;    /* of that hook, with its seep; or NULL */
    Seep *seep;
    bool recalling; /* in the question under way */
    Buffer placements;
    Plan *plans[KINDS_MAX];
    Drops drops[KINDS_MAX];
    Fault fault;
};

static const Policy no_hooks;

/* Makes the plans and drops for the size that these rules have. */
static bool compile(Search *search, const Rules *rules)
{
    search->width = 0;
    for (int kind = 0; kind < rules->kind_count; kind++) {
        drops_init(&search->drops[kind], rules, kind);
        plan_free(search->plans[kind]);
        if (!(search->plans[kind] = plan_new(rules, kind)))
            return fault_set(&search->fault, "out of memory");
    }
    search->width = rules->width;
    search->height = rules->height;
    return true;
}

Search *search_from(const Rules *rules, const Policy *policy, Fault *fault)
{
    bool hooked = policy && policy->hooks[HOOK_TURN];
    Search *search = calloc(1, sizeof *search);
    bool whole = search != NULL;
    if (whole) {
        search->rules = rules;
        search->flood = hooked ? NULL : flood_kernels()->flood;
        search->walk = walk_new(rules, hooked ? policy : &no_hooks, &search->fault);
        search->basin = aligned_alloc(_Alignof(Basin), sizeof(Basin));
        whole = search->walk && search->basin &&
                buffer_reserve(&search->placements, DROPS_MAX, sizeof(Placement));
    }
    if (whole)
        search->basin->fault = &search->fault;
    if (whole && hooked)
        whole = (search->recall = recall_new()) && (search->seep = seep_new(search->recall));
    if (whole && compile(search, rules))
        return search;
    search_free(search);
    fault_set(fault, "out of memory");
    return NULL;
}

Search *search_new(const Ruleset *ruleset, Fault *fault)
{
    if (!ruleset_has(ruleset, HOOK_TURN))
        return search_from(ruleset_rules(ruleset), NULL, fault);
    Game *own = ruleset_prepare(ruleset, &(Setup){0}, 0, fault);
    Search *search = own ? search_from(own->rules, question_open(own, PER_CALL), fault) : NULL;
    if (search)
        recall_follow(search->recall, search->asked = search->own = own);
    else
        ruleset_end(own);
    return search;
}

void search_free(Search *search)
{
    if (!search)
        return;
    for (int kind = 0; kind < search->rules->kind_count; kind++)
        plan_free(search->plans[kind]);
    walk_free(search->walk);
    seep_free(search->seep);
    recall_free(search->recall);
    ruleset_end(search->own);
    free(search->basin);
    free(search->placements.data);
    free(search);
}

const char *search_kernel(Search *search, int rank)
{
    const Kernel *kernel = flood_kernels();
    while (kernel->name && rank-- > 0)
        kernel++;
    if (kernel->name && search->flood)
        search->flood = kernel->flood;
    return kernel->name;
}

const Fault *search_fault(const Search *search)
{
    return &search->fault;
}

bool search_follow(Search *search, Game *game)
{
    bool resized = game->rules->width != search->width || game->rules->height != search->height;
    if (!search->flood)
        walk_follow(search->walk, search->asked = game, question_open(game, PER_CALL));
    else if (resized)
        walk_follow(search->walk, game, &no_hooks);
    if (search->recall)
        recall_follow(search->recall, game);
    if (search->recall && resized)
        recall_forget(search->recall);
    return !resized || compile(search, game->rules);
}

/* Each use of the hook is a question of its own, and is made with the recall if that can be. */
static void begin(Search *search, bool recalls)
{
    if (search->asked)
        question_open(search->asked, PER_CALL);
    search->recalling = recalls && search->asked && recall_begin(search->recall);
    walk_recall(search->walk, search->recalling ? search->recall : NULL);
}

/* Unless the answer is `whole` and the recall has held, it begins again without, and returns true.
 */
static bool again(Search *search, bool whole)
{
    bool repeat = search->recalling && !(recall_end(search->recall) && whole);
    if (search->asked)
        question_close(search->asked);
    if (repeat)
        begin(search, false);
    return repeat;
}

int search_count(Search *search, const Board *board, const Piece *from)
{
    if (search->flood)
        return search->flood(search->plans[from->kind], board, from, search->basin);
    int count;
    begin(search, true);
    do
        count = search->recalling ? seep_count(search->seep, walk_game(search->walk, board), from)
                                  : walk_count(search->walk, board, from);
    while (again(search, count >= 0));
    return count;
}

Placements search_all(Search *search, const Board *board, const Piece *from)
{
    if (!search->flood) {
        Placements found;
        begin(search, true);
        do
            found = search->recalling ? seep_all(search->seep, walk_game(search->walk, board), from)
                                      : walk_all(search->walk, board, from);
        while (again(search, found.count >= 0));
        return found;
    }
    int count = search_count(search, board, from);
    if (count <= 0)
        return (Placements){count, search->placements.data};
    Placement *list = buffer_reserve(&search->placements, count, sizeof *list);
    if (!list) {
        fault_set(&search->fault, "out of memory");
        return (Placements){.count = -1};
    }
    flood_list(search->basin, board, from->kind, list);
    return (Placements){count, list};
}

Placements search_drops(Search *search, const Board *board, int kind)
{
    return drops_list(&search->drops[kind], board);
}

Routes search_routes(Search *search, const Board *board, const Piece *from, Placement to)
{
    Routes routes;
    begin(search, true);
    do
        routes = walk_routes(search->walk, board, from, to);
    while (again(search, true));
    return routes;
}

/* Whether the piece can get above any place and still have a row to fall. */
static bool can_drop(const Plan *plan, const Board *board, const Piece *piece)
{
    return plan_in_open_air(plan, board, piece) && board->top + plan->headroom < piece->y;
}

/* Whether the piece rests, with nothing above it. */
static bool under_the_sky(const Rules *rules, const Board *board, const Piece *piece)
{
    int bottom = piece->y + piece_shape(rules, piece)->bottom;
    for (int dy = 0; dy == 0 || bottom + dy < board->top; dy++)
        if (!piece_fits(rules, board, piece, 0, dy))
            return false;
    return !piece_fits(rules, board, piece, 0, -1);
}

bool search_piece(Search *search, const Board *board, const Piece *from, Placement to, Piece *piece)
{
    Piece dropped = placement_piece(from, to);
    if (search->flood && to.kind == from->kind && to.orientation < ORIENTATIONS &&
        can_drop(search->plans[to.kind], board, from) &&
        under_the_sky(search->rules, board, &dropped)) {
        *piece = dropped;
        return true;
    }
    bool found;
    begin(search, true);
    do
        found = walk_piece(search->walk, board, from, to, piece);
    while (again(search, true));
    return found;
}
