#include "lab/diff/print.h"

#include "core/board_text.h"
#include "core/text.h"
#include "lab/moves/show.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_clean(const char *before, const char *text, FILE *out)
{
    char line[1024];
    text_copy(line, sizeof line, text);
    fprintf(out, "%s%s%s\n", before, line, strlen(text) < sizeof line ? "" : " ...");
}

void diff_print_values(const json_t *values, FILE *out)
{
    size_t count = json_array_size(values);
    if (count == 0)
        fputs("No value differs.\n", out);
    else
        fprintf(out, "%zu value%s:\n", count, count == 1 ? " differs" : "s differ");
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(values, i);
        const char *a = json_string_value(json_object_get(value, "a"));
        const char *b = json_string_value(json_object_get(value, "b"));
        print_clean("  ", json_string_value(json_object_get(value, "key")), out);
        print_clean("    A  ", a ? a : "(none)", out);
        print_clean("    B  ", b ? b : "(none)", out);
    }
    fputc('\n', out);
}

/* The names of the fields in which the two last states differ. */
static json_t *differing_fields(const Diff *diff)
{
    json_t *fields = json_array();
    json_t *state = diff->states[0];
    for (void *at = json_object_iter(state); at; at = json_object_iter_next(state, at)) {
        const char *key = json_object_iter_key(at);
        if (!json_equal(json_object_iter_value(at), json_object_get(diff->states[1], key)))
            json_array_append_new(fields, json_string(key));
    }
    return fields;
}

/* In characters, up to the end of the line. */
static int line_width(const char *text)
{
    int width = 0;
    for (; *text && *text != '\n'; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

static const char *next_line(const char *text)
{
    return *text ? strchr(text, '\n') + 1 : text;
}

static void print_side_by_side(const char *left, const char *right, FILE *out)
{
    int column = 0;
    for (const char *line = left; *line; line = next_line(line))
        column = line_width(line) > column ? line_width(line) : column;
    fprintf(out, "  A%*sB\n", column + 3, "");
    for (; *left || *right; left = next_line(left), right = next_line(right))
        fprintf(out, "  %.*s%*s%.*s\n", (int)strcspn(left, "\n"), left,
                *right ? column + 4 - line_width(left) : 0, "", (int)strcspn(right, "\n"), right);
}

void diff_print_game(const Diff *diff, FILE *out)
{
    if (!diff->scenario) {
        fprintf(out,
                "They played alike in %" PRId64 " games of %" PRId64 " ticks in all, and turned "
                "alike on %" PRId64 " boards.\nThat is no proof; --rounds searches longer.\n",
                diff->games, diff->ticks, diff->boards);
        return;
    }
    json_t *fields = differing_fields(diff);
    fputs("The game below ends differently, in", out);
    for (size_t i = 0; i < json_array_size(fields); i++)
        fprintf(out, "%s %s", i ? "," : "", json_string_value(json_array_get(fields, i)));
    json_decref(fields);
    fputs(":\n\n", out);
    print_side_by_side(diff->pictures[0], diff->pictures[1], out);
    fprintf(out, "\n-- This scenario passes on A and fails on B.\n%s", diff->scenario);
}

/* ---- Placements. */

void diff_print_reach(const Reach *reach, FILE *out)
{
    fprintf(out, "Placements on this board: %d lost, %d gained, %d alike.\n\n",
            reach->only[0].count, reach->only[1].count, reach->shared);
    for (int side = 0; side < 2; side++) {
        const Ways *ways = &reach->only[side];
        if (ways->count > 0)
            fputs(side ? "Gained, with the keys for B:\n" : "Lost, with the keys for A:\n", out);
        for (int i = 0; i < ways->count; i++) {
            show_placement(reach->start[side].game, &ways->list[i], 1, out);
            fputc('\n', out);
        }
    }
}

/* ---- Witnesses. */

static bool is_live(const json_t *state, int x, int y)
{
    const json_t *cells = json_object_get(state, "cells");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        if (json_integer_value(json_array_get(cell, 0)) == x &&
            json_integer_value(json_array_get(cell, 1)) == y)
            return true;
    }
    return false;
}

/* Writes a row of a state, with its piece. False if it is empty and above the stack. */
static bool row_text(char text[ROW_TEXT_SIZE], const json_t *state, int width, int y)
{
    const json_t *rows = json_object_get(state, "board");
    const char *row =
        json_string_value(json_array_get(rows, json_array_size(rows) - 1 - (size_t)y));
    char *end = text;
    for (int x = 0; x < width; x++) {
        size_t length = row ? text_step(row) : 1;
        end += is_live(state, x, y) ? sprintf(end, "@")
                                    : sprintf(end, "%.*s", (int)length, row ? row : ".");
        row = row ? row + length : NULL;
    }
    return row || strspn(text, ".") < (size_t)width;
}

/* Both boards, without the rows that have nothing to show in either. */
static void print_boards(const Diff *diff, FILE *out)
{
    fprintf(out, "        A%*sB\n", diff->widths[0] + 4, "");
    for (int y = BOARD_MAX_ROWS - 1; y >= 0; y--) {
        char a[ROW_TEXT_SIZE];
        char b[ROW_TEXT_SIZE];
        bool used = row_text(a, diff->states[0], diff->widths[0], y);
        if (row_text(b, diff->states[1], diff->widths[1], y) || used)
            fprintf(out, "    %3d |%s|   |%s|\n", y, a, b);
    }
}

/* The game with the side that has A's value first. It owns nothing. */
static Diff in_order(const Witness *witness)
{
    Diff diff = witness->game ? *witness->game : (Diff){0};
    for (int side = 0; witness->game && side < 2; side++) {
        diff.states[side] = witness->game->states[side ^ witness->base];
        diff.widths[side] = witness->game->widths[side ^ witness->base];
    }
    return diff;
}

static void print_witness(const Witness *witness, FILE *out)
{
    Diff game = in_order(witness);
    const Diff *diff = &game;
    if (witness->base == 1)
        fputs("    It shows only among B's other values.\n", out);
    json_t *fields = differing_fields(diff);
    bool pictured = false;
    for (const char *line = diff->scenario; *line; line = next_line(line))
        fprintf(out, "    %.*s\n", (int)strcspn(line, "\n"), line);
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const char *field = json_string_value(json_array_get(fields, i));
        if (strcmp(field, "board") == 0 || strcmp(field, "cells") == 0) {
            pictured = true;
            continue;
        }
        fprintf(out, "    %s:", field);
        for (int side = 0; side < 2; side++) {
            const json_t *value = json_object_get(diff->states[side], field);
            fputs(side ? ", B " : " A ", out);
            json_dumpf(value, out, JSON_COMPACT | JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
        }
        fputc('\n', out);
    }
    if (pictured)
        print_boards(diff, out);
    json_decref(fields);
}

/* The only change needs no heading: its witness is the game of the whole. */
void diff_print_witnesses(const Witnesses *witnesses, FILE *out)
{
    const Witness *first = witnesses->list;
    if (witnesses->count == 0 || (first->game && first->game != &first->own))
        return;
    fputs("Each value by itself, in a scenario that fails once that value is changed:\n", out);
    for (const Witness *witness = first; witness < first + witnesses->count; witness++) {
        print_clean("\n  ", json_string_value(json_object_get(witness->value, "key")), out);
        if (!witness->game)
            print_clean("    No witness: ", witness->why, out);
        else if (witness->game == &witness->own)
            print_witness(witness, out);
        else
            fputs("    It comes with a value above.\n", out);
    }
    fputs("\nAll changes together. ", out);
}

/* ---- JSON. */

static json_t *values_json(const json_t *values)
{
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        json_array_append_new(list, json_pack("{sO ss? ss?}", "key", json_object_get(value, "key"),
                                              "a", json_string_value(json_object_get(value, "a")),
                                              "b", json_string_value(json_object_get(value, "b"))));
    }
    return list;
}

static json_t *game_json(const Diff *diff)
{
    if (!diff->scenario)
        return NULL;
    return json_pack("{so sO sO}", "fields", differing_fields(diff), "a", diff->states[0], "b",
                     diff->states[1]);
}

static json_t *witnesses_json(const Witnesses *witnesses)
{
    json_t *list = json_array();
    for (size_t i = 0; i < witnesses->count; i++) {
        const Witness *witness = &witnesses->list[i];
        Diff game = in_order(witness);
        /* clang-format off */
        json_array_append_new(list, json_pack("{sO so? ss? ss? ss?}",
            "key", json_object_get(witness->value, "key"),
            "game", game_json(&game),
            "scenario", game.scenario,
            "passes_on", !witness->game ? NULL : witness->base ? "B" : "A",
            "why_not", witness->game ? NULL : witness->why));
        /* clang-format on */
    }
    return list;
}

static json_t *ways_json(const Reach *reach, int side)
{
    json_t *list = json_array();
    for (int i = 0; i < reach->only[side].count; i++)
        json_array_append_new(list,
                              show_way(reach->start[side].game->rules, &reach->only[side].list[i]));
    return list;
}

json_t *diff_json(bool different, const Diff *diff, const Witnesses *witnesses, const Reach *reach)
{
    /* clang-format off */
    return json_pack("{sb so so? ss? s{sI sI sI} so so*}",
        "different", different,
        "values", values_json(witnesses->values),
        "game", game_json(diff),
        "scenario", diff->scenario,
        "tried", "games", (json_int_t)diff->games,
                 "ticks", (json_int_t)diff->ticks,
                 "boards", (json_int_t)diff->boards,
        "witnesses", witnesses_json(witnesses),
        "placements", reach ? json_pack("{so so si}",
            "lost", ways_json(reach, 0),
            "gained", ways_json(reach, 1),
            "alike", reach->shared) : NULL);
    /* clang-format on */
}
