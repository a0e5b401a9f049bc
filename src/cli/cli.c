#include "cli/cli.h"

#include "script/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOARD_FILE_MAX = 1 << 20 };

Status cli_fail(const Fault *fault)
{
    fflush(stdout);
    fprintf(stderr, "mino: %s\n", fault->message);
    return STATUS_FAULT;
}

Status cli_load(const Args *args, const char *stack, Ruleset **ruleset)
{
    Fault fault;
    *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = args_all(args, "set")}, &fault);
    return *ruleset ? STATUS_OK : cli_fail(&fault);
}

static void show_print(void *context, Hook hook, const Game *game, const Event *event)
{
    (void)context;
    (void)game;
    if (hook == ON_PRINT)
        fprintf(stderr, "%s\n", event->text);
}

static Status read_seed(const Args *args, uint64_t *seed)
{
    const char *text = args_value(args, "seed");
    if (!text)
        return STATUS_OK;
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    if (errno || !*text || strspn(text, "0123456789") != strlen(text))
        return cli_usage(args, "--seed takes a whole number from 0 to 2^64 - 1, not \"%s\"", text);
    return STATUS_OK;
}

Status cli_setup(const Args *args, const Rules *rules, Setup *setup)
{
    (void)rules;
    *setup = (Setup){
        .queue = args_value(args, "queue"),
        .board_name = args_value(args, "board"),
        .watcher.hear = show_print,
    };
    Status status = read_seed(args, &setup->seed);
    if (status != STATUS_OK || !setup->board_name)
        return status;
    Fault fault;
    setup->board = file_read(setup->board_name, BOARD_FILE_MAX, &fault);
    return setup->board ? STATUS_OK : cli_fail(&fault);
}

void cli_setup_free(Setup *setup)
{
    free((void *)setup->board);
    setup->board = NULL;
}

void cli_print_json(json_t *json)
{
    json_dumpf(json, stdout, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(json);
    putchar('\n');
}
