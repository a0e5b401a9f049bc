#include "cli/cli.h"

#include "core/text.h"
#include "script/tool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_lines(const void *lines, FILE *out)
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
    Status status = result ? cli_write(svg ? svg : "-", print_lines, result) : cli_fail(&fault);
    json_decref(result);
    return status;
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
    .outputs = (const Output[]){{"svg", WRITES_SVG}, {0}},
    .run = show,
};
