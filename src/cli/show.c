#include "cli/cli.h"

#include "core/text.h"
#include "format/storage.h"
#include "script/tool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_lines(const json_t *lines, FILE *out)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *text = json_array_get(lines, i);
        size_t size = json_string_length(text) + 1;
        char *line = malloc(size);
        if (!line)
            return false;
        text_copy(line, size, json_string_value(text));
        fprintf(out, "%s\n", line);
        free(line);
    }
    return true;
}

static bool write_lines(const json_t *lines, const char *path, Fault *fault)
{
    if (!path || strcmp(path, "-") == 0)
        return print_lines(lines, stdout) || fault_set(fault, "out of memory");
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    bool whole = out && print_lines(lines, out);
    whole = out && fclose(out) == 0 && whole;
    bool written = whole ? storage_write(path, text, fault) : fault_set(fault, "out of memory");
    free(text);
    return written;
}

static json_t *describe(const Args *args, const char *format, Fault *fault)
{
    Recipe recipe = {.stack = args->operands[0], .sets = args_all(args, "set")};
    json_t *argument = json_string(format);
    json_t *result =
        tool_run(&(Tool){.module = "show", .recipe = &recipe, .argument = argument}, fault);
    json_decref(argument);
    return result;
}

static Status show(const Args *args)
{
    const char *svg = args_value(args, "svg");
    bool json = args_value(args, "json");
    if (svg && json)
        return cli_usage(args, "give --svg or --json, not both");
    Fault fault;
    json_t *result = describe(args, json ? "json" : svg ? "svg" : "text", &fault);
    if (result && json) {
        cli_print_json(result);
        return STATUS_OK;
    }
    bool written = result && write_lines(result, svg, &fault);
    json_decref(result);
    return written ? STATUS_OK : cli_fail(&fault);
}

const Command show_command = {
    .name = "show",
    .operands = "[RULES]",
    .summary = "Print the merged rules, where each value comes from, and the pieces",
    .details = "  mino show tgm+big\n"
               "  mino show srs-plus --svg kicks.svg",
    .max_operands = 1,
    .flags =
        (const Flag[]){{"svg", "FILE", "draw all orientations and kicks (- is standard output)"},
                       FLAG_SET,
                       FLAG_JSON,
                       {0}},
    .run = show,
};
