#include "cli/cli.h"

#include "core/text.h"
#include "format/envelope.h"
#include "format/fumen_game.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOARD_FILE_MAX = 1 << 20 };

Status cli_fail(const Fault *fault)
{
    cli_flush();
    fprintf(stderr, "mino: %s\n", fault->message);
    return STATUS_FAULT;
}

Status cli_out_of_memory(void)
{
    fputs("mino: out of memory\n", stderr);
    return STATUS_FAULT;
}

void cli_notes(const json_t *notes, size_t first)
{
    for (size_t i = first; i < json_array_size(notes); i++)
        fprintf(stderr, "Note: %s.\n", json_string_value(json_array_get(notes, i)));
}

Status cli_load(const Args *args, const char *stack, Ruleset **ruleset)
{
    Fault fault;
    *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = args_all(args, "set")}, &fault);
    if (!*ruleset && stack && envelope_marked(stack))
        fault_set(&fault, "this is a link; `mino link LINK` unpacks it, and gives its RULES");
    return *ruleset ? STATUS_OK : cli_fail(&fault);
}

static void show_print(void *context, Hook hook, const Game *game, const Event *event)
{
    (void)context;
    (void)game;
    if (hook == ON_PRINT || hook == ON_WARNING)
        fprintf(stderr, "%s%s\n", hook == ON_WARNING ? "warning: " : "", event->text);
}

Watcher cli_watcher(void)
{
    return (Watcher){.hear = show_print};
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

/* --board is a fumen string or link, or a file that holds one or board text. */
static bool read_board(const char *value, const Rules *rules, Setup *setup, Fault *fault)
{
    bool given = fumen_marked(value) && !file_exists(value);
    char *text = given ? NULL : file_read(value, BOARD_FILE_MAX, fault);
    setup->board_name = given ? "fumen" : value;
    setup->board = text;
    if (!given && (!text || !fumen_marked(text)))
        return text != NULL;

    char *board = NULL;
    char *queue = NULL;
    bool read = fumen_position(given ? value : text, rules, &board, &queue, fault);
    free(text);
    setup->board = board;
    setup->queue = queue;
    return read || (!given && fault_at(fault, value, 0, "%s", fault->message));
}

Status cli_setup(const Args *args, const Rules *rules, Setup *setup)
{
    *setup = (Setup){.watcher = cli_watcher()};
    if (read_seed(args, &setup->seed) != STATUS_OK)
        return STATUS_USAGE;
    Fault fault;
    const char *board = args_value(args, "board");
    if (board && !read_board(board, rules, setup, &fault))
        return cli_fail(&fault);
    const char *queue = args_value(args, "queue");
    if (!queue)
        return STATUS_OK;
    free((void *)setup->queue);
    setup->queue = strdup(queue);
    return setup->queue ? STATUS_OK : cli_out_of_memory();
}

Status cli_work(const Args *args, Work *work, const void *request)
{
    Ruleset *ruleset = NULL;
    Setup setup = {0};
    Status status = cli_load(args, args->operands[0], &ruleset);
    if (status == STATUS_OK)
        status = cli_setup(args, ruleset_rules(ruleset), &setup);
    if (status == STATUS_OK)
        status = work(args, ruleset, setup, request);
    cli_setup_free(&setup);
    ruleset_free(ruleset);
    return status;
}

void cli_setup_free(Setup *setup)
{
    free((void *)setup->board);
    free((void *)setup->queue);
    setup->board = setup->queue = NULL;
}

json_t *cli_text_json(const char *text, bool one_line)
{
    char *clean = text ? strdup(text) : NULL;
    if (clean && one_line)
        text_copy(clean, strlen(text) + 1, text);
    else if (clean)
        text_clean(clean);
    json_t *json = clean ? json_string(clean) : json_null();
    free(clean);
    return json;
}

void cli_print_json(json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    for (const unsigned char *at = (unsigned char *)text; at && *at; at++) {
        if (at[0] == 0xC2 && at[1] < 0xA0) /* a terminal's control code that JSON lets through */
            printf("\\u%04X", *++at);
        else
            putchar(*at);
    }
    free(text);
    json_decref(json);
    putchar('\n');
}
