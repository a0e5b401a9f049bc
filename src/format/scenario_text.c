#include "format/scenario_text.h"

#include "core/text.h"
#include "format/state.h"
#include "format/summary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80 };

static void write_string(const char *text, FILE *out)
{
    fputc('"', out);
    while (*text) {
        uint32_t character = 0;
        int length = text_read(text, &character);
        if (length == 0 || character < ' ' || (character >= 0x7F && character < 0xA0)) {
            fprintf(out, "\\%03d", (unsigned char)*text++);
        } else {
            fprintf(out, "%s%.*s", strchr("\"\\", *text) ? "\\" : "", length, text);
            text += length;
        }
    }
    fputc('"', out);
}

static void write_value(const json_t *value, FILE *out)
{
    const char *gap = "{ ";
    if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++, gap = ", ") {
            fputs(gap, out);
            write_value(json_array_get(value, i), out);
        }
        fputs(*gap == '{' ? "{}" : " }", out);
    } else if (json_is_object(value)) {
        for (void *at = json_object_iter((json_t *)value); at;
             at = json_object_iter_next((json_t *)value, at), gap = ", ") {
            fprintf(out, "%s[", gap);
            write_string(json_object_iter_key(at), out);
            fputs("] = ", out);
            write_value(json_object_iter_value(at), out);
        }
        fputs(*gap == '{' ? "{}" : " }", out);
    } else if (json_is_string(value)) {
        write_string(json_string_value(value), out);
    } else if (json_is_number(value)) {
        json_dumpf(value, out, JSON_ENCODE_ANY);
    } else {
        fputs(json_is_true(value) ? "true" : "false", out);
    }
}

/* Writes those of the keys that the object has, on one line. */
static void write_line(int indent, const json_t *object, const char *const *keys, FILE *out)
{
    bool begun = false;
    for (; *keys; keys++) {
        if (!json_object_get(object, *keys))
            continue;
        fprintf(out, "%*s%s = ", begun ? 1 : indent, "", *keys);
        write_value(json_object_get(object, *keys), out);
        fputc(',', out);
        begun = true;
    }
    if (begun)
        fputc('\n', out);
}

#define WRITE_LINE(indent, object, out, ...)                                                       \
    write_line(indent, object, (const char *const[]){__VA_ARGS__, NULL}, out)

/* A long string, unless a piece's letter would end one. */
static void write_board(int indent, const json_t *rows, FILE *out)
{
    bool plain = json_array_size(rows) > 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        plain &= !strchr(json_string_value(json_array_get(rows, i)), ']');
    fprintf(out, "%*sboard = ", indent, "");
    if (!plain) {
        write_value(rows, out);
        fputs(",\n", out);
        return;
    }
    fputs("[[\n", out);
    for (size_t i = 0; i < json_array_size(rows); i++)
        fprintf(out, "%*s%s\n", indent + 2, "", json_string_value(json_array_get(rows, i)));
    fprintf(out, "%*s]],\n", indent, "");
}

/* The rows of board text, which has no white space within a row. */
static json_t *split_rows(const char *text)
{
    json_t *rows = json_array();
    while (text && *text) {
        size_t length = 0;
        while (text[length] && !text_space(text + length))
            length++;
        if (length > 0)
            json_array_append_new(rows, json_stringn(text, length));
        text += length + text_space(text + length);
    }
    return rows;
}

static void write_input_text(int indent, const char *text, FILE *out)
{
    if (strlen(text) <= LINE_WIDTH) {
        fprintf(out, "%*sinputs = \"%s\",\n", indent, "", text);
        return;
    }
    fprintf(out, "%*sinputs = [[\n", indent, "");
    while (*text) {
        size_t length = strnlen(text, LINE_WIDTH);
        while (text[length] && (text[length] != ' ' || strncmp(text + length - 4, "wait", 4) == 0))
            length++;
        fprintf(out, "%*s%.*s\n", indent + 2, "", (int)length, text);
        text += length + (text[length] == ' ');
    }
    fprintf(out, "%*s]],\n", indent, "");
}

static bool holds_scripts(const Recipe *recipe)
{
    return recipe->sources && !recipe->stack;
}

static json_t *start_json(const Scenario *scenario)
{
    const Recipe *recipe = scenario->recipe;
    const Setup *setup = scenario->setup;
    json_t *sets = json_array();
    const char *const *lists[] = {
        scenario->game->rules->handling.fixed ? NULL : recipe->preferences, recipe->sets};
    for (int i = 0; i < 2; i++)
        for (const char *const *set = lists[i]; set && *set; set++)
            json_array_append_new(sets, json_string_nocheck(*set));

    json_t *start = json_pack("{so so}", "set", sets, "rules",
                              json_string_nocheck(recipe->stack ? recipe->stack : "default"));
    if (start && json_array_size(sets) == 0)
        json_object_del(start, "set");
    if (start && holds_scripts(recipe))
        json_object_del(start, "rules");
    if (setup->queue && *setup->queue)
        json_object_set_new(start, "queue", json_string_nocheck(setup->queue));
    if (setup->seed > INT64_MAX)
        json_object_set_new(start, "seed", json_sprintf("%" PRIu64, setup->seed));
    else if (setup->seed > 0)
        json_object_set_new(start, "seed", json_integer((json_int_t)setup->seed));
    return start;
}

static void write_expectations(int indent, const json_t *state, FILE *out)
{
    int inner = indent + 2;
    fprintf(out, "%*sexpect = {\n", indent, "");
    WRITE_LINE(inner, state, out, "tick", "locked", "lines", "score", "level", "spin");
    WRITE_LINE(inner, state, out, "piece", "orientation", "cells");
    if (json_is_true(json_object_get(state, "over")))
        WRITE_LINE(inner, state, out, "hold", "next", "over", "won", "reason");
    else
        WRITE_LINE(inner, state, out, "hold", "next", "over");
    if (json_object_size(json_object_get(state, "stats")) > 0)
        WRITE_LINE(inner, state, out, "stats");
    write_board(inner, json_object_get(state, "board"), out);
    fprintf(out, "%*s},\n", indent, "");
}

/* A seat's inputs up to a tick, and what has come of them. */
static bool write_play(int indent, const Scenario *seat, int64_t ticks, FILE *out)
{
    char *inputs = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&inputs, &size);
    if (stream) {
        tape_write(seat->tape, seat->game->rules, 1, ticks, stream);
        fclose(stream);
    }
    json_t *state = state_json(seat->game);
    bool ready = inputs && state;
    if (ready && *inputs)
        write_input_text(indent, inputs, out);
    if (ready)
        write_expectations(indent, state, out);
    free(inputs);
    json_decref(state);
    return ready;
}

static bool write_added_seats(const Scenario *seats, int count, int64_t ticks, FILE *out)
{
    bool fine = true;
    fputs("  vs = {\n", out);
    for (const Scenario *seat = seats + 1; fine && seat < seats + count; seat++) {
        fputs("    {\n", out);
        if (seat->recipe != seats->recipe) {
            fputs("      rules = ", out);
            write_string(seat->recipe->stack, out);
            fputs(",\n", out);
        }
        fine = write_play(6, seat, ticks, out);
        fputs("    },\n", out);
    }
    fputs("  },\n", out);
    return fine;
}

/* A long string, with more "=" in its brackets than follow any "]" in the text. */
static void write_script_text(const char *text, FILE *out)
{
    static const char signs[] = "========";
    size_t level = 1;
    for (const char *at = text; (at = strchr(at, ']')); at++)
        if (strspn(at + 1, "=") >= level)
            level = strspn(at + 1, "=") + 1;
    if (level >= sizeof signs || strchr(text, '\r'))
        write_string(text, out);
    else
        fprintf(out, "[%.*s[\n%s]%.*s]", (int)level, signs, text, (int)level, signs);
}

/* Scripts are numbered from 1, as Lua's lists are. */
static void write_scripts(const Sources *sources, FILE *out)
{
    const Link *end = sources->links + sources->link_count;
    const char *gap = " ";
    fputs("  scripts = {\n    stack = {", out);
    for (const Link *link = sources->links; link < end; link++) {
        if (link_is_stack(link)) {
            fprintf(out, "%s%d", gap, link->file + 1);
            gap = ", ";
        }
    }
    fputs(" },\n    files = {\n", out);
    for (int i = 0; i < sources->file_count; i++) {
        const char *name = sources->files[i].name;
        fprintf(out, "      [%d] = {\n        name = ", i + 1);
        write_string(strrchr(name, '/') ? strrchr(name, '/') + 1 : name, out);
        fputs(",\n        loads = {", out);
        gap = "";
        for (const Link *link = sources->links; link < end; link++) {
            if (link->from == i) {
                fputs("\n          [", out);
                write_string(link->ask, out);
                fprintf(out, "] = %d,", link->file + 1);
                gap = "\n        ";
            }
        }
        fprintf(out, "%s},\n        text = ", gap);
        write_script_text(sources->files[i].text, out);
        fputs(",\n      },\n", out);
    }
    fputs("    },\n  },\n", out);
}

bool scenario_write_match(const Scenario *seats, int count, int lag, int64_t ticks, FILE *out)
{
    json_t *start = start_json(seats);
    json_t *rows = split_rows(seats->setup->board);
    bool fine = start && rows && (!lag || !json_object_set_new(start, "lag", json_integer(lag)));
    if (fine) {
        fputs("test ", out);
        write_string(seats->name, out);
        fputs(" {\n", out);
        WRITE_LINE(2, start, out, "rules", "seed", "queue", "lag");
        WRITE_LINE(2, start, out, "set");
        if (json_array_size(rows) > 0)
            write_board(2, rows, out);
        fine = write_play(2, seats, ticks, out) &&
               (count == 1 || write_added_seats(seats, count, ticks, out));
        if (holds_scripts(seats->recipe))
            write_scripts(seats->recipe->sources, out);
        fputs("}\n", out);
    }
    json_decref(start);
    json_decref(rows);
    return fine;
}

bool scenario_write(const Scenario *scenario, FILE *out)
{
    return scenario_write_match(scenario, 1, 0, scenario->game->tick, out);
}

static bool link_script(Sources *sources, int from, const char *ask, const json_t *number,
                        Fault *fault)
{
    return sources_link(sources, from, ask, (int)json_number_value(number) - 1, fault);
}

static bool read_scripts(Sources *sources, const json_t *scripts, Fault *fault)
{
    const json_t *files = json_object_get(scripts, "files");
    const json_t *stack = json_object_get(scripts, "stack");
    bool fine = true;
    for (size_t i = 0; fine && i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        fine = sources_add(sources, json_string_value(json_object_get(file, "name")),
                           json_string_value(json_object_get(file, "text")), fault) >= 0;
    }
    for (size_t i = 0; fine && i < json_array_size(stack); i++) {
        char ask[32];
        snprintf(ask, sizeof ask, "stack %zu", i + 1);
        fine = link_script(sources, FROM_RECIPE, ask, json_array_get(stack, i), fault);
    }
    for (int i = 0; i < sources->file_count; i++) {
        json_t *loads = json_object_get(json_array_get(files, (size_t)i), "loads");
        for (void *at = json_object_iter(loads); fine && at; at = json_object_iter_next(loads, at))
            fine = link_script(sources, i, json_object_iter_key(at), json_object_iter_value(at),
                               fault);
    }
    return fine;
}

Ruleset *scenario_load_scripts(Recipe recipe, const json_t *scripts, Fault *fault)
{
    Sources sources = {0};
    recipe.sources = &sources;
    Ruleset *ruleset = read_scripts(&sources, scripts, fault) ? ruleset_load(&recipe, fault) : NULL;
    sources_clear(&sources);
    return ruleset;
}
