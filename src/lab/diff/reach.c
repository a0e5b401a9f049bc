#include "lab/diff/reach.h"

#include "core/board_text.h"
#include "search/plan.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Reach *reach;
    const Ruleset *const *rulesets;
    const Rules *rules[2];
    Search *searches[2];
    Setup setup;
    Fault *fault;
} Pair;

static int kind_named(const Rules *rules, const char *name)
{
    int kind = rules_find(rules, name, strlen(name));
    return kind >= 0 && strcmp(rules->kinds[kind].name, name) == 0 ? kind : NO_KIND;
}

/* None if this side lacks the piece. */
static bool find_ways(const Pair *pair, int side, const char *name, Ways *ways)
{
    if (kind_named(pair->rules[side], name) == NO_KIND)
        return true;
    Setup setup = pair->setup;
    setup.queue = name;
    Typist typist;
    bool fine = typist_start(&typist, pair->rulesets[side], &setup, pair->fault) &&
                (typist_await(&typist) ? ways_find(ways, &typist, pair->searches[side], pair->fault)
                                       : typist_fine(&typist, pair->fault));
    typist_clear(&typist);
    return fine;
}

static bool has_way(const Rules *rules, const Ways *ways, const Rules *own, const Way *wanted)
{
    const Shape *shape = piece_shape(own, &wanted->piece);
    for (const Way *way = ways->list; way < ways->list + ways->count; way++) {
        const Shape *other = piece_shape(rules, &way->piece);
        if (way->inputs && way->lines == wanted->lines && strcmp(way->spin, wanted->spin) == 0 &&
            way->piece.x + other->left == wanted->piece.x + shape->left &&
            way->piece.y + other->bottom == wanted->piece.y + shape->bottom &&
            same_cells(shape, other))
            return true;
    }
    return false;
}

static bool append(Ways *ways, Way way)
{
    Way *list = realloc(ways->list, (size_t)(ways->count + 1) * sizeof *list);
    if (!list)
        return false;
    ways->list = list;
    way.inputs = strdup(way.inputs);
    list[ways->count++] = way;
    return way.inputs;
}

static bool compare_piece(const Pair *pair, const char *name)
{
    Ways ways[2] = {{0}};
    bool fine = find_ways(pair, 0, name, &ways[0]) && find_ways(pair, 1, name, &ways[1]);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; fine && i < ways[side].count; i++) {
            const Way *way = &ways[side].list[i];
            if (!way->inputs)
                continue;
            if (has_way(pair->rules[!side], &ways[!side], pair->rules[side], way))
                pair->reach->shared += side;
            else if (!append(&pair->reach->only[side], *way))
                fine = fault_set(pair->fault, "out of memory");
        }
    }
    ways_clear(&ways[0]);
    ways_clear(&ways[1]);
    return fine;
}

static bool compare_pieces(const Pair *pair, const uint8_t *queue, size_t length)
{
    const Rules *a = pair->rules[0];
    const Rules *b = pair->rules[1];
    for (int kind = 0; kind < a->kind_count; kind++) {
        bool wanted = queue ? memchr(queue, kind, length) != NULL : !a->kinds[kind].spare;
        if (wanted && !compare_piece(pair, a->kinds[kind].name))
            return false;
    }
    for (const Kind *kind = b->kinds; !queue && kind < b->kinds + b->kind_count; kind++)
        if (!kind->spare && kind_named(a, kind->name) == NO_KIND &&
            !compare_piece(pair, kind->name))
            return false;
    return true;
}

bool reach_compare(Reach *reach, const Ruleset *const rulesets[2], const Setup *setup, Fault *fault)
{
    *reach = (Reach){0};
    Pair pair = {reach, rulesets, .setup = *setup, .fault = fault};
    pair.setup.queue = NULL;
    pair.setup.watcher = (Watcher){0};
    bool fine = true;
    for (int side = 0; fine && side < 2; side++) {
        pair.rules[side] = ruleset_rules(rulesets[side]);
        fine = typist_start(&reach->start[side], rulesets[side], &pair.setup, fault) &&
               (pair.searches[side] = search_new(rulesets[side], fault));
    }
    size_t length = 0;
    uint8_t *queue = NULL;
    if (fine && setup->queue)
        fine = (queue = queue_parse(pair.rules[0], setup->queue, &length, fault)) != NULL;
    fine = fine && compare_pieces(&pair, queue, length);
    free(queue);
    search_free(pair.searches[0]);
    search_free(pair.searches[1]);
    return fine;
}

void reach_clear(Reach *reach)
{
    for (int side = 0; side < 2; side++) {
        ways_clear(&reach->only[side]);
        typist_clear(&reach->start[side]);
    }
}
