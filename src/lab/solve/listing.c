#include "lab/solve/listing.h"

#include "core/board_text.h"
#include "lab/moves/show.h"

#include <stdlib.h>
#include <string.h>

const char *listing_queue(char text[QUEUE_NAME_SIZE], const Census *census, int64_t queue)
{
    const Kind *kinds = census->problem.rules->kinds;
    int length = census->pattern->length;
    uint8_t list[PATTERN_MAX];
    pattern_queue(census->pattern, length, (uint32_t)queue, list);
    bool letters = true;
    for (int i = 0; i < length; i++)
        letters &= strcmp(kinds[list[i]].name, kinds[list[i]].letter) == 0;
    char *end = text;
    for (int i = 0; i < length; i++)
        end = stpcpy(stpcpy(end, letters || i == 0 ? "" : ","), kinds[list[i]].name);
    return text;
}

static Piece piece_of(const Solution *solution, int move)
{
    return placement_piece(&(Piece){0}, solution->moves[move].placement);
}

/* The rows with all the pieces in them, top first. What was there at the start is garbage. */
static json_t *board_json(const Problem *problem, const Solution *solution)
{
    int8_t chart[SOLVE_MAX_ROWS][BOARD_MAX_WIDTH];
    solution_chart(solution, problem, chart);
    json_t *rows = json_array();
    for (int y = problem->rows - 1; y >= 0; y--) {
        char row[ROW_TEXT_SIZE], *end = row;
        for (const int8_t *move = chart[y]; move < chart[y] + problem->board->width; move++)
            end = stpcpy(end, *move < 0
                                  ? "#"
                                  : problem->rules->kinds[piece_of(solution, *move).kind].letter);
        json_array_append_new(rows, json_string(row));
    }
    return rows;
}

static json_t *placements_json(const Rules *rules, const Solution *solution)
{
    json_t *list = json_array();
    for (int i = 0; i < solution->count; i++) {
        Piece piece = piece_of(solution, i);
        json_array_append_new(list, json_pack("{ss so}", "piece", rules->kinds[piece.kind].name,
                                              "cells", show_cells(rules, &piece)));
    }
    return list;
}

static char *fumen_of(const Game *game, const Solution *solution, const char *queue, Fault *fault)
{
    Page pages[PATTERN_MAX];
    for (int i = 0; i < solution->count; i++)
        pages[i] = (Page){piece_of(solution, i), queue};
    return show_fumen(game, pages, solution->count, true, fault);
}

json_t *listing_solution(Desk *desk, const Census *census, const Game *game, int64_t queue,
                         bool fumen, Fault *fault)
{
    char name[QUEUE_NAME_SIZE];
    listing_queue(name, census, queue);
    const Solution *solution = desk_solution(desk, census, queue, fault);
    char *inputs = NULL;
    char *pages = NULL;
    json_t *json = NULL;
    if (solution && census_inputs(census, name, solution, &inputs, fault) &&
        (!fumen || (pages = fumen_of(game, solution, name, fault)))) {
        /* clang-format off */
        json = json_pack("{ss ss? so so ss*}",
            "queue", name,
            "inputs", inputs,
            "board", board_json(&census->problem, solution),
            "placements", placements_json(game->rules, solution),
            "fumen", pages);
        /* clang-format on */
        fault_set(fault, "out of memory");
    }
    free(inputs);
    free(pages);
    return json;
}

void listing_print(const json_t *solution, FILE *out)
{
    const json_t *placements = json_object_get(solution, "placements");
    const json_t *rows = json_object_get(solution, "board");
    const char *inputs = json_string_value(json_object_get(solution, "inputs"));
    fprintf(out, "%s, played as", json_string_value(json_object_get(solution, "queue")));
    for (size_t i = 0; i < json_array_size(placements); i++)
        fprintf(out, " %s",
                json_string_value(json_object_get(json_array_get(placements, i), "piece")));
    fputs(":\n", out);
    for (size_t i = 0; i < json_array_size(rows); i++)
        fprintf(out, "  |%s|\n", json_string_value(json_array_get(rows, i)));
    fprintf(out, "  %s\n",
            inputs ? inputs : "No keys were found: time or a hook may rule this solution out.");
}
