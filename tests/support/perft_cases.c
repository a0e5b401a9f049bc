#include "support/perft_cases.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition, const char *message)
{
    if (!condition) {
        fprintf(stderr, "perft cases: %s\n", message);
        exit(1);
    }
}

Ruleset *perft_rules(void)
{
    Fault fault;
    Recipe recipe = {.stack = "guideline", .sets = (const char *[]){"board.height=19", NULL}};
    Ruleset *ruleset = ruleset_load(&recipe, &fault);
    require(ruleset, fault.message);
    return ruleset;
}

static void read_case(PerftCase *example, const Rules *rules, const json_t *json)
{
    const char *queue = json_string_value(json_object_get(json, "queue"));
    const json_t *rows = json_object_get(json, "board");
    const json_t *nodes = json_object_get(json, "nodes");
    snprintf(example->name, sizeof example->name, "%s %s",
             json_string_value(json_object_get(json, "name")), queue);

    board_init(&example->board, rules->width, rules->height + rules->hidden, rules->solid_top,
               NULL);
    for (size_t y = 0, height = json_array_size(rows); y < height; y++) {
        const char *row = json_string_value(json_array_get(rows, height - 1 - y));
        for (int x = 0; row[x]; x++)
            board_set(&example->board, x, (int)y, row[x] == '#' ? &(Cell){0} : NULL);
    }
    example->depth = (int)strlen(queue);
    for (int i = 0; i < example->depth; i++) {
        example->queue[i] = (uint8_t)rules_find(rules, &queue[i], 1);
        example->nodes[i] = (uint64_t)json_integer_value(json_array_get(nodes, (size_t)i));
    }
}

int perft_cases(const Rules *rules, PerftCase cases[PERFT_CASES_MAX])
{
    json_error_t error;
    json_t *file = json_load_file("tests/cases/perft.json", 0, &error);
    require(file, error.text);
    const json_t *list = json_object_get(file, "cases");
    size_t count = json_array_size(list);
    require(count > 0 && count <= PERFT_CASES_MAX, "too few or too many");
    for (size_t i = 0; i < count; i++)
        read_case(&cases[i], rules, json_array_get(list, i));
    json_decref(file);
    return (int)count;
}

uint64_t perft_case_count(const PerftCase *example, int depth, const Rules *rules, Search *search)
{
    Fault fault;
    uint64_t nodes = 0;
    Perft perft = {rules, &example->board, example->queue, depth, true};
    require(perft_count(&perft, &search, 1, &nodes, &fault), fault.message);
    return nodes;
}
